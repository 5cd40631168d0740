"""One visitor's state: a string for each key, and the files that they brought.

Controls read and write it, and links and lesson files are copies of it. A key belongs to its page
unless it is in `SHARED`.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import uuid4

import streamlit as st

from bpe.course.links import Lesson
from bpe.errors import quoted
from bpe.inputs.files import File

T = TypeVar("T")

SHARED = {
    *("preset", "corpus", "kind", "corpus_files", "encoding", "merges", "special", "sentence"),
    *("alphabet", "split", "end_of_word", "ties", "raw", "vocab_size", "by_hand"),
    *("tokenizer_files", "file_split", "file_alphabet"),
}


@dataclass
class State:
    page: str = ""
    values: dict[str, str] = field(default_factory=dict)
    files: dict[str, tuple[File, ...]] = field(default_factory=dict)
    file_ids: dict[str, str] = field(default_factory=dict)  # to cache by, in place of the contents
    on_screen: dict[str, None] = field(default_factory=dict)  # the keys read in this run, in order
    from_link: set[str] = field(default_factory=set)  # values that no control has checked yet
    revisions: Counter[str] = field(default_factory=Counter)  # per page: see `move_player`
    notices: list[str] = field(default_factory=list)
    corpus_chosen: bool = False
    touched: bool = False
    kept: dict[str, Any] = field(default_factory=dict)  # see `work.remembered`


def current() -> State:
    state: State = st.session_state.setdefault("state", State())
    return state


def scoped(key: str) -> str:
    return key if key in SHARED or key.endswith("_file") else f"{current().page}/{key}"


def read(key: str, default: str, parse: Callable[[str], T], expected: str = "") -> T:
    """A key's value. What `parse` refuses with a ValueError gives way to the default."""
    state, name = current(), scoped(key)
    state.on_screen[key] = None
    stored = state.values.setdefault(name, default)
    unchecked = name in state.from_link
    state.from_link.discard(name)
    try:
        return parse(stored)
    except ValueError:
        if unchecked:
            state.notices.append(
                f"The link sets {key} to {quoted(stored)}, which is not {expected}. "
                f"It now has the value {quoted(default)}."
            )
        state.values[name] = default
        return parse(default)


def write(key: str, value: object) -> None:
    current().values[scoped(key)] = str(int(value) if isinstance(value, bool) else value)


def respell(key: str, new_spelling: Mapping[str, str]) -> None:
    """Bring a value up to date that a link may spell in an older way."""
    if (value := current().values.get(scoped(key), "")) in new_spelling:
        write(key, new_spelling[value])


def afresh(when: Hashable, *keys: str) -> None:
    """Send keys back to their defaults each time that `when` changes, unless a link set them."""
    state, names = current(), [scoped(key) for key in keys]
    slot = f"afresh:{names}"
    if state.kept.setdefault(slot, when) != when:
        state.kept[slot] = when
        for name in set(names) - state.from_link:
            state.values.pop(name, None)


def touch() -> None:
    """The user did something: the address should follow, and old notices have been seen."""
    current().touched = True
    current().notices.clear()


def read_files(key: str) -> tuple[File, ...]:
    current().on_screen[key] = None
    return current().files.get(scoped(key), ())


def write_files(key: str, files: Sequence[File]) -> None:
    current().files[scoped(key)] = tuple(files)
    current().file_ids[scoped(key)] = uuid4().hex


def files_id(key: str) -> str:
    return current().file_ids.get(scoped(key), "")


def move_player(step: int | None = None) -> None:
    """Overrule this page's player, which otherwise keeps its own place in the browser."""
    if step is not None:
        write("step", step)
    current().revisions[current().page] += 1


def rewind_players() -> None:
    """Send every page's player back to the start."""
    state = current()
    for name in state.values:
        page, _, key = name.rpartition("/")
        if key == "step":
            state.values[name] = "0"
            state.revisions[page] += 1


def snapshot() -> Lesson:
    """What is on screen."""
    state = current()
    names = {key: scoped(key) for key in state.on_screen}
    values = {key: state.values[name] for key, name in names.items() if name in state.values}
    files = {key: state.files[name] for key, name in names.items() if state.files.get(name)}
    return Lesson(state.page, values, files)


def restore(lesson: Lesson) -> None:
    """Take the values of a link or a lesson file, for the page that it names."""
    state = current()
    state.page = lesson.page
    for key, value in lesson.values.items():
        write(key, value)
        state.from_link.add(scoped(key))
    for key, files in lesson.files.items():
        write_files(key, files)
    move_player()

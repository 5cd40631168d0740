"""Uploads that are read as text, and the question that is asked when an encoding is unclear."""

from collections.abc import Callable

import regex
import streamlit as st

from bpe.course.keys import Key
from bpe.course.values import Uploads
from bpe.errors import OpenSetting, TokenizerError
from bpe.inputs.encodings import ENCODINGS, encoding_of, label_of
from bpe.inputs.files import File, decode, is_plain
from bpe.messages import Message, Wording, language, sentences, tr
from bpe.render.nodes import el
from bpe.ui import cache, controls, show, uploads
from bpe.ui.visitor import drawing, on_screen, state

_BEYOND_ASCII = regex.compile(r"[^\0-\x7f]")
_AROUND = 25  # characters to show before the first that is beyond ASCII; twice as many after it


def upload(
    key: Key[Uploads],
    encoding_key: Key[str],
    label: Wording,
    combine: uploads.Combine = uploads.added,
    then: Callable[[], object] = lambda: None,
) -> Uploads:
    """The upload control, with a menu of encodings. A choice there ends when the files change."""

    def changed() -> None:
        state().reset(encoding_key)
        then()

    files = uploads.files(key, label, combine, changed)
    if any(is_plain(file.name) for file in files):
        given = controls.encoding(encoding_key)
        readings = cache.get(
            f"readings:{key.name}", (files, given), lambda: _readings(files, given)
        )
        for reading in readings:
            st.text(str(reading))
    return files


def encoding(key: Key[Uploads], encoding_key: Key[str]) -> str | None:
    """What to read the files with. While a file's encoding is unclear, it asks and refuses."""
    files, picked = on_screen(key), on_screen(encoding_key)
    if picked != "auto":
        return picked
    if unclear := cache.get(f"unclear:{key.name}", files, lambda: _first_unclear(files)):
        file, lines = unclear
        if drawing().once(f"encoding of {key.name}"):
            with drawing().places["notices"]:
                _ask(key, file, lines)
        raise TokenizerError(
            Message("{file} cannot be read until you choose its encoding, above.", file=file.name)
        )
    return None


def _ask(key: Key[Uploads], file: File, lines: dict[str, str]) -> None:
    """The answer turns that one file into UTF-8, so it can never apply to another."""
    files, at = on_screen(key), state().location(key)
    menu = f"encoding:{key.name}:{hash(file)}:{language.get()}"
    labels = {
        each: tr("{name}: {description}", name=label_of(each), description=line)
        for each, line in lines.items()
    }

    def accept() -> None:
        converted = File(file.name, decode(file, st.session_state[menu]).encode())
        state().enter(at, tuple(converted if each == file else each for each in files))

    show.sentence(Message("{file} has an unclear encoding. Is this line right?", file=file.name))
    line = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.button(tr("Yes, read it this way"), on_click=accept, type="primary")
        picked = st.selectbox(
            tr("If not, try another encoding"),
            list(lines),
            format_func=labels.__getitem__,
            key=menu,
        )
    with line:
        show.code(lines[picked], Message("A line of the file"))
    try:
        decode(file, "utf-8")
    except TokenizerError as damage:
        doubt = Message("It may also be UTF-8 with a damaged spot.", "about a file")
        show.picture(el("p.quiet", sentences(doubt, damage.message)))


def _first_unclear(files: Uploads) -> tuple[File, dict[str, str]] | None:
    """A file, and a line of it in each encoding that can read it, with chardet's guess first."""
    for file in files:
        try:
            if is_plain(file.name):
                encoding_of(file.name, file.data)
        except OpenSetting as question:
            lines = {each: _line(file, each) for each in (*question.choices, *ENCODINGS)}
            if readable := {each: line for each, line in lines.items() if line}:
                return file, readable
        except TokenizerError:
            continue  # reading it will say what is wrong
    return None


def _readings(files: Uploads, given: str | None) -> list[Message]:
    """How the first few files that are not UTF-8 are read."""
    readings = []
    for file in files:
        try:
            found = encoding_of(file.name, file.data, given) if is_plain(file.name) else "utf-8"
        except TokenizerError:
            continue
        if found.startswith("utf-8") or (file.data.isascii() and found == "cp1252"):
            continue
        if line := _line(file, found):
            readings.append(
                Message(
                    "{file} is read as {encoding}: {line}",
                    file=file.name,
                    encoding=label_of(found),
                    line=line,
                )
            )
    return readings[:3]


def _line(file: File, encoding: str) -> str:
    """Part of the first line that is more than ASCII. Empty if the encoding does not fit."""
    try:
        text = file.data.decode(encoding).lstrip("\ufeff")
    except UnicodeError:
        return ""
    at = found.start() if (found := _BEYOND_ASCII.search(text)) else 0
    before = regex.split(r"[\r\n]", text[max(0, at - _AROUND) : at])[-1]
    after = regex.split(r"[\r\n]", text[at : at + 2 * _AROUND])[0]
    return before + after + ("…" if len(after) == 2 * _AROUND else "")

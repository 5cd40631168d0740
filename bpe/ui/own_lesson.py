"""The visitor's own lesson. The state holds it as the text of its file."""

from collections.abc import Callable
from functools import partial
from hashlib import blake2b

import streamlit as st

from bpe import limits
from bpe.course import keys, lesson_file
from bpe.course.lesson import Lesson
from bpe.course.lesson_file import Opened
from bpe.course.library import OWN
from bpe.course.links import Screen
from bpe.course.state import Location, State
from bpe.course.values import Stored, Uploads
from bpe.errors import TokenizerError, quoted
from bpe.messages import Message, Wording, tr
from bpe.ui import cache, show, uploads
from bpe.ui.visitor import session, state

_THE_LESSON = Message("The lesson", "the subject of a sentence, in place of a file's name")


def get() -> Lesson:
    return opened().lesson


def opened() -> Opened:
    """With what was wrong in it, since it may have come in a link."""
    text = state().get(keys.OWN_LESSON)
    return cache.get("own lesson", text, lambda: _parse(text))


def _parse(text: Stored) -> Opened:
    try:
        return lesson_file.parse(str(text), _THE_LESSON) if text else Opened(Lesson(), ())
    except TokenizerError:
        return Opened(Lesson(), (Message("The lesson in this link is damaged. Ask for its file."),))


def change(edit: Callable[[Lesson], Lesson]) -> None:
    text = lesson_file.write(edit(get()))
    limits.check_size(_THE_LESSON, len(text.encode()), limits.LESSON_FILE_BYTES)
    state().enter(_location(), text)


def remove(id: str) -> None:
    for place, stop in enumerate(get().stops):
        if stop.id == id:
            session().removed_stop = place, stop
    change(lambda lesson: lesson.without(id))


def _put_back() -> None:
    if (removed := session().removed_stop) and len(get().stops) < limits.STOPS:
        place, stop = removed
        change(lambda lesson: lesson.with_stop(stop, place))
    session().removed_stop = None


def start_from(lesson: Lesson, problems: tuple[Wording, ...] = ()) -> None:
    """Take another lesson as one's own, and show it. The one before can be brought back."""
    text, session().removed_stop = lesson_file.write(lesson), None
    state().restore(_location(), text)
    state().enter(_location(), text)
    _note_saved(state(), text)  # nothing is lost with it until it is changed
    values = {keys.SECTION.name: "lessons", keys.LESSON.name: OWN}
    session().to_open = Screen(
        keys.TEACH_PAGE, values, complete=True, problems=problems, in_address=False
    )


def offer_back() -> None:
    """Buttons for the last stop that was removed, and each lesson that another has replaced."""
    if removed := session().removed_stop:
        title = show.literal(quoted(removed[1].title, limit=40))
        st.button(tr("↩ Bring back the stop {title}", title=title), on_click=_put_back)
    for number, text in enumerate(reversed(state().replaced.get(_location(), []))):
        lesson = _parse(text).lesson
        if not lesson.stops:
            continue
        title = quoted(lesson.title or lesson.stops[0].title, limit=40)
        with st.container(horizontal=True, vertical_alignment="center"):
            if not _is_saved(text):
                show.warning(
                    Message(
                        "Your earlier lesson, {title}, was replaced before it was saved.",
                        title=title,
                    )
                )
            label, args = tr("↩ Bring back {what}", what=show.literal(title)), (_location(), text)
            st.button(label, f"lesson-back:{number}", on_click=state().restore, args=args)


def save_button(label: Wording) -> None:
    their_state, lesson = state(), get()
    as_kept = their_state.get(keys.OWN_LESSON)

    def saved() -> bytes:
        _note_saved(their_state, as_kept)
        return lesson_file.write(lesson).encode()

    show.download(label, saved, lesson.file_name(".json"), key="own-lesson", changes_page=True)


def is_unsaved() -> bool:
    """Whether the tab holds work on a lesson that no file has."""
    at = _location()
    present = [state().values[at]] if at in state().entered and get().stops else []
    return not all(map(_is_saved, [*present, *state().replaced.get(at, [])]))


def file_opener(name: str) -> None:
    """A drop zone. A file of one screen opens that screen, and a lesson becomes one's own."""
    here = name, state().revision  # a refusal lasts until another screen is opened
    uploads.drop_zone(
        name, Message("Open a lesson file"), limits.LESSON_FILE_BYTES, partial(_open, here)
    )
    if problem := session().file_problems.get(here):
        show.error(problem)


def _open(here: tuple[str, int], files: Uploads) -> None:
    session().file_problems.clear()
    try:
        found = lesson_file.read(files[-1])
    except TokenizerError as error:
        session().file_problems[here] = error.message
        return
    if found.only_screen:
        session().to_open = found.only_screen
    else:
        start_from(*found)


def _location() -> Location:
    return state().location(keys.OWN_LESSON)


def _is_saved(text: Stored) -> bool:
    return _digest(text) in state().get(keys.SAVED_LESSONS)


def _note_saved(their_state: State, text: str) -> None:
    their_state.record(keys.SAVED_LESSONS, f"{their_state.get(keys.SAVED_LESSONS)} {_digest(text)}")


def _digest(text: Stored) -> str:
    return blake2b(str(text).encode(), digest_size=8).hexdigest()

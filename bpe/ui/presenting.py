"""Projector mode, and lessons that run from a clicker. clicker.js is the other end."""

import streamlit as st

from bpe.course import keys, library
from bpe.course.lesson import Lesson
from bpe.course.library import BUILT_IN, OWN
from bpe.course.values import Whole
from bpe.messages import Message, Wording, tr
from bpe.render.nodes import Node, el
from bpe.ui import controls, own_lesson, show
from bpe.ui.visitor import drawing, on_screen, session, state

_STARTS = {
    f"{name}/{number}": (name, number)
    for name, lesson in BUILT_IN.items()
    for number in range(1, len(lesson.stops) + 1)
}


def lesson_named(name: str) -> Lesson:
    return own_lesson.get() if name == OWN else library.translated(name)


def menu() -> None:
    """The Present button. While it is in use, a bar along the bottom of the screen."""
    with drawing().places["tools"]:
        if on_screen(keys.PROJECTOR):
            show.picture(el("div.projecting"))  # presenting.css hides all that is not the lesson
        else:
            _choices()
    if state().page != keys.TEACH_PAGE and (name := on_screen(keys.LESSON)):
        if name == OWN:
            on_screen(keys.OWN_LESSON)
        show.picture(_bar(lesson_named(name)))
    elif on_screen(keys.PROJECTOR):
        show.picture(el("div.presenter.alone", _button("leave", Message("Leave projector"))))


def _choices() -> None:
    if not (
        popover := st.popover(
            tr("Present", "a verb, on a button: show it to a class"),
            key="present",
            on_change="rerun",
        )
    ).open:
        return
    with popover:
        controls.button(Message("Project this page"), keys.PROJECTOR, True, width="stretch")
        st.caption(tr("Or give a lesson. Page Down goes on, Page Up goes back, and Esc leaves."))
        for name in BUILT_IN:
            st.button(lesson_named(name).title, on_click=start, args=(name,), width="stretch")
        if own_lesson.get().stops:
            st.button(tr("Your own lesson"), on_click=start, args=(OWN,), width="stretch")


def start(name: str, number: int = 1) -> None:
    session().to_open = library.screen_at(name, lesson_named(name), number, projector="1")


def start_button(name: str, number: int, label: Wording) -> Node:
    """A button, for a picture, that presents a lesson from one of its stops."""
    return _button(f"{name}/{number}", label)


def carry_out(action: object) -> None:
    """A key or a button that the player did not take."""
    if action == "leave":
        state().set(keys.PROJECTOR, False)
    elif action == "end":
        for key in (keys.PROJECTOR, keys.LESSON, keys.STOP, keys.REVEALED):
            state().reset(key)
    elif action in ("next", "back") and (name := state().get(keys.LESSON)):
        _move(name, forward=action == "next")
    elif isinstance(action, str) and action in _STARTS:
        start(*_STARTS[action])


def _move(name: str, *, forward: bool) -> None:
    """Each stop is a question, then its answer. Going back undoes exactly that."""
    lesson = lesson_named(name)
    if not lesson.stops:
        return
    number = _stop_number(lesson)
    if lesson.stops[number - 1].answer and state().get(keys.REVEALED) != forward:
        state().set(keys.REVEALED, forward)
        return
    number += 1 if forward else -1
    if not 1 <= number <= len(lesson.stops):
        return
    place = {} if forward else lesson.stops[number - 1].ending
    projector = "1" if state().get(keys.PROJECTOR) else "0"
    session().to_open = library.screen_at(name, lesson, number, projector=projector, **place)


def _stop_number(lesson: Lesson) -> int:
    return on_screen(keys.STOP, among=Whole(1, len(lesson.stops)))


def _bar(lesson: Lesson) -> Node:
    if not (stops := lesson.stops):
        return el(
            "div.presenter.alone",
            _button("end", Message("This tab has no lesson of yours. End it")),
        )
    number = _stop_number(lesson)
    stop, revealed = stops[number - 1], on_screen(keys.REVEALED)
    title = Message("End of the lesson") if revealed and number == len(stops) else stop.title
    said = el(
        "div.said",
        el("p.question", stop.question, dir="auto"),
        el("p.answer", stop.answer, dir="auto") if revealed else None,
        aria_live="polite",
    )
    buttons = [
        _button("back", Message("Back", "to the previous stop of a lesson")),
        _button("next", Message("Next", "to the next stop of a lesson")),
        _button("end", Message("End", "a verb, on a button that ends a lesson")),
    ]
    return el(
        "div.presenter",
        el("div.where", el("b", f"{number} / {len(stops)}"), el("span", title)),
        said,
        el("div.buttons", buttons),
        data_stop=number,
        data_answered="yes" if revealed else None,
        data_from=stop.first_step,
        data_to=stop.until,
    )


def _button(action: str, label: Wording) -> Node:
    return el("button", label, type="button", data_presenter=action)

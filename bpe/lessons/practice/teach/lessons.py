"""The built-in lessons and one's own: to read, present, change and take away."""

from functools import partial

import streamlit as st

from bpe.course import keys, library, links
from bpe.course.lesson import Lesson, Stop
from bpe.course.library import BUILT_IN, OWN
from bpe.lessons.practice.teach import editor
from bpe.messages import Message, tr
from bpe.render.nodes import Node, el
from bpe.ui import addresses, controls, own_lesson, owner, presenting, share, show, web_page, work
from bpe.ui.visitor import drawing, on_screen, state


def lessons() -> None:
    default = OWN if own_lesson.get().stops else None
    titles = {name: library.translated(name).title for name in BUILT_IN}
    titles[OWN] = tr("Your own lesson")
    with controls.beside_sections():
        name = controls.choice(
            keys.LESSON,
            Message("Lesson"),
            titles,
            default,
            width=300,
            label_visibility="collapsed",
        )
    lesson = presenting.lesson_named(name)
    if lesson.stops:
        _tools(name, lesson)
    if name == OWN:
        _own(lesson)
    else:
        _built_in(name, lesson)
    with st.container(width=400):
        own_lesson.file_opener("lesson to teach")


def _tools(name: str, lesson: Lesson) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            tr("Present this lesson"), on_click=presenting.start, args=(name,), type="primary"
        )
        if name == OWN:
            own_lesson.save_button(Message("Save the lesson"))
        else:
            st.button(tr("Copy and change it"), on_click=own_lesson.start_from, args=(lesson,))
        problems = _web_page(lesson, BUILT_IN.get(name, lesson).file_name(".html"))
    for problem in problems:
        show.warning(problem)
    st.caption(
        tr("In a lesson, Page Down goes on, Page Up goes back, and Esc leaves the projector.")
    )


def _web_page(lesson: Lesson, file_name: str) -> tuple[Message, ...]:
    home = "" if addresses.is_local(share.home()) else share.home()
    make = partial(web_page.make, lesson, home, for_owner=owner.is_owner())
    label, doing = Message("Save as a web page"), Message("Drawing every stop…")
    if not (made := work.on_request("web page", lesson, make, label, doing)):
        return ()
    key = f"web-page-{id(made)}"
    drawing().due_download = show.download(label, lambda: made.data, file_name, key=key)
    return made.problems


def _own(lesson: Lesson) -> None:
    on_screen(keys.OWN_LESSON)
    for problem in own_lesson.opened().problems:
        show.warning(problem)
    own_lesson.offer_back()
    if not lesson.stops:
        st.info(
            tr(
                "Your lesson has no stops yet. On any page, open **Share** and press **Add this "
                "screen**. Or choose a built-in lesson here, and copy it."
            )
        )
        return
    if own_lesson.is_unsaved():
        st.caption(tr("Some of your work is in no file yet. Save it before you close this tab."))
    editor.edit(lesson)
    whole = {keys.OWN_LESSON.name: state().get(keys.OWN_LESSON), keys.PROJECTOR.name: "1"}
    first = library.screen_at(OWN, lesson, 1, **whole)
    query, without = links.to_query(first)
    if without:
        st.caption(tr("This lesson is too large for a link. Hand out its file, or its web page."))
    else:
        st.write(tr("This **link** holds the whole lesson, with its answers, and presents it."))
        share.link(first.page, query)


def _built_in(name: str, lesson: Lesson) -> None:
    stops = [_stop(name, number, stop) for number, stop in enumerate(lesson.stops, 1)]
    show.picture(el("ol.stops", stops))


def _stop(name: str, number: int, stop: Stop) -> Node:
    button = presenting.start_button(name, number, f"{number}. {stop.title}")
    return el(
        "li",
        el(
            "div",
            button,
            el(
                "p.quiet",
                Message("Minute {minute}", "when a stop of a lesson begins", minute=stop.minute),
            ),
        ),
        el("p", el("b", stop.question)),
        el("p", stop.answer),
    )

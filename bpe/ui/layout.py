"""What every page has in common: its place in the course, its head and its foot."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import lru_cache
from types import ModuleType
from typing import Any

import streamlit as st
from streamlit.navigation.page import Page

from bpe.course.chapters import Chapter, chapter_at, following
from bpe.course.keys import LESSON, PROJECTOR, SECTION, Key, declared
from bpe.course.steps import STEPS
from bpe.messages import Message, Wording
from bpe.render.nodes import el, html
from bpe.ui import cache, controls, show, steps
from bpe.ui.folders import app_folder
from bpe.ui.visitor import drawing, session, state

_OTHER_SECTION = "a section in the place of the picture"


def page_of(chapter: Chapter) -> Page:
    """Making a page asks the disk, so it is done once. A run marks its page, so it gets a copy."""
    return copy(_page(chapter.address, str(chapter.title)))


@lru_cache
def _page(address: str, title: str) -> Page:
    chapter = chapter_at(address)
    return st.Page(
        app_folder() / "pages" / f"{chapter.script}.py",
        title=title,
        url_path=chapter.address or None,
        default=not chapter.address,
    )


@contextmanager
def page(idea: Message, try_this: Message, keys: ModuleType | None = None) -> Iterator[None]:
    """Above a page, its title and its idea. Below it, one thing to try, and the next page.

    `keys` is the module in which the page declares its own.
    """
    _head(idea, keys)
    with show.refusals():
        yield
    with st.container(border=True, key="foot"):
        show.prose(Message("**Try this.** {task}", task=try_this))
        _next()


@contextmanager
def step(keys: ModuleType | None = None, *, title: Wording = "") -> Iterator[None]:
    """A step of Learn: its idea, the page's picture, a task, a question and Next.

    course/steps.py has the words. The page draws its picture first, and then any `fold`s.
    """
    _head(STEPS[state().page].idea, keys, title)
    with show.refusals():
        yield
    _end_step()


def fold(name: str, title: Wording, draw: Callable[[], object], *own_keys: Key[Any]) -> None:
    """What only some readers want. It is not drawn until it is opened.

    On a step, it stands below Next. It starts open if one of its keys has a value, so that a link
    opens on what it names.
    """
    current, key = state(), f"fold-{name}"
    if current.page in STEPS:
        _end_step()
    has_value = any(current.location(each) in current.values for each in own_keys)
    # Streamlit makes the fold anew when this changes, which it must not do under the user's hands.
    starts_open = cache.get(key, current.revision, lambda: has_value)
    place = st.expander(str(title), starts_open, key=key, on_change="rerun")
    if place.open:
        with place, show.refusals():
            show.keep(html(el("h2", title)))
            draw()


def sections(default: str | None = None, /, **options: tuple[Wording, Callable[[], None]]) -> None:
    """`controls.sections` for a step. The first is its picture, and the tabs are then below Next.

    Any other takes the picture's place, under the tabs, and has no task or question.
    """
    labels = {name: label for name, (label, _) in options.items()}
    first, (_, draw_picture) = next(iter(options.items()))
    if controls.chosen(SECTION, labels, default) != first:
        drawing().drawn.add(_OTHER_SECTION)
        controls.sections(default, **options)
        return
    drawing().places["tabs"] = st.container(horizontal=True, vertical_alignment="bottom")
    with show.refusals():
        draw_picture()
    _end_step()
    with drawing().places["below next"], st.container(key="other-sections"):
        controls.pills(SECTION, Message("More on this page"), labels, default)


def _head(idea: Message, keys: ModuleType | None, title: Wording = "") -> None:
    drawing().own_keys = declared(keys) if keys else {}
    _catch_up_with_tab()
    address = state().page
    with st.container(horizontal=True, vertical_alignment="center", key="head"):
        st.title(str(title or chapter_at(address).title), anchor=False, width="content")
        if address in STEPS and not (state().get(PROJECTOR) or state().get(LESSON)):
            steps.mark(address)
        show.prose(idea)


def _end_step() -> None:
    if not drawing().once("end of the step"):
        return
    has_question = _OTHER_SECTION not in drawing().drawn and not state().get(LESSON)
    if has_question and state().get(PROJECTOR):  # for a show of hands; the foot is hidden there
        with show.refusals():
            steps.question(state().page)
    with st.container(border=True, key="foot"):
        if has_question and not state().get(PROJECTOR):
            with show.refusals():
                steps.task_and_question(state().page)
        _next()
    drawing().places["below next"] = st.container()


def _next() -> None:
    if chapter := following(chapter_at(state().page)):
        with st.container(key="next"):
            label = Message(
                "**Next: {title}** → {summary}", title=chapter.title, summary=chapter.summary
            )
            link(chapter.address, label)


def _catch_up_with_tab() -> None:
    """Open a link that waits for this page's keys. What is in the tab's fields is newer still."""
    current = session()
    if current.to_open:
        current.state.open(current.to_open, current.drawing.own_keys)
        current.to_open = None
    while current.typed:
        current.state.enter(*current.typed.popitem())


def link(address: str, label: Wording) -> None:
    st.page_link(page_of(chapter_at(address)), label=str(label))


def textbook_differences(*notes: Wording) -> None:
    """Where popular textbooks say otherwise."""
    bullets = "\n".join(f"- {note}" for note in notes)
    fold("textbook", Message("Why does my textbook differ?"), lambda: st.markdown(bullets))

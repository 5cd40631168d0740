"""What every page has in common: its place in the course, its head and its foot."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.navigation.page import Page

from bpe.course.chapters import COURSE, Chapter
from bpe.ui import show, state
from bpe.ui.folders import app_folder


def page_of(chapter: Chapter) -> Page:
    return st.Page(
        app_folder() / "pages" / f"{chapter.address or 'why-subwords'}.py",
        title=chapter.title,
        url_path=chapter.address or None,
        default=not chapter.address,
    )


def chapter_at(address: str) -> Chapter:
    return next(chapter for chapter in COURSE if chapter.address == address)


@contextmanager
def lesson(idea: str, try_this: str) -> Iterator[None]:
    """Above a page, its title and its idea. Below it, one thing to try, and the next page."""
    chapter = chapter_at(state.current().page)
    with st.container(horizontal=True, vertical_alignment="center", key="head"):
        st.title(chapter.title, anchor=False, width="content")
        st.markdown(idea, width="stretch")
    with show.refusals():
        yield
    following = COURSE[(COURSE.index(chapter) + 1) % len(COURSE)]
    with st.container(border=True, key="foot"):
        st.markdown(f"**Try this.** {try_this}")
        lead = "Next" if following.address else "Back to the start"
        link(following.address, f"**{lead}: {following.title}** →")


def link(address: str, label: str) -> None:
    st.page_link(page_of(chapter_at(address)), label=label)


def textbook_differences(*notes: str) -> None:
    """Where popular lesson texts say otherwise."""
    with st.expander("Why does my textbook differ?"):
        st.markdown("\n".join(f"- {note}" for note in notes))

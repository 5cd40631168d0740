"""The script that Streamlit runs: navigation and tools, around one page."""

import re
from importlib.resources import files

import streamlit as st
from streamlit.navigation.page import Page

from bpe.course import keys
from bpe.course.chapters import GROUPS, Chapter, chapter_at
from bpe.render.assets import asset, styles
from bpe.ui import controls, layout, presenting, routes, share, show, side_bar, tab
from bpe.ui.visitor import Drawing, drawing, state


def main() -> None:
    page = _navigation()
    chapter = chapter_at(page.url_path)
    st.set_page_config(
        f"{chapter.title} · BPE Lab", asset("ui/icon.svg"), "wide", initial_sidebar_state=256
    )
    st.logo(asset("ui/logo.svg"), size="large")
    st.html(f"<style>{_all_styles()}</style>")
    st.session_state["drawing"] = Drawing()
    tab.listen(chapter.address)
    _leave_if_asked(chapter)
    state().begin(chapter.address)
    drawing().places["tools"] = st.container(horizontal=True, width="content", key="tools")
    drawing().places["notices"] = st.container()
    page.run()

    # These come last, since only now is it known what the page holds.
    if "tokens" in drawing().drawn:
        with side_bar.place("view") if side_bar.is_shown() else drawing().places["tools"]:
            controls.toggle(keys.RAW, "Raw form", help="Spell tokens as vocabulary files do.")
    presenting.menu()
    share.menu()
    routes.withdraw_the_rest()
    with drawing().places["notices"]:
        for notice in state().notices:
            show.warning(notice)


def _navigation() -> Page:
    menu = {title: list(map(layout.page_of, chapters)) for title, chapters in GROUPS.items()}
    return st.navigation(menu, position="top")


def _leave_if_asked(chapter: Chapter) -> None:
    """A lesson file, or the next stop of a lesson, may be on another page."""
    if (screen := st.session_state.get("to open")) and screen.page != chapter.address:
        st.switch_page(layout.page_of(chapter_at(screen.page)))


@st.cache_resource(show_spinner=False)
def _all_styles() -> str:
    """The shared style sheets, and the style.css of each lesson that has one."""
    sheets = [folder / "style.css" for folder in (files("bpe") / "lessons").iterdir()]
    own = [sheet.read_text("utf-8") for sheet in sheets if sheet.is_file()]
    joined = "\n".join([styles(), asset("ui/page.css"), asset("ui/presenting.css"), *own])
    return " ".join(re.sub(r"(?s)/\*.*?\*/", "", joined).split())  # every run sends it


if __name__ == "__main__":
    main()

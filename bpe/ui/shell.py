"""The script that Streamlit runs: navigation and the side bar, around one page."""

from importlib.resources import files

import streamlit as st

from bpe.course import keys
from bpe.course.chapters import COURSE, chapter_at
from bpe.render.nodes import asset, styles
from bpe.ui import controls, layout, share, show, side_bar, tab
from bpe.ui.visitor import Drawing, drawing, state


def main() -> None:
    pages = {chapter.address: layout.page_of(chapter) for chapter in COURSE}
    page = st.navigation(list(pages.values()), position="top")
    chapter = chapter_at(page.url_path)
    st.set_page_config(
        f"{chapter.title} · BPE Lab", page_icon="🧩", layout="wide", initial_sidebar_state=256
    )
    if (screen := st.session_state.get("to open")) and screen.page != chapter.address:
        st.switch_page(pages[screen.page])

    st.html(f"<style>{_all_styles()}</style>")
    st.session_state["drawing"] = Drawing()
    tab.listen(chapter.address)
    state().begin(chapter.address)
    drawing().places["notices"] = st.container()
    side_bar.lay_out()
    page.run()

    # These come last, since only now is it known what the page holds.
    if "tokens" in drawing().drawn:
        with side_bar.place("view"):
            controls.toggle(keys.RAW, "Raw form", help="Spell tokens as vocabulary files do.")
    share.menu()
    with drawing().places["notices"]:
        for notice in state().notices:
            show.warning(notice)


@st.cache_resource(show_spinner=False)
def _all_styles() -> str:
    """The shared style sheets, and the style.css of each lesson that has one."""
    sheets = [folder / "style.css" for folder in (files("bpe") / "lessons").iterdir()]
    own = [sheet.read_text("utf-8") for sheet in sheets if sheet.is_file()]
    return "\n".join([styles(), asset("ui/page.css"), *own])


if __name__ == "__main__":
    main()

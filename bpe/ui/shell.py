"""The script that Streamlit runs: navigation and the side bar, around one page."""

from importlib.resources import files

import streamlit as st

from bpe.course.chapters import COURSE
from bpe.render.nodes import asset, styles
from bpe.ui import controls, corpus, layout, share, show, state


def main() -> None:
    pages = {chapter.address: layout.page_of(chapter) for chapter in COURSE}
    page = st.navigation(list(pages.values()), position="top")
    chapter = layout.chapter_at(page.url_path)
    st.set_page_config(
        f"{chapter.title} · BPE Lab", page_icon="🧩", layout="wide", initial_sidebar_state=256
    )
    if (wanted := st.session_state.pop("go to", chapter.address)) != chapter.address:
        st.switch_page(pages[wanted])

    arriving = "state" not in st.session_state
    visitor = state.current()
    if arriving:
        share.open_link(chapter.address)
    elif visitor.page != chapter.address:
        visitor.page = chapter.address
        state.move_player()
        state.touch()
    visitor.on_screen.clear()

    st.html(f"<style>{_all_styles()}</style>")
    notices = st.container()
    with st.sidebar:
        sharing = st.container(key="share")
        corpus.side_bar(chapter.example)
        controls.toggle("raw", "Raw form", help="Spell tokens as vocabulary files do.")
    page.run()

    # These two come last, since only now is it known what the page holds.
    with sharing:
        share.menu()
    with notices:
        for notice in visitor.notices:
            show.warning(notice)


@st.cache_resource(show_spinner=False)
def _all_styles() -> str:
    """The shared style sheets, and the style.css of each lesson that has one."""
    sheets = [folder / "style.css" for folder in (files("bpe") / "lessons").iterdir()]
    own = [sheet.read_text("utf-8") for sheet in sheets if sheet.is_file()]
    return "\n".join([styles(), asset("ui/page.css"), *own])


if __name__ == "__main__":
    main()

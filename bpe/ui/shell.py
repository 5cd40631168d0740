"""The script that Streamlit runs: navigation and tools, around one page."""

import streamlit as st
from streamlit.navigation.page import Page

from bpe.course import keys
from bpe.course.chapters import GROUPS, Chapter, chapter_at
from bpe.messages import Message, language
from bpe.render.assets import asset
from bpe.ui import (
    controls,
    jobs,
    language_menu,
    layout,
    presenting,
    routes,
    share,
    show,
    side_bar,
    static,
    tab,
)
from bpe.ui.visitor import Drawing, drawing, session, state


def main() -> None:
    language.set(language_menu.chosen())
    page = _navigation()
    chapter = chapter_at(page.url_path)
    st.set_page_config(
        f"{chapter.title} · BPE Lab", asset("ui/icon.svg"), "wide", initial_sidebar_state=256
    )
    st.logo(asset("ui/logo.svg"), size="large")
    st.html(static.style_importing_all())
    wants_backup = tab.start(chapter.address)
    session().drawing = Drawing()
    jobs.visitor.set(session().id)
    tab.listen(chapter.address, wants_backup=wants_backup)
    if wants_backup:
        return  # the tab's answer runs the page again
    _keep_to_language()
    _leave_if_asked(chapter)
    state().go_to(chapter.address)
    drawing().places["tools"] = st.container(horizontal=True, width="content", key="tools")
    drawing().places["notices"] = st.container()
    page.run()

    # These come last, since only now is it known what the page holds.
    if "tokens" in drawing().drawn:
        with side_bar.end() if side_bar.is_shown() else drawing().places["tools"]:
            controls.toggle(
                keys.RAW, Message("Raw form"), help=Message("Spell tokens as vocabulary files do.")
            )
    language_menu.menu()
    presenting.menu()
    drawing().on_screen.settle_link(state())
    screen = drawing().on_screen.screen(state())
    tab.update(screen)
    share.menu(screen)
    routes.withdraw_the_rest()
    with drawing().places["notices"]:
        for notice in state().notices:
            show.warning(notice)


def _navigation() -> Page:
    menu = {str(title): list(map(layout.page_of, chapters)) for title, chapters in GROUPS.items()}
    return st.navigation(menu, position="top", expanded=True)


def _keep_to_language() -> None:
    """A backup may bring another language. Streamlit knows options and folds by their labels."""
    if language_menu.chosen() != language.get():
        st.rerun()
    if session().language != language.get():
        session().language = language.get()
        session().widgets.clear()
        for key, value in st.session_state.to_dict().items():
            if key == "more" or key.startswith("fold-"):
                st.session_state[key] = value  # which hands it on to the fold with the new label


def _leave_if_asked(chapter: Chapter) -> None:
    """A lesson file, or the next stop of a lesson, may be on another page."""
    if (screen := session().to_open) and screen.page != chapter.address:
        st.switch_page(layout.page_of(chapter_at(screen.page)))


if __name__ == "__main__":
    main()

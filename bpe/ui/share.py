"""Links, QR codes and lesson files, for whatever is on screen."""

from collections.abc import Iterable
from urllib.parse import urlsplit

import segno
import streamlit as st

from bpe import limits
from bpe.course import keys, links
from bpe.course.chapters import COURSE
from bpe.course.values import Uploads
from bpe.errors import TokenizerError, quoted
from bpe.render.nodes import el
from bpe.ui import show, side_bar, tab, uploads
from bpe.ui.owner import THIS_MACHINE
from bpe.ui.visitor import drawing, state

_LONGEST_QR = 1000  # characters; a denser code cannot be scanned from a projector


def menu() -> None:
    """The Share button. The browser's address and its backup follow the screen too."""
    screen = state().screen()
    query, without = links.to_query(screen)
    with drawing().places["tools"]:
        popover = st.popover("Share", key="share", on_change="rerun")
    if popover.open:
        with popover, st.container(horizontal=True):
            _offers(screen, query, without)
    if unsaved := tab.tell(query):
        with side_bar.end():
            show.info(
                "Too large for this tab to keep, so a reload will lose "
                f"{_named(each.at.name for each in unsaved)}. A lesson file, under Share, keeps "
                "all that a page shows."
            )


def link(query: str) -> None:
    """A link to another screen of this page, to be copied."""
    address = f"{_address(state().page)}?{query}"
    st.code(address, language=None)
    _warn_if_local(address)


def _offers(screen: links.Screen, query: str, without: list[str]) -> None:
    with st.container(width=300):
        if without:
            show.info(f"Too large for a link: {_named(without)}.")
        else:
            _link(f"{_address(screen.page)}?{query}")
    with st.container(width=280):
        st.write("A **lesson file** holds the same, at any size, and opens on any machine.")
        show.download("Save a lesson file", lambda: links.to_file(screen), "lesson.json")
        uploads.drop_zone("lesson", "Open a lesson file", limits.LESSON_FILE_BYTES, _open_file)


def _named(names: Iterable[str]) -> str:
    known = keys.shared() | drawing().own_keys
    nouns = (
        known[name].about if name in known else "what you brought to another page" for name in names
    )
    return " and ".join(dict.fromkeys(nouns))


def _address(page: str) -> str:
    """This page's address. In a classroom, the teacher's own screen gives the room's."""
    here = urlsplit(st.context.url or f"http://localhost:8501/{page}")
    shared = st.get_option("browser.serverAddress")
    if here.hostname in THIS_MACHINE and shared not in THIS_MACHINE:
        here = here._replace(netloc=f"{shared}:{here.port}")
    return here.geturl()


def _link(link: str) -> None:
    st.write("This **link** opens exactly what is on screen.")
    st.code(link, language=None)
    if len(link) > _LONGEST_QR:
        st.caption("It is too long for a QR code.")
    else:
        code = segno.make(link, error="L").png_data_uri(scale=6, border=4)
        show.picture(el("img.qr", src=code, alt="The link as a QR code"))
    _warn_if_local(link)


def _warn_if_local(link: str) -> None:
    if urlsplit(link).hostname in THIS_MACHINE:
        st.caption("It names this machine. For a room, start the app with `bpe-lab --classroom`.")


def _open_file(files: Uploads) -> None:
    state().touch()
    try:
        screen = links.from_file(files[-1])
        if screen.page not in (chapter.address for chapter in COURSE):
            raise TokenizerError(f"{files[-1].name} is for a page we lack: {quoted(screen.page)}.")
    except TokenizerError as error:
        state().notices.append(str(error))
    else:
        st.session_state["to open"] = screen

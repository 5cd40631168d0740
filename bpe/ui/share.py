"""Links, QR codes and lesson files, for whatever is on screen."""

from urllib.parse import urlsplit

import segno
import streamlit as st

from bpe import limits
from bpe.course import links
from bpe.course.chapters import COURSE
from bpe.errors import TokenizerError, quoted
from bpe.inputs.files import File
from bpe.render.nodes import asset, el
from bpe.ui import corpus, show, state

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_LONGEST_QR = 1000  # characters; a denser code cannot be scanned from a projector


def open_link(page: str) -> None:
    """Take the state from the address by which the visitor came."""
    lesson, problems = links.from_query(page, st.query_params.to_dict())
    state.restore(corpus.completed(lesson))
    state.current().notices += problems


def menu() -> None:
    """The Share button. The browser's address follows too, so that a reload loses nothing."""
    lesson = state.snapshot()
    query, without = links.to_query(lesson)
    link = f"{_address(lesson.page)}?{query}"
    with (popover := st.popover("Share", width="stretch", key="share menu", on_change="rerun")):
        if not without:
            _link(link, draw_code=bool(popover.open))
        st.write("A **lesson file** holds the same, at any size, and opens on any machine.")
        show.download("Save a lesson file", lambda: links.to_file(lesson), "lesson.json")
        st.file_uploader(
            "Open a lesson file",
            key="widget:lesson",
            on_change=_open_file,
            max_upload_size=limits.LESSON_FILE_BYTES // limits.MB,
        )
    if without:
        what = " and ".join(without).replace("_", " ")
        show.info(
            f"Too large for a link, so a reload will lose it: the {what}. "
            "To keep it, save a lesson file under Share."
        )
    follow = st.components.v2.component("page", js=asset("ui/page.js"))
    follow(key="address", data={"query": query if state.current().touched else ""})


def _address(page: str) -> str:
    """This page's address. In a classroom, the teacher's own screen gives the room's."""
    here = urlsplit(st.context.url or f"http://localhost:8501/{page}")
    shared = st.get_option("browser.serverAddress")
    if here.hostname in _THIS_MACHINE and shared not in _THIS_MACHINE:
        here = here._replace(netloc=f"{shared}:{here.port}")
    return here.geturl()


def _link(link: str, *, draw_code: bool) -> None:
    st.write("This **link** opens exactly what is on screen.")
    st.code(link, language=None)
    if len(link) > _LONGEST_QR:
        st.caption("It is too long for a QR code.")
    elif draw_code:  # only when it can be seen, as it takes longer than the rest of the page
        code = segno.make(link, error="L").png_data_uri(scale=6, border=4)
        show.picture(el("img.qr", src=code, alt="The link as a QR code"))
    if urlsplit(link).hostname in _THIS_MACHINE:
        st.caption("It names this machine. For a room, start the app with `bpe-lab --classroom`.")


def _open_file() -> None:
    if not (upload := st.session_state["widget:lesson"]):
        return
    state.touch()
    try:
        lesson = links.from_file(File(upload.name, upload.getvalue()))
        if lesson.page not in (chapter.address for chapter in COURSE):
            raise TokenizerError(f"{upload.name} is for a page we lack: {quoted(lesson.page)}.")
    except TokenizerError as error:
        state.current().notices.append(str(error))
    else:
        state.restore(corpus.completed(lesson))
        st.session_state["go to"] = lesson.page

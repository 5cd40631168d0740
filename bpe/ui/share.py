"""Links, QR codes, lines for a course page and lesson files, for whatever is on screen."""

from functools import partial

import segno
import streamlit as st

from bpe.course import keys, lesson_file, links, sharing
from bpe.course.chapters import chapter_at
from bpe.course.lesson import new_stop
from bpe.messages import Message, tr
from bpe.render.nodes import el
from bpe.ui import addresses, controls, own_lesson, reading, show, work
from bpe.ui.visitor import drawing, state

_LONGEST_QR = 1000  # characters; a denser code cannot be scanned from a projector


def menu(screen: links.Screen) -> None:
    with drawing().places["tools"]:
        popover = st.popover(tr("Share", "a verb, on a button"), key="share", on_change="rerun")
    if not popover.open:
        return
    with popover, show.refusals():
        _offers(_as_read(screen))


def link(page: str, query: str) -> None:
    """A link to a screen of any page, to be copied."""
    _link(_with_address(page, query), key="other-link")


def _as_read(screen: links.Screen) -> links.Screen:
    files = sharing.uploads_in(screen, drawing().known_keys)
    long = any(reading.is_slow(upload.files) for upload in files)
    read = partial(sharing.as_read, files)
    values = work.result("uploads as read", files, read, Message("Reading your files…"), long=long)
    for upload in files:
        if not values[upload.name]:
            show.info(
                Message(
                    "This could not be read, so nothing that you share holds it: {what}.",
                    what=drawing().known_keys[upload.name].about,
                )
            )
    return sharing.with_values(screen, values)


def _offers(screen: links.Screen) -> None:
    query, without = links.to_query(screen)
    link = _with_address(screen.page, query)
    panel = st.container(horizontal=True, key="share-panel")
    with panel.container(width=280, gap="xsmall"):
        for name in without:
            show.info(
                Message("Too large for a link: {what}.", what=drawing().known_keys[name].about)
            )
        if not without:
            st.write(tr("This **link** opens this page with your texts and settings."))
            _link(link, key="link")
        st.write(tr("A **lesson file** holds this one screen too, and has room for large uploads."))
        show.download(
            Message("Save a lesson file"), lambda: lesson_file.of_screen(screen), "lesson.json"
        )
        own_lesson.file_opener("lesson")
    if screen.page != keys.TEACH_PAGE:
        with panel.container(width=280, gap="xsmall"):
            _add_to_lesson(screen)
    if not without:
        with panel.container(width=280, gap="xsmall"):
            _qr_code(link)
            st.write(tr("This **line of HTML** shows it inside your course page."))
            _copyable(addresses.iframe(link), Message("Copy the line"), key="iframe")


def _add_to_lesson(screen: links.Screen) -> None:
    st.write(tr("Make it a stop in **your own lesson**, which is under Teach."))
    title = controls.line(
        keys.NEW_STOP["title"], Message("Title"), placeholder=chapter_at(screen.page).title
    )
    question = controls.text(keys.NEW_STOP["question"], Message("Question"))
    answer = controls.text(keys.NEW_STOP["answer"], Message("Answer", "a noun"))
    if st.button(tr("Add this screen")):
        title = title.strip() or str(chapter_at(screen.page).title)
        stop = new_stop(screen, title, question, answer, drawing().last_step)
        own_lesson.change(lambda lesson: lesson.with_stop(stop))
        for key in keys.NEW_STOP.values():
            state().erase(key)
        st.rerun()  # so that the tab's backup has it
    if stops := own_lesson.get().stops:
        said = Message(
            "Your lesson now ends with stop {number}: {title}",
            number=len(stops),
            title=stops[-1].title,
        )
        show.picture(el("p.quiet", said, role="status"))


def home() -> str:
    """The app's address, as this visitor would hand it out."""
    return addresses.to_share(state().page, st.context.url)


def _with_address(page: str, query: str) -> str:
    return f"{home()}{page}?{query}"


def _link(link: str, key: str) -> None:
    _copyable(link, Message("Copy the link"), key)
    if addresses.is_local(link):
        st.caption(
            tr(
                "It opens only on this machine. For a room, start the app with `bpe-lab "
                "--classroom`."
            )
        )


def _copyable(text: str, label: Message, key: str) -> None:
    """script/copy.js is the other end."""
    with st.container(key=f"copy-{key}", gap="xsmall"):
        st.code(text, language=None)
        button = el("button.copy", label, type="button", data_done=Message("Copied."))
        show.picture(button, el("span", role="status"))


def _qr_code(link: str) -> None:
    if len(link) > _LONGEST_QR:
        st.caption(tr("The link is too long for a QR code."))
    else:
        code = segno.make(link, error="L").png_data_uri(scale=6, border=4)
        show.picture(el("img.qr", src=code, alt=Message("The link as a QR code")))

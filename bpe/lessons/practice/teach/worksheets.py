"""Worksheets to print, with their answer key, and the same questions for Moodle."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from bpe.lessons.practice import widgets
from bpe.lessons.practice.quiz.moodle import moodle_xml
from bpe.lessons.practice.quiz.sheets import key, printable, sheet
from bpe.lessons.practice.quiz.worksheets import Worksheet, worksheets
from bpe.lessons.practice.teach import keys
from bpe.messages import Message, tr
from bpe.render.nodes import Node
from bpe.ui import controls, show, work

_QUICK_QUESTIONS = 50  # writing more than this many is long work


def print_worksheets() -> None:
    quiz = widgets.quiz(keys.LEVEL, keys.SOURCE)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        variants = controls.number(
            keys.VARIANTS, Message("Variants", "versions of a worksheet"), width=150
        )
        length = controls.number(
            keys.LENGTH, Message("Questions on each", "on each worksheet"), width=150
        )
        make = partial(worksheets, quiz, variants, length)
        long = variants * length > _QUICK_QUESTIONS
        sheets = work.result(
            "sheets",
            repr((quiz, variants, length)),
            make,
            Message("Writing…", "worksheets"),
            long=long,
        )
        _download(Message("Worksheets"), "worksheets.html", sheet, sheets)
        _download(Message("Answer key"), "key.html", key, sheets)
        show.download(Message("Save for Moodle"), partial(moodle_xml, sheets), "moodle.xml")
    if any(each.repeats for each in sheets):
        st.info(
            tr(
                "This corpus has too few words for so many different questions, so some are asked "
                "twice. Choose fewer questions, or generated words."
            )
        )
    st.caption(tr("Print an HTML file from a browser. Each variant starts a new page. This is A:"))
    with st.container(border=True):
        show.picture(sheet(sheets[0]))


def _download(
    title: Message, name: str, draw: Callable[[Worksheet], Node], sheets: list[Worksheet]
) -> None:
    label = f"↓ {title} (HTML)"
    show.download(label, lambda: printable(title, draw, sheets), name)

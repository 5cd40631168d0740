from collections.abc import Callable
from functools import partial

import streamlit as st

from bpe.lessons.practice import widgets as practice
from bpe.lessons.practice.check import section as practice_check
from bpe.lessons.practice.quiz import sections as practice_questions
from bpe.lessons.practice.quiz.pictures import excerpt, verdict
from bpe.lessons.practice.quiz.sheets import key, printable, sheet
from bpe.lessons.practice.quiz.worksheets import (
    MOST_QUESTIONS,
    MOST_VARIANTS,
    Worksheet,
    worksheets,
)
from bpe.lessons.practice.race import section as practice_race
from bpe.render.nodes import Node
from bpe.render.player.training import TrainingFilm
from bpe.ui import controls, corpus, layout, player, runs, show, work

QUICK_QUESTIONS = 50  # more than this many are long work


def predict() -> None:
    run = runs.bpe_run()
    player.play(run, lambda: TrainingFilm(run), predict=True)


def questions() -> None:
    practice_questions.ask(practice.quiz())


def check() -> None:
    st.write(
        "Does your BPE disagree with the book? **Put your corpus in the side bar**, and your "
        "merges here. Every setting is tried."
    )
    given, found = st.columns([2, 3], gap="medium")
    listing = ""
    with given, show.refusals():
        listing = practice_check.listing()
    with found, show.refusals():
        show.picture(excerpt(corpus.setup().corpus.contents))
        if listing.strip():
            show.picture(verdict(practice_check.checked(listing)))
    st.caption(
        "Write them as you have them: `merges.txt`, `a + b`, `a b -> ab`, a Python list of tuples, "
        "minbpe's dict, or the Train page's CSV. A space is `Ġ`, and the marker `</w>` or `_`."
    )


def race() -> None:
    st.write(
        "BPE is greedy: it takes the most frequent pair, and never looks ahead. Choose any merges "
        "you like, and try to end with a shorter corpus."
    )
    practice_race.play()


def download(
    title: str, name: str, draw: Callable[[Worksheet], Node], sheets: list[Worksheet]
) -> None:
    show.download(f"↓ {title} (HTML)", lambda: printable(title, map(draw, sheets)), name)


def print_worksheets() -> None:
    quiz = practice.quiz()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        variants = controls.number("variants", "Variants", 3, 1, MOST_VARIANTS, width=150)
        length = controls.number("length", "Questions on each", 8, 1, MOST_QUESTIONS, width=150)
        make, long = (
            partial(worksheets, quiz, variants, length),
            variants * length > QUICK_QUESTIONS,
        )
        sheets = work.result("sheets", repr((quiz, variants, length)), make, "Writing…", long=long)
        download("Worksheets", "worksheets.html", sheet, sheets)
        download("Answer key", "key.html", key, sheets)
    st.caption("Open a file in a browser and print it. Each variant starts a new page. This is A:")
    with st.container(border=True):
        show.picture(sheet(sheets[0]))


SECTIONS = {
    "predict": ("Predict the merge", predict),
    "questions": ("Questions", questions),
    "check": ("Check my merges", check),
    "race": ("Race BPE", race),
    "worksheets": ("Worksheets", print_worksheets),
}

layout.head("Work it out yourself, and then see whether you were right.")
controls.run_section(SECTIONS)

"""Questions on the page: one at a time with feedback, or as worksheets to print."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from bpe.lessons.practice import widgets
from bpe.lessons.practice.material import LEVELS
from bpe.lessons.practice.quiz import pictures
from bpe.lessons.practice.quiz.question import Feedback, Question, judge
from bpe.lessons.practice.quiz.questions import MIXED, TOPICS, Quiz
from bpe.lessons.practice.quiz.sheets import key, printable, sheet
from bpe.lessons.practice.quiz.worksheets import (
    MOST_QUESTIONS,
    MOST_VARIANTS,
    Worksheet,
    worksheets,
)
from bpe.render.nodes import Node
from bpe.ui import controls, show, state, work

_LAST_QUESTION = 9999
_QUICK_QUESTIONS = 50  # writing more than this many is long work
_MOST_SEED = 999_999_999
_SOURCES = {"generated": "Generated words", "corpus": "The side bar's corpus"}
_SEED_HELP = "Give a class one seed for the same questions, or each student a seed of their own."


def questions() -> None:
    quiz = _quiz()
    number = controls.whole_number("question", 1, 1, _LAST_QUESTION)
    made_from = repr((quiz, number))
    state.afresh(made_from, "answer", "solution")
    question = work.remembered("question", made_from, lambda: quiz.question(number))

    with st.container(border=True):
        show.picture(pictures.statement(question))
        answer = _typed() if question.form == "number" else _clicked(question)
        marked: Feedback | None = None
        with show.refusals():
            marked = judge(question, answer) if answer.strip() else None
        solved = controls.flag("solution") or bool(marked and marked.solved)
        widgets.clickable(
            "answer",
            None if question.form == "number" else pictures.answer_buttons(question, answer),
            pictures.feedback(question, marked, solved=solved),
            about=f"{quiz.seed} {quiz.level} {number}",
        )

    with st.container(horizontal=True, vertical_alignment="center"):
        _go("Previous question", number - 1)
        _go("Next question", number + 1)
        controls.toggle("solution", "Show the answer")
        topic = TOPICS[quiz.topic_of(number)].label
        st.caption(f"Question {number:,} · {topic}", width="content")


def print_worksheets() -> None:
    quiz = _quiz()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        variants = controls.number("variants", "Variants", 3, 1, MOST_VARIANTS, width=150)
        length = controls.number("length", "Questions on each", 8, 1, MOST_QUESTIONS, width=150)
        make = partial(worksheets, quiz, variants, length)
        long = variants * length > _QUICK_QUESTIONS
        sheets = work.result("sheets", repr((quiz, variants, length)), make, "Writing…", long=long)
        _download("Worksheets", "worksheets.html", sheet, sheets)
        _download("Answer key", "key.html", key, sheets)
    st.caption("Open a file in a browser and print it. Each variant starts a new page. This is A:")
    with st.container(border=True):
        show.picture(sheet(sheets[0]))


def _download(
    title: str, name: str, draw: Callable[[Worksheet], Node], sheets: list[Worksheet]
) -> None:
    show.download(f"↓ {title} (HTML)", lambda: printable(title, map(draw, sheets)), name)


def _quiz() -> Quiz:
    """A row of controls that chooses the questions."""
    topics = {MIXED: "A bit of everything"} | {key: topic.label for key, topic in TOPICS.items()}
    levels = {key: level.label for key, level in LEVELS.items()}
    with st.container(horizontal=True):
        topic = controls.choice("topic", "Topic", topics, width=215)
        level = controls.choice("level", "Level", levels, width=125)
        seed = controls.number("seed", "Seed", 1, 0, _MOST_SEED, width=150, help=_SEED_HELP)
        source = controls.choice("source", "Words from", _SOURCES, width=200)
    return Quiz(seed, level, topic, widgets.pool() if source == "corpus" else None)


def _typed() -> str:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = controls.line("answer", "Your answer", "", width=160, autocomplete="off")
        st.button("Check")  # leaving the box is what sends it
    return typed


def _clicked(question: Question) -> str:
    def parse(value: str) -> str:
        if value and not question.can_be_clicked(value):
            raise ValueError(value)
        return value

    return state.read("answer", "", parse, "an answer to this question")


def _go(label: str, number: int) -> None:
    exists = 1 <= number <= _LAST_QUESTION
    st.button(label, on_click=widgets.setting("question", number), disabled=not exists)

"""One question at a time: the student answers, and is told why."""

import streamlit as st

from bpe.lessons.practice import widgets as practice
from bpe.lessons.practice.quiz import pictures as views
from bpe.lessons.practice.quiz.question import Feedback, Question, judge
from bpe.lessons.practice.quiz.questions import TOPICS, Quiz
from bpe.ui import controls, show, state, work

_MOST_QUESTIONS = 9999


def ask(quiz: Quiz) -> None:
    number = controls.whole_number("question", 1, 1, _MOST_QUESTIONS)
    made_from = repr((quiz, number))
    state.afresh(made_from, "answer", "solution")
    question = work.remembered("question", made_from, lambda: quiz.question(number))

    with st.container(border=True):
        show.picture(views.posed(question))
        answer = _typed() if question.form == "number" else _clicked(question)
        marked: Feedback | None = None
        with show.refusals():
            marked = judge(question, answer) if answer.strip() else None
        solved = controls.flag("solution") or bool(marked and marked.solved)
        practice.clickable(
            "answer",
            None if question.form == "number" else views.answer_buttons(question, answer),
            views.feedback(question, marked, solved=solved),
            about=f"{quiz.seed} {quiz.level} {number}",
        )

    with st.container(horizontal=True, vertical_alignment="center"):
        _go("Previous question", number - 1)
        _go("Next question", number + 1)
        controls.toggle("solution", "Show the answer")
        topic = TOPICS[quiz.topic_of(number)].label
        st.caption(f"Question {number:,} · {topic}", width="content")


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
    exists = 1 <= number <= _MOST_QUESTIONS
    st.button(label, on_click=practice.setting("question", number), disabled=not exists)

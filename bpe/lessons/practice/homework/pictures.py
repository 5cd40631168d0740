"""What a teacher sees of a marked class: two charts, and one student's answers."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from bpe.lessons.practice.homework.marking import Mark
from bpe.lessons.practice.quiz.pictures import solution, statement
from bpe.lessons.practice.quiz.question import Question
from bpe.messages import Message, listed, tr
from bpe.render.charts import BLUE, ORANGE, Figure, tooltips
from bpe.render.nodes import Node, el

_TITLES = {"question": Message("Question"), "mistake": Message("Mistake")}


def missed_chart(missed: pd.DataFrame, students: int) -> Figure:
    most = int(missed.students.max())
    worst = [number for number, count in enumerate(missed.students, 1) if count == most]
    if not most:
        title = Message("No question was missed", "answered wrongly, or left out")
    elif len(worst) == 1:
        title = Message(
            "Question {number} was missed most, by {most} of {students, plural, one {# student} "
            "other {# students}}",
            "answered wrongly, or left out",
            number=worst[0],
            most=most,
            students=students,
        )
    else:
        title = Message(
            "Questions {numbers} were missed most, by {most} of {students, plural, one {# "
            "student} other {# students}}",
            "answered wrongly, or left out",
            numbers=listed(worst),
            most=most,
            students=students,
        )
    measure = tr("Students who missed it", "answered a question wrongly, or left it out")
    chart = _bars(missed, "question", measure, students, BLUE)
    return Figure(title, chart, missed)


def mistakes_chart(mistakes: pd.DataFrame, students: int) -> Figure:
    title = Message(
        "The commonest known mistake, made by {students, plural, one {# student} other {# "
        "students}}: {mistake}",
        students=int(mistakes.students[0]),
        mistake=mistakes.mistake[0],
    )
    measure = tr("Students who made it", "a mistake")
    chart = _bars(mistakes, "mistake", measure, students, ORANGE)
    return Figure(title, chart, mistakes)


def marked_paper(questions: Sequence[Question], marks: Sequence[Mark]) -> Node:
    """Each of a student's questions, with their answer and what was wrong with it."""
    items = []
    for question, mark in zip(questions, marks, strict=True):
        given = el("bdi", mark.given)
        right = Message("✓ Right: {answer}", answer=given)
        wrong = Message("✗ Wrong: {answer}", answer=given)
        lines = [el("p", right if mark.right else wrong)] if mark.given else []
        lines += [el("p", reason) for reason in mark.reasons]
        if not mark.right:
            lines += solution(question)
        tone = "right" if mark.right else "wrong"
        items.append(el("li", statement(question), el(f"div.feedback.{tone}", lines)))
    return el("ol.marked-paper", items)


def _bars(data: pd.DataFrame, name: str, measure: str, students: int, colour: str) -> object:
    chart = alt.Chart(data).encode(
        y=alt.Y(f"{name}:N", title=None, sort=None).axis(labelLimit=200),
        x=alt.X("students:Q", title=measure)
        .scale(domain=[0, students])
        .axis(format="d", labelFlush=True, tickCount=min(students, 5)),
        tooltip=tooltips(data, **{name: _TITLES[name]}, students=measure),
    )
    return chart.mark_bar(color=colour).properties(height=alt.Step(26))

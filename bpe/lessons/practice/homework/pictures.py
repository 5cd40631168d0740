"""What a teacher sees of a marked class: two charts, and one student's answers."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from bpe.core.readable import counted
from bpe.lessons.practice.homework.marking import Mark
from bpe.lessons.practice.quiz.pictures import solution, statement
from bpe.lessons.practice.quiz.question import Question
from bpe.render.charts import BLUE, ORANGE, Figure, tooltips
from bpe.render.nodes import Node, el


def missed_chart(missed: pd.DataFrame, students: int) -> Figure:
    most = int(missed.students.max())
    worst = [str(number) for number, count in enumerate(missed.students, 1) if count == most]
    which = f"Question {worst[0]} was" if len(worst) == 1 else f"Questions {', '.join(worst)} were"
    title = f"{which} missed most, by {most:,} of {counted(students, 'student')}"
    chart = _bars(missed, "question", "Students who missed it", students, BLUE)
    return Figure(title if most else "No question was missed", chart, missed)


def mistakes_chart(mistakes: pd.DataFrame, students: int) -> Figure:
    most = counted(int(mistakes.students[0]), "student")
    title = f"The commonest known mistake, made by {most}: {mistakes.mistake[0]}"
    return Figure(
        title, _bars(mistakes, "mistake", "Students who made it", students, ORANGE), mistakes
    )


def marked_paper(questions: Sequence[Question], marks: Sequence[Mark]) -> Node:
    """Each of a student's questions, with their answer and what was wrong with it."""
    items = []
    for question, mark in zip(questions, marks, strict=True):
        verdict = "✓ Right: " if mark.right else "✗ Wrong: "
        lines = [el("p", verdict, el("bdi", mark.given))] if mark.given else []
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
        tooltip=tooltips(data),
    )
    return chart.mark_bar(color=colour).properties(height=alt.Step(26))

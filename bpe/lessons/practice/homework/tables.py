"""A marked class as tables, for the page, the terminal and a spreadsheet."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd

from bpe.core.readable import counted
from bpe.lessons.practice.homework.assignment import Assignment
from bpe.lessons.practice.homework.marking import MarkedFile
from bpe.lessons.practice.quiz.questions import TOPICS


def marks(assignment: Assignment, rows: Sequence[MarkedFile]) -> pd.DataFrame:
    """A row for each file, with 1 or 0 for each question. Only a file that counts has numbers."""
    numbers = ["score", *(f"q{number}" for number in range(1, len(assignment.topics) + 1))]
    cells = []
    for row in rows:
        points: Sequence[int | None] = [None] * len(numbers)
        if row.status == "marked":
            points = [row.score, *(int(mark.right) for mark in row.marks)]
        cells.append([row.student, *points, row.status, row.name, row.note])
    table = pd.DataFrame(cells, columns=["student", *numbers, "status", "file", "note"])
    return table.astype(dict.fromkeys(numbers, "Int64"))


def answers(assignment: Assignment, rows: Sequence[MarkedFile]) -> pd.DataFrame:
    """A row for each answer of each student, with the reason if it is wrong."""
    cells = []
    for row in _counted(rows):
        for number, (topic, mark) in enumerate(zip(assignment.topics, row.marks, strict=True), 1):
            why = "" if mark.right else " ".join(mark.reasons)
            cells.append(
                [row.student, number, topic, int(mark.right), mark.given, mark.solution, why]
            )
    columns = ["student", "question", "topic", "right", "answer", "solution", "reason"]
    return pd.DataFrame(cells, columns=columns)


def missed(assignment: Assignment, rows: Sequence[MarkedFile]) -> pd.DataFrame:
    """How many students got each question wrong, or left it out."""
    wrong = Counter(i for row in _counted(rows) for i, m in enumerate(row.marks) if not m.right)
    cells = [(f"{i + 1}. {TOPICS[t].label}", wrong[i]) for i, t in enumerate(assignment.topics)]
    return pd.DataFrame(cells, columns=["question", "students"])


def mistakes(rows: Sequence[MarkedFile]) -> pd.DataFrame:
    """How many students made each of the usual mistakes, the commonest first."""
    made: Counter[str] = Counter()
    for row in _counted(rows):
        made.update(sorted({mark.mistake for mark in row.marks if mark.mistake}))
    return pd.DataFrame(made.most_common(), columns=["mistake", "students"])


def summary(assignment: Assignment, rows: Sequence[MarkedFile]) -> str:
    """How the class did, and how many files need a look."""
    marked = _counted(rows)
    sentence = "No file could be marked."
    if marked:
        mean = sum(row.score for row in marked) / len(marked)
        sentence = (
            f"Marked {counted(len(marked), 'student')}, with a mean score of {mean:.1f} "
            f"out of {len(assignment.topics)}."
        )
    others = Counter(row.status for row in rows if row.status != "marked")
    listed = ", ".join(counted(count, f"{status} file") for status, count in others.items())
    return f"{sentence} Not counted: {listed}." if others else sentence


def _counted(rows: Sequence[MarkedFile]) -> list[MarkedFile]:
    return [row for row in rows if row.status == "marked"]

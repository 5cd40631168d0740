"""A marked class as tables, for the page, the terminal and a spreadsheet."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd

from bpe.lessons.practice.homework.assignment import Assignment
from bpe.lessons.practice.homework.marking import MarkedFile, Status
from bpe.lessons.practice.quiz.questions import TOPICS
from bpe.messages import Message, in_english, listed, number, sentences


def marks(assignment: Assignment, rows: Sequence[MarkedFile]) -> pd.DataFrame:
    """A row for each file, with 1 or 0 for each question. Only a file that counts has numbers.

    It goes into a teacher's records, so all of it is the same in every language.
    """
    numbers = ["score", *(f"q{n}" for n in range(1, len(assignment.topics) + 1))]
    cells = []
    for row in rows:
        points: Sequence[int | None] = [None] * len(numbers)
        if row.status == "marked":
            points = [row.score, *(int(mark.right) for mark in row.marks)]
        cells.append([row.student, *points, row.status, row.name, in_english(row.note or "")])
    table = pd.DataFrame(cells, columns=["student", *numbers, "status", "file", "note"])
    return table.astype(dict.fromkeys(numbers, "Int64"))


def answers(assignment: Assignment, rows: Sequence[MarkedFile]) -> pd.DataFrame:
    """A row for each answer of each student, with the reason if it is wrong."""
    cells = []
    for row in _counted(rows):
        for n, (topic, mark) in enumerate(zip(assignment.topics, row.marks, strict=True), 1):
            why = "" if mark.right else str(sentences(*mark.reasons))
            cells.append([row.student, n, topic, int(mark.right), mark.given, mark.solution, why])
    columns = ["student", "question", "topic", "right", "answer", "solution", "reason"]
    return pd.DataFrame(cells, columns=columns)


def missed(assignment: Assignment, rows: Sequence[MarkedFile]) -> pd.DataFrame:
    """How many students got each question wrong, or left it out."""
    wrong = Counter(i for row in _counted(rows) for i, m in enumerate(row.marks) if not m.right)
    cells = [(f"{i + 1}. {TOPICS[t].label}", wrong[i]) for i, t in enumerate(assignment.topics)]
    return pd.DataFrame(cells, columns=["question", "students"])


def mistakes(rows: Sequence[MarkedFile]) -> pd.DataFrame:
    """How many students made each of the usual mistakes, the commonest first."""
    made: Counter[Message] = Counter()
    for row in _counted(rows):
        made.update(sorted({mark.mistake for mark in row.marks if mark.mistake}, key=in_english))
    cells = [(str(mistake), students) for mistake, students in made.most_common()]
    return pd.DataFrame(cells, columns=["mistake", "students"])


def summary(assignment: Assignment, rows: Sequence[MarkedFile]) -> Message:
    """How the class did, and how many files need a look."""
    marked = _counted(rows)
    result = Message("No file could be marked.")
    if marked:
        mean = sum(row.score for row in marked) / len(marked)
        result = Message(
            "Marked {students, plural, one {# student} other {# students}}, with a mean score of "
            "{mean} out of {questions}.",
            students=len(marked),
            mean=number(round(mean, 1), 1),
            questions=len(assignment.topics),
        )
    others = Counter(row.status for row in rows if row.status != "marked")
    if not others:
        return result
    files = listed(_files(status, count) for status, count in others.items())
    return sentences(result, Message("Not counted: {files}.", files=files))


def _files(status: Status, count: int) -> Message:
    if status == "duplicate":
        return Message(
            "{count, plural, one {# duplicate file} other {# duplicate files}}", count=count
        )
    if status == "damaged":
        return Message("{count, plural, one {# damaged file} other {# damaged files}}", count=count)
    return Message(
        "{count, plural, one {# foreign file} other {# foreign files}}",
        "not of this homework",
        count=count,
    )


def _counted(rows: Sequence[MarkedFile]) -> list[MarkedFile]:
    return [row for row in rows if row.status == "marked"]

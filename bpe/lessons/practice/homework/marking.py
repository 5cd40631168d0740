"""Marking a class. Every question is drawn and answered again, so no file is trusted."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bpe.algorithms.settings import Progress
from bpe.errors import TokenizerError
from bpe.lessons.practice.homework.assignment import Assignment
from bpe.lessons.practice.homework.collecting import HandedIn, Unopened
from bpe.lessons.practice.homework.documents import DamagedError
from bpe.lessons.practice.homework.names import identity, tidied
from bpe.lessons.practice.homework.submission import Submission, read_submission
from bpe.lessons.practice.quiz.question import Question, judge
from bpe.messages import Message, Wording

Status = Literal["marked", "duplicate", "damaged", "foreign"]


@dataclass(frozen=True)
class Mark:
    given: str  # as the key would print it
    solution: str
    right: bool
    reasons: tuple[Wording, ...]
    mistake: Message | None = None  # the name of a usual one


@dataclass(frozen=True)
class MarkedFile:
    name: str
    status: Status
    note: Wording | None = None
    submission: Submission | None = None
    marks: tuple[Mark, ...] = ()

    @property
    def student(self) -> str:
        return self.submission.student if self.submission else ""

    @property
    def score(self) -> int:
        return sum(mark.right for mark in self.marks)


def mark_class(
    assignment: Assignment, files: Sequence[HandedIn], progress: Progress | None = None
) -> list[MarkedFile]:
    """A row for each file, in the order of the students' names, and then those with no name."""
    rows = []
    for done, file in enumerate(files, 1):
        rows.append(_marked(assignment, file))
        if progress:
            progress(done / len(files))
    by_student = defaultdict(list)
    for row in rows:
        if row.marks:
            by_student[identity(row.student)].append(row)
    settled = [row for own in by_student.values() for row in _one_counts(own)]
    settled += [row for row in rows if not row.marks]
    return sorted(settled, key=lambda row: (not row.student, identity(row.student)))


def mark_answer(question: Question, answer: str) -> Mark:
    if not answer.strip():
        return Mark(
            "", question.solution, False, (Message("It was not answered.", "of a question"),)
        )
    given = tidied(question.written(answer))
    try:
        feedback = judge(question, answer)
    except TokenizerError as error:
        return Mark(given, question.solution, False, (error.message,))
    mistake = feedback.mistake.name if feedback.mistake else None
    return Mark(given, question.solution, feedback.right, feedback.reasons, mistake)


def _marked(assignment: Assignment, file: HandedIn) -> MarkedFile:
    name = tidied(file.name)
    if isinstance(file, Unopened):
        return MarkedFile(name, "damaged", file.why)
    submission = None
    try:
        submission = read_submission(file)
        submission.check_against(assignment)
    except TokenizerError as error:
        status: Status = "damaged" if isinstance(error, DamagedError) else "foreign"
        return MarkedFile(name, status, error.message, submission)
    questions = assignment.questions(submission.began_as)
    marks = tuple(map(mark_answer, questions, submission.answers))
    note = None
    if submission.is_renamed:
        note = Message(
            'It was begun under the name "{name}", and has that name\'s questions.',
            "of a student's file",
            name=submission.began_as,
        )
    return MarkedFile(name, "marked", note, submission, marks)


def _one_counts(rows: Sequence[MarkedFile]) -> list[MarkedFile]:
    """Of one student's files, the one with most answers counts, and of those the one saved last."""
    best, *others = sorted(rows, key=_rank, reverse=True)
    return [best, *(replace(row, status="duplicate", note=_why_not(row, best)) for row in others)]


def _why_not(row: MarkedFile, best: MarkedFile) -> Message:
    (answered, saved), (most_answered, last_saved) = _rank(row), _rank(best)
    if row.marks == best.marks:
        return Message("The same answers are in {file}.", file=best.name)
    if answered < most_answered:
        return Message(
            "It would score {score}, but {other_file} answers more questions, and counts.",
            "of a student's file",
            score=row.score,
            other_file=best.name,
        )
    if saved < last_saved:
        return Message(
            "It would score {score}, but {other_file} was saved later, and counts.",
            "of a student's file",
            score=row.score,
            other_file=best.name,
        )
    return Message(
        "It would score {score}, but {other_file} was saved at the same time, and counts.",
        "of a student's file",
        score=row.score,
        other_file=best.name,
    )


def _rank(row: MarkedFile) -> tuple[int, str]:
    assert row.submission
    return row.submission.answered, row.submission.saved

"""The file that a student hands in. It holds answers, and never questions or a score.

    {"format": "bpe-lab-submission", "version": 1, "assignment": "4F2B57BC", "title": "Week 3",
     "student": "Ana Silva", "began_as": "Ana Sliva", "saved": "2026-10-05T09:30:00Z",
     "answers": ["14", "2", ""]}

`assignment` is its code. `began_as` is the name that the questions were drawn for, and is there
only if the name was corrected. An answer is a number as typed, the place of a pair counted from 0,
a 1 or a 0 for each gap in a word or each position of a mask, or nothing.
"""

from dataclasses import dataclass
from datetime import UTC, datetime

from bpe.core.alphabet import well_formed
from bpe.errors import TokenizerError, quoted
from bpe.inputs.files import File
from bpe.lessons.practice.homework import documents
from bpe.lessons.practice.homework.assignment import LONGEST_TITLE, Assignment
from bpe.lessons.practice.homework.documents import DamagedError
from bpe.lessons.practice.homework.names import LONGEST_NAME, identity, tidied
from bpe.messages import Message

LONGEST_ANSWER = 60


@dataclass(frozen=True)
class Submission:
    assignment: str  # its code
    title: str
    student: str
    began_as: str  # the name that the questions were drawn for, which may have been corrected
    answers: tuple[str, ...]
    saved: str = ""  # in UTC, written so that a later time sorts later

    @property
    def is_renamed(self) -> bool:
        return identity(self.began_as) != identity(self.student)

    @property
    def answered(self) -> int:
        return sum(bool(answer.strip()) for answer in self.answers)

    def data(self) -> bytes:
        """The file, as saved now unless it has a time already."""
        fields = {
            "assignment": self.assignment,
            "title": self.title,
            "student": self.student,
            **({"began_as": self.began_as} if self.is_renamed else {}),
            "saved": self.saved or f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
            "answers": self.answers,
        }
        return documents.written(documents.SUBMISSION, 1, fields).encode()

    def check_against(self, assignment: Assignment) -> None:
        if self.assignment != assignment.code:
            raise TokenizerError(
                Message(
                    "It answers another assignment: {title}, with the code {code} and not "
                    "{expected}.",
                    "of a student's file",
                    title=quoted(self.title),
                    code=self.assignment,
                    expected=assignment.code,
                )
            )
        if len(self.answers) != len(assignment.topics):
            raise DamagedError(
                Message(
                    "It does not have one answer for each question. Ask for a new copy.",
                    "of a file",
                )
            )


def read_submission(file: File) -> Submission:
    fields = documents.fields_of(file, documents.SUBMISSION)

    def line(name: str, longest: int, default: str = "") -> str:
        value = fields.get(name, default)
        if not isinstance(value, str) or len(value) > longest or not identity(value):
            raise _unreadable(name)
        return tidied(value)

    def optional(name: str) -> str:
        """What marking can do without."""
        return tidied(str(fields.get(name) or "")[:LONGEST_TITLE])

    student, answers = line("student", LONGEST_NAME), fields.get("answers")
    if not isinstance(answers, list) or not all(map(_is_answer, answers)):
        raise _unreadable("answers")
    return Submission(
        assignment=line("assignment", 16),
        title=optional("title"),
        student=student,
        began_as=line("began_as", LONGEST_NAME, student),
        answers=tuple(well_formed(str(answer)) for answer in answers),
        saved=optional("saved"),
    )


def _is_answer(answer: object) -> bool:
    return isinstance(answer, str | int) and len(str(answer)) <= LONGEST_ANSWER


def _unreadable(field: str) -> DamagedError:
    return DamagedError(
        Message(
            'Its "{field}" is missing or was edited. Ask for a new copy.', "of a file", field=field
        )
    )

"""One student's work on one assignment, as their browser tab keeps it.

All of it is private, so no link holds a name or an answer. The address has only the sitting's
token, which a reload finds again, and which means nothing in any other tab.
"""

from dataclasses import dataclass
from uuid import uuid4

from bpe.course.keys import Key, Scope
from bpe.course.state import State
from bpe.course.values import Text
from bpe.errors import TokenizerError
from bpe.lessons.practice import keys
from bpe.lessons.practice.homework.assignment import Assignment
from bpe.lessons.practice.homework.names import LONGEST_NAME, identity, tidied
from bpe.lessons.practice.homework.submission import Submission
from bpe.messages import Message


@dataclass(frozen=True)
class Sitting:
    state: State
    assignment: Assignment
    token: str

    @property
    def student(self) -> str:
        return self.state.get(self._key("student"))

    @property
    def began_as(self) -> str:
        return self.state.get(self._key("began-as"))

    def answer_key(self, number: int) -> Key[str]:
        return self._key(f"answer-{number}")

    def submission(self) -> Submission:
        answers = tuple(self.state.get(key) for key in self._answer_keys())
        code, title = self.assignment.code, self.assignment.title
        return Submission(code, title, self.student, self.began_as, answers)

    @property
    def is_unsaved(self) -> bool:
        """Whether it has answers that no downloaded file holds."""
        now = self.submission()
        return now.answered > 0 and self.state.get(self._key("saved")) != repr(now.answers)

    def note_saved(self, submission: Submission) -> None:
        self.state.set(self._key("saved"), repr(submission.answers))

    def rename(self, name: str) -> None:
        """Correct the name. Once a question has been answered, the questions stay as they are.

        If this tab has work under the new name too, that is shown, and this keeps its old name.
        """
        name = _checked(name)
        if not self.submission().answered:
            self.erase()
            begin(self.state, self.assignment, name)
        elif _found(self.state, self.assignment, name).submission().answered:
            begin(self.state, self.assignment, name)
        else:
            self.state.reset(_token_key(self.assignment, self.student))
            self._enter(name, self.began_as)

    def erase(self) -> None:
        """Leave nothing of it in the state, and so nothing in the tab's backup."""
        own = [_token_key(self.assignment, self.student), self._key("student")]
        own += [self._key("began-as"), self._key("saved"), keys.SITTING, *self._answer_keys()]
        for key in own:
            self.state.erase(key)

    def _answer_keys(self) -> list[Key[str]]:
        return [self.answer_key(number) for number in range(1, len(self.assignment.topics) + 1)]

    def _enter(self, name: str, began_as: str) -> None:
        self.state.set(self._key("student"), name)
        self.state.set(self._key("began-as"), began_as)
        self.state.set(_token_key(self.assignment, name), self.token)
        self.state.set(keys.SITTING, self.token)

    def _key(self, what: str) -> Key[str]:
        return _private(f"{what}-{self.token}-{self.assignment.code}")


def current(state: State, assignment: Assignment, token: str) -> Sitting | None:
    """The sitting that the address names, if it is one of this tab and this assignment."""
    sitting = Sitting(state, assignment, token)
    return sitting if sitting.student else None


def begin(state: State, assignment: Assignment, name: str) -> None:
    """Start under a name, or go back to the work that this tab has under it."""
    name = _checked(name)
    sitting = _found(state, assignment, name)
    sitting._enter(name, sitting.began_as or name)


def resume(state: State, assignment: Assignment, submission: Submission) -> None:
    """Go on from a file that was downloaded earlier."""
    submission.check_against(assignment)
    sitting = _found(state, assignment, submission.student)
    if sitting.submission().answered > submission.answered:
        raise TokenizerError(
            Message(
                "This tab has more of your answers than the file does. Type your name to go on."
            )
        )
    sitting._enter(submission.student, submission.began_as)
    for number, answer in enumerate(submission.answers, 1):
        state.set(sitting.answer_key(number), answer)
    sitting.note_saved(submission)


def _found(state: State, assignment: Assignment, name: str) -> Sitting:
    """The sitting under a name, or a blank one."""
    return Sitting(state, assignment, state.get(_token_key(assignment, name)) or uuid4().hex[:8])


def _checked(name: str) -> str:
    if not identity(name):
        raise TokenizerError(
            Message("There is no name yet. Type your name or your student number.")
        )
    return tidied(name[:LONGEST_NAME])


def _token_key(assignment: Assignment, name: str) -> Key[str]:
    return _private(f"token-{assignment.code}-{identity(name)}")


def _private(name: str) -> Key[str]:
    return Key(name, Message("your homework"), Text(), "", Scope.PRIVATE)

"""Refusals that say where in a text the problem is."""

from collections.abc import Iterator
from contextlib import contextmanager

from bpe.errors import TokenizerError, quoted
from bpe.messages import Message


class ProblemAt(TokenizerError):
    """A problem on a line, or at a word where the line is not known. Its file is named later.

    >>> problem = ProblemAt(3, Message("The dictionary cannot be read."))
    >>> print(problem, problem.in_file("a.py"), sep="\\n")
    Line 3: The dictionary cannot be read.
    a.py, line 3: The dictionary cannot be read.
    """

    def __init__(self, place: int | str, problem: Message) -> None:
        if isinstance(place, int):
            message = Message("Line {line}: {problem}", line=str(place), problem=problem)
        else:
            message = Message("At {word}: {problem}", word=quoted(place), problem=problem)
        super().__init__(message)
        self.args = place, problem  # both, so that it can be pickled
        self.place, self.problem = place, problem

    def __str__(self) -> str:
        return str(self.message)

    def in_file(self, name: str) -> TokenizerError:
        if isinstance(self.place, int):
            return refusal_at(line_in(name, self.place), self.problem)
        place = Message("{file}, at {word}", file=name, word=quoted(self.place))
        return refusal_at(place, self.problem)


def line_in(name: str, line: int) -> Message:
    return Message("{file}, line {line}", file=name, line=str(line))


def refusal_at(place: Message | str, problem: Message | str) -> TokenizerError:
    return TokenizerError(Message("{place}: {problem}", place=place, problem=problem))


@contextmanager
def within(name: str) -> Iterator[None]:
    """Say which file a refusal is about. "Line 3: ..." becomes "words.csv, line 3: ..."."""
    try:
        yield
    except ProblemAt as error:
        raise error.in_file(name) from None
    except TokenizerError as error:
        raise refusal_at(name, error.message) from None

"""Worksheets: the same kinds of question in several variants, each from a seed of its own."""

from dataclasses import dataclass, replace
from hashlib import sha256
from string import ascii_uppercase

from bpe.algorithms.settings import Progress
from bpe.lessons.practice.quiz.question import Question
from bpe.lessons.practice.quiz.questions import DISTINCT, Quiz
from bpe.messages import in_english

MOST_VARIANTS, MOST_QUESTIONS = len(ascii_uppercase), DISTINCT


@dataclass(frozen=True)
class Worksheet:
    letter: str
    quiz: Quiz
    questions: tuple[Question, ...]

    @property
    def code(self) -> str:
        """What ties a sheet to its key. Unlike the seed, it cannot be typed into the app.

        It is made from the English working, so rewording that parts printed sheets from their keys.
        """
        asked = [(each.solution, *map(in_english, each.working)) for each in self.questions]
        return sha256(ascii(asked).encode()).hexdigest()[:5].upper()

    @property
    def repeats(self) -> bool:
        """Whether a question comes twice, as it must when a corpus has very few words."""
        return any(each.is_among(self.questions[:i]) for i, each in enumerate(self.questions))


def worksheets(
    quiz: Quiz, variants: int, length: int, progress: Progress | None = None
) -> list[Worksheet]:
    """Variant A has the quiz's own questions, B those of the next seed, and so on.

    >>> [(sheet.letter, sheet.quiz.seed) for sheet in worksheets(Quiz(7, "easy"), 2, 1)]
    [('A', 7), ('B', 8)]
    """
    sheets = []
    for index, letter in enumerate(ascii_uppercase[:variants]):
        own = replace(quiz, seed=quiz.seed + index)
        sheets.append(Worksheet(letter, own, tuple(own.questions(range(1, length + 1)))))
        if progress:
            progress(len(sheets) / variants)
    return sheets

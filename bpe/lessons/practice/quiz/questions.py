"""A question for each seed, level and number, the same on every machine."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from bpe.lessons.practice.material import LEVELS, Difficulty, Pool, SmallCorpus, draw
from bpe.lessons.practice.quiz import pair_questions, size_questions, split_questions
from bpe.lessons.practice.quiz.question import Question
from bpe.lessons.practice.rng import Rng, seeded
from bpe.messages import Message

_DRAWS = 60
MIXED = "mixed"
ROUND = 8  # questions that are scored together
DISTINCT = 3 * ROUND  # in each stretch of this many, no question comes twice


class Topic(NamedTuple):
    label: Message
    make: Callable[[SmallCorpus, Rng, Difficulty], Question]


# A topic's name is in links and assignments, and seeds its questions, so it never changes.
TOPICS = {
    "count": Topic(Message("Count a pair"), pair_questions.count_a_pair),
    "merge": Topic(Message("Predict the merge"), pair_questions.predict_the_merge),
    "encode": Topic(Message("Encode an unseen word"), split_questions.encode_a_word),
    "vocabulary": Topic(Message("A vocabulary's size"), size_questions.size_a_vocabulary),
    "bytes": Topic(Message("Count the bytes"), size_questions.count_the_bytes),
    "wordpiece": Topic(Message("WordPiece's merge"), pair_questions.pick_wordpieces_merge),
    "unigram": Topic(Message("Unigram's best path"), split_questions.find_the_best_path),
    "mask": Topic(Message("A padding mask"), size_questions.fill_in_the_mask),
}
# A mixed quiz goes round these. Adding one would change the questions of every stored link, so a
# mix with a new topic needs a name of its own.
MIXED_TOPICS = ("count", "merge", "encode", "vocabulary", "bytes", "wordpiece", "unigram", "mask")


@dataclass(frozen=True)
class Quiz:
    """An endless series of questions. Without a `pool`, their corpora are generated."""

    seed: int
    level: str
    topic: str = MIXED
    pool: Pool | None = None

    def topic_of(self, number: int) -> str:
        if self.topic != MIXED:
            return self.topic
        return MIXED_TOPICS[(number - 1) % len(MIXED_TOPICS)]

    def question(self, number: int) -> Question:
        """One of the series, counted from 1.

        >>> print(*Quiz(seed=1, level="easy").question(1).working)
        t e: tense ×4 + tent ×1 + enter ×2 = 7
        """
        first = number - (number - 1) % DISTINCT
        alike = [n for n in range(first, number + 1) if self.topic_of(n) == self.topic_of(number)]
        return self.questions(alike)[-1]

    def questions(self, numbers: Iterable[int]) -> list[Question]:
        """Some of the series. One that was asked already is drawn again, with spare words."""
        asked: list[Question] = []
        for number in numbers:
            question = best_of(self._draws(number, spare=False))
            if question.is_among(asked):
                new = (each for each in self._draws(number, spare=True) if not each.is_among(asked))
                question = best_of(chain(new, [question]), earlier=[question])
            asked.append(question)
        return asked

    def _draws(self, number: int, *, spare: bool) -> Iterator[Question]:
        topic, level = self.topic_of(number), LEVELS[self.level]
        rng = seeded(self.seed, self.level, topic, number)
        for _ in range(_DRAWS):
            material = replace(draw(self.pool, rng, level.words), spare=spare)
            yield TOPICS[topic].make(material, rng, level)


def best_of(draws: Iterable[Question], earlier: Sequence[Question] = ()) -> Question:
    """The first draw that is new, has no tie and catches a usual mistake, or else the nearest."""

    def flaws(question: Question) -> tuple[bool, ...]:
        """From the worst to the least."""
        trivial = question.form == "cuts" and len(set(question.answer)) < 2
        return question in earlier, bool(question.tie_rule), trivial, not question.mistakes

    flawed = []
    for question in draws:
        if not any(flaws(question)):
            return question
        flawed.append(question)
    return min(flawed, key=flaws)

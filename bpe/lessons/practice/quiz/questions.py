"""A question for each seed, level and number, the same on every machine."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bpe.lessons.practice.material import LEVELS, Difficulty, Pool, SmallCorpus, draw
from bpe.lessons.practice.quiz import pair_questions, size_questions, split_questions
from bpe.lessons.practice.quiz.question import Question
from bpe.lessons.practice.rng import Rng

_DRAWS = 60
MIXED = "mixed"


class Topic(NamedTuple):
    label: str
    make: Callable[[SmallCorpus, Rng, Difficulty], Question]


# The keys and their order are in links, so they never change.
TOPICS = {
    "count": Topic("Count a pair", pair_questions.count_a_pair),
    "merge": Topic("Predict the merge", pair_questions.predict_the_merge),
    "encode": Topic("Encode an unseen word", split_questions.encode_a_word),
    "vocabulary": Topic("A vocabulary's size", size_questions.size_a_vocabulary),
    "bytes": Topic("Count the bytes", size_questions.count_the_bytes),
    "wordpiece": Topic("WordPiece's merge", pair_questions.pick_wordpieces_merge),
    "unigram": Topic("Unigram's best path", split_questions.find_the_best_path),
    "mask": Topic("A padding mask", size_questions.fill_in_the_mask),
}


@dataclass(frozen=True)
class Quiz:
    """An endless series of questions. Without a `pool`, their corpora are generated."""

    seed: int
    level: str
    topic: str = MIXED
    pool: Pool | None = None

    def topic_of(self, number: int) -> str:
        return list(TOPICS)[(number - 1) % len(TOPICS)] if self.topic == MIXED else self.topic

    def question(self, number: int) -> Question:
        """The first draw that has no tie and catches a usual mistake, or else the nearest.

        >>> Quiz(seed=1, level="easy").question(1).working
        ('t e: tense ×4 + tent ×1 + enter ×2 = 7',)
        """
        topic, level = self.topic_of(number), LEVELS[self.level]
        rng = Rng(self.seed, self.level, topic, number)
        drawn = []
        for _ in range(_DRAWS):
            drawn.append(TOPICS[topic].make(draw(self.pool, rng, level.words), rng, level))
            if not any(_flaws(drawn[-1])):
                break
        return min(drawn, key=_flaws)


def _flaws(question: Question) -> tuple[bool, bool, bool]:
    """From the worst to the least."""
    trivial = question.form == "cuts" and len(set(question.answer)) < 2
    return bool(question.tie_rule), trivial, not question.mistakes

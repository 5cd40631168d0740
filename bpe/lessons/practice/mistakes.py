"""The usual ways to count pairs wrongly. Checking and questions both recognize them by these."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from typing import NamedTuple, TypeVar

from bpe.algorithms.merging.chain import IdPair
from bpe.messages import Message

T = TypeVar("T")

WordIds = Sequence[tuple[Sequence[int], int]]  # each distinct word's tokens, and its count
Worth = Mapping[IdPair, int | Fraction]


class Miscount(NamedTuple):
    worth: Callable[[WordIds], Worth]  # what each pair seems to be worth to someone who makes it
    advice: Message


def without_frequency(words: WordIds) -> Worth:
    """Each distinct word counts once.

    >>> without_frequency([([1, 2], 5), ([1, 2, 3], 2)])
    Counter({(1, 2): 2, (2, 3): 1})
    """
    return Counter(pair for word, _ in words for pair in pairwise(word))


def without_overlaps(words: WordIds) -> Worth:
    """As `str.count` does it.

    >>> without_overlaps([([1, 1, 1, 2], 5)])
    Counter({(1, 1): 5, (1, 2): 5})
    """
    counts: Counter[IdPair] = Counter()
    for word, count in words:
        runs = [(token, len(list(run))) for token, run in groupby(word)]
        for token, length in runs:
            if length > 1:
                counts[token, token] += length // 2 * count
        for (left, _), (right, _) in pairwise(runs):
            counts[left, right] += count
    return counts


def once_a_word(words: WordIds) -> Worth:
    counts: Counter[IdPair] = Counter()
    for word, count in words:
        counts.update(dict.fromkeys(pairwise(word), count))
    return counts


def by_score(words: WordIds) -> Worth:
    pairs: Counter[IdPair] = Counter()
    tokens: Counter[int] = Counter()
    for word, count in words:
        for token in word:
            tokens[token] += count
        for pair in pairwise(word):
            pairs[pair] += count
    return {(a, b): Fraction(count, tokens[a] * tokens[b]) for (a, b), count in pairs.items()}


MISCOUNTS = (
    Miscount(
        without_overlaps,
        Message(
            "Overlapping pairs were missed. They all count: aaa holds a + a twice, though only "
            "one of the two can be merged."
        ),
    ),
    Miscount(
        without_frequency,
        Message("Word frequency was ignored. A word counts as many times as it occurs, not once."),
    ),
    Miscount(
        once_a_word,
        Message(
            "A pair was counted only once in each word. It counts every time that it occurs there."
        ),
    ),
)
WRONG_CHOICES = (
    *MISCOUNTS,
    Miscount(
        by_score, Message("This is WordPiece's choice, by its score. BPE goes by the count alone.")
    ),
)


def leaders(worth: Mapping[T, int | Fraction]) -> list[T]:
    """The pairs that share the highest worth."""
    top = max(worth.values(), default=0)
    return [pair for pair in worth if worth[pair] == top]

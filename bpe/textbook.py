"""BPE as the textbooks give it: count every pair again after each merge.

Students read this one, and the tests hold the incremental trainer to it.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise

Word = tuple[str, ...]
Words = Mapping[Word, int]  # each with its count
Pair = tuple[str, str]
TieRule = Callable[[list[Pair]], Pair]


def train(words: Words, break_tie: TieRule) -> Iterator[Pair]:
    """Yield each merge in turn.

    >>> next(train({tuple("banana"): 5}, break_tie=min))
    ('a', 'n')
    """
    while pairs := count_pairs(words):
        top = max(pairs.values())
        best = break_tie([p for p in pairs if pairs[p] == top])
        yield best
        words = {merge(w, best): n for w, n in words.items()}


def count_pairs(words: Words) -> Counter[Pair]:
    """Count neighbours, weighted by how often each word occurs.

    >>> count_pairs({("a", "n", "a"): 5})
    Counter({('a', 'n'): 5, ('n', 'a'): 5})
    """
    pairs: Counter[Pair] = Counter()
    for word, count in words.items():
        for pair in pairwise(word):
            pairs[pair] += count
    return pairs


def merge(word: Word, pair: Pair) -> Word:
    """Join a pair wherever it occurs, from left to right.

    >>> merge(("a", "a", "a"), ("a", "a"))
    ('aa', 'a')
    """
    tokens: list[str] = []
    for token in word:
        if tokens and (tokens[-1], token) == pair:
            tokens[-1] += token
        else:
            tokens.append(token)
    return tuple(tokens)

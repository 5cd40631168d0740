"""Unigram as the textbooks work it: best paths only, and one piece removed a round.

A piece's count is how often it occurs, and is never estimated again.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from math import inf

import numpy as np

from bpe.algorithms.unigram.encoder import Unigram
from bpe.algorithms.unigram.rounds import Round, scores_of
from bpe.core.alphabet import Spelling
from bpe.errors import TokenizerError
from bpe.messages import Message

MOST_SUBSTRINGS = 1_000  # a round for each, and every round splits every word several times


def prune_by_hand(
    words: Mapping[str, int], wanted: int, banned: Collection[str]
) -> Iterator[Round]:
    """Yield each round, until `wanted` pieces are left beside the single characters."""
    _check_small(words)
    counts = {piece: n for piece, n in strict_substrings(words).items() if piece not in banned}
    while True:
        yield (latest := _round(words, counts))
        if sum(len(piece) > 1 for piece in counts) <= wanted:
            return
        del counts[latest.pieces[0]]


def strict_substrings(words: Mapping[str, int]) -> dict[str, int]:
    """The characters, and whatever is part of a longer word, counted as a whole word too.

    >>> strict_substrings({"an": 2, "ant": 1})
    {'a': 3, 'an': 3, 'n': 3, 'nt': 1, 't': 1}
    """
    counts: Counter[str] = Counter()
    for word, count in words.items():
        for start in range(len(word)):
            for end in range(start + 1, len(word) + 1):
                counts[word[start:end]] += count
    return {piece: n for piece, n in counts.items() if len(piece) == 1 or n > words.get(piece, 0)}


def _round(words: Mapping[str, int], counts: Mapping[str, int]) -> Round:
    pieces, frequency = list(counts), np.array(list(counts.values()), np.float64)
    scores = scores_of(frequency)
    vocab = {piece: id for id, piece in enumerate(pieces)}
    model = Unigram(vocab, scores.tolist(), Spelling(), unknown=None)

    costs = np.array([inf if len(piece) == 1 else 0.0 for piece in pieces])
    token_count, loss = 0, 0.0
    for word, count in words.items():
        path = model.encode(word)
        total = model.total(path)
        token_count += count * len(path)
        loss -= count * total
        for id in set(path):  # the word would miss no other piece
            if len(pieces[id]) > 1:
                second_best = _without(model, id).encode(word)
                # Rounded, so that a split that is just as probable costs exactly nothing.
                costs[id] += count * abs(round(total - model.total(second_best), 9))

    order = np.lexsort((frequency, costs))  # cheapest first, then rarest, then as they are met
    in_order = [pieces[id] for id in order]
    return Round(in_order, frequency[order], scores[order], costs[order], token_count, loss)


def _without(model: Unigram, id: int) -> Unigram:
    """The model with one piece made impossible, and the others as probable as they were."""
    return replace(model, scores=[*model.scores[:id], -inf, *model.scores[id + 1 :]])


def _check_small(words: Mapping[str, int]) -> None:
    substrings = sum(len(word) * (len(word) + 1) // 2 for word in words)
    if substrings > MOST_SUBSTRINGS:
        raise TokenizerError(
            Message(
                "The words of this corpus have {count} substrings, and working by hand takes at "
                "most {limit}. Use a few short words, or the real trainer.",
                count=substrings,
                limit=MOST_SUBSTRINGS,
            )
        )

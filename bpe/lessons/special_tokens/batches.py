"""What a model is trained on: the loss over a padded batch, and a translation's three rows."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import log
from statistics import fmean
from typing import NamedTuple

from bpe.core.records import Token
from bpe.course.toy import EOS, PAD, SOS, PaddedRow, numbered

_SMOOTHING = 0.1


def toy_losses(rows: Sequence[PaddedRow]) -> list[list[float]]:
    """The loss at each position after the first, for a predictor that only counts pairs.

    It has counted which token follows which in this very batch, padding and all.
    """
    ids = [[token.id for token in row.tokens] for row in rows]
    pairs = Counter(pair for row in ids for pair in pairwise(row))
    firsts = Counter(id for row in ids for id in row[:-1])
    size = len({id for row in ids for id in row})

    def loss(before: int, this: int) -> float:
        return -log((pairs[before, this] + _SMOOTHING) / (firsts[before] + _SMOOTHING * size))

    return [[loss(*pair) for pair in pairwise(row)] for row in ids]


def mean_loss(rows: Sequence[PaddedRow], *, masked: bool) -> float:
    return fmean(
        loss
        for row, losses in zip(rows, toy_losses(rows), strict=True)
        for loss, counts in zip(losses, row.in_loss[1:], strict=True)
        if counts or not masked
    )


class Shifted(NamedTuple):
    """What a translation model is trained on. The target is the decoder's input, one place on."""

    encoder_input: list[Token]
    decoder_input: list[Token]
    decoder_target: list[Token]


def shifted(source: str, target: str) -> Shifted:
    """The three rows for a sentence and its translation.

    >>> [token.raw for token in shifted("cat", "chat").decoder_target]
    ['chat', '<EOS>']
    """
    read, written = numbered([source, target])
    padding = [PAD] * (len(written) - len(read))  # as if the target's language had set the length
    return Shifted([SOS, *read, EOS, *padding], [SOS, *written], [*written, EOS])

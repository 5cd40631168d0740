"""What a model is trained on: the loss over a padded batch, and a translation's three rows."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import log
from statistics import fmean
from typing import NamedTuple

from bpe.core.records import Token
from bpe.course.toy import EOS, PAD, SOS, PaddedRow, numbered


def toy_losses(rows: Sequence[PaddedRow]) -> list[list[float]]:
    """The loss at each position after the first, for a predictor that only counts pairs.

    It has counted which token follows which in this very batch, padding and all. After each
    token it allows for one surprise, shared among the vocabulary. With an allowance for each word
    of the vocabulary, a sentence of new words would raise every loss, and hide what padding does.
    """
    ids = [[token.id for token in row.tokens] for row in rows]
    pairs = Counter(pair for row in ids for pair in pairwise(row))
    firsts = Counter(id for row in ids for id in row[:-1])
    size = len({id for row in ids for id in row})

    def loss(before: int, this: int) -> float:
        return -log((pairs[before, this] + 1 / size) / (firsts[before] + 1))

    return [[loss(*pair) for pair in pairwise(row)] for row in ids]


def mean_loss(rows: Sequence[PaddedRow], *, masked: bool) -> float:
    return fmean(
        loss
        for row, losses in zip(rows, toy_losses(rows), strict=True)
        for loss, counts in zip(losses, row.in_loss[1:], strict=True)
        if counts or not masked
    )


def padding_share(rows: Sequence[PaddedRow]) -> float:
    return 1 - fmean(bit for row in rows for bit in row.mask)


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

"""Batches and training pairs, with a toy vocabulary of whole words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import log
from statistics import fmean

from bpe.core.records import Token
from bpe.lessons.why_subwords.levels import simple_words, word_token

PAD, SOS, EOS = (
    Token(name, name.encode(), kind="special", id=id, start=0, end=0)
    for id, name in enumerate(("<PAD>", "<SOS>", "<EOS>"))
)
_SMOOTHING = 0.1


def numbered(sentences: Iterable[str]) -> list[list[Token]]:
    """Each sentence's words, numbered after the special tokens as they are first met."""
    split = [simple_words(sentence) for sentence in sentences]
    distinct = dict.fromkeys(word for words in split for word in words)
    ids = {word: id for id, word in enumerate(distinct, EOS.id + 1)}
    return [[word_token(word, ids) for word in words] for words in split]


@dataclass(frozen=True)
class Row:
    tokens: tuple[Token, ...]
    dropped: int  # words lost to truncation

    @property
    def mask(self) -> list[int]:
        """1 where attention may look."""
        return [int(token != PAD) for token in self.tokens]

    @property
    def in_loss(self) -> list[bool]:
        """Whether a position counts: it is a real token, predicted from a real token."""
        return [False, *(bool(before and this) for before, this in pairwise(self.mask))]


def batch(sentences: Sequence[str], longest: int, *, left: bool = False) -> list[Row]:
    """Frame each sentence, cut it to `longest` tokens, and pad all to the same length.

    >>> [row.mask for row in batch(["the cat sat", "hi"], 8, left=True)]
    [[1, 1, 1, 1, 1], [0, 0, 1, 1, 1]]
    """
    split = numbered(sentences)
    width = min(longest, 2 + max(map(len, split), default=0))
    rows = []
    for words in split:
        framed = (SOS, *words[: width - 2], EOS)
        padding = (PAD,) * (width - len(framed))
        rows.append(
            Row(padding + framed if left else framed + padding, len(words) + 2 - len(framed))
        )
    return rows


def toy_losses(rows: Sequence[Row]) -> list[list[float]]:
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


def mean_loss(rows: Sequence[Row], *, masked: bool) -> float:
    return fmean(
        loss
        for row, losses in zip(rows, toy_losses(rows), strict=True)
        for loss, counts in zip(losses, row.in_loss[1:], strict=True)
        if counts or not masked
    )


def shifted(source: str, target: str) -> dict[str, list[Token]]:
    """What a translation model is trained on. The target is the decoder's input, one place on.

    >>> [token.raw for token in shifted("cat", "chat")["Decoder target"]]
    ['chat', '<EOS>']
    """
    read, written = numbered([source, target])
    encoder = [SOS, *read, EOS]
    padding = [PAD] * (len(written) - len(read))  # as if the target's language had set the length
    return {
        "Encoder input": encoder + padding,
        "Decoder input": [SOS, *written],
        "Decoder target": [*written, EOS],
    }

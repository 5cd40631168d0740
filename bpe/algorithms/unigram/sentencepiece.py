"""Unigram as the SentencePiece library computes it.

"000" can be "0" and "00" in either order, with the same probability. Which one wins is left to
rounding, so to give that library's IDs we must round as it does: to 32 bits, after every sum.
"""

from array import array
from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from bpe.algorithms.unigram.encoder import Unigram
from bpe.core.alphabet import fallback_byte

_LARGEST_TOTAL = 100_000.0  # past this the library counts from zero again, to keep its precision


def in_32_bits(number: float) -> float:
    """The nearest number that 32 bits can hold.

    >>> in_32_bits(0.1)
    0.10000000149011612
    """
    return array("f", [number])[0]


class SentencePieceUnigram(Unigram):
    """Its scores must be numbers of 32 bits. It expects a whole text as one word."""

    score_bits: ClassVar[int] = 32

    def _add(self, total: float, score: float) -> float:
        return in_32_bits(total + score)

    @cached_property
    def _pieces(self) -> Mapping[str, int]:
        """The text "<0x41>" is six letters, and never the token for that byte."""
        if not self.spelling.byte_fallback:
            return self.vocab
        return {symbol: id for symbol, id in self.vocab.items() if not fallback_byte(symbol)}

    @cached_property
    def _unknown_score(self) -> float:
        return in_32_bits(super()._unknown_score)

    def _best_path(self, letters: str) -> list[tuple[int | None, int, int]]:
        best = array("f", [0.0]) * (len(letters) + 1)
        last: dict[int, tuple[int | None, int, int]] = {}
        longest = max(self._lengths, default=1)
        for start, end, id, score in self._edges(letters):
            if abs(offset := best[start]) > _LARGEST_TOTAL:
                for cut in range(start, min(start + longest + 1, len(best))):
                    best[cut] -= offset
            total = in_32_bits(best[start] + score)
            if end not in last or total > best[end]:
                best[end], last[end] = total, (id, start, end)
        return self._path_to(len(letters), last)

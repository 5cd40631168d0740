"""The BPE trainer that does the work: it recounts only what a merge touches."""

from bisect import bisect_left, insort
from collections.abc import Iterable
from typing import Any

import numpy as np

from bpe.algorithms.chain import Chain, Pair
from bpe.algorithms.history import TOP, Entry, Standing
from bpe.algorithms.ties import TieKey


class ByCount:
    """The pairs in order of count.

    Most pairs are rare and never matter. Only the leaders, whose count reaches `floor`, are kept
    in order, and the floor is lowered when they run short.
    """

    def __init__(self, chain: Chain, tie_key: TieKey) -> None:
        self.counts = chain.counts
        self.tie_key = tie_key
        self.floor = max(self.counts.values(), default=0) + 1
        self.leaders: list[Entry] = []
        self.entries: dict[Pair, Entry] = {}

    def standing(self) -> Standing:
        if len(self.leaders) < TOP and self.floor > 1:
            self._lower_floor()
        if not self.leaders:
            return [], 0
        one_less: Any = (self.leaders[0][0] + 1,)  # sorts just after the last of the tied pairs
        return self.leaders[:TOP], bisect_left(self.leaders, one_less)

    def update(self, winner: Pair, changed: Iterable[Pair]) -> None:
        leaders, entries, count_of, floor = self.leaders, self.entries, self.counts.get, self.floor
        del leaders[0], entries[winner]
        for pair in changed:
            if pair in entries:
                del leaders[bisect_left(leaders, entries.pop(pair))]
            if (count := count_of(pair, 0)) >= floor:
                entries[pair] = entry = (-count, self.tie_key(pair), pair, count)
                insort(leaders, entry)

    def _lower_floor(self) -> None:
        """Admit a fixed share of all pairs, so that looking through them is paid for."""
        counts = np.fromiter(self.counts.values(), np.int64, len(self.counts))
        left_out = len(counts) - 4 * TOP - len(counts) // 64
        self.floor = int(np.partition(counts, left_out)[left_out]) if left_out > 0 else 1
        self.entries = {
            pair: (-count, self.tie_key(pair), pair, count)
            for pair, count in self.counts.items()
            if count >= self.floor
        }
        self.leaders = sorted(self.entries.values())

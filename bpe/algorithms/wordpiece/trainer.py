"""WordPiece's choice of merge: the highest count(ab) / (count(a) × count(b))."""

from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from bpe.algorithms.chain import Chain, Pair
from bpe.algorithms.history import TOP, Entry, Standing
from bpe.algorithms.ties import TieKey

_ROUNDING = 1 - 1e-9  # far wider than the error of one floating-point score


class ByScore:
    """The pairs in order of score.

    A merge changes count(a) and count(b), and with them the score of every pair that holds a or b.
    So all scores are worked out again, in floating point, to find the few that could lead. Those
    are then compared exactly, as fractions.
    """

    def __init__(self, chain: Chain, tie_key: TieKey) -> None:
        self.chain, self.tie_key = chain, tie_key
        self.frequency = np.array([chain.weight[places].sum() for places in chain.made], np.int64)
        self.row = {pair: row for row, pair in enumerate(chain.counts)}
        rows = [(*pair, count) for pair, count in chain.counts.items()]
        self.table = np.array(rows, np.int64).reshape(-1, 3)  # left, right, count

    def standing(self) -> Standing:
        table = self.table[: len(self.row)]
        frequency = np.maximum(self.frequency, 1.0)
        scores = table[:, 2] / (frequency[table[:, 0]] * frequency[table[:, 1]])
        floor = np.partition(scores, -TOP)[-TOP] if len(scores) > TOP else 0
        close = table[scores > floor * _ROUNDING].tolist()
        if not close:
            return [], 0

        # Many pairs share their three counts, so each distinct fraction is made only once.
        groups: dict[tuple[int, int], list[Pair]] = {}
        count_of = self.frequency.data
        for left, right, count in close:
            groups.setdefault((count, count_of[left] * count_of[right]), []).append((left, right))
        levels: dict[Fraction, list[Pair]] = {}
        for (count, product), pairs in groups.items():
            levels.setdefault(Fraction(count, product), []).extend(pairs)

        top: list[Entry] = []
        for score in sorted(levels, reverse=True)[:TOP]:
            for pair in sorted(levels[score], key=self.tie_key)[: TOP - len(top)]:
                top.append((-score, None, pair, self.chain.counts[pair]))
        return top, len(levels[max(levels)])

    def update(self, winner: Pair, changed: Iterable[Pair]) -> None:
        made = self.chain.weight[self.chain.made[-1]].sum()
        self.frequency = np.append(self.frequency, made)
        for token in winner:
            self.frequency[token] -= made
        for pair in (winner, *changed):
            row = self.row.setdefault(pair, len(self.row))
            if row == len(self.table):
                self.table = np.concatenate((self.table, self.table))
            self.table[row] = (*pair, self.chain.counts.get(pair, 0))

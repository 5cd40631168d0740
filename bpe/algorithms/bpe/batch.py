"""Encoding many words at once, with numpy.

Words of the same length are the rows of a table. One round makes the earliest merge of every row,
and so leaves each a token shorter. The words that had that length from the start then join them,
and a row that has no merge left is done.

    4 tokens   l o w s   ->   3 tokens   lo w s   ->   2 tokens   low s
               n e w t                   n ew t                   new t
                                         l o w                    lo  w
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bpe.core.model import Rules

Numbers = NDArray[np.int64]


class MergeTable:
    """A vocabulary's merges, sorted by pair so that many pairs can be looked up together."""

    def __init__(self, rules: Rules) -> None:
        left, right, self._results = np.array([rules.lefts, rules.rights, rules.results], np.int64)
        self._never = len(rules)  # the rank of a pair that has no merge
        codes = _code(left, right)
        self._ranks = np.argsort(codes, kind="stable")
        self._codes = codes[self._ranks]

    def merged(self, words: Sequence[list[int]]) -> list[list[int]]:
        """Each word's tokens, after all the merges that fit.

        >>> from bpe.core.model import Rule
        >>> MergeTable(Rules([Rule(1, 2, 3), Rule(0, 3, 4)])).merged([[0, 1, 2], [2, 1], [1, 2]])
        [[4], [2, 1], [3]]
        """
        by_length = defaultdict(list)
        for number, word in enumerate(words):
            by_length[len(word)].append(number)
        longest = max([1, *by_length])
        merged = list(words)

        # For each row: which word it is, its tokens, and the rank of each pair in it.
        numbers = np.empty(0, np.int64)
        ids, ranks = np.empty((0, longest), np.int64), np.empty((0, longest - 1), np.int64)
        for length in range(longest, 1, -1):
            if joining := by_length[length]:
                new = np.array([words[number] for number in joining])
                numbers, ids = np.append(numbers, joining), np.vstack([ids, new])
                ranks = np.vstack([ranks, self._rank(new[:, :-1], new[:, 1:])])
            done = ranks.min(axis=1) == self._never
            for number, row in zip(numbers[done].tolist(), ids[done].tolist(), strict=True):
                merged[number] = row
            numbers = numbers[~done]
            ids, ranks = self._merge_once(ids[~done], ranks[~done])
        for number, row in zip(numbers.tolist(), ids.tolist(), strict=True):
            merged[number] = row
        return merged

    def _merge_once(self, ids: Numbers, ranks: Numbers) -> tuple[Numbers, Numbers]:
        """In each row, join the pair of lowest rank; of several, the one on the left."""
        rows, at = np.arange(len(ids)), ranks.argmin(axis=1)
        ids[rows, at] = self._results[ranks[rows, at]]
        ids, ranks = _without(ids, at + 1), _without(ranks, at)
        for pair in (at - 1, at):  # the new token's pairs, where it has a neighbour
            exists = (pair >= 0) & (pair < ranks.shape[1])
            row, column = rows[exists], pair[exists]
            ranks[row, column] = self._rank(ids[row, column], ids[row, column + 1])
        return ids, ranks

    def _rank(self, left: Numbers, right: Numbers) -> Numbers:
        """If a pair is listed twice, the later rank holds."""
        codes = _code(left, right)
        found = self._codes.searchsorted(codes, side="right") - 1
        return np.where(self._codes[found] == codes, self._ranks[found], self._never)


def _code(left: Numbers, right: Numbers) -> Numbers:
    return left << 32 | right


def _without(table: Numbers, columns: Numbers) -> Numbers:
    """A table without one column of each row."""
    rows, width = table.shape
    return np.delete(table, np.arange(rows) * width + columns).reshape(rows, width - 1)

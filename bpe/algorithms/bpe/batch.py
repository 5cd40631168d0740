"""Encoding many words at once, with numpy.

Words of the same length are the rows of a table. One round makes the earliest merge of every row,
and so leaves each a token shorter. The words that had that length from the start then join them,
and a row that has no merge left is done.

    4 tokens   l o w s   ->   3 tokens   lo w s   ->   2 tokens   low s
               n e w t                   n ew t                   new t
                                         l o w                    lo  w
"""

import numpy as np
from numpy.typing import NDArray

from bpe.core.model import Rules

Numbers = NDArray[np.int64]


class MergeTable:
    """A vocabulary's merges, sorted by pair so that many pairs can be looked up together."""

    def __init__(self, rules: Rules) -> None:
        columns = rules.lefts, rules.rights, rules.results
        left, right, self._results = (np.fromiter(each, np.int64, len(rules)) for each in columns)
        self._never = len(rules)  # the rank of a pair that has no merge
        self._codes, places = np.unique(_code(left, right), return_inverse=True)
        # If a pair is listed twice, the later rank holds.
        self._ranks = np.zeros(len(self._codes), np.int64)
        np.maximum.at(self._ranks, places, np.arange(len(rules)))

    def merged(self, tokens: Numbers, sizes: Numbers) -> list[list[int]]:
        """Each word's tokens after all the merges that fit. The words come end to end.

        >>> from bpe.core.model import Rule
        >>> table = MergeTable(Rules([Rule(1, 2, 3), Rule(0, 3, 4)]))
        >>> table.merged(np.array([0, 1, 2, 2, 1, 1, 2]), sizes=np.array([3, 2, 2]))
        [[4], [2, 1], [3]]
        """
        starts, longest = sizes.cumsum() - sizes, sizes.max(initial=1)
        merged, merged_sizes = tokens.copy(), sizes.copy()  # a word keeps its start as it shrinks

        # For each row: which word it is, its tokens, and the rank of each pair in it.
        words = np.empty(0, np.int64)
        ids, ranks = np.empty((0, longest), np.int64), np.empty((0, longest - 1), np.int64)
        for length in range(longest, 0, -1):
            joining, columns = np.flatnonzero(sizes == length), np.arange(length)
            new = tokens[starts[joining, None] + columns]
            words, ids = np.append(words, joining), np.vstack([ids, new])
            ranks = np.vstack([ranks, self._rank(new[:, :-1], new[:, 1:])])

            done = ranks.min(axis=1, initial=self._never) == self._never
            merged[starts[words[done], None] + columns] = ids[done]
            merged_sizes[words[done]] = length
            if length > 1:
                words = words[~done]
                ids, ranks = self._merge_once(ids[~done], ranks[~done])

        row, ends = merged.tolist(), starts + merged_sizes
        return [row[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]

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
        codes = _code(left, right)
        found = self._codes.searchsorted(codes, side="right") - 1
        return np.where(self._codes[found] == codes, self._ranks[found], self._never)


def _code(left: Numbers, right: Numbers) -> Numbers:
    return left << 32 | right


def _without(table: Numbers, columns: Numbers) -> Numbers:
    """A table without one column of each row."""
    rows, width = table.shape
    return np.delete(table, np.arange(rows) * width + columns).reshape(rows, width - 1)

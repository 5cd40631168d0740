"""The distinct words of a corpus, end to end, and the merging of a pair in them.

Each starting symbol has a position, and a token lives at the position of its first symbol.
"banana" ×5 and "ant" ×2, after merging a+n:

    position    0  1  2  3  4  5  6  7  8  9  10 11
    token       ·  b  an ·  an ·  a  ·  an ·  t  ·      · is NONE: a gap, or inside a token
    before            1     2     4     7     8         where the token to the left starts
    merged_at            1     1           1            the merge that erased the cut here
    weight         5  5  5  5  5  5     2  2  2

The token to the right is `length` positions on. A merge touches only the places where its pair
occurs, so its cost does not depend on how long the words are, and `merged_at` is all the history
that is needed to show any earlier step.

A merge never makes a token that already exists: the inside of a token is merged as it would be on
its own, so a string has only one way to become a token. Hence a pair gets all its occurrences at
once, when the newer of its tokens is made, and from then on it can only lose them.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from bpe.algorithms.vocabulary import alphabet_of
from bpe.text.alphabet import Spelling

Pair = tuple[int, int]
Positions = NDArray[np.intp]
Tally = dict[int, tuple[int, int]]  # for each neighbour: its count, and its pair's first position

NONE = -1
NEVER = np.iinfo(np.int32).max
_MANY = 48  # from this many places on, numpy is faster than a loop


class Chain:
    """The corpus as it now stands, with the count of every pair."""

    def __init__(self, words: Mapping[str, int], spelling: Spelling) -> None:
        self.spelling = spelling
        self.symbols = alphabet_of(words, spelling)
        self.length = [1] * len(self.symbols)
        self.token, self.starts = _lay_out(list(words), self.symbols, spelling)
        self.before = np.arange(-1, len(self.token) - 1, dtype=np.int32)
        self.merged_at = np.full(len(self.token), NEVER, np.int32)
        counts = np.fromiter(words.values(), np.int64, len(words))
        self.weight = np.concatenate(([0], counts.repeat(np.diff(self.starts))))
        self.token_count = int(self.weight[self.token != NONE].sum())

        # Where each token was made. It may since have been merged away at some of those places.
        order = np.argsort(self.token, kind="stable")
        edges = np.searchsorted(self.token[order], np.arange(len(self.symbols)))
        self.made = np.split(order, edges)[1:]

        self.counts, self._first = count_pairs(self.token, self.weight)
        # One item of a memoryview is read several times faster than one item of an array.
        self._token, self._before = self.token.data, self.before.data
        self._weight, self._merged_at = self.weight.data, self.merged_at.data

    def find(self, pair: Pair) -> Positions:
        """Where a pair now starts, overlaps included, in order. Asks the rarer of its tokens."""
        left, right = pair
        places = candidates(self.made, self.length, pair)
        places = places[self.token[places] == left]
        return places[self.token[self.length[left] :][places] == right]

    def first(self, pair: Pair) -> int:
        """Where a pair is first met."""
        left, right = pair
        place = self._first[pair]
        if self._token[place] != left or self._token[place + self.length[left]] != right:
            place = self._first[pair] = int(self.find(pair)[0])
        return place

    def merge(self, pair: Pair, step: int) -> list[Pair]:
        """Join a pair everywhere, left to right. Returns the other pairs whose count changed."""
        left, right = pair
        new = len(self.symbols)
        places = self.find(pair)
        if left == right:
            places = without_overlaps(places, self.length[left])
        self.symbols.append(self.spelling.join(self.symbols[left], self.symbols[right]))
        self.length.append(self.length[left] + self.length[right])
        self.made.append(places)

        rewrite = self._rewrite_many if len(places) >= _MANY else self._rewrite_few
        lefts, rights = rewrite(places, self.length[left], new, step)

        # "x a b y" became "x ab y": the count of x+a moves to x+ab, and that of b+y to ab+y.
        # When x is ab too, it was b that stood there. That pair is counted once, from the right.
        rights.pop(new, None)
        moves = [((right if x == new else x, left), (x, new), n) for x, n in lefts.items()]
        moves += [((right, y), (new, y), n) for y, n in rights.items()]
        counts, first = self.counts, self._first
        changed = []
        for old_pair, new_pair, (count, place) in moves:
            counts[new_pair], first[new_pair] = count, place
            counts[old_pair] -= count
            if not counts[old_pair]:
                del counts[old_pair], first[old_pair]
            changed += (old_pair, new_pair)
        del counts[pair], first[pair]
        return changed

    def _rewrite_few(self, places: Positions, cut: int, new: int, step: int) -> tuple[Tally, Tally]:
        """Put the new token at `places`, and tally its neighbours to the left and right."""
        token, before, length = self._token, self._before, self.length[new]
        starts = places.tolist()
        for place in starts:
            token[place], token[place + cut] = new, NONE
            before[place + length] = place
            self._merged_at[place + cut] = step
        lefts: Tally = {}
        rights: Tally = {}
        for place in starts:
            weight = self._weight[place]
            self.token_count -= weight
            if (x := token[before[place]]) != NONE:
                count, first = lefts.get(x, (0, before[place]))
                lefts[x] = count + weight, first
            if (y := token[place + length]) != NONE:
                count, first = rights.get(y, (0, place))
                rights[y] = count + weight, first
        return lefts, rights

    def _rewrite_many(
        self, places: Positions, cut: int, new: int, step: int
    ) -> tuple[Tally, Tally]:
        """`_rewrite_few`, on whole arrays."""
        after = places + self.length[new]
        self.token[places], self.token[places + cut] = new, NONE
        self.before[after] = places
        self.merged_at[places + cut] = step
        weights, before = self.weight[places], self.before[places].astype(np.intp)
        self.token_count -= int(weights.sum())
        lefts = _tally(self.token[before] + 1, weights, before)
        return lefts, _tally(self.token[after] + 1, weights, places)


def candidates(made: Sequence[Positions], length: Sequence[int], pair: Pair) -> Positions:
    """Every place where a pair ever started, and some more."""
    left, right = pair
    return made[left] if len(made[left]) <= len(made[right]) else made[right] - length[left]


def without_overlaps(places: Positions, length: int) -> Positions:
    """In a run of one token, keep every other place, from the left.

    >>> without_overlaps(np.array([1, 2, 3, 7, 8]), 1).tolist()
    [1, 3, 7]
    """
    index = np.arange(len(places))
    starts_run = np.diff(places, prepend=places[:1]) != length
    run_start = np.maximum.accumulate(np.where(starts_run, index, 0))
    kept: Positions = places[(index - run_start) % 2 == 0]
    return kept


def count_pairs(
    token: NDArray[np.int32], weight: NDArray[np.int64]
) -> tuple[dict[Pair, int], dict[Pair, int]]:
    """Each pair's count, and its first index, in a row of tokens with gaps between words."""
    places = np.flatnonzero((token[:-1] != NONE) & (token[1:] != NONE))
    keys = token[places].astype(np.int64) << 32 | token[places + 1]
    order = np.argsort(keys)
    places, keys = places[order], keys[order]
    groups = np.flatnonzero(np.diff(keys, prepend=-1))
    first = np.minimum.reduceat(places, groups)
    pairs = list(zip(token[first].tolist(), token[first + 1].tolist(), strict=True))
    counts = np.add.reduceat(weight[places], groups).tolist()
    return dict(zip(pairs, counts, strict=True)), dict(zip(pairs, first.tolist(), strict=True))


def _tally(slots: NDArray[np.int32], weights: NDArray[np.int64], places: Positions) -> Tally:
    """Sum the weights by neighbour. A slot is a token plus one, so that slot 0 takes the gaps."""
    totals = np.zeros(slots.max() + 1, np.int64)
    first = np.full(len(totals), NEVER, np.intp)
    np.add.at(totals, slots, weights)
    np.minimum.at(first, slots, places)
    met = np.flatnonzero(totals[1:] > 0)
    found = zip(totals[met + 1].tolist(), first[met + 1].tolist(), strict=True)
    return dict(zip(met.tolist(), found, strict=True))


def _lay_out(
    words: Sequence[str], alphabet: Sequence[str], spelling: Spelling
) -> tuple[NDArray[np.int32], Positions]:
    """The starting token at every position, and where each word starts (then, the end)."""
    ids = {symbol: id for id, symbol in enumerate(alphabet)}
    if spelling == Spelling(byte_level=True):  # a byte's ID is its value: nothing to look up
        spelled: Sequence[Sequence[object]] = [word.encode() for word in words]
        letters = np.frombuffer("".join(words).encode(), np.uint8).astype(np.int32)
    else:
        spelled = [spelling.symbols(word) for word in words]
        letters = np.fromiter((ids[symbol] for word in spelled for symbol in word), np.int32)
    ends = np.cumsum([0, *map(len, spelled)])
    return np.insert(letters, ends, NONE), ends + np.arange(1, len(ends) + 1)

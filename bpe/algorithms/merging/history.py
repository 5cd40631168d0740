"""Training by merges, and the record of it from which any step is shown without retraining."""

from array import array
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bpe.algorithms.merging.chain import BASE, Chain, IdPair, Positions
from bpe.algorithms.merging.layout import NONE
from bpe.algorithms.merging.ranking import Ranking
from bpe.algorithms.settings import Progress


class History:
    """Makes the merges, and keeps what every step looked like."""

    def __init__(
        self,
        words: Mapping[str, int],
        chain: Chain,
        ranking: Ranking,
        merges: int,
        progress: Progress | None,
        min_frequency: int = 1,
    ) -> None:
        self.alphabet_size = len(chain.symbols)
        self.letters = chain.letters
        self.standings = ranking.standings
        self.token_counts = array("q", [chain.token_count])
        self.last_step = 0
        while (winner := ranking.choose()) and self.last_step < merges:
            left, right = winner
            if chain.counts[left * BASE + right] < min_frequency:
                break
            if progress and self.last_step % 50 == 0:
                progress(self.last_step / merges)
            self.last_step += 1
            ranking.update(winner, chain.merge(winner, self.last_step, ranking.least_count))
            self.token_counts.append(chain.token_count)

        self.words = list(words)
        self.word_counts = chain.word_counts
        self.spelling, self.symbols, self.length = chain.spelling, chain.symbols, chain.length
        self.starts, self.merged_at = chain.starts, chain.merged_at
        self._made = chain.made

    @cached_property
    def winners(self) -> list[IdPair]:
        """The pair that each merge joined."""
        return self.standings.winners(self.last_step)

    def made(self, token: int) -> Positions:
        """Where a token was made. Most are short lists, which stay so until they are asked for."""
        return np.asarray(self._made[token], np.intp)

    def tokens(self, step: int, start: int = 0, end: int | None = None) -> tuple[Positions, Any]:
        """The positions and IDs of the tokens at a step, from one cut up to another."""
        merged_at = self.merged_at[start:end]
        stands = merged_at > step
        cuts = np.flatnonzero(stands)
        # A token was made by the latest of the merges inside it.
        made_at = np.maximum.reduceat(np.where(stands, 0, merged_at), cuts)
        letters = self.letters[start:end][cuts]
        return cuts + start, np.where(made_at, made_at + self.alphabet_size - 1, letters)

    def words_at(self, step: int) -> list[list[int]]:
        """The tokens of every word."""
        ids = self.tokens(step)[1]
        gaps = np.flatnonzero(ids == NONE).tolist()
        row = ids.tolist()
        return [row[start + 1 : end] for start, end in pairwise(gaps)]

    def pair_counts(self, step: int) -> tuple[dict[IdPair, int], dict[IdPair, int]]:
        """Every pair's count at a step, and a number that orders them as they are first met."""
        places, ids = self.tokens(step)
        return _count_pairs(ids, self._weights(places))

    def occurrences(self, step: int, pair: IdPair) -> Positions:
        """Where a pair starts at a step, overlaps included."""
        left, right = pair
        if max(pair) >= self.alphabet_size + step:
            return np.empty(0, np.intp)
        lefts, rights, cut = self.made(left), self.made(right), self.length[left]
        if len(lefts) <= len(rights):
            places = lefts.compress(self._was_made(right, lefts + cut))
        else:
            places = rights.compress(self._was_made(left, rights - cut)) - cut
        return self._still_cut(step, places, 0, cut, cut + self.length[right])

    def frequency(self, step: int, token: int) -> int:
        """How often a token occurs at a step."""
        places = self._still_cut(step, self.made(token), 0, self.length[token])
        return int(self._weights(places).sum())

    def word_of(self, places: Positions) -> Positions:
        """The index of the word that each position is in."""
        return np.searchsorted(self.starts, places, side="right") - 1

    def _weights(self, places: Positions) -> NDArray[np.int64]:
        return np.append(self.word_counts, 0)[self.word_of(places)]

    def _was_made(self, token: int, places: Positions) -> NDArray[np.bool_]:
        """Whether a token ever stood at each of these places, which may lie outside the corpus."""
        if token < self.alphabet_size:
            return np.equal(self.letters.take(places, mode="clip"), token)
        number = token - self.alphabet_size + 1  # the merge that erased the cut after its left part
        cuts = places + self.length[self.winners[number - 1][0]]
        return np.equal(self.merged_at.take(cuts, mode="clip"), number)

    def _still_cut(self, step: int, places: Positions, *offsets: int) -> Positions:
        """The places where no merge up to a step has erased the cut at any of these offsets."""
        for offset in offsets:
            places = places.compress(self.merged_at[offset:].take(places) > step)
        return places


def _count_pairs(
    token: NDArray[np.int32], weight: NDArray[np.int64]
) -> tuple[dict[IdPair, int], dict[IdPair, int]]:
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

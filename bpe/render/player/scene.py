"""What there is to see at one step of training: some words, the leading pairs, and their sums.

The work depends on what is shown and not on the size of the corpus, so a book steps as "banana".
"""

import heapq
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from bpe.algorithms.merging.chain import Pair, Positions
from bpe.algorithms.merging.run import Merge, Run, Step
from bpe.core.readable import counted, label, visible

SMALL_WORDS, SMALL_SYMBOLS = 24, 160  # a corpus within both is shown whole, with all its pairs
FREQUENT, TOUCHED, PAIRS, TERMS = 10, 4, 10, 4  # how much of a larger one is shown
WORD_TOKENS = 24  # of a longer word, only this many around the action
_REMEMBERED = 1000


class Term(NamedTuple):
    word: str
    frequency: int  # of the word in the corpus
    times: int  # of the pair in the word


def addends(terms: tuple[Term, ...], other_words: int, count: int) -> list[tuple[str, str]]:
    """Each word of a pair's sum, and what is written after it."""
    written = []
    for word, frequency, times in terms:
        repeats = {1: "", 2: " (twice)"}.get(times, f" ({times:,} times)")
        written.append((visible(word, 16), f" ×{frequency:,}{repeats}"))
    if other_words:
        rest = count - sum(term.frequency * term.times for term in terms)
        written.append(("", f"{rest:,} in {counted(other_words, 'other word')}"))
    return written


@dataclass(frozen=True)
class Sum:
    """Where a pair's count comes from."""

    merge: Merge
    names: tuple[str, str]
    terms: tuple[Term, ...]
    other_words: int
    frequencies: tuple[int, int] | None  # WordPiece's count(a) and count(b)

    def __str__(self) -> str:
        terms = " + ".join(map("".join, addends(self.terms, self.other_words, self.merge.count)))
        return f"{' '.join(self.names)}: {terms} = {self.merge.count:,}"


class ShownWord(NamedTuple):
    ids: tuple[int, ...]
    frequency: int
    more_before: bool
    more_after: bool


@dataclass(frozen=True)
class Scene:
    step: Step
    frequent: list[ShownWord]  # every word, when the corpus is small
    just_merged: list[ShownWord]
    up_next: list[ShownWord]
    left_out: int
    sums: list[Sum]  # the winner first


class Scenes:
    """The scenes of one run."""

    def __init__(self, run: Run) -> None:
        self.run, self.history = run, run.history
        self.piece = cache(run.piece)
        self.label = cache(lambda id: label(run.piece(id)))
        self._terms: dict[tuple[Pair, int], tuple[tuple[Term, ...], int]] = {}
        self._leader: tuple[int, Pair, int, int] | None = None  # see `most_frequent`
        words = len(self.history.words)
        self.small = words <= SMALL_WORDS and len(self.history.letters) - words <= SMALL_SYMBOLS
        by_count = np.argsort(-self.history.word_counts, kind="stable")[:FREQUENT].tolist()
        self.frequent: list[int] = list(range(words)) if self.small else by_count

    def scene(self, number: int) -> Scene:
        """The scene after `number` merges.

        >>> import bpe
        >>> run = bpe.train({"low": 5, "newest": 6, "widest": 3})
        >>> print(Scenes(run).scene(0).sums[0])
        e s: newest ×6 + widest ×3 = 9
        """
        history, step = self.history, self.run.step(number)
        pairs = step.pairs if self.small else step.leaders(PAIRS)
        made = history.made[history.alphabet_size + number - 1] if number else None
        coming = history.occurrences(number, pairs[0].ids) if pairs else None
        just_merged = {} if made is None else self._touched(made)
        up_next = {} if coming is None else self._touched(coming)
        focus = just_merged | up_next
        frequent = [self._word(number, word, focus.get(word, 0)) for word in self.frequent]
        before, after = (
            [self._word(number, *place) for place in touched.items() if self._apart(place[0])]
            for touched in (just_merged, up_next)
        )
        left_out = len(history.words) - len({*self.frequent, *focus})
        return Scene(step, frequent, before, after, left_out, [self.sum(number, m) for m in pairs])

    def sum(self, number: int, merge: Merge) -> Sum:
        """The arithmetic of any pair at a step."""
        history = self.history
        # A pair can only lose occurrences, so while its count stands, its terms do too.
        if (key := (merge.ids, merge.count)) not in self._terms:
            if len(self._terms) > _REMEMBERED:
                self._terms.clear()
            self._terms[key] = self._terms_of(number, merge.ids)
        terms, others = self._terms[key]
        left, right = merge.ids
        frequencies = None
        if merge.score is not None:
            frequencies = history.frequency(number, left), history.frequency(number, right)
        return Sum(merge, self.names(merge.ids), terms, others, frequencies)

    def most_frequent(self, number: int) -> tuple[Pair, int]:
        """The pair that BPE would merge, and its count.

        Counts only fall, or move to new pairs. So a leader that is still above its old runner-up,
        and above all that it has lost, still leads, and the corpus need not be counted again.
        """
        history = self.history
        if self._leader and self._leader[0] <= number:
            _, pair, then, runner_up = self._leader
            now = int(history.word_counts[history.word_of(history.occurrences(number, pair))].sum())
            if now > max(runner_up, then - now):
                return pair, now
        counts, first = history.pair_counts(number)
        pair, *second = heapq.nsmallest(2, counts, key=lambda pair: (-counts[pair], first[pair]))
        self._leader = number, pair, counts[pair], sum(counts[other] for other in second)
        return pair, counts[pair]

    def names(self, pair: Pair) -> tuple[str, str]:
        return self.label(pair[0]), self.label(pair[1])

    def _terms_of(self, number: int, pair: Pair) -> tuple[tuple[Term, ...], int]:
        """The terms of a pair's sum that are shown, and how many are not."""
        history = self.history
        words, _, times = self._words_at(history.occurrences(number, pair))
        counts = history.word_counts[words]
        shown = np.arange(len(words)) if self.small else _largest(counts * times, TERMS)
        terms = [Term(history.words[words[i]], int(counts[i]), int(times[i])) for i in shown]
        return tuple(terms), len(words) - len(terms)

    def _apart(self, word: int) -> bool:
        """Whether a touched word needs a place of its own. A long one may need two windows."""
        length = self.history.starts[word + 1] - self.history.starts[word]
        return not self.small and (word not in self.frequent or bool(length > 4 * WORD_TOKENS))

    def _words_at(self, places: Positions) -> tuple[Positions, Positions, Positions]:
        """The words that hold these places, the first place in each, and how many each holds."""
        words = self.history.word_of(places)
        first = np.flatnonzero(np.diff(words, prepend=-1))
        return words[first], places[first], np.diff(first, append=len(words))

    def _touched(self, places: Positions) -> dict[int, int]:
        words, first, _ = self._words_at(places)
        shown = _largest(self.history.word_counts[words], TOUCHED)
        return dict(zip(words[shown].tolist(), first[shown].tolist(), strict=True))

    def _word(self, number: int, word: int, focus: int) -> ShownWord:
        history = self.history
        places, ids = history.tokens(number, *self._stretch(number, word, focus))
        most = len(ids) if self.small else WORD_TOKENS
        start = max(0, min(int(np.searchsorted(places, focus)) - most // 2, len(ids) - most))
        shown = tuple(ids[start : start + most].tolist())
        return ShownWord(shown, int(history.word_counts[word]), start > 0, start + most < len(ids))

    def _stretch(self, number: int, word: int, focus: int) -> tuple[int, int]:
        """Two cuts of a word: its ends, or far enough on each side of `focus` to fill a window."""
        start, end = int(self.history.starts[word]), int(self.history.starts[word + 1]) - 1
        focus, reach = max(focus, start), 1024
        while reach < end - start:
            low, high = max(start, focus - reach), min(end, focus + reach)
            cuts = low + np.flatnonzero(self.history.merged_at[low : high + 1] > number)
            before = int(np.searchsorted(cuts, focus))
            after = len(cuts) - before - 2  # leaving out the cuts of the token in focus
            if (low == start or before > WORD_TOKENS) and (high == end or after > WORD_TOKENS):
                return int(cuts[0]), int(cuts[-1])
            reach *= 16
        return start, end


def _largest(values: Positions, most: int) -> Positions:
    """The indices of the largest values, largest first."""
    some = np.argpartition(-values, most)[:most] if len(values) > most else np.arange(len(values))
    return some[np.lexsort((some, -values[some]))]

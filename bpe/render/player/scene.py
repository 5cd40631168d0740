"""What there is to see at one step of training: some words, the leading pairs, and their sums."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from bpe.algorithms.merging.chain import IdPair
from bpe.algorithms.merging.concordance import Concordance, Hit, WordTokens
from bpe.algorithms.merging.run import Merge, Run, Step
from bpe.core.readable import abridged, label, visible
from bpe.messages import Message, tr
from bpe.render.worded import whole

SMALL_WORDS, SMALL_SYMBOLS = 24, 160  # a corpus within both is shown whole, with all its pairs
FREQUENT, TOUCHED, PAIRS, TERMS = 10, 4, 10, 4  # how much of a larger one is shown
WORD_TOKENS = 24  # of a longer word, only this many around the action
_REMEMBERED = 1000


class Addend(NamedTuple):
    """A word's share in the count of a pair."""

    word: str
    frequency: int
    times: int  # that the word holds the pair

    def factors(self) -> str:
        """What is written after the word."""
        if self.times == 1:
            return f" ×{whole(self.frequency)}"
        repeats = Message("({count, plural, =2 {twice} other {# times}})", count=self.times)
        return f" ×{whole(self.frequency)} {repeats}"


@dataclass(frozen=True)
class Sum:
    """Where a pair's count comes from."""

    merge: Merge
    names: tuple[str, str]
    addends: tuple[Addend, ...]
    other_words: int  # that hold the pair too

    def terms(self) -> list[tuple[str, str]]:
        """Each word and what is written after it, in the current language."""
        terms = [(addend.word, addend.factors()) for addend in self.addends]
        if not self.other_words:
            return terms
        rest = self.merge.count - sum(addend.frequency * addend.times for addend in self.addends)
        others = tr(
            "{count} in {words, plural, one {# other word} other {# other words}}",
            "the last term of a sum",
            count=rest,
            words=self.other_words,
        )
        return [*terms, ("", others)]

    def __str__(self) -> str:
        terms = " + ".join(word + after for word, after in self.terms())
        return f"{' '.join(self.names)}: {terms} = {whole(self.merge.count)}"


@dataclass(frozen=True)
class Scene:
    step: Step
    frequent: list[WordTokens]  # every word, when the corpus is small
    just_merged: list[WordTokens]
    up_next: list[WordTokens]
    left_out: int
    sums: list[Sum]  # the winner first


class Scenes:
    """The scenes of one run."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.piece = piece = lru_cache(_REMEMBERED)(lambda id: abridged(run.piece(id)))
        self.label = cache(lambda id: label(piece(id)))
        self.concordance = words = Concordance(run)
        self.small = words.distinct_words <= SMALL_WORDS and words.letters <= SMALL_SYMBOLS
        frequent = words.most_frequent_words(SMALL_WORDS if self.small else FREQUENT)
        self._frequent = {hit.word: hit for hit in (sorted(frequent) if self.small else frequent)}
        self._addends: dict[tuple[IdPair, int], tuple[tuple[Addend, ...], int]] = {}

    def scene(self, number: int) -> Scene:
        """The scene after `number` merges.

        >>> import bpe
        >>> run = bpe.train({"low": 5, "newest": 6, "widest": 3})
        >>> print(Scenes(run).scene(0).sums[0])
        e s: newest ×6 + widest ×3 = 9
        """
        words, step = self.concordance, self.run.step(number)
        pairs = step.pairs if self.small else step.leaders(PAIRS)
        just_merged = [] if step.newest is None else words.words_with_token(step.newest, TOUCHED)
        up_next = words.words_with_pair(number, pairs[0].ids, TOUCHED) if pairs else []
        touched = {hit.word: hit for hit in just_merged + up_next}

        def excerpts(hits: list[Hit]) -> list[WordTokens]:
            most = SMALL_SYMBOLS if self.small else WORD_TOKENS
            return [words.excerpt(number, hit, most) for hit in hits]

        return Scene(
            step,
            frequent=excerpts([touched.get(word, hit) for word, hit in self._frequent.items()]),
            just_merged=excerpts(list(filter(self._stands_apart, just_merged))),
            up_next=excerpts(list(filter(self._stands_apart, up_next))),
            left_out=words.distinct_words - len(self._frequent | touched),
            sums=[self.sum(number, merge) for merge in pairs],
        )

    def sum(self, number: int, merge: Merge) -> Sum:
        """The arithmetic of any pair at a step."""
        # A pair can only lose occurrences, so while its count stands, its terms do too.
        key = merge.ids, merge.count
        if (addends := self._addends.get(key)) is None:
            if len(self._addends) > _REMEMBERED:
                self._addends.clear()
            addends = self._addends[key] = self._addends_of(number, merge)
        return Sum(merge, self.names(merge.ids), *addends)

    def names(self, pair: IdPair) -> tuple[str, str]:
        return self.label(pair[0]), self.label(pair[1])

    def _addends_of(self, number: int, merge: Merge) -> tuple[tuple[Addend, ...], int]:
        """Those that are shown, and the number of the others."""
        most = SMALL_WORDS if self.small else TERMS
        hits, total = self.concordance.largest_shares(number, merge.ids, most)
        shown = sorted(hits) if self.small else hits
        addends = tuple(Addend(visible(hit.text, 16), hit.frequency, hit.times) for hit in shown)
        return addends, total - len(hits)

    def _stands_apart(self, hit: Hit) -> bool:
        """Whether a touched word needs a place of its own. A long one may need two excerpts."""
        is_long = self.concordance.length(hit.word) >= 4 * WORD_TOKENS
        return not self.small and (hit.word not in self._frequent or is_long)

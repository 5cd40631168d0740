"""Training BPE. bpe/textbook.py is the same algorithm, written to be read first.

This one recounts only what a merge touches. The chain keeps the counts, and the ranking keeps the
order. All that BPE adds to them is that a pair is worth its count.
"""

from collections.abc import Iterable, Mapping
from itertools import repeat

from bpe.algorithms.bpe.encoder import BPE
from bpe.algorithms.merging.chain import Chain, Code
from bpe.algorithms.merging.history import History
from bpe.algorithms.merging.ranking import Ranking
from bpe.algorithms.merging.run import Run
from bpe.algorithms.merging.standings import Standings
from bpe.algorithms.merging.ties import TieKey, tie_key
from bpe.algorithms.settings import (
    Alphabet,
    EndOfWord,
    Progress,
    Settings,
    Ties,
    checked_special_tokens,
    merges_wanted,
    word_counts,
)
from bpe.core.model import Rule
from bpe.core.split import SplitName


class ByCount(Ranking):
    """The pairs in order of count."""

    def __init__(self, chain: Chain, tie_key: TieKey) -> None:
        super().__init__(chain, tie_key, Standings())

    def merits(self, codes: Iterable[Code]) -> Iterable[int]:
        return map(self.counts.get, codes, repeat(0))


class BPERun(Run):
    algorithm = "BPE"

    def model(self, step: int) -> BPE:
        """Encoding replays the merges, so it keeps them all. Bytes can spell any text."""
        vocab, unknown = self.vocabulary(step)
        made = enumerate(self.winners[:step], start=self.alphabet_size)
        rules = [Rule(left, right, result) for result, (left, right) in made]
        return BPE(vocab, rules, self.spelling, None if self.spelling.byte_level else unknown)


def train(
    corpus: str | Mapping[str, int],
    *,
    merges: int | None = None,
    vocab_size: int | None = None,
    alphabet: Alphabet = "chars",
    split: SplitName = "whitespace",
    end_of_word: EndOfWord = "none",
    ties: Ties = "first",
    special_tokens: Iterable[str] = (),
    progress: Progress | None = None,
) -> BPERun:
    """Learn BPE merges from a text or from word counts. Stops early when no pair is left.

    >>> run = train({"banana": 5, "bandana": 2}, merges=2)
    >>> [(merge.left, merge.right, merge.count) for merge in run.merges]
    [('a', 'n', 14), ('b', 'an', 7)]
    """
    settings = Settings(alphabet, split, end_of_word, ties, checked_special_tokens(special_tokens))
    words = word_counts(corpus, split)
    chain = Chain(words, settings.spelling)
    wanted = merges_wanted(merges, vocab_size, {*chain.symbols, *settings.special_tokens})
    ranking = ByCount(chain, tie_key(ties, chain))
    return BPERun(settings, History(words, chain, ranking, wanted, progress))

"""Training WordPiece. It merges as BPE does, but ranks the pairs by a score."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction

from bpe.algorithms.merging.chain import Chain, IdPair
from bpe.algorithms.merging.history import History
from bpe.algorithms.merging.run import Run, Step
from bpe.algorithms.merging.ties import tie_key
from bpe.algorithms.settings import (
    Progress,
    Settings,
    Ties,
    checked_special_tokens,
    merges_wanted,
    word_counts,
)
from bpe.algorithms.wordpiece.encoder import WordPiece
from bpe.algorithms.wordpiece.ranking import ByScore
from bpe.core.alphabet import CONTINUES, Spelling
from bpe.core.split import SplitName


class WordPieceRun(Run):
    algorithm = "WordPiece"

    def model(self, step: int) -> WordPiece:
        """Encoding forgets the merges, and keeps only the vocabulary."""
        vocab, unknown = self.vocabulary(step)
        longest = max(map(len, self.history.words), default=0)
        return WordPiece(vocab, self.spelling, unknown, max(longest, WordPiece.longest_word))

    def scores(self, step: Step, counts: Mapping[IdPair, int]) -> dict[IdPair, Fraction]:
        frequency: Counter[int] = Counter()
        for word, count in step.word_ids:
            for id in word:
                frequency[id] += count
        return {(a, b): Fraction(n, frequency[a] * frequency[b]) for (a, b), n in counts.items()}


def train_wordpiece(
    corpus: str | Mapping[str, int],
    *,
    merges: int | None = None,
    vocab_size: int | None = None,
    split: SplitName = "whitespace",
    ties: Ties = "first",
    special_tokens: Iterable[str] = (),
    progress: Progress | None = None,
) -> WordPieceRun:
    """Learn WordPiece merges, by count(ab) / (count(a) × count(b)).

    >>> train_wordpiece({"hug": 10, "pug": 5, "hugs": 5}, merges=1).merges
    [Merge(left='h', right='##u', count=15, score=Fraction(1, 20))]
    """
    special = checked_special_tokens(special_tokens)
    settings = Settings(split=split, ties=ties, special_tokens=special)
    words = word_counts(corpus, split)
    chain = Chain(words, Spelling(prefix=CONTINUES))
    wanted = merges_wanted(merges, vocab_size, {*chain.symbols, *special})
    ranking = ByScore(chain, tie_key(ties, chain))
    return WordPieceRun(settings, History(words, chain, ranking, wanted, progress))

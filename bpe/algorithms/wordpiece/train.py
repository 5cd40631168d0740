"""Training WordPiece. It merges as BPE does, but ranks the pairs by a score."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction

from bpe.algorithms.counting import AnyCorpus, corpus_words
from bpe.algorithms.merging.chain import Chain, IdPair
from bpe.algorithms.merging.history import History
from bpe.algorithms.merging.run import Run, Step
from bpe.algorithms.merging.ties import tie_key
from bpe.algorithms.settings import Progress, Settings, Ties, check_amount, merges_wanted
from bpe.algorithms.wordpiece.encoder import WordPiece
from bpe.algorithms.wordpiece.ranking import ByScore
from bpe.core.alphabet import CONTINUES, Spelling
from bpe.core.pipeline.special import checked_special_tokens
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
    corpus: AnyCorpus,
    *,
    merges: int | None = None,
    vocab_size: int | None = None,
    split: SplitName = "whitespace",
    pattern: str | None = None,
    ties: Ties = "first",
    special_tokens: Iterable[str] = (),
    match_special: bool = False,
    progress: Progress | None = None,
) -> WordPieceRun:
    """Learn WordPiece merges, by count(ab) / (count(a) × count(b)).

    >>> train_wordpiece({"hug": 10, "pug": 5, "hugs": 5}, merges=1).merges
    [Merge(left='h', right='##u', count=15, score=Fraction(1, 20))]
    """
    special = checked_special_tokens(special_tokens)
    settings = Settings(
        split=split, ties=ties, special_tokens=special, pattern=pattern, match_special=match_special
    )
    check_amount(merges, vocab_size)
    words = corpus_words(corpus, settings)
    chain = Chain(words, Spelling(prefix=CONTINUES))
    wanted = merges_wanted(merges, vocab_size, len({*chain.symbols, *special}))
    ranking = ByScore(chain, tie_key(ties, chain))
    return WordPieceRun(settings, History(words, chain, ranking, wanted, progress))

"""The ways in: check the arguments, count the words, and hand them to a trainer."""

from collections.abc import Iterable, Mapping

from bpe import limits
from bpe.algorithms.bpe.trainer import ByCount
from bpe.algorithms.merging.chain import Chain
from bpe.algorithms.merging.history import History
from bpe.algorithms.merging.run import Run
from bpe.algorithms.merging.ties import tie_key
from bpe.algorithms.settings import (
    Alphabet,
    EndOfWord,
    Progress,
    Settings,
    Ties,
    checked_number,
    checked_special_tokens,
    word_counts,
)
from bpe.algorithms.wordpiece.trainer import ByScore
from bpe.core.alphabet import CONTINUES, Spelling
from bpe.core.split import SplitName
from bpe.errors import TokenizerError

DEFAULT_MERGES = 10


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
) -> Run:
    """Learn BPE merges from a text or from word counts. Stops early when no pair is left.

    >>> run = train({"banana": 5, "bandana": 2}, merges=2)
    >>> [(merge.left, merge.right, merge.count) for merge in run.merges]
    [('a', 'n', 14), ('b', 'an', 7)]
    """
    settings = Settings(alphabet, split, end_of_word, ties, checked_special_tokens(special_tokens))
    words = word_counts(corpus, split)
    chain = Chain(words, settings.spelling)
    wanted = _merges_wanted(merges, vocab_size, chain, settings)
    ranking = ByCount(chain, tie_key(ties, chain))
    return Run("BPE", settings, History(words, chain, ranking, wanted, progress))


def train_wordpiece(
    corpus: str | Mapping[str, int],
    *,
    merges: int | None = None,
    vocab_size: int | None = None,
    split: SplitName = "whitespace",
    ties: Ties = "first",
    special_tokens: Iterable[str] = (),
    progress: Progress | None = None,
) -> Run:
    """Learn WordPiece merges, by count(ab) / (count(a) × count(b)).

    >>> train_wordpiece({"hug": 10, "pug": 5, "hugs": 5}, merges=1).merges
    [Merge(left='h', right='##u', count=15, score=Fraction(1, 20))]
    """
    special = checked_special_tokens(special_tokens)
    settings = Settings(split=split, ties=ties, special_tokens=special)
    words = word_counts(corpus, split)
    chain = Chain(words, Spelling(prefix=CONTINUES))
    wanted = _merges_wanted(merges, vocab_size, chain, settings)
    ranking = ByScore(chain, tie_key(ties, chain))
    return Run("WordPiece", settings, History(words, chain, ranking, wanted, progress))


def _merges_wanted(
    merges: int | None, vocab_size: int | None, chain: Chain, settings: Settings
) -> int:
    if vocab_size is None:
        wanted = DEFAULT_MERGES if merges is None else merges
        return checked_number("The number of merges", wanted, 0, limits.MERGES)
    if merges is not None:
        raise TokenizerError("Give merges or vocab_size, not both: each one fixes the other.")
    start = len({*chain.symbols, *settings.special_tokens})
    what = f"The alphabet and special tokens take {start:,} entries, so the vocabulary size"
    return checked_number(what, vocab_size, start, start + limits.MERGES) - start

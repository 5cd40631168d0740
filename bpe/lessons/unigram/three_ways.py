"""BPE, WordPiece and Unigram on the same words, to the same size, so only the algorithm differs."""

from collections.abc import Mapping
from dataclasses import dataclass

from bpe.algorithms.bpe.train import train
from bpe.algorithms.settings import Progress, word_counts
from bpe.algorithms.unigram.train import train_unigram
from bpe.algorithms.wordpiece.train import train_wordpiece
from bpe.core.split import split_words
from bpe.core.tokenizer import Tokenizer
from bpe.core.unspelled import check_letters
from bpe.course.corpus import LoadedCorpus


@dataclass(frozen=True)
class Outcome:
    tokenizer: Tokenizer
    token_count: int
    pieces: frozenset[str]  # those of two characters or more, without markers


@dataclass(frozen=True)
class Comparison:
    characters: int  # in the corpus, without its spaces
    outcomes: dict[str, Outcome]

    def only_in(self, name: str) -> list[str]:
        """The pieces that no other algorithm found, longest first."""
        others = [outcome.pieces for other, outcome in self.outcomes.items() if other != name]
        return sorted(self.outcomes[name].pieces.difference(*others), key=lambda p: (-len(p), p))


def words_of(corpus: LoadedCorpus) -> dict[str, int]:
    """Its words, with no space in them."""
    if not isinstance(corpus.contents, str):
        return dict(corpus.contents)
    return word_counts(" ".join(split_words(corpus.contents, corpus.plain_split)), "whitespace")


def smallest_size(words: Mapping[str, int]) -> int:
    """WordPiece's alphabet is the largest, as a letter inside a word has an entry of its own.

    >>> smallest_size({"aa": 1})
    2
    """
    return train_wordpiece(words, merges=0).step(0).vocab_size


def compare(words: Mapping[str, int], size: int, progress: Progress | None = None) -> Comparison:
    def third(number: int) -> Progress | None:
        return (lambda share: progress((number + share) / 3)) if progress else None

    outcomes: dict[str, Outcome] = {}
    for run in (
        train(words, vocab_size=size, progress=third(0)),
        train_wordpiece(words, vocab_size=size, progress=third(1)),
        train_unigram(words, vocab_size=size, progress=third(2)),
    ):
        check_letters(run.letters(run.last_step))
        tokenizer = run.tokenizer()
        texts = (tokenizer.piece(id).text for id in tokenizer.model.vocab.values())
        pieces = frozenset(text for text in texts if len(text) > 1)
        outcomes[run.algorithm] = Outcome(tokenizer, run.step(run.last_step).token_count, pieces)
    return Comparison(sum(len(word) * count for word, count in words.items()), outcomes)

"""Three ways to cut a text: into characters, into subwords and into words."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from bpe.algorithms.bpe.train import train
from bpe.core.records import Token
from bpe.core.tokenizer import Tokenizer
from bpe.course.toy import simple_words, word_token
from bpe.lessons.why_subwords import prose

Cut: TypeAlias = list[list[Token]]  # the tokens of each word of a text

_MOST_MERGES = 30_000


def characters(text: str) -> Cut:
    """Any character is a token, and its ID is its code point.

    >>> [[token.text for token in word] for word in characters("Zoë 李")]
    [['Z', 'o', 'ë'], ['李']]
    """
    return [
        [Token(c, c.encode(), id=ord(c), start=i, end=i + 1) for i, c in enumerate(word)]
        for word in simple_words(text)
    ]


@dataclass(frozen=True)
class Vocabularies:
    """Subwords and words, learned from one corpus."""

    tokenizer: Tokenizer
    word_ids: Mapping[str, int]

    def subwords(self, text: str) -> Cut:
        return [list(self.tokenizer.tokens(word)) for word in simple_words(text)]

    def words(self, text: str) -> Cut:
        return [[word_token(word, self.word_ids)] for word in simple_words(text)]


@cache
def of_local_prose() -> Vocabularies:
    """The subwords start from bytes, so they can spell any text. A pair seen once stays apart."""
    counts = prose.word_counts()
    tokenizer = train(counts, merges=_MOST_MERGES, min_frequency=2, alphabet="bytes").tokenizer()
    return Vocabularies(tokenizer, {word: id for id, word in enumerate(counts)})

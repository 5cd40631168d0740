"""What a tokenizer needs from an algorithm: a vocabulary, and a way to encode one word."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from bpe.core.alphabet import Spelling


class Span(NamedTuple):
    """A token's place in a word, counted in letters: characters, or bytes in a byte alphabet."""

    id: int
    start: int
    end: int


class Model(Protocol):
    """BPE, WordPiece or Unigram, with its vocabulary."""

    @property
    def name(self) -> str: ...

    @property
    def vocab(self) -> Mapping[str, int]:
        """The ID of each symbol."""

    @property
    def spelling(self) -> Spelling: ...

    @property
    def unknown(self) -> int | None:
        """The ID for what the vocabulary cannot spell. With none, such text is lost."""

    def encode(self, word: str) -> list[int]:
        """A word's IDs, as quickly as possible."""

    def spans(self, word: str) -> list[Span]:
        """The same IDs, each with its place in the word."""

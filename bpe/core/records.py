"""What a tokenizer hands back."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bpe.core.alphabet import Piece
from bpe.messages import Message


@dataclass(frozen=True, slots=True, kw_only=True)
class Token(Piece):
    """A piece at its place in a text. An unknown token's `bytes` are what it could not spell."""

    id: int
    start: int  # text[start:end] is where it came from; the parts of a character share its place
    end: int
    segment: int = 0  # the template's type ID: 1 for BERT's second sentence

    def __repr__(self) -> str:
        return f"Token({self.id}, {self.raw!r})"


class Tokens(tuple[Token, ...]):
    """A text's tokens. Jupyter shows them as coloured chips."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from bpe.render.chips import standalone_chips

        return standalone_chips(self)


class Stage(NamedTuple):
    """The text as one normalizer or splitter left it."""

    name: str  # "BertNormalizer"
    message: Message  # what it does, for a student
    parts: tuple[str, ...]

    @property
    def description(self) -> str:
        return str(self.message)


class TracedWord(NamedTuple):
    """What the model was given, and what it made of it. A special token is a word of its own."""

    text: str
    tokens: Tokens


@dataclass(frozen=True)
class Trace:
    """Every step from text to tokens."""

    text: str
    stages: tuple[Stage, ...]
    words: tuple[TracedWord, ...] = field(repr=False)
    tokens: Tokens
    lost: tuple[str, ...]  # characters that the vocabulary dropped without an unknown token

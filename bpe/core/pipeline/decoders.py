"""Decoders: the stages that turn symbols back into text, one after another.

ByteLevel, Metaspace and Replace work both ways, and live with the splitters and normalizers.
"""

from dataclasses import dataclass
from itertools import groupby
from typing import Protocol

from bpe.core.alphabet import fallback_byte

# The spaces that BERT's decoder takes back, from within a token and from before it.
_CLEANUP = {
    **{f" {end}": end for end in ".?!,"},
    " ' ": "'",
    " n't": "n't",
    " 'm": "'m",
    " do not": " don't",
    **{f" {end}": end for end in ("'s", "'ve", "'re")},
}


class Decoder(Protocol):
    """Its fields have the names that tokenizer.json uses."""

    def decode(self, tokens: list[str]) -> list[str]: ...


@dataclass(frozen=True)
class WordPieceDecoder:
    """A space before each token that does not continue a word.

    >>> WordPieceDecoder().decode(["token", "##ize", "it", "!"])
    ['token', 'ize', ' it', '!']
    """

    prefix: str = "##"
    cleanup: bool = True

    def decode(self, tokens: list[str]) -> list[str]:
        rest = [t[len(self.prefix) :] if t.startswith(self.prefix) else f" {t}" for t in tokens[1:]]
        tokens = tokens[:1] + rest
        for spaced, tight in _CLEANUP.items() if self.cleanup else ():
            tokens = [token.replace(spaced, tight) for token in tokens]
        return tokens


@dataclass(frozen=True)
class BPEDecoder:
    """A space for each end-of-word marker but the last.

    >>> BPEDecoder().decode(["a</w>", "c", "at</w>"])
    ['a ', 'c', 'at']
    """

    suffix: str = "</w>"

    def decode(self, tokens: list[str]) -> list[str]:
        last = len(tokens) - 1
        return [t.replace(self.suffix, " " if i < last else "") for i, t in enumerate(tokens)]


@dataclass(frozen=True)
class ByteFallback:
    """Characters for each run of byte tokens.

    >>> ByteFallback().decode(["caf", "<0xC3>", "<0xA9>"])
    ['caf', 'é']
    """

    def decode(self, tokens: list[str]) -> list[str]:
        decoded: list[str] = []
        for are_bytes, run in groupby(tokens, lambda token: bool(fallback_byte(token))):
            alike = list(run)
            decoded += _characters(b"".join(map(fallback_byte, alike))) if are_bytes else alike
        return decoded


def _characters(data: bytes) -> list[str]:
    try:
        return [data.decode()]
    except UnicodeDecodeError:
        return ["\ufffd"] * len(data)


@dataclass(frozen=True)
class Fuse:
    """All the tokens as one."""

    def decode(self, tokens: list[str]) -> list[str]:
        return ["".join(tokens)]


@dataclass(frozen=True)
class StripDecoder:
    """Each token without up to `start` leading and `stop` trailing copies of a character.

    >>> StripDecoder(" ", 1, 0).decode(["  a "])
    [' a ']
    """

    content: str
    start: int
    stop: int

    def decode(self, tokens: list[str]) -> list[str]:
        return [self._stripped(token) for token in tokens]

    def _stripped(self, token: str) -> str:
        start = min(self.start, len(token) - len(token.lstrip(self.content)))
        return token[start : max(len(token) - self.stop, len(token.rstrip(self.content)))]

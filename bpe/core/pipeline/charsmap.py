"""SentencePiece's table of replacements, as T5 and XLM-R carry it.

It is a 32-bit length, a trie of that many bytes, and the replacements, each ended by a zero byte.
The trie is a "double array": a node's child for a byte is at `base(node) ^ byte`.
"""

import base64
import struct
from collections.abc import Iterator
from functools import lru_cache

import regex

from bpe.core.pipeline.operations import Place
from bpe.core.unicode import masked_for_graphemes
from bpe.errors import TokenizerError
from bpe.messages import Message

_SHORT = 6  # a grapheme of fewer bytes is looked up whole
_LONGEST_REPLACEMENT = 100  # bytes; Unicode's own longest has 33
_LABEL = 0x800000FF
_HAS_VALUE = 0x100
# A flag is too long to go whole, and \X would count back through a row of them for each one.
_FLAGS = r"\p{GCB=RI}+[\p{GCB=Extend}\p{GCB=SpacingMark}\p{GCB=ZWJ}]*"


class Charsmap:
    """Finds the graphemes that may need replacing, and replaces them."""

    def __init__(self, encoded: str) -> None:
        try:
            data = base64.b64decode(encoded, validate=True)
            [size] = struct.unpack_from("<I", data)
            self._nodes: tuple[int, ...] = struct.unpack_from(f"<{size // 4}I", data, 4)
        except (ValueError, struct.error):
            raise _damaged() from None
        self._replacements = data[4 + size :]
        self.replace = lru_cache(maxsize=1 << 14)(self._replace)
        # Most text is ASCII that stays as it is, and can be passed over a run at a time.
        plain = "".join(c for c in map(chr, range(0x20, 0x7F)) if self._lookup(c) is None)
        skip = rf"[{regex.escape(plain)}]+(?![^\0-\x7f])|" if plain else ""
        self._graphemes = regex.compile(rf"{skip}({_FLAGS}|\X)")

    def find(self, text: str) -> list[Place]:
        places: list[Place] = []
        for match in self._graphemes.finditer(masked_for_graphemes(text), concurrent=False):
            if grapheme := match[1]:
                start, end = match.span()
                if end - start == 1 or self._goes_whole(grapheme):
                    places.append((start, end))
                else:
                    places += [(i, i + 1) for i in range(start, end)]
        return places

    def replacements(self) -> list[str]:
        """Everything that the table can write."""
        return self._replacements.decode(errors="replace").split("\0")

    def rules_at(self, text: str, start: int) -> Iterator[tuple[int, str]]:
        """The end and the replacement of each rule that fits at a place, the shortest first."""
        try:
            place = _offset(self._nodes[0])
            for i in range(start, len(text)):
                for byte in text[i].encode():
                    node = self._nodes[place ^ byte]
                    if byte == 0 or node & _LABEL != byte:
                        return
                    place ^= byte ^ _offset(node)
                if node & _HAS_VALUE:
                    first = self._nodes[place] & 0x7FFFFFFF
                    last = self._replacements.index(0, first, first + _LONGEST_REPLACEMENT)
                    yield i + 1, self._replacements[first:last].decode()
        except (IndexError, ValueError):
            raise _damaged() from None

    def _goes_whole(self, grapheme: str) -> bool:
        return len(grapheme.encode()) < _SHORT and self.replace(grapheme) != grapheme

    def _replace(self, grapheme: str) -> str:
        replacement = self._lookup(grapheme)
        return grapheme if replacement is None else replacement

    def _lookup(self, text: str) -> str | None:
        """The replacement for the shortest prefix that has one. `tokenizers` drops the rest."""
        return next((replacement for _, replacement in self.rules_at(text, 0)), None)


def _offset(node: int) -> int:
    return (node >> 10) << (8 if node & 0x200 else 0)


def _damaged() -> TokenizerError:
    return TokenizerError(
        Message("The Precompiled normalizer's table is damaged. Use the original file.")
    )

"""Cheap cuts that agree with the slow split patterns, so that those run only on what is new.

The rules of GPT-2 and its successors all end a word at two kinds of place: before a space that
follows something visible, and before punctuation or a line end that follows a letter or a digit.
An apostrophe is the exception, as it may go on into "'s". What lies between two such cuts is a
fragment. It splits the same alone as it does in its text, and a book has few distinct ones.
"""

import re
import string
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from bpe.core.unicode import WHITE_SPACE

RULES = ("gpt2", "cl100k", "o200k")  # the splits that agree with these cuts

_BLOCK = 1 << 16
_BEFORE_A_SPACE = re.compile(f" (?<=[^{WHITE_SPACE}] )")
_CUT, _NO_CUT = 0xFF, 0xFE  # UTF-8 never holds these bytes


def _table(characters: Iterable[str]) -> bytes:
    """For each byte, 1 if it ends one of these characters in UTF-8, and else 0."""
    last_bytes = {character.encode()[-1] for character in characters}
    return bytes(byte in last_bytes for byte in range(256))


_MAY_END_A_SPACE = _table(re.findall(f"[{WHITE_SPACE}]", "".join(map(chr, range(0x3001)))))
_SPACE = _table(" ")
_LETTER_OR_DIGIT = _table(string.ascii_letters + string.digits)
_PUNCTUATION_OR_LINE_END = _table(string.punctuation.replace("'", "") + "\r\n")


def fragments(text: str) -> Iterator[bytes]:
    """The text in UTF-8, cut at each such place that can be told from two bytes.

    >>> list(fragments("Oh, it's  so"))
    [b'Oh', b',', b" it's", b'  so']
    """
    return chain.from_iterable(_cut(block.encode()) for block in blocks(text))


def _cut(data: bytes) -> list[bytes]:
    def among(table: bytes) -> NDArray[np.bool_]:
        return np.frombuffer(data.translate(table), np.bool_)

    is_cut = ~among(_MAY_END_A_SPACE)[:-1] & among(_SPACE)[1:]
    is_cut |= among(_LETTER_OR_DIGIT)[:-1] & among(_PUNCTUATION_OR_LINE_END)[1:]

    # Each byte gets a mark after it, and then only the marks of cuts are kept.
    marked = np.full((len(data), 2), _NO_CUT, np.uint8)
    marked[:, 0] = np.frombuffer(data, np.uint8)
    marked[:-1, 1] += is_cut
    return marked.tobytes().translate(None, bytes([_NO_CUT])).split(bytes([_CUT]))


def blocks(text: str) -> Iterator[str]:
    """Parts that can be split one by one, so that a book's words are never all in memory."""
    start = 0
    while cut := _BEFORE_A_SPACE.search(text, start + _BLOCK):
        yield text[start : cut.start()]
        start = cut.start()
    yield text[start:]

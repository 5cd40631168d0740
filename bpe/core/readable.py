"""Tokens as a person can read them: spaces made visible, and parts of characters as hex."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from bpe.core.alphabet import Piece

SIGNS = {" ": "␣", "\n": "↵", "\t": "⇥", "\r": "␍"}
_START_BYTES = 2000  # more than a chip or a label shows
_STRAY = range(0xDC80, 0xDD00)  # what "surrogateescape" makes of a byte that is not UTF-8


class Part(NamedTuple):
    """Whole characters, or (with `hex`) some bytes of the character `text`, if it is known."""

    text: str
    hex: str = ""


def abridged(piece: Piece) -> Piece:
    """A long piece without its middle, which no picture shows and no cache should hold.

    >>> len(abridged(Piece("é" * 10_000, "é".encode() * 10_000)).text)
    1002
    """
    data = piece.bytes
    if len(data) <= 2 * _START_BYTES:
        return piece
    # The ends stay as they are, since a neighbour may hold the rest of a character.
    start, end = _character_start(data, _START_BYTES), _character_start(data, len(data) - 4)
    return replace(piece, raw=piece.raw[:_START_BYTES], bytes=data[:start] + data[end:])


def _character_start(data: bytes, place: int) -> int:
    """In UTF-8, up to three bytes of the form 10xxxxxx continue a character."""
    return next((i for i in range(place, place - 4, -1) if data[i] >> 6 != 0b10), place)


def parts(pieces: Sequence[Piece]) -> list[tuple[Part, ...]]:
    """Read neighbouring pieces together, so that each byte is tied to its character.

    >>> parts([Piece("", b"a\\xc3"), Piece("", b"\\xa9")])
    [(Part(text='a', hex=''), Part(text='é', hex='C3')), (Part(text='é', hex='A9'),)]
    """
    data = b"".join(piece.bytes for piece in pieces)
    if data.isascii():
        return [(Part(piece.bytes.decode()),) if piece.bytes else () for piece in pieces]
    characters = data.decode(errors="surrogateescape")
    owners = [
        (-1, "") if ord(character) in _STRAY else (index, character)
        for index, character in enumerate(characters)
        for _ in character.encode(errors="surrogateescape")
    ]
    read, start = [], 0
    for piece in pieces:
        end = start + len(piece.bytes)
        read.append(_parts_of(piece.bytes, owners[start:end]))
        start = end
    return read


def _parts_of(data: bytes, owners: Sequence[tuple[int, str]]) -> tuple[Part, ...]:
    found: list[Part] = []
    for (_, character), group in groupby(zip(owners, data, strict=True), key=lambda x: x[0]):
        own = bytes(byte for _, byte in group)
        if own != character.encode():
            found.append(Part(character, own.hex(" ").upper()))
        elif found and not found[-1].hex:
            found[-1] = Part(found[-1].text + character)
        else:
            found.append(Part(character))
    return tuple(found)


def is_partial(data: bytes) -> bool:
    """Whether some of these bytes are only part of a character."""
    return not data.isascii() and data.decode(errors="ignore").encode() != data


def visible(text: str, limit: int = 32) -> str:
    """Text with a sign for all that would not show, and a circle to carry a leading accent.

    >>> visible(" a\\n"), visible("\\u0301"), visible("\\u200d"), visible("abc", limit=2)
    ('␣a↵', '◌́', '‹U+200D›', 'ab…')
    """
    start = text[:limit]
    if start.isascii() and start.isprintable():
        shown = start.replace(" ", SIGNS[" "])
    else:
        shown = "".join(_sign(start, index) for index in range(len(start)))
    carrier = "◌" if shown and unicodedata.category(shown[0]).startswith("M") else ""
    return carrier + shown + ("…" if len(text) > limit else "")


def _sign(text: str, index: int) -> str:
    character = text[index]
    shapes_its_neighbour = character in "\u200c\u200d\ufe0f"
    if shapes_its_neighbour and index > 0:
        return character
    # Python may be older than the character, so "unassigned" is left to the font.
    hidden = unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zs", "Zl", "Zp")
    if hidden or shapes_its_neighbour:
        return SIGNS.get(character, f"‹U+{ord(character):04X}›")
    return character


def label(piece: Piece) -> str:
    """A piece on one line of plain text, for sentences, tables and charts.

    >>> label(Piece("ĠÃ", b" \\xc3")), label(Piece("est</w>", b"est", suffix="</w>"))
    ('␣‹C3›', 'est</w>')
    """
    if piece.kind != "text":
        return visible(piece.raw)
    body = "".join(f"‹{p.hex}›" if p.hex else visible(p.text) for p in parts([abridged(piece)])[0])
    return piece.prefix + body + piece.suffix


def direction(text: str) -> str:
    """Which way the first letter is written: "ltr", "rtl", or "" when there is no letter.

    >>> direction("1 שלום"), direction("hello"), direction("42")
    ('rtl', 'ltr', '')
    """
    ways = {"L": "ltr", "R": "rtl", "AL": "rtl"}
    return next(filter(None, (ways.get(unicodedata.bidirectional(c)) for c in text)), "")

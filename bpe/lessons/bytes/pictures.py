"""Text as bytes: aligned rows from characters down to tokens, and the table of all 256."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from bpe.core.alphabet import BYTE_ALPHABET, spell_bytes
from bpe.core.readable import visible
from bpe.core.records import Token
from bpe.messages import Message
from bpe.render.aligned import Column, named_rows
from bpe.render.chips import chip_list
from bpe.render.nodes import Child, Node, el
from bpe.render.tables import scrolling

SHOWN_LENGTH = 200  # characters of a longer text that are laid out
_ROWS = (
    Message("Character"),
    Message("Code point"),
    "UTF-8",
    Message("Raw form"),
    Message("Token"),
)


def byte_rows(text: str, tokens: Sequence[Token]) -> Node:
    """A column for each byte, or on a phone a row. The tokens' bytes must be the text's."""
    data = text.encode()
    letters = list(pairwise(accumulate((len(c.encode()) for c in text), initial=0)))
    pieces = list(pairwise(accumulate((len(token.bytes) for token in tokens), initial=0)))
    each_byte = list(pairwise(range(len(data) + 1)))
    rows: list[tuple[list[tuple[int, int]], Sequence[Child]]] = [
        (letters, [el("span.large", visible(c)) for c in text]),
        (letters, [el("small", f"U+{ord(c):04X}") for c in text]),
        (each_byte, [f"{byte:02X}" for byte in data]),
        (each_byte, list(spell_bytes(data))),
        (pieces, chip_list(tokens, ids=True)),
    ]
    # A line may end only where a character and a token both do.
    ends = sorted({end for _, end in letters} & {end for _, end in pieces})
    columns = []
    for first, last in pairwise([0, *ends]):
        cells = [
            el("div", cell, title=name, style=f"--row:{number};--bytes:{end - start}")
            for number, (name, (places, contents)) in enumerate(zip(_ROWS, rows, strict=True), 1)
            for (start, end), cell in zip(places, contents, strict=True)
            if first <= start < last
        ]
        columns.append(Column(data[first:last].decode(), cells))
    return el("div.byte-rows", named_rows(_ROWS, columns, "bytes", Message("The text as bytes")))


def byte_table(used: bytes) -> Node:
    """All 256 bytes in raw form. Those that were moved are shaded, and those `used` are boxed."""

    def cell(byte: int) -> Node:
        moved, letter = ord(BYTE_ALPHABET[byte]) != byte, BYTE_ALPHABET[byte]
        kind = "td" + ".moved" * moved + ".used" * (byte in used)
        title = Message("Byte {hex}, or {decimal}", hex=f"{byte:02X}", decimal=byte)
        return el(kind, el("i", letter) if moved else letter, title=title)

    head = el("tr", el("td"), [el("th", f"_{low:X}", scope="col") for low in range(16)])
    body = [
        el("tr", el("th", f"{high:X}_", scope="row"), [cell(16 * high + low) for low in range(16)])
        for high in range(16)
    ]
    return scrolling(el("table.all-bytes", head, body), Message("The 256 bytes"))

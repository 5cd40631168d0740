"""Text as bytes: aligned rows from characters down to tokens, and the table of all 256."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from bpe.core.alphabet import BYTE_ALPHABET, spell_bytes
from bpe.core.readable import visible
from bpe.core.records import Token
from bpe.render.aligned import lines
from bpe.render.chips import chip_list
from bpe.render.nodes import Child, Node, el
from bpe.render.tables import scrolling

SHOWN_LENGTH = 200  # characters of a longer text that are laid out
_LINE = 22  # bytes


def byte_rows(text: str, tokens: Sequence[Token]) -> Node:
    """A column for each byte. The tokens' bytes must be the text's."""
    data = text.encode()
    letters = list(pairwise(accumulate((len(c.encode()) for c in text), initial=0)))
    pieces = list(pairwise(accumulate((len(token.bytes) for token in tokens), initial=0)))
    each_byte = list(pairwise(range(len(data) + 1)))
    rows: dict[str, tuple[list[tuple[int, int]], Sequence[Child]]] = {
        "Character": (letters, [el("span.large", visible(c)) for c in text]),
        "Code point": (letters, [el("small", f"U+{ord(c):04X}") for c in text]),
        "UTF-8": (each_byte, [f"{byte:02X}" for byte in data]),
        "Raw form": (each_byte, list(spell_bytes(data))),
        "Token": (pieces, chip_list(tokens, ids=True)),
    }
    # A line may end only where a character and a token both do.
    blocks = list(pairwise([0, *sorted({end for _, end in letters} & {end for _, end in pieces})]))
    tables = []
    for line in filter(None, lines(blocks, [end - start for start, end in blocks], _LINE)):
        drawn = [
            el(
                "tr",
                el("th", name, scope="row"),
                [
                    el("td", cell, colspan=end - start)
                    for (start, end), cell in zip(places, cells, strict=True)
                    if line[0][0] <= start < line[-1][1]
                ],
            )
            for name, (places, cells) in rows.items()
        ]
        tables.append(el("table.named-rows.bytes", drawn))
    return scrolling(tables, "The text as bytes")


def byte_table(used: bytes) -> Node:
    """All 256 bytes in raw form. Those that were moved are shaded, and those `used` are boxed."""

    def cell(byte: int) -> Node:
        moved, letter = ord(BYTE_ALPHABET[byte]) != byte, BYTE_ALPHABET[byte]
        kind = "td" + ".moved" * moved + ".used" * (byte in used)
        return el(kind, el("i", letter) if moved else letter, title=f"Byte {byte:02X}, or {byte}")

    head = el("tr", el("td"), [el("th", f"_{low:X}", scope="col") for low in range(16)])
    body = [
        el("tr", el("th", f"{high:X}_", scope="row"), [cell(16 * high + low) for low in range(16)])
        for high in range(16)
    ]
    return scrolling(el("table.all-bytes", head, body), "The 256 bytes")

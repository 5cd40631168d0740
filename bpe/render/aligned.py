"""One text under several tokenizers, in columns."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from bpe.core.readable import direction
from bpe.core.records import Token
from bpe.render.chips import chip_list, row
from bpe.render.nodes import Node, el
from bpe.render.tables import scrolling

T = TypeVar("T")

ALIGNED_LENGTH = 600  # characters of a longer text that are aligned
_LINE = 78  # roughly, in letters


def aligned(text: str, tokenized: Mapping[str, Sequence[Token]], *, ids: bool = True) -> Node:
    """A row for each tokenizer, cut into columns wherever they all agree on a boundary."""
    starts = _column_starts([token for tokens in tokenized.values() for token in tokens])
    columns: list[dict[str, list[Node]]] = [{name: [] for name in tokenized} for _ in starts]
    widths = [dict.fromkeys(tokenized, 0.0) for _ in starts]
    for name, tokens in tokenized.items():
        place = 0
        for token, node in zip(tokens, chip_list(tokens, ids=ids), strict=True):
            if token.end > token.start:  # one that covers no text stays beside the one before it
                place = bisect_right(starts, token.start) - 1
            columns[place][name].append(node)
            widths[place][name] += max(len(token.raw) + 1.3, 3.5 * ids)
    way = direction(text) or "ltr"
    tables = [
        el(
            "table.named-rows.aligned",
            [
                el("tr", el("th", name, scope="row"), [el("td", row(c[name])) for c in line])
                for name in tokenized
            ],
            dir=way,
        )
        for line in lines(columns, [1 + max(width.values(), default=0) for width in widths], _LINE)
    ]
    return scrolling(tables, "Tokens, aligned")


def lines(columns: Sequence[T], widths: Sequence[float], most: float) -> Iterator[list[T]]:
    """Wrap columns as a paragraph wraps words.

    >>> list(lines("abc", [2, 2, 2], most=4))
    [['a', 'b'], ['c']]
    """
    line: list[T] = []
    used = 0.0
    for column, width in zip(columns, widths, strict=True):
        if line and used + width > most:
            yield line
            line, used = [], 0
        line.append(column)
        used += width
    yield line


def _column_starts(tokens: Sequence[Token]) -> list[int]:
    starts, reach = [0], 0
    for start, end in sorted((token.start, token.end) for token in tokens):
        if start >= reach > 0 and end > start:
            starts.append(start)
        reach = max(reach, end)
    return starts

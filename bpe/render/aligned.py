"""One text under several tokenizers, in columns that wrap as the words of a paragraph do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bpe.core.readable import direction
from bpe.core.records import Token
from bpe.messages import Message, Wording
from bpe.render.chips import chip_list, row
from bpe.render.nodes import Child, Node, el
from bpe.render.reading_order import in_reading_order

ALIGNED_LENGTH = 600  # characters of a longer text that are aligned
_WIDEST_COLUMN = 26  # roughly, in letters: what a phone has room for


class Column(NamedTuple):
    """A stretch of a text, and what each row has to say of it."""

    text: str
    cells: Child
    continues: bool = False  # the column before it, which had no more room


def named_rows(
    names: Sequence[Wording], columns: Sequence[Column], kind: str, about: Wording
) -> Node:
    """Columns that the browser wraps, with the rows' names at the start of every line.

    All lines are equally high. So the names are written out once for each line that there could
    be, and the style sheet hides those below the last.
    """
    boxes = [
        el(
            "div.column" + ".continued" * column.continues + ".digits" * _has_digit(column.text),
            column.cells,
            dir=direction(column.text) or None,
        )
        for column in columns
    ]
    lines = in_reading_order("div.lines", boxes, [column.text for column in columns])
    heads = el("div.heads", [el("b", el("bdi", name)) for name in names])
    margin = el("div.names", [heads] * len(columns), aria_hidden="true")
    return el(
        f"div.wrapped.{kind}", margin, lines, dir=lines.get("dir"), role="group", aria_label=about
    )


def _has_digit(text: str) -> bool:
    return any(character.isdecimal() for character in text)


def _in_column(chips: Sequence[Node], text: str) -> Node:
    """Spaces, signs and emoji have no direction of their own, so they take that of their line."""
    return row(chips) if direction(text) or _has_digit(text) else el("span.chips", chips)


@dataclass
class _Stretch:
    start: int
    end: int
    chips: dict[Wording, list[Node]]
    widths: dict[Wording, float]
    continues: bool


def aligned(text: str, tokenized: Mapping[Wording, Sequence[Token]], *, ids: bool = True) -> Node:
    """A row for each tokenizer, cut into columns wherever they all agree on a boundary."""
    columns = []
    for stretch in _stretches(tokenized, ids):
        own = text[stretch.start : stretch.end]
        cells = [
            el("div", _in_column(chips, own), role="group", aria_label=name)
            for name, chips in stretch.chips.items()
        ]
        columns.append(Column(own, cells, stretch.continues))
    kind = "aligned.with-ids" if ids else "aligned"
    return named_rows(list(tokenized), columns, kind, Message("Tokens, aligned"))


def _stretches(tokenized: Mapping[Wording, Sequence[Token]], ids: bool) -> list[_Stretch]:
    placed = []
    for name, tokens in tokenized.items():
        start = 0
        for token, chip in zip(tokens, chip_list(tokens, ids=ids), strict=True):
            if token.end > token.start:  # one that covers no text stays beside the one before it
                start = max(start, token.start)
            placed.append((start, name, token, chip))

    stretches: list[_Stretch] = []
    reach = 0  # the end of the text that the tokens so far cover
    for start, name, token, chip in sorted(placed, key=lambda item: item[0]):
        width = max(len(token.raw) + 1.5, 4 * ids)
        all_agree = start >= reach > 0
        used = stretches[-1].widths[name] if stretches else 0
        is_full = used > 0 and used + width > _WIDEST_COLUMN
        if all_agree or is_full or not stretches:
            chips: dict[Wording, list[Node]] = {name: [] for name in tokenized}
            widths = dict.fromkeys(tokenized, 0.0)
            stretches.append(_Stretch(start, start, chips, widths, is_full and not all_agree))
        stretch = stretches[-1]
        stretch.chips[name].append(chip)
        stretch.widths[name] += width
        if token.end > token.start:
            stretch.end, reach = max(stretch.end, token.end), max(reach, token.end)
    return stretches

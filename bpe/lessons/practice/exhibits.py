"""Tokens that an exercise lays out: a corpus, some merges, a vocabulary."""

from collections.abc import Iterable
from typing import NamedTuple

from bpe.core.alphabet import Piece
from bpe.messages import Message, Wording
from bpe.render.chips import chip_list, row
from bpe.render.nodes import Node, el

Pieces = tuple[Piece, ...]


class Item(NamedTuple):
    pieces: Pieces
    after: Wording = ""
    before: str = ""


class Exhibit(NamedTuple):
    title: Message
    items: tuple[Item, ...]


def plain(texts: Iterable[str]) -> Pieces:
    """Some texts as tokens with no markers."""
    return tuple(Piece(text, text.encode()) for text in texts)


def exhibit(given: Exhibit) -> Node:
    return el("div.exhibit", el("p.title", given.title), el("div.items", map(_item, given.items)))


def tokens(pieces: Pieces) -> Node:
    return row(chip_list(pieces))


def _item(item: Item) -> Node:
    before, after = (el("small", text) if text else None for text in (item.before, item.after))
    return el("div.item", before, tokens(item.pieces), after)

"""Tokens as chips. A `Palette` colours them, once the whole picture is known."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from bpe.core.alphabet import Piece
from bpe.core.readable import Part, abridged, direction, parts, visible
from bpe.core.records import Token
from bpe.messages import Message
from bpe.render.assets import asset
from bpe.render.nodes import Child, Node, el, html
from bpe.render.palette import Palette
from bpe.render.reading_order import in_reading_order
from bpe.render.worded import cached_by_language

MOST_CHIPS = 1000  # a longer text is cut, so that the page stays small
_LONGEST_RAW = 300


def chip(piece: Piece) -> Node:
    """One token on its own."""
    return _alone(abridged(piece))


@cached_by_language(1024)
def _alone(piece: Piece) -> Node:
    return chip_list([piece])[0]


def chip_list(pieces: Sequence[Piece], *, ids: bool = False) -> list[Node]:
    """A chip for each of some neighbouring tokens. With `ids`, a `Token` shows its ID."""
    pieces = list(map(abridged, pieces))
    read = zip(pieces, parts(pieces), strict=True)
    chips = [_chip(p.raw, p.prefix, p.suffix, p.kind, own) for p, own in read]
    if not ids:
        return chips
    return [
        _numbered(node, piece.id) if isinstance(piece, Token) else node
        for piece, node in zip(pieces, chips, strict=True)
    ]


def entries(pieces: Mapping[int, Piece]) -> Node:
    """Tokens that are not neighbours in a text, each over its ID."""
    return el("div.chips", [_numbered(chip(piece), id) for id, piece in pieces.items()])


@lru_cache(maxsize=1024)
def _numbered(node: Node, id: int) -> Node:
    return el("span.numbered", node, el("small", str(id)), dir=node.get("dir"))


def chips(
    pieces: Sequence[Piece], *, ids: bool = False, most: int = MOST_CHIPS, total: int = 0
) -> Node:
    """A text's tokens in reading order, or the first of `total`. A line end ends the line."""
    shown = pieces[:most]
    nodes: list[Node] = []
    for piece, node in zip(shown, chip_list(shown, ids=ids), strict=True):
        nodes += [node, el("span.break")] if b"\n" in piece.bytes else [node]
    rest = max(total, len(pieces)) - len(shown)
    more = Message("… and {count, plural, one {# more token} other {# more tokens}}", count=rest)
    return el("div", row(nodes, "div.chips"), el("p.quiet", more) if rest else None)


def row(nodes: Sequence[Node], selector: str = "span.chips") -> Node:
    """Chips in the direction of their script. A run in the other direction keeps its own."""
    return in_reading_order(selector, nodes, map(_text_in, nodes))


def _text_in(node: Node | str) -> str:
    """A chip's own text, without its ID, its markers and its hex."""
    if isinstance(node, str):
        return node
    is_added = node.tag == "small" or node.get("class") in ("marker", "hex")
    return "" if is_added else "".join(map(_text_in, node.children))


def pair(left: Piece, right: Piece) -> Node:
    """Two tokens that are, or could be, merged."""
    return _pair(abridged(left), abridged(right))


@cached_by_language(1024)
def _pair(left: Piece, right: Piece) -> Node:
    return row(chip_list([left, right]), "span.chips.pair")


def pair_name(names: tuple[str, str]) -> Node:
    """The same in a sentence."""
    left, right = names
    return el("b.named", el("bdi", left), " + ", el("bdi", right))


def standalone_chips(tokens: Sequence[Token]) -> str:
    """Chips with their styles, for a notebook."""
    picture = Palette().painted(el("div.bpe", chips(tokens, ids=True)))
    return f"<style>{asset('render/chips.css')}</style>{html(picture)}"


def in_raw_form(node: Node) -> Node:
    """A chip spelled as a vocabulary file spells it. Any other element is left alone."""
    raw = node.get("data-token")
    return node._replace(children=(raw,)) if raw else node


@cached_by_language(8192)
def _chip(raw: str, prefix: str, suffix: str, kind: str, own: tuple[Part, ...]) -> Node:
    text = "".join(part.text for part in own)
    content: Child
    if kind == "text":
        content = [
            _marker(prefix),
            [_part(part) for part in own[:12]],
            "…" if own[12:] else None,
            _marker(suffix),
        ]
    elif kind == "unknown" and text != raw:
        content = el("span.part", el("span.hex", raw), el("span.owner", visible(text, 20)))
    else:
        content = visible(raw)
    return el(
        f"span.chip.{kind}",
        content,
        data_token=raw[:_LONGEST_RAW],
        data_untrimmed=f"[{raw[:_LONGEST_RAW]}]" if raw != raw.strip() else None,  # see page.js
        dir=(direction(text) or None) if kind != "special" else None,
    )


def _marker(marker: str) -> Node | None:
    return el("span.marker", marker, dir="ltr") if marker else None


def _part(part: Part) -> Child:
    if not part.hex:
        return visible(part.text)
    owner = el("span.owner", visible(part.text)) if part.text else None
    title = Message("Part of a character")
    if part.text:
        title = Message("Part of {character}", character=visible(part.text))
    return el("span.part", el("span.hex", part.hex), owner, dir="ltr", title=title)

"""Small tables that can hold chips."""

from collections.abc import Iterable, Sequence

from bpe.messages import Wording, number
from bpe.render.nodes import Child, Node, el


def table(header: Sequence[Child], rows: Iterable[Sequence[Child | int]], name: Wording) -> Node:
    """It scrolls sideways on a phone. A column of whole numbers is set to the right."""
    body = [list(row) for row in rows]
    numeric = [bool(body) and isinstance(body[0][i], int) for i in range(len(header))]
    heads = [el("th.number" if n else "th", h) for h, n in zip(header, numeric, strict=True)]
    cells = (
        [el("td.number", number(c)) if isinstance(c, int) else el("td", c) for c in row]
        for row in body
    )
    lines = el("tbody", [el("tr", row) for row in cells])
    return scrolling(el("table", el("thead", el("tr", heads)), lines), name)


def scrolling(picture: Child, name: Wording) -> Node:
    """A box for what may be wider than the page, which the keyboard can reach and scroll."""
    return el("div.scroll", picture, tabindex=0, role="group", aria_label=name)

"""Tables: as elements for a page, and as CSV for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

import pandas as pd

from bpe.core.readable import label
from bpe.core.records import Token
from bpe.inputs.tables import is_formula
from bpe.render.nodes import Child, Node, el


def table(header: Sequence[Child], rows: Iterable[Sequence[Child | int]], name: str) -> Node:
    """A small table that can hold chips. It scrolls sideways on a phone."""
    body = [list(row) for row in rows]
    numeric = [bool(body) and isinstance(body[0][i], int) for i in range(len(header))]
    heads = [el("th.number" if n else "th", h) for h, n in zip(header, numeric, strict=True)]
    cells = (
        [el("td.number", f"{c:,}") if isinstance(c, int) else el("td", c) for c in row]
        for row in body
    )
    lines = el("tbody", [el("tr", row) for row in cells])
    return scrolling(el("table", el("thead", el("tr", heads)), lines), name)


def scrolling(picture: Child, name: str) -> Node:
    """A box for what may be wider than the page, which the keyboard can reach and scroll."""
    return el("div.scroll", picture, tabindex=0, role="group", aria_label=name)


def token_table(tokens: Sequence[Token]) -> pd.DataFrame:
    """ID, text and raw form."""
    rows = [(token.id, label(token), token.raw) for token in tokens]
    return pd.DataFrame(rows, columns=["ID", "Text", "Raw form"])


def csv_bytes(data: pd.DataFrame) -> bytes:
    """CSV that Excel opens with its accents intact, and in which no text is a formula.

    >>> csv_bytes(pd.DataFrame({"token": ["=1+1", "é"], "n": [-1, 2]})).decode()
    "\\ufefftoken,n\\r\\n'=1+1,-1\\r\\né,2\\r\\n"
    """
    out = io.StringIO()
    rows = data.astype(object).where(data.notna(), "").itertuples(index=False)
    writer = csv.writer(out)
    writer.writerow(map(_inert, data.columns))
    writer.writerows(map(_inert, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    if isinstance(cell, str) and is_formula(cell):
        return f"'{cell}"
    return cell

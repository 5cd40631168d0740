"""Pictures of a vocabulary: merge trees, and charts of its tokens."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from bpe.core.alphabet import Piece
from bpe.core.readable import direction
from bpe.render.charts import BLUE, Figure, tooltips
from bpe.render.chips import chip_list
from bpe.render.lookup import Tree
from bpe.render.nodes import Node, el
from bpe.render.tables import scrolling

_LONGEST, _SCRIPTS = 20, 12


def forest(trees: Sequence[Tree]) -> Node:
    """The merge trees of neighbouring tokens."""
    whole = b"".join(tree.piece.bytes for tree in trees)
    way = direction(whole.decode(errors="ignore")) or "ltr"
    return scrolling(el("div.forest.large", _trees(trees, b"", b""), dir=way), "Merge tree")


def _trees(trees: Sequence[Tree], before: bytes, after: bytes) -> list[Node]:
    """`before` and `after` are the bytes around them, which say whose part a byte is."""
    pieces = [tree.piece for tree in trees]
    chips = chip_list([Piece("", before), *pieces, Piece("", after)])[1:-1]
    drawn = []
    for i, (tree, chip) in enumerate(zip(trees, chips, strict=True)):
        left = before + b"".join(piece.bytes for piece in pieces[:i])
        right = b"".join(piece.bytes for piece in pieces[i + 1 :]) + after
        rank = el("small", f"rank {tree.rank:,}", dir="ltr") if tree.rank else None
        branches = (
            el("div.branches", _trees(tree.parts, left[-3:], right[:3])) if tree.parts else None
        )
        drawn.append(el("div.tree", chip, rank, branches))
    return drawn


def by_length(entries: pd.DataFrame) -> Figure:
    lengths = entries.length[entries.script != "Special"]
    data = lengths.value_counts().sort_index().rename_axis("bytes").reset_index(name="tokens")
    folded = (
        data.assign(bytes=data.bytes.clip(upper=_LONGEST)).groupby("bytes", as_index=False).sum()
    )
    chart = alt.Chart(folded).encode(
        x=alt.X("bytes:O", title=f"Length in bytes ({_LONGEST} is {_LONGEST} or more)").axis(
            labelAngle=0
        ),
        y=alt.Y("tokens:Q", title="Tokens"),
        tooltip=tooltips(data),
    )
    title = f"The median token has {lengths.median():g} bytes, and the longest {lengths.max():,}"
    return Figure(title, chart.mark_bar(color=BLUE).properties(height=320), data)


def by_script(entries: pd.DataFrame) -> Figure:
    data = entries.script.value_counts().rename_axis("script").reset_index(name="tokens")
    chart = alt.Chart(data.head(_SCRIPTS)).encode(
        y=alt.Y("script:N", title="Script of the first letter", sort="-x").axis(labelLimit=150),
        x=alt.X("tokens:Q", title="Tokens").scale(domainMax=int(data.tokens[0] * 1.2) + 1),
        tooltip=tooltips(data),
    )
    numbers = chart.mark_text(align="left", dx=4, color="gray").encode(
        text=alt.Text("tokens", format=",")
    )
    title = f"{data.script[0]} takes {data.tokens[0] / len(entries):.0%} of the vocabulary"
    return Figure(title, (chart.mark_bar(color=BLUE) + numbers).properties(height=320), data)

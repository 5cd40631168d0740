"""Merge trees: each token over the two that it was made from."""

from collections.abc import Sequence

from bpe.core.alphabet import Piece
from bpe.core.readable import direction
from bpe.messages import Message
from bpe.render.chips import chip_list
from bpe.render.lookup import Tree
from bpe.render.nodes import Node, el
from bpe.render.tables import scrolling


def forest(trees: Sequence[Tree]) -> Node:
    """The merge trees of neighbouring tokens."""
    whole = b"".join(tree.piece.bytes for tree in trees)
    way = direction(whole.decode(errors="ignore")) or "ltr"
    leaves = max(map(_leaves, trees), default=1)
    wood = el("div.forest", _trees(trees, b"", b""), style=f"--leaves:{leaves}")
    drawn = el("div.trees", scrolling(wood, Message("Merge tree")), dir=way)
    if all(tree.is_whole for tree in trees):
        return drawn
    return el(
        "div",
        drawn,
        el("p.quiet", Message("This tree is large, so its lowest merges are left out.")),
    )


def _leaves(tree: Tree) -> int:
    return sum(map(_leaves, tree.parts)) or 1


def _trees(trees: Sequence[Tree], before: bytes, after: bytes) -> list[Node]:
    """`before` and `after` are the bytes around them, which say whose part a byte is."""
    pieces = [tree.piece for tree in trees]
    chips = chip_list([Piece("", before), *pieces, Piece("", after)])[1:-1]
    drawn = []
    for i, (tree, chip) in enumerate(zip(trees, chips, strict=True)):
        left = before + b"".join(piece.bytes for piece in pieces[:i])
        right = b"".join(piece.bytes for piece in pieces[i + 1 :]) + after
        rank = el("small", Message("rank {rank}", rank=tree.rank), dir="ltr") if tree.rank else None
        branches = (
            el("div.branches", _trees(tree.parts, left[-3:], right[:3])) if tree.parts else None
        )
        drawn.append(el("div.tree", el("div.node", chip, rank), branches))
    return drawn

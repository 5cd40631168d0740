"""A word's lattice under Unigram, and Viterbi's walk across it."""

from collections.abc import Collection, Sequence
from functools import partial
from math import exp

from bpe.algorithms.unigram.encoder import Decision, Edge, Unigram
from bpe.core.alphabet import Piece
from bpe.core.model import Span
from bpe.core.readable import counted, label
from bpe.core.records import TracedWord
from bpe.core.tokenizer import Tokenizer
from bpe.render.chips import chip, chips
from bpe.render.nodes import Node, el
from bpe.render.palette import COLOURS, INK
from bpe.render.player.word_steps import Explanation, Explanations
from bpe.render.tables import table

LONGEST_LATTICE = 24  # letters
_STEP, _LEVEL, _EDGE = 74, 36, 30  # between cuts, between rows of arcs, and around the picture


def explain_viterbi(tokenizer: Tokenizer, model: Unigram, word: TracedWord) -> Explanations:
    if len(model.spelling.letters(word.text)) > LONGEST_LATTICE:
        story = (
            f"A lattice of over {LONGEST_LATTICE} letters is too large to draw. Its best path is:"
        )
        return [lambda: Explanation(story, chips(word.tokens))]

    def piece(edge: Edge) -> Piece:
        if edge.id is None:
            return Piece("lost", b"lost", kind="unknown")
        return tokenizer.pieces(word.text, [Span(edge.id, edge.start, edge.end)])[0]

    pieces = {edge: piece(edge) for edge in model.edges(word.text)}
    choices = model.viterbi(word.text)

    def opening() -> Explanation:
        story = (
            f"{counted(len(pieces), 'piece')} of the vocabulary fit this word. Each is an arc, "
            "with the log of its probability. Every path from left to right splits the word."
        )
        return Explanation(
            story, _lattice(pieces, [], pieces, []), el("p.quiet", "Press → to search."), True
        )

    def at_cut(choice: Decision) -> Explanation:
        kept = choice.edges[choice.kept]
        rows = [
            (
                chip(pieces[edge]),
                f"{total - edge.score:.2f} at cut {edge.start}",
                f"{edge.score:.2f}",
                el("b", f"{total:.2f} ← kept") if edge is kept else f"{total:.2f}",
            )
            for edge, total in sorted(
                zip(choice.edges, choice.totals, strict=True), key=lambda x: -x[1]
            )
        ]
        story = [
            f"{counted(len(rows), 'arc')} can reach cut {choice.end}. Add each one's score to the "
            "best total where it starts, and keep only the highest: ",
            el("b", el("bdi", label(pieces[kept]))),
            ".",
        ]
        side = table(["Last piece", "Best before it", "+ its score", "= total"], rows, "Arcs")
        return Explanation(
            story, _lattice(pieces, choices[: choice.end], choice.edges, [kept]), side, True
        )

    def result() -> Explanation:
        paths = model.best_paths(word.text, 4)
        rows = [
            (chips([pieces[e] for e in path.edges]), f"{path.total:.2f}", f"{exp(path.total):.4g}")
            for path in paths
        ]
        story = (
            "Follow the kept arcs back from the end. That is the best path, with probability "
            f"{exp(paths[0].total):.4g}." + (" The runners-up are below it." if paths[1:] else "")
        )
        side = table(["Split", "Log probability", "Probability"], rows, "The best paths")
        return Explanation(
            story, _lattice(pieces, choices, paths[0].edges, paths[0].edges), side, True
        )

    return [opening, *(partial(at_cut, choice) for choice in choices), result]


def _lattice(
    pieces: dict[Edge, Piece],
    solved: Sequence[Decision],
    lit: Collection[Edge],
    bold: Collection[Edge],
) -> Node:
    """Arcs of even length go below the line and the others above, which halves the crossings."""
    lengths = sorted({edge.end - edge.start for edge in pieces})
    heights = {n: (i // 2 + 1) * _LEVEL * (1 if i % 2 else -1) for i, n in enumerate(lengths)}
    last = max(edge.end for edge in pieces)
    arcs, labels = [], []
    for edge, piece in pieces.items():
        left, right, y = edge.start * _STEP, edge.end * _STEP, heights[edge.end - edge.start]
        kind = "g.bold" if edge in bold else "g" if edge in lit else "g.dim"
        curve = f"M{left} 0C{left + 8} {y * 4 / 3:.0f} {right - 8} {y * 4 / 3:.0f} {right} 0"
        arcs.append(el(kind, el("path", d=curve)))
        labels.append(el(kind, _label(piece, edge.score, (left + right) / 2, y, edge in lit)))
    totals = ["0", *(f"{choice.totals[choice.kept]:.1f}" for choice in solved)]
    cuts = [
        el(
            "g.cut",
            el("circle", cx=cut * _STEP, r=10),
            el("text", str(cut), x=cut * _STEP, y=4),
            el("text.total", totals[cut : cut + 1], x=cut * _STEP + 31, y=5),
        )
        for cut in range(last + 1)
    ]
    top, bottom = min(heights.values()) - 20, max(0, *heights.values()) + 20
    box = f"{-_EDGE} {top} {last * _STEP + 3 * _EDGE} {bottom - top}"
    name = f"A lattice with {counted(len(pieces), 'arc')}"
    wide = f"min-width:{last * 40}px"
    return el(
        "svg.lattice", arcs, labels, cuts, viewBox=box, role="img", aria_label=name, style=wide
    )


def _label(piece: Piece, score: float, x: float, y: float, lit: bool) -> list[Node]:
    text = piece.raw if piece.raw.startswith("▁") else label(piece)
    width = max(38, 8.6 * len(text) + 8)
    fill = COLOURS[0] if lit else "#e4e6ea"
    return [
        el("rect", x=x - width / 2, y=y - 15, width=width, height=30, rx=5, fill=fill),
        el("text.piece", text, x=x, y=y - 1, fill=INK),
        el("text.score", f"{score:.1f}", x=x, y=y + 11, fill=INK),
    ]

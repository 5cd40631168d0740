"""A word's lattice under Unigram, and Viterbi's walk across it."""

from collections.abc import Collection, Sequence
from functools import partial
from math import exp

from bpe.algorithms.unigram.encoder import Decision, Edge, Unigram
from bpe.core.alphabet import Piece
from bpe.core.model import Span
from bpe.core.readable import direction, label
from bpe.core.records import TracedWord
from bpe.core.tokenizer import Tokenizer
from bpe.messages import Message, number, sentences, tr
from bpe.render.chips import chip, chips
from bpe.render.nodes import Child, Node, el
from bpe.render.player.word_steps import Explanation, Explanations
from bpe.render.tables import scrolling, table
from bpe.render.worded import cached_by_language, significant

LONGEST_LATTICE = 24  # letters
_STEP, _LEVEL, _EDGE = 74, 36, 30  # between cuts, between rows of arcs, and around the picture
_LAST_NARROW = "\u052f"  # Latin, Greek and Cyrillic end here. Other letters can be twice as wide.


def explain_viterbi(tokenizer: Tokenizer, model: Unigram, word: TracedWord) -> Explanations:
    if len(model.spelling.letters(word.text)) > LONGEST_LATTICE:
        story = Message(
            "A lattice of over {length} letters is too large to draw. Its best path is:",
            length=LONGEST_LATTICE,
        )
        return [lambda: Explanation(story, chips(word.tokens))]

    def piece(edge: Edge) -> Piece:
        if edge.id is None:
            lost = tr("lost", "one short word, on a piece of text that has no token")
            return Piece(lost, lost.encode(), kind="unknown")
        return tokenizer.pieces(word.text, [Span(edge.id, edge.start, edge.end)])[0]

    @cached_by_language(1)
    def pieces() -> dict[Edge, Piece]:
        return {edge: piece(edge) for edge in model.edges(word.text)}

    choices, way = model.viterbi(word.text), direction(word.text) or "ltr"

    def opening() -> Explanation:
        unknown = sum(edge.id in (None, model.unknown) for edge in pieces())
        arcs = Message(
            "Pieces of the vocabulary fit this word in {count, plural, one {# place} other {# "
            "places}}. Each is an arc, with the log of its probability.",
            count=len(pieces()) - unknown,
        )
        lacking = Message(
            "The vocabulary lacks {count} of the word's letters, so an unknown arc with a very "
            "low score stands in.",
            count=unknown,
        )
        paths = Message("Only one path goes from end to end, so there is nothing to choose.")
        if len(model.best_paths(word.text, 2)) > 1:
            paths = Message("Every path from end to end splits the word.")
        story = sentences(arcs, lacking if unknown else None, paths)
        side = el("p.quiet", Message("Press the blue button to search."))
        return Explanation(story, _lattice(pieces(), way, [], pieces(), []), side, True)

    def at_cut(choice: Decision) -> Explanation:
        kept = choice.edges[choice.kept]
        best_first = sorted(zip(choice.edges, choice.totals, strict=True), key=lambda x: -x[1])
        rows = [
            (chip(pieces()[edge]), *_addition(edge, total, is_kept=edge is kept))
            for edge, total in best_first
        ]
        story = Message(
            "{count, plural, one {# arc can} other {# arcs can}} reach cut {cut}. Add each one's "
            "score to the best total where it starts, and keep only the highest: <b>{piece}</b>.",
            count=len(rows),
            cut=choice.end,
            piece=el("bdi", label(pieces()[kept])),
        )
        header = [
            Message("Last piece"),
            Message("Best before it", "the best total before a piece"),
            Message("+ its score"),
            Message("= total"),
        ]
        lattice = _lattice(pieces(), way, choices[: choice.end], choice.edges, [kept], choice.end)
        return Explanation(story, lattice, table(header, rows, Message("Arcs")), True)

    def result() -> Explanation:
        paths = model.best_paths(word.text, 4)
        rows = [
            (
                chips([pieces()[edge] for edge in path.edges]),
                number(path.total, 2),
                significant(exp(path.total), 4),
            )
            for path in paths
        ]
        best = Message(
            "Follow the kept arcs back from the end. That is the best path, with probability "
            "{probability}.",
            probability=significant(exp(paths[0].total), 4),
        )
        story = sentences(best, Message("The runners-up are below it.") if paths[1:] else None)
        header = [
            Message("Split", "a noun: one way to cut a word into pieces"),
            Message("Log probability"),
            Message("Probability"),
        ]
        lattice = _lattice(pieces(), way, choices, paths[0].edges, paths[0].edges)
        return Explanation(story, lattice, table(header, rows, Message("The best paths")), True)

    return [opening, *(partial(at_cut, choice) for choice in choices), result]


def _addition(edge: Edge, total: float, *, is_kept: bool) -> tuple[Child, ...]:
    """The best total where an arc starts, the arc's score, and their sum."""
    before = Message("{total} at cut {cut}", total=number(total - edge.score, 2), cut=edge.start)
    kept = el("b", Message("{total} ← kept", total=number(total, 2)))
    return before, number(edge.score, 2), kept if is_kept else number(total, 2)


def _lattice(
    pieces: dict[Edge, Piece],
    way: str,
    solved: Sequence[Decision],
    lit: Collection[Edge],
    bold: Collection[Edge],
    now: int | None = None,
) -> Node:
    """Arcs of even length go below the line and the others above, which halves the crossings.

    It runs the `way` that its word is written. If it has to scroll, the cut `now` stays in sight.
    """
    lengths = sorted({edge.end - edge.start for edge in pieces})
    heights = {n: (i // 2 + 1) * _LEVEL * (1 if i % 2 else -1) for i, n in enumerate(lengths)}
    last = max(edge.end for edge in pieces)
    step, sign = _step(pieces), -1 if way == "rtl" else 1
    arcs, labels = [], []
    for edge, piece in pieces.items():
        start, end = sign * edge.start * step, sign * edge.end * step
        y = heights[edge.end - edge.start]
        kind = "g.bold" if edge in bold else "g" if edge in lit else "g.dim"
        pull = round(y * 4 / 3)
        curve = f"M{start} 0C{start + sign * 8} {pull} {end - sign * 8} {pull} {end} 0"
        arcs.append(el(kind, el("path", d=curve)))
        labels.append(el(kind, _label(piece, edge.score, (start + end) / 2, y, edge in lit)))
    totals = [number(0), *(number(choice.totals[choice.kept], 1) for choice in solved)]
    cuts = [
        el(
            "g.cut.now" if cut == now else "g.cut",
            el("circle", cx=sign * cut * step, r=10),
            el("text", str(cut), x=sign * cut * step, y=4),
            el("text.total", totals[cut : cut + 1], x=sign * (cut * step + 31), y=5),
        )
        for cut in range(last + 1)
    ]
    top, bottom = min(heights.values()) - 20, max(0, *heights.values()) + 20
    width = last * step + 3 * _EDGE
    box = f"{_EDGE - width if way == 'rtl' else -_EDGE} {top} {width} {bottom - top}"
    name = Message("A lattice with {count, plural, one {# arc} other {# arcs}}", count=len(pieces))
    drawing = el("svg.lattice", arcs, labels, cuts, viewBox=box, role="img", aria_label=name)
    sight = None
    if now is not None:
        sight = el("span.sight", style=f"inset-inline-end:{(last - now) * step / width:.1%}")
    strip = el("div.strip", drawing, sight, style=f"--width:{width}px")
    return el("div.lattice-view", scrolling(strip, Message("The lattice")), dir=way)


def _step(pieces: dict[Edge, Piece]) -> int:
    """Room between two cuts, so that the labels of arcs that lie side by side do not overlap."""
    spans = {(edge.start, edge.end) for edge in pieces}
    crowded = [
        _width(label(piece)) + 4
        for edge, piece in pieces.items()
        if {(edge.start - 1, edge.end - 1), (edge.start + 1, edge.end + 1)} & spans
    ]
    return max([_STEP, *crowded])


def _label(piece: Piece, score: float, x: float, y: float, lit: bool) -> list[Node]:
    width = _width(label(piece))
    box = {"x": x - width / 2, "y": y - 16, "width": width, "height": 32, "rx": 5}
    return [
        el("rect", **box, data_colour_of=piece.raw if lit else None),
        el("text.piece", label(piece), x=x, y=y - 1),
        el("text.score", number(score, 1), x=x, y=y + 13),
    ]


def _width(name: str) -> int:
    """Of the box around a piece's name.

    >>> _width("tokyo"), _width("とうきょう")
    (53, 88)
    """
    return max(38, 8 + sum(9 if letter <= _LAST_NARROW else 16 for letter in name))

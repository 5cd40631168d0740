"""The frames of Unigram training. Frame n shows the pieces after n rounds, and which go next."""

import heapq

from bpe.algorithms.unigram.run import Candidate, UnigramRun, UnigramStep
from bpe.core.readable import counted, label
from bpe.render.chips import chip, chips
from bpe.render.nodes import Child, Node, el, text_of
from bpe.render.player.film import Frame
from bpe.render.player.scene import SMALL_WORDS
from bpe.render.tables import table

_LISTED = 40  # a vocabulary up to this size is listed whole
_SAMPLE = 5  # of a larger one: this many of the cheapest, of those on the edge, and of the dearest
_WORD_LENGTH = 40


class PruningFilm:
    unit = "round"
    has_beats = False

    def __init__(self, run: UnigramRun) -> None:
        self.run, self.last = run, run.last_step
        self.words = list(run.words)
        if len(self.words) > SMALL_WORDS:  # short words are soon whole, and show little
            self.words = heapq.nlargest(
                14, run.words, key=lambda word: run.words[word] * min(len(word), 10) ** 3
            )

    def frame(self, number: int) -> Frame:
        step = self.run.step(number)
        size = f"{step.vocab_size:,} pieces. The corpus is {counted(step.token_count, 'token')}"
        state = f"The vocabulary has {size}, with a loss of {step.loss:,.2f}. "
        story = el("div.story", el("p", state), el("p", self._verdict(step)))
        words = el("section.words.fit", self._words(step), tabindex=0, aria_label="The corpus")
        pieces = el("section.pieces", self._pieces(step), tabindex=0, aria_label="The pieces")
        return Frame(el("div.small", story, el("div.board", words, pieces)), text_of(story))

    def _verdict(self, step: UnigramStep) -> Child:
        going = [piece for piece in step.pieces if piece.removed]
        if not going:
            return (
                "Nothing more is removed. Single characters always stay, so every word is spelled."
            )
        if len(going) > 1:
            return (
                "EM has re-estimated every probability. This round removes the "
                f"{counted(len(going), 'piece')} whose removal costs least."
            )
        level = sum(piece.cost == going[0].cost for piece in step.pieces) - 1
        tie = f" It ties with {counted(level, 'other piece')}." if level else ""
        name = el("b", el("bdi", label(self.run.spelling.read(going[0].raw))))
        return [
            "Next to go is ",
            name,
            f": without it, the loss rises by {going[0].cost:,.2f}.{tie}",
        ]

    def _words(self, step: UnigramStep) -> Node:
        symbols, read = list(step.model.vocab), self.run.spelling.read
        drawn = [
            el(
                "div.word",
                chips([read(symbols[id]) for id in step.model.encode(word[:_WORD_LENGTH])]),
                el("span.times", "… " * (len(word) > _WORD_LENGTH), f"×{self.run.words[word]:,}"),
            )
            for word in self.words
        ]
        others = len(self.run.words) - len(self.words)
        note = f" · {counted(others, 'other word')} not shown" if others else ""
        return el("div", el("p.title", f"Each word's best path{note}"), el("div.list", drawn))

    def _pieces(self, step: UnigramStep) -> Node:
        pieces = step.pieces
        shown: list[int] = list(range(len(pieces)))
        if len(pieces) > _LISTED:
            edge, end = sum(p.removed for p in pieces), sum(p.cost is not None for p in pieces)
            around = [*range(_SAMPLE), *range(edge - 2, edge + 2), *range(end - _SAMPLE, end)]
            shown = sorted({place for place in around if 0 <= place < len(pieces)})
        rows: list[tuple[Child, ...]] = []
        for before, place in zip([-1, *shown], shown, strict=False):
            if skipped := place - before - 1:
                rows.append((el("span.quiet", f"… {skipped:,} more"), "", ""))
            rows.append(self._row(pieces[place]))
        return table(["Piece", "Probability", "Cost to remove"], rows, "Pieces, cheapest first")

    def _row(self, piece: Candidate) -> tuple[Child, ...]:
        cost = "always kept" if piece.cost is None else f"{piece.cost:,.2f}"
        fate = el("b", f"{cost} ✗ goes") if piece.removed else cost
        share = f"{piece.probability:.3g}"
        if self.run.by_hand:
            share = f"{piece.count:,.0f} / {piece.count / piece.probability:,.0f} = {share}"
        return chip(self.run.spelling.read(piece.raw)), share, fate

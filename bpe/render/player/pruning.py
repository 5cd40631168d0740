"""The frames of Unigram training. Frame n shows the pieces after n rounds, and which go next."""

import heapq

from bpe.algorithms.unigram.run import Candidate, UnigramRun, UnigramStep
from bpe.core.readable import label
from bpe.messages import Message, number, sentences
from bpe.render.chips import chip, chips
from bpe.render.nodes import Child, Node, el, text_of
from bpe.render.player.film import Frame
from bpe.render.player.narration import not_shown
from bpe.render.player.scene import SMALL_WORDS
from bpe.render.tables import table
from bpe.render.worded import significant, whole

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

    def frame(self, rounds: int, /) -> Frame:
        step = self.run.step(rounds)
        story = el("div.story", el("p", _state(step), " "), el("p", self._verdict(step)))
        words = el(
            "section.words.fit", self._words(step), tabindex=0, aria_label=Message("The corpus")
        )
        pieces = el(
            "section.pieces", self._pieces(step), tabindex=0, aria_label=Message("The pieces")
        )
        return Frame(el("div.small", story, el("div.board", words, pieces)), text_of(story))

    def _verdict(self, step: UnigramStep) -> Message:
        going = [piece for piece in step.pieces if piece.removed]
        if not going:
            return Message(
                "Nothing more is removed. Single characters always stay, so every word is spelled."
            )
        if len(going) > 1:
            return Message(
                "EM has re-estimated every probability. This round removes the {count} pieces "
                "whose removal costs least.",
                count=len(going),
            )
        [piece] = going
        goes = Message(
            "Next to go is <b>{piece}</b>: without it, the loss rises by {cost}.",
            piece=el("bdi", label(self.run.spelling.read(piece.raw))),
            cost=number(piece.cost or 0, 2),
        )
        level = sum(other.cost == piece.cost for other in step.pieces) - 1
        tie = Message(
            "It ties with {count, plural, one {# other piece} other {# other pieces}}.", count=level
        )
        return sentences(goes, tie if level else None)

    def _words(self, step: UnigramStep) -> Node:
        symbols, read = list(step.model.vocab), self.run.spelling.read
        drawn = [
            el(
                "div.word",
                chips([read(symbols[id]) for id in step.model.encode(word[:_WORD_LENGTH])]),
                el(
                    "span.times",
                    "… " * (len(word) > _WORD_LENGTH),
                    f"×{whole(self.run.words[word])}",
                ),
            )
            for word in self.words
        ]
        left_out = not_shown(len(self.run.words) - len(self.words))
        title = el("p.title", Message("Each word's best path"), left_out)
        return el("div", title, el("div.list", drawn))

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
                more = Message("… {count} more", "rows that are not shown", count=skipped)
                rows.append((el("span.quiet", more), "", ""))
            rows.append(self._row(pieces[place]))
        header = [Message("Piece"), Message("Probability"), Message("Cost to remove")]
        return table(header, rows, Message("Pieces, cheapest first"))

    def _row(self, piece: Candidate) -> tuple[Child, ...]:
        cost = (
            Message("always kept", "said of a piece")
            if piece.cost is None
            else number(piece.cost, 2)
        )
        fate = (
            el("b", Message("{cost} ✗ goes", "this piece is removed", cost=cost))
            if piece.removed
            else cost
        )
        share = significant(piece.probability, 3)
        if self.run.by_hand:
            share = f"{number(piece.count)} / {number(piece.count / piece.probability)} = {share}"
        return chip(self.run.spelling.read(piece.raw)), share, fate


def _state(step: UnigramStep) -> Message:
    return Message(
        "The vocabulary has {size, plural, one {# piece} other {# pieces}}. The corpus is {count, "
        "plural, one {# token} other {# tokens}}, with a loss of {loss}.",
        size=step.vocab_size,
        count=step.token_count,
        loss=number(step.loss, 2),
    )

"""What follows the training player down the page: a test sentence, the two files, the formula."""

from bisect import bisect_left
from itertools import islice

from bpe.algorithms.bpe.encoder import BPE
from bpe.core.alphabet import Piece
from bpe.core.model import Span
from bpe.core.readable import counted
from bpe.render.chips import chip_list, entries, row
from bpe.render.nodes import Child, Node, el, joined
from bpe.render.player import narration
from bpe.render.player.scene import Scene, Scenes

SENTENCE_LENGTH = 300
_MERGES_SHOWN, _VOCABULARY_SHOWN = 8, 24


class Panels:
    def __init__(self, scenes: Scenes, sentence: str) -> None:
        self.scenes, self.run = scenes, scenes.run
        self.cut = len(sentence) > SENTENCE_LENGTH
        self.tokenizer = self.run.tokenizer()
        trace = self.tokenizer.trace(sentence[:SENTENCE_LENGTH])
        self.words = [self._timeline(word.text) for word in trace.words]

    def at(self, scene: Scene) -> dict[str, Node]:
        if self.run.algorithm == "WordPiece":
            return {"vocabulary": self._vocabulary(scene), "formula": self._likelihood(scene)}
        return {
            "sentence": self._sentence(scene.step.number),
            "merges": self._merges(scene.step.number),
            "vocabulary": self._vocabulary(scene),
            "formula": self._formula(scene),
        }

    def _timeline(self, word: str) -> tuple[list[int], list[list[Node]]]:
        """The ranks at which a word's split changes, and its chips before and after each."""
        model = self.tokenizer.model
        if not isinstance(model, BPE):
            return [], [[]]

        def piece(span: Span) -> Piece:
            if span.id == model.unknown:
                return Piece("<UNK>", word[span.start : span.end].encode(), kind="unknown")
            return self.scenes.piece(span.id)

        moments = list(model.replay(word))
        ranks = [m.candidates[m.chosen] for m in moments if m.chosen is not None]
        return ranks, [chip_list([piece(span) for span in m.spans]) for m in moments]

    def _sentence(self, number: int) -> Node:
        words = [splits[bisect_left(ranks, number)] for ranks, splits in self.words]
        size = f"{counted(sum(map(len, words)), 'token')} after {counted(number, 'merge')}"
        note = f" (the first {SENTENCE_LENGTH} characters)" if self.cut else ""
        line = row([row(word, "span.chips.spaced") for word in words], "div.chips.large")
        return el("div", line, el("p.quiet", size + note))

    def _merges(self, number: int) -> Node:
        start = max(0, number - _MERGES_SHOWN)
        lines = [
            el("li", joined(" ", [el("bdi", self.scenes.piece(id).raw[:40]) for id in pair]))
            for pair in self.run.history.winners[start:number]
        ]
        earlier = el("p.quiet", f"… {counted(start, 'earlier merge')}") if start else None
        listing = el("ol.file", lines, start=start + 1) if lines else el("p.quiet", "No merge yet.")
        return el("div", earlier, listing)

    def _vocabulary(self, scene: Scene) -> Node:
        alphabet, step = self.run.history.alphabet_size, scene.step
        end = alphabet + step.number
        start = max(0, end - _VOCABULARY_SHOWN)
        newest = entries({id: self.scenes.piece(id) for id in range(start, end)})
        special = step.vocab_size - end
        size: Child = [
            f"{alphabet:,} in the alphabet + {counted(step.number, 'merge')}",
            f" + {counted(special, 'special token')}" if special else None,
            " = ",
            el("b", counted(step.vocab_size, "token")),
        ]
        earlier = el("p.quiet", f"… {counted(start, 'earlier token')}") if start else None
        return el("div", el("p", size), earlier, newest)

    def _formula(self, scene: Scene) -> Node:
        counts = [
            el("span.term", "count(", _arguments(s.names), f") = {s.merge.count:,}")
            for s in islice(scene.sums, 3)
        ]
        if not counts:
            return el("p", "No pair is left, so the loop ends.")
        argmax = el("span.under", "argmax", el("small", "(a, b)"))
        return el(
            "div.formula",
            el("p", "next merge = ", argmax, " count(a, b)"),
            el("p", "= argmax { ", joined(", ", counts), ", … }" if scene.sums[3:] else " }"),
            el("p", "= ", el("b", "(", _arguments(scene.sums[0].names), ")")),
        )

    def _likelihood(self, scene: Scene) -> Node:
        if not scene.sums:
            return el("p", "No pair is left to score.")
        winner = scene.sums[0]
        return el(
            "div",
            el("p.formula", "score(a, b) = count(ab) / (count(a) × count(b))"),
            el("p.formula", "score(", _arguments(winner.names), f") = {narration.score(winner)}"),
            el("p", narration.likelihood(winner, scene.step.token_count)),
        )


def _arguments(names: tuple[str, str]) -> Child:
    return joined(", ", [el("bdi", name) for name in names])

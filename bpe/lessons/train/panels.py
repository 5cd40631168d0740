"""What Train adds to the player: a test sentence, the chart and the formula."""

from bisect import bisect_left

from bpe.algorithms.bpe.train import BPERun
from bpe.lessons.train.chart import LengthChart
from bpe.messages import Message
from bpe.render.chips import chip_list, row
from bpe.render.nodes import Node, el, joined
from bpe.render.player.criteria import HighestCount
from bpe.render.player.learned import strip
from bpe.render.player.narration import arguments
from bpe.render.player.scene import Scene
from bpe.render.player.training import TrainingFilm

SENTENCE_LENGTH = 300


def film(run: BPERun, sentence: str) -> TrainingFilm:
    panels = {"length": LengthChart(run).draw, "formula": _formula}
    return TrainingFilm(run, HighestCount(), panels, _Sentence(run, sentence).draw)


class _Sentence:
    """A text's split at every step. One replay of each word gives them all."""

    def __init__(self, run: BPERun, text: str) -> None:
        self.cut = len(text) > SENTENCE_LENGTH
        tokenizer, model = run.tokenizer(), run.model(run.last_step)
        # For each word: the ranks at which its split changes, and its chips before and after each.
        self.words: list[tuple[list[int], list[list[Node]]]] = []
        for word in tokenizer.trace(text[:SENTENCE_LENGTH]).words:
            moments = list(model.replay(word.text))
            ranks = [m.candidates[m.chosen] for m in moments if m.chosen is not None]
            splits = [chip_list(tokenizer.pieces(word.text, m.spans)) for m in moments]
            self.words.append((ranks, splits))

    def draw(self, scene: Scene) -> Node:
        merges = scene.step.number
        words = [splits[bisect_left(ranks, merges)] for ranks, splits in self.words]
        title = Message(
            "Test sentence: {count, plural, one {# token} other {# tokens}}",
            count=sum(map(len, words)),
        )
        note = Message("split by these merges", "a note under the heading “Test sentence”")
        if self.cut:
            note = Message("the first {count} characters", count=SENTENCE_LENGTH)
        line = row([row(word, "span.chips.spaced") for word in words], "div.chips")
        return strip("sentence", title, note, line)


def _formula(scene: Scene) -> Node:
    counts = [
        el(
            "span.term",
            Message(
                "count({pair}) = {count}",
                "a formula",
                pair=el("span", arguments(total)),
                count=total.merge.count,
            ),
        )
        for total in scene.sums[:3]
    ]
    if not counts:
        return el("p", Message("No pair is left, so the loop ends."))
    argmax = el("span.under", "argmax", el("small", "(a, b)"))
    return el(
        "div.formula",
        el("p", Message("next merge = {argmax} count(a, b)", "a formula", argmax=argmax)),
        el("p", "= argmax { ", joined(", ", counts), ", … }" if scene.sums[3:] else " }"),
        el("p", "= ", el("b", "(", arguments(scene.sums[0]), ")")),
    )

"""The frames of BPE and WordPiece training.

Frame n shows the corpus after n merges: the token just made, and the pair that is next.
"""

from collections.abc import Sequence
from functools import lru_cache

from bpe.algorithms.merging.chain import Pair
from bpe.algorithms.merging.run import Run
from bpe.core.readable import counted
from bpe.lessons.train.panels import Panels
from bpe.render.chips import chip_list, pair, row
from bpe.render.nodes import Child, Node, el, joined, text_of
from bpe.render.player import narration
from bpe.render.player.film import Frame
from bpe.render.player.scene import Scene, Scenes, ShownWord, Sum, Term, addends


class TrainingFilm:
    """A run as frames. With a `sentence`, each frame has the panels that follow the player."""

    noun = "merge"

    def __init__(self, run: Run, sentence: str | None = None) -> None:
        self.run, self.last = run, run.last_step
        self.scenes = Scenes(run)
        self.panels = None if sentence is None else Panels(self.scenes, sentence)
        self._word = lru_cache(maxsize=256)(self._draw_word)

    def frame(self, number: int) -> Frame:
        scene = self.scenes.scene(number)
        done, coming = narration.merged(self.scenes, scene), narration.picked(self.scenes, scene)
        story = el(
            "div.story",
            el("p.done.beat-all.beat-merge.beat-guess", done),
            el("p.beat-count", narration.counting(scene)),
            el("p.beat-all.beat-pick", coming),
            el("p.beat-guess", narration.question(scene)),
        )
        words = el("section.words.fit", self._words(scene), tabindex=0, aria_label="The corpus")
        stage = el(
            "div.training" + (".small" if self.scenes.small else ""),
            story,
            el("div.board", words, self._pairs(scene)),
            el("div.sums.beat-all.beat-count.beat-pick", [self._sum(s, scene) for s in scene.sums]),
        )
        winner = _key(scene.sums[0].merge.ids) if scene.sums else ""
        panels = self.panels.at(scene) if self.panels else {}
        return Frame(stage, f"{text_of(done)} {text_of(coming)}", winner, panels)

    def _words(self, scene: Scene) -> Child:
        history, number = self.run.history, scene.step.number
        new = history.alphabet_size + number - 1 if number else None

        def group(title: str, words: Sequence[ShownWord], selector: str = "div") -> Node | None:
            drawn = [self._word(word, new if new in word.ids else None) for word in words]
            return el(selector, el("p.title", title), el("div.list", drawn)) if words else None

        if self.scenes.small:
            return group("The corpus", scene.frequent)
        left_out = f" · {counted(scene.left_out, 'other word')} not shown" if scene.left_out else ""
        return [
            group("Next merge touches", scene.up_next, "div.beat-all.beat-pick"),
            group("Last merge touched", scene.just_merged),
            group(f"Most frequent words{left_out}", scene.frequent),
        ]

    def _draw_word(self, word: ShownWord, new: int | None) -> Node:
        ids = word.ids
        chips = chip_list([self.scenes.piece(id) for id in ids])
        tokens = []
        for index, (id, chip) in enumerate(zip(ids, chips, strict=True)):
            starts = ids[index : index + 2]
            key = _key((id, starts[1])) if len(starts) == 2 else None
            tokens.append(
                el(
                    "span.token.new" if id == new else "span.token",
                    chip,
                    self._halves(id) if id == new else None,
                    data_pair=key,
                    data_pick=key if self.scenes.small else None,
                    dir=chip.get("dir"),
                )
            )
        dots = el("span.quiet", "…")
        line = row([*[dots] * word.more_before, *tokens, *[dots] * word.more_after])
        return el("div.word", line, el("span.times", f"×{word.frequency:,}"))

    def _halves(self, id: int) -> Node:
        """The two tokens that a new one came from. They slide together over it, and fade."""
        history = self.run.history
        halves = chip_list(
            [self.scenes.piece(h) for h in history.winners[id - history.alphabet_size]]
        )
        ghosts = [el("span.ghost", h.children, style=h.get("style")) for h in halves]
        return el("span.halves", ghosts, aria_hidden="true")

    def _pairs(self, scene: Scene) -> Node:
        sums, tied = scene.sums, scene.step.tie_count
        scored = self.run.algorithm == "WordPiece"
        worth = [float(s.merge.score or s.merge.count) for s in sums]
        bars = [
            el(
                "button.bar" + (".winner" if index == 0 else ""),
                self._pair(s),
                el("span.track", el("span.fill", style=f"width:{worth[index] / worth[0]:.0%}")),
                el("span.value", narration.fraction(s) if scored else f"{s.merge.count:,}"),
                el("span.tag", "tie" if index < tied > 1 else ""),
                data_pick=_key(s.merge.ids),
            )
            for index, s in enumerate(sums)
        ]
        # Alphabetical order gives nothing away.
        choices = [
            el("button.choice", self._pair(s), data_pick=_key(s.merge.ids), data_right=right)
            for index, s in sorted(enumerate(sums), key=lambda item: item[1].names)
            for right in ["" if index < tied else None]
        ]
        title = ("Pair scores" if scored else "Pair counts") + " · click one for its sum"
        shown = el("div.beat-all.beat-count.beat-pick", el("p.title", title), el("div.bars", bars))
        guess = el("div.beat-guess", el("p.title", "Your prediction"), el("div.list", choices))
        return el("section.pairs", [shown, guess] if sums else None, aria_label="Pairs")

    def _pair(self, total: Sum) -> Node:
        return pair(*map(self.scenes.piece, total.merge.ids))

    def _sum(self, total: Sum, scene: Scene) -> Node:
        score = f", so the score is {narration.score(total)}" if total.frequencies else None
        return el(
            "p.sum" + (".winner" if total is scene.sums[0] else ""),
            el("b.verdict", narration.verdict(total, scene)),
            _arithmetic(total.names, total.terms, total.other_words, total.merge.count),
            score,
            data_picked_by=_key(total.merge.ids),
        )


@lru_cache(maxsize=1024)
def _arithmetic(names: tuple[str, str], terms: tuple[Term, ...], others: int, count: int) -> Node:
    added = [[el("bdi", word), after] for word, after in addends(terms, others, count)]
    pair_name = el("b", joined(" ", [el("bdi", name) for name in names]), ":")
    return el("span", pair_name, " ", joined(" + ", added), " = ", el("b", f"{count:,}"))


def _key(ids: Pair) -> str:
    return f"{ids[0]}+{ids[1]}"

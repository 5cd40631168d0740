"""The frames of BPE and WordPiece training.

Frame n shows the corpus after n merges: the token just made, and the pair that is next.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from string import ascii_uppercase

from bpe.algorithms.merging.chain import IdPair
from bpe.algorithms.merging.concordance import WordTokens
from bpe.algorithms.merging.run import Run
from bpe.messages import Message, language, tr
from bpe.render.chips import chip_list, pair, row
from bpe.render.nodes import Child, Node, el, joined, text_of
from bpe.render.player import learned, narration
from bpe.render.player.criteria import Criterion
from bpe.render.player.film import Frame
from bpe.render.player.scene import Scene, Scenes, Sum
from bpe.render.worded import cached_by_language, whole

Panels = Mapping[str, Callable[[Scene], Node]]  # by name, what follows the player down the page


class TrainingFilm:
    unit = "merge"
    has_beats = True

    def __init__(
        self,
        run: Run,
        criterion: Criterion,
        panels: Panels | None = None,
        sentence: Callable[[Scene], Node] | None = None,  # draws a test sentence on the stage
    ) -> None:
        self.run, self.last = run, run.last_step
        self.criterion, self.panels, self.sentence = criterion, panels or {}, sentence
        self.scenes = Scenes(run)
        self._last_words: dict[tuple[str, WordTokens, int | None], Node] = {}  # most come again

    def __reduce__(self) -> tuple[object, ...]:
        return TrainingFilm, (self.run, self.criterion, self.panels, self.sentence)

    def frame(self, number: int) -> Frame:
        scene = self.scenes.scene(number)
        done = el("span", narration.merged(self.scenes, scene))
        coming = el("span", narration.picked(self.scenes, scene, self.criterion))
        story = el(
            "div.story",
            el("p.done.beat-all.beat-merge.beat-guess", done),
            el("p.beat-count", narration.counting(scene, self.criterion)),
            el("p.beat-all.beat-pick", coming),
            el("p.beat-guess", narration.question(scene)),
        )
        words = el(
            "section.words.fit", self._words(scene), tabindex=0, aria_label=Message("The corpus")
        )
        stage = el(
            "div.training" + (".small" if self.scenes.small else ""),
            story,
            el("div.board", words, self._pairs(scene), learned.merges(self.scenes, scene)),
            el("div.sums.beat-all.beat-count.beat-pick", [self._sum(s, scene) for s in scene.sums]),
            self.sentence(scene) if self.sentence else None,
            learned.vocabulary(self.scenes, scene),
        )
        winner = pair_key(scene.sums[0].merge.ids) if scene.sums else ""
        panels = {name: draw(scene) for name, draw in self.panels.items()}
        return Frame(stage, f"{text_of(done)} {text_of(coming)}", winner, panels)

    def _words(self, scene: Scene) -> Child:
        new, earlier = scene.step.newest, self._last_words
        self._last_words = {}

        def word_node(word: WordTokens) -> Node:
            own_new = new if new in word.ids else None
            key = language.get(), word, own_new
            node = self._last_words[key] = earlier.get(key) or self._draw_word(word, own_new)
            return node

        def group(title: Child, words: Sequence[WordTokens], selector: str = "div") -> Node | None:
            drawn = map(word_node, words)
            return el(selector, el("p.title", title), el("div.list", drawn)) if words else None

        if self.scenes.small:
            return group(Message("The corpus"), scene.frequent)
        frequent = [Message("Most frequent words"), narration.not_shown(scene.left_out)]
        return [
            group(
                Message("Next merge touches", "over a list of words"),
                scene.up_next,
                "div.beat-all.beat-pick",
            ),
            group(Message("Last merge touched", "over a list of words"), scene.just_merged),
            group(frequent, scene.frequent),
        ]

    def _draw_word(self, word: WordTokens, new: int | None) -> Node:
        ids = word.ids
        chips = chip_list([self.scenes.piece(id) for id in ids])
        tokens = []
        for index, (id, chip) in enumerate(zip(ids, chips, strict=True)):
            starts = ids[index : index + 2]
            key = pair_key((id, starts[1])) if len(starts) == 2 else None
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
        if word.more_before:
            tokens.insert(0, el("span.quiet", "…"))
        if word.more_after:
            tokens.append(el("span.quiet", "…"))
        return el("div.word", row(tokens), el("span.times", f"×{whole(word.frequency)}"))

    def _halves(self, id: int) -> Node:
        """The two tokens that a new one came from. They slide together over it, and fade."""
        merged = self.run.winners[id - self.run.alphabet_size]
        halves = chip_list([self.scenes.piece(half) for half in merged])
        ghosts = [el("span.ghost", h.children, data_colour_of=h.get("data-token")) for h in halves]
        return el("span.halves", ghosts, aria_hidden="true")

    def _pairs(self, scene: Scene) -> Node:
        sums, tied = scene.sums, scene.step.tie_count
        worth = [float(total.merge.worth) for total in sums]
        tie = tr("tie", "a very short tag beside a pair that ties with another")
        bars = [
            el(
                "button.bar" + (".winner" if index == 0 else ""),
                self._pair(s),
                el("span.track", el("span.fill", style=f"width:{worth[index] / worth[0]:.0%}")),
                el("span.value", self.criterion.value(scene.step, s.merge)),
                el("span.tag", tie if tied > 1 and index < tied else ""),
                data_pick=pair_key(s.merge.ids),
            )
            for index, s in enumerate(sums)
        ]
        # Alphabetical order would put the winner first at each step of some corpora.
        shuffled = list(enumerate(sums))
        random.Random(scene.step.number).shuffle(shuffled)
        choices = [
            el(
                "button.choice",
                self._pair(s),
                data_pick=pair_key(s.merge.ids),
                data_right="" if index < tied else None,
                data_letter=_letter(place),
            )
            for place, (index, s) in enumerate(shuffled)
        ]
        title = el("p.title", self.criterion.title)
        shown = el("div.beat-all.beat-count.beat-pick", title, el("div.bars", bars))
        guess = el(
            "div.beat-guess", el("p.title", Message("Your prediction")), el("div.list", choices)
        )
        parts = [shown] if scene.step.number == self.last else [shown, guess]
        return el("section.pairs", parts if sums else None, aria_label=Message("Pairs"))

    def _pair(self, total: Sum) -> Node:
        return pair(*map(self.scenes.piece, total.merge.ids))

    def _sum(self, total: Sum, scene: Scene) -> Node:
        return el(
            "p.sum" + (".winner" if total is scene.sums[0] else ""),
            el("b.verdict", narration.verdict(total, scene), " "),
            self.criterion.conclusion(_arithmetic(total), scene.step, total.merge),
            data_picked_by=pair_key(total.merge.ids),
        )


@cached_by_language(256)
def _arithmetic(total: Sum) -> Node:
    added = [[el("bdi", word), after] for word, after in total.terms()]
    name = el("b", joined(" ", [el("bdi", name) for name in total.names]), ":")
    return el("span", name, " ", joined(" + ", added), " = ", el("b", whole(total.merge.count)))


def _letter(place: int) -> str:
    """As a spreadsheet names its columns.

    >>> _letter(0), _letter(25), _letter(26), _letter(53)
    ('A', 'Z', 'AA', 'BB')
    """
    rounds, last = divmod(place, len(ascii_uppercase))
    return (_letter(rounds - 1) if rounds else "") + ascii_uppercase[last]


def pair_key(ids: IdPair) -> str:
    return f"{ids[0]}+{ids[1]}"

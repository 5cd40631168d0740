"""The chart of what each merge buys. It is part of each frame, so that it follows the player."""

import pandas as pd

from bpe.algorithms.merging.run import Run, Step
from bpe.messages import Message, number, percent
from bpe.render.charts import spread
from bpe.render.nodes import Node, el
from bpe.render.player.scene import Scene

_POINTS = 40


def lengths(run: Run) -> pd.DataFrame:
    """The chart's data, at every step."""
    steps = map(run.step, range(run.last_step + 1))
    rows = [(step.number, step.vocab_size, step.token_count) for step in steps]
    return pd.DataFrame(rows, columns=["merges", "vocabulary", "tokens"])


class LengthChart:
    """Corpus length against vocabulary size. Places are in percent, so it takes any width."""

    def __init__(self, run: Run) -> None:
        self.first, self.last = run.step(0), run.step(run.last_step)
        steps = list(map(run.step, spread(run.last_step, _POINTS)))
        line = " ".join(f"{self._x(step)},{self._y(step)}" for step in steps)
        self.curve = el(
            "g",
            self._axes(),
            el(
                "svg",
                el("polyline", points=line),
                viewBox="0 0 100 100",
                preserveAspectRatio="none",
            ),
            [self._point(step, "circle", 4) for step in steps],
        )

    def draw(self, scene: Scene) -> Node:
        shown = scene.step if scene.step.number else self.last
        saved = 1 - shown.token_count / max(1, self.first.token_count)
        finding = Message(
            "After {merges, plural, one {# merge} other {# merges}}, the corpus is {share} shorter",
            merges=shown.number,
            share=percent(saved),
        )
        here = self._point(scene.step, "circle.here", 8)
        plot = el("svg", self.curve, here, role="img", aria_label=finding)
        return el("div", el("p.finding", finding), el("div.length-chart", plot))

    def _x(self, step: Step) -> float:
        return round(100 * step.number / max(1, self.last.number), 2)

    def _y(self, step: Step) -> float:
        return round(100 - 100 * step.token_count / max(1, self.first.token_count), 2)

    def _point(self, step: Step, selector: str, radius: int) -> Node:
        tooltip = Message(
            "After {merges, plural, one {# merge} other {# merges}}, the vocabulary has {size, "
            "plural, one {# token} other {# tokens}}, and the corpus is {length} long.",
            merges=step.number,
            size=step.vocab_size,
            length=step.token_count,
        )
        place = {"cx": f"{self._x(step)}%", "cy": f"{self._y(step)}%"}
        return el(selector, el("title", tooltip), r=radius, **place)

    def _axes(self) -> list[Node]:
        top, run = self.first.token_count, self.first.run
        drawn = [
            el("text", Message("Corpus length, in tokens"), x=0, y=0, dx="-3.6em", dy="-1.1em"),
            el("text.across", Message("Vocabulary size"), x="50%", y="100%", dy="2.8em"),
        ]
        for tokens in {0, top // 2, top}:
            y = f"{100 - 100 * tokens / max(1, top):.2f}%"
            drawn.append(el("line", x1=0, x2="100%", y1=y, y2=y))
            drawn.append(el("text.up", number(tokens), x=0, y=y, dx="-0.9em", dy="0.3em"))
        for step in map(run.step, {run.last_step * quarter // 4 for quarter in range(5)}):
            x = f"{self._x(step)}%"
            drawn.append(el("text.across", number(step.vocab_size), x=x, y="100%", dy="1.5em"))
        return drawn

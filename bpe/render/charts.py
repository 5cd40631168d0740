"""What all charts share, and the chart of training."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from bpe.algorithms.merging.run import Run
from bpe.core.readable import counted, label

# Okabe and Ito's colours, which stay distinct under colour blindness, and show on both themes.
SERIES = ("#3b82d6", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#b5a800", "#8a8f98")
BLUE, ORANGE, GREY = SERIES[0], SERIES[1], SERIES[-1]
_MOST_POINTS = 300


@dataclass(frozen=True)
class Figure:
    """A chart, the finding that is its title, and its data.

    The title is drawn as text above the chart, where it can wrap on a phone.
    """

    title: str
    chart: Any  # one of Altair's, or a Vega-Lite specification that takes `data`
    data: pd.DataFrame


def tooltips(data: pd.DataFrame) -> list[alt.Tooltip]:
    """Every column. Altair is many times slower with bare names than with these."""
    numeric = set(data.select_dtypes("number").columns)
    return [
        alt.Tooltip(name, format=",") if name in numeric else alt.Tooltip(name)
        for name in data.columns
    ]


def spread(last: int, most: int = _MOST_POINTS) -> list[int]:
    """Some of the numbers from 0 to `last`, closest together at the start, where curves bend.

    >>> spread(3), spread(1000, most=5)
    ([0, 1, 2, 3], [0, 62, 250, 562, 1000])
    """
    if last < most:
        return list(range(last + 1))
    return sorted({int(x) for x in np.linspace(0, 1, most) ** 2 * last})


def corpus_length(run: Run, now: int) -> Figure:
    """Corpus length against vocabulary size, with the current step marked."""
    steps = map(run.step, sorted({*spread(run.last_step), now}))
    data = pd.DataFrame(
        [(step.number, step.vocab_size, step.token_count) for step in steps],
        columns=["merges", "vocabulary", "tokens"],
    )
    data["current"] = data.merges == now
    shown = now or run.last_step
    saved = 1 - run.step(shown).token_count / max(1, run.step(0).token_count)
    title = f"After {counted(shown, 'merge')}, the corpus is {saved:.0%} shorter"
    return Figure(title, _length_chart(points=len(data) < 40), data)


@cache
def _length_chart(*, points: bool) -> dict[str, Any]:
    """Built once, as this chart is drawn at every step and Altair takes longer than the page."""
    line = alt.Chart(pd.DataFrame()).encode(
        x=alt.X("vocabulary:Q", title="Vocabulary size", axis=alt.Axis(tickMinStep=1)).scale(
            zero=False, nice=False
        ),
        y=alt.Y("tokens:Q", title="Corpus length, in tokens"),
        tooltip=[
            alt.Tooltip(f"{name}:Q", format=",") for name in ("merges", "vocabulary", "tokens")
        ],
    )
    here = line.transform_filter(alt.datum.current).mark_point(
        color=ORANGE, filled=True, size=220, opacity=1, shape="diamond"
    )
    chart = line.mark_line(color=BLUE, point=points) + here
    return {"layer": chart.to_dict()["layer"], "height": 260}


def merge_table(run: Run) -> pd.DataFrame:
    """Every merge, for a spreadsheet."""
    made = run.history.alphabet_size
    rows = [
        (n, m.left, m.right, label(run.piece(made + n - 1)), m.count, run.step(n - 1).tie_count)
        for n, m in enumerate(run.merges, 1)
    ]
    table = pd.DataFrame(rows, columns=["merge", "left", "right", "token", "count", "pairs_tied"])
    if run.algorithm == "WordPiece":
        table["score"] = [float(merge.score or 0) for merge in run.merges]
    return table

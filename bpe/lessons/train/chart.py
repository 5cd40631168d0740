"""The chart of what each merge buys."""

from functools import cache
from typing import Any

import altair as alt
import pandas as pd

from bpe.algorithms.merging.run import Run
from bpe.core.readable import counted
from bpe.render.charts import BLUE, ORANGE, Figure, spread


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

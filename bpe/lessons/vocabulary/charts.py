"""What a vocabulary is spent on: its tokens by length and by script."""

import altair as alt
import pandas as pd

from bpe.render.charts import BLUE, Figure, tooltips

_LONGEST, _SCRIPTS = 20, 12


def by_length(entries: pd.DataFrame) -> Figure:
    lengths = entries.length[entries.script != "Special"]
    data = lengths.value_counts().sort_index().rename_axis("bytes").reset_index(name="tokens")
    folded = (
        data.assign(bytes=data.bytes.clip(upper=_LONGEST)).groupby("bytes", as_index=False).sum()
    )
    chart = alt.Chart(folded).encode(
        x=alt.X("bytes:O", title=f"Length in bytes ({_LONGEST} is {_LONGEST} or more)").axis(
            labelAngle=0
        ),
        y=alt.Y("tokens:Q", title="Tokens"),
        tooltip=tooltips(data),
    )
    title = f"The median token has {lengths.median():g} bytes, and the longest {lengths.max():,}"
    return Figure(title, chart.mark_bar(color=BLUE).properties(height=320), data)


def by_script(entries: pd.DataFrame) -> Figure:
    data = entries.script.value_counts().rename_axis("script").reset_index(name="tokens")
    chart = alt.Chart(data.head(_SCRIPTS)).encode(
        y=alt.Y("script:N", title="Script of the first letter", sort="-x").axis(labelLimit=150),
        x=alt.X("tokens:Q", title="Tokens").scale(domainMax=int(data.tokens[0] * 1.2) + 1),
        tooltip=tooltips(data),
    )
    numbers = chart.mark_text(align="left", dx=4, color="gray").encode(
        text=alt.Text("tokens", format=",")
    )
    title = f"{data.script[0]} takes {data.tokens[0] / len(entries):.0%} of the vocabulary"
    if len(data) > _SCRIPTS:
        title += f" (the largest {_SCRIPTS} of {len(data)} groups are drawn)"
    return Figure(title, (chart.mark_bar(color=BLUE) + numbers).properties(height=320), data)

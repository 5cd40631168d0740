"""What a vocabulary is spent on: its tokens by length and by script."""

import altair as alt
import pandas as pd

from bpe.messages import Message, percent, tr
from bpe.render.charts import BLUE, Figure, tooltips
from bpe.render.lookup import SPECIAL, script_label

_LONGEST, _SCRIPTS = 20, 12


def by_length(entries: pd.DataFrame) -> Figure:
    lengths = entries.length[entries.script != SPECIAL]
    data = lengths.value_counts().sort_index().rename_axis("bytes").reset_index(name="tokens")
    folded = (
        data.assign(bytes=data.bytes.clip(upper=_LONGEST)).groupby("bytes", as_index=False).sum()
    )
    across = tr("Length in bytes ({longest} is {longest} or more)", longest=_LONGEST)
    chart = alt.Chart(folded).encode(
        x=alt.X("bytes:O", title=across).axis(labelAngle=0),
        y=alt.Y("tokens:Q", title=tr("Tokens")),
        tooltip=tooltips(data, bytes=Message("Bytes"), tokens=Message("Tokens")),
    )
    title = Message(
        "The median token has {median, plural, one {# byte} other {# bytes}}, and the longest "
        "{longest}",
        median=lengths.median(),
        longest=lengths.max(),
    )
    return Figure(title, chart.mark_bar(color=BLUE).properties(height=320), data)


def by_script(entries: pd.DataFrame) -> Figure:
    data = entries.script.value_counts().rename_axis("script").reset_index(name="tokens")
    drawn = data.head(_SCRIPTS)
    labels = [str(script_label(script)) for script in drawn.script]
    chart = alt.Chart(drawn.assign(script=labels)).encode(
        y=alt.Y("script:N", title=tr("Script of the first letter"), sort="-x").axis(labelLimit=150),
        x=alt.X("tokens:Q", title=tr("Tokens")).scale(domainMax=int(data.tokens[0] * 1.2) + 1),
        tooltip=tooltips(
            data, script=Message("Script", "a system of writing"), tokens=Message("Tokens")
        ),
    )
    numbers = chart.mark_text(align="left", dx=4, color="gray").encode(
        text=alt.Text("tokens", format=",")
    )
    largest, share = script_label(data.script[0]), percent(data.tokens[0] / len(entries))
    title = Message("{script} takes {share} of the vocabulary", script=largest, share=share)
    if len(data) > _SCRIPTS:
        title = Message(
            "{script} takes {share} of the vocabulary (the largest {drawn} of {groups} groups are "
            "drawn)",
            script=largest,
            share=share,
            drawn=_SCRIPTS,
            groups=len(data),
        )
    return Figure(title, (chart.mark_bar(color=BLUE) + numbers).properties(height=320), data)

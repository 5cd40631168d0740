"""Charts of what each size of vocabulary costs."""

import altair as alt
import pandas as pd

from bpe.core.readable import counted
from bpe.lessons.why_subwords.levels import Level, Study
from bpe.render.charts import BLUE, ORANGE, SERIES, Figure, tooltips


def growth(study: Study, now: Level) -> Figure:
    rows = [
        (read, name, size)
        for read, words, characters in study.growth
        for name, size in (("Words", words), ("Characters", characters))
    ]
    rows += [(read, "Subwords (your choice)", now.vocab_size) for read in (0, study.growth[-1][0])]
    data = pd.DataFrame(rows, columns=["words_read", "level", "vocabulary"])
    chart = alt.Chart(data).encode(
        x=alt.X("words_read:Q", title="Words of the corpus read"),
        y=alt.Y("vocabulary:Q", title="Vocabulary size"),
        color=alt.Color("level:N", title=None).scale(range=SERIES).legend(orient="top"),
        strokeDash=alt.StrokeDash("level:N", title=None).legend(orient="top"),
        tooltip=tooltips(data),
    )
    _, words, characters = study.growth[-1]
    title = f"{counted(words, 'distinct word')}, from only {counted(characters, 'character')}"
    return Figure(title, chart.mark_line().properties(height=280), data)


def unknown_rate(study: Study, now: Level) -> Figure:
    share = study.levels[-1].unknown_share
    title = f"Only whole words can be unknown: {share:.1%} of the held-out words are"
    return _by_level(study, now, "unknown_share", "Unknown rate", "%", title)


def length(study: Study, now: Level) -> Figure:
    title = f"{now.name}: {now.tokens_per_word:.2f} tokens for each held-out word"
    return _by_level(study, now, "tokens_per_word", "Tokens per word", "~f", title)


def attention(study: Study, now: Level) -> Figure:
    title = f"{now.name}: attention does {now.tokens_per_word**2:.1f} times the work of whole words"
    return _by_level(study, now, "attention", "Length squared", "~f", title)


def _by_level(study: Study, now: Level, column: str, axis: str, format: str, title: str) -> Figure:
    rows = [
        (x.name, x.vocab_size, x.unknown_share, x.tokens_per_word, x.tokens_per_word**2)
        for x in study.levels
    ]
    columns = ["level", "vocabulary", "unknown_share", "tokens_per_word", "attention"]
    data = pd.DataFrame(rows, columns=columns).round(4)[["level", "vocabulary", column]]
    chosen = alt.datum.level == now.name
    chart = alt.Chart(data).encode(
        x=alt.X("level:N", title="Level", sort=None).axis(labelAngle=-45, labelOverlap=False),
        y=alt.Y(f"{column}:Q", title=axis).axis(format=format),
        color=alt.ColorValue(BLUE, condition={"test": chosen, "value": ORANGE}),
        tooltip=tooltips(data),
    )
    pointer = chart.transform_filter(chosen).mark_text(text="▼", dy=-9)
    return Figure(title, (chart.mark_bar() + pointer).properties(height=280), data)

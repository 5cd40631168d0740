"""Charts of what each size of vocabulary costs."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from bpe.lessons.why_subwords.levels import CHARACTERS, WORDS, Level, Reference, Study
from bpe.messages import Message, number, percent, tr
from bpe.render.charts import BLUE, ORANGE, SERIES, Figure, tooltips

_LEVEL = Message("Level", "characters, some number of merges, or words")
_SIZE = Message("Vocabulary size")


def growth(study: Study, now: Level) -> Figure:
    rows = [
        (read, name, size)
        for read, words, characters in study.growth
        for name, size in ((WORDS, words), (CHARACTERS, characters))
    ]
    last, words, characters = study.growth[-1]
    subwords = Message("Subwords (your choice)")
    rows += [(read, subwords, now.vocab_size) for read in (0, last)]
    data = pd.DataFrame(rows, columns=["words_read", "level", "vocabulary"])
    words_read = tr("Words of the corpus read")
    names = [str(name) for name in (CHARACTERS, subwords, WORDS)]
    chart = alt.Chart(_worded(data)).encode(
        x=alt.X("words_read:Q", title=words_read),
        y=alt.Y("vocabulary:Q", title=str(_SIZE)),
        color=alt.Color("level:N", title=None)
        .scale(domain=names, range=SERIES)
        .legend(orient="top"),
        strokeDash=alt.StrokeDash("level:N", title=None).scale(domain=names).legend(orient="top"),
        tooltip=tooltips(data, words_read=words_read, level=_LEVEL, vocabulary=_SIZE),
    )
    title = Message(
        "{words, plural, one {# distinct word} other {# distinct words}}, from only {characters, "
        "plural, one {# character} other {# characters}}",
        words=words,
        characters=characters,
    )
    return Figure(title, chart.mark_line().properties(height=280), data)


def unknown_rate(study: Study, now: Level) -> Figure:
    share = percent(study.levels[-1].unknown_share, 1)
    title = Message(
        "Only whole words can be unknown: {share} of the held-out words are", share=share
    )
    return _by_level(
        study,
        now,
        "unknown_share",
        Message("Unknown rate", "the share of words that are unknown"),
        "%",
        title,
    )


def length(study: Study, now: Level, references: Sequence[Reference]) -> Figure:
    """The curve of vocabulary size, with a level line for each finished tokenizer."""
    rows: list[tuple[object, ...]] = [
        (x.name, x.vocab_size, x.tokens_per_word, False, "") for x in study.levels
    ]
    rows += [
        (x.label, x.vocab_size, x.tokens_per_word, x.lost_text, x.revision) for x in references
    ]
    columns = ["level", "vocabulary", "tokens_per_word", "lost_text", "tokenizer_revision"]
    data = pd.DataFrame(rows, columns=columns).round(4)
    worded = _worded(data)
    shown = worded[columns[:3]]
    x = alt.X("vocabulary:Q", title=tr("Vocabulary size (each step is ten times more)"))
    y = alt.Y("tokens_per_word:Q", title=tr("Tokens per word (logarithmic)")).scale(
        type="log", nice=False, padding=16
    )
    ticks = [10**power for power in range(7)]
    x = x.scale(type="log", nice=False, padding=12).axis(values=ticks, format=",")
    y = y.axis(values=[0.25, 0.5, 1, 1.5, 2, 3, 4, 6, 8, 12, 16], format="~g")
    tips = tooltips(
        data, level=_LEVEL, vocabulary=_SIZE, tokens_per_word=Message("Tokens per word")
    )
    merges = alt.Chart(shown[: len(study.levels) - 1]).encode(x=x, y=y, tooltip=tips)
    chosen = alt.Chart(shown[shown.level == str(now.name)]).encode(x=x, y=y, tooltip=tips)
    chart = merges.mark_line(color=BLUE, point=alt.OverlayMarkDef(color=BLUE))
    chart += chosen.mark_circle(color=ORANGE, size=160, opacity=1)
    if references:
        chart += _reference_lines(worded[len(study.levels) :], x, y, tips)
    title = Message(
        "{level}: {ratio} tokens for each held-out word",
        level=now.name,
        ratio=number(now.tokens_per_word, 2),
    )
    return Figure(title, chart.properties(height=280), data)


def _reference_lines(
    data: pd.DataFrame, x: alt.X, y: alt.Y, tips: list[alt.Tooltip]
) -> alt.LayerChart:
    """Each has a diamond at its own size. The legend has the values, as the lines may be close."""
    labels = [
        tr("✕ {tokenizer}: text lost", tokenizer=name) if lost else f"{name}: {number(value, 2)}"
        for name, value, lost in zip(data.level, data.tokens_per_word, data.lost_text, strict=True)
    ]
    legend = alt.Legend(orient="top", columns=2, labelLimit=220, labelColor="currentColor")
    colour = alt.Color("label:N", title=None, legend=legend).scale(domain=labels, range=SERIES[2:])
    drawn = data.assign(label=labels)[~data.lost_text]  # a count of part of the text is no price
    lines = alt.Chart(drawn).encode(y=y, color=colour, tooltip=tips)
    sizes = lines.mark_point(shape="diamond", filled=True, size=110, opacity=1).encode(x=x)
    both: alt.LayerChart = lines.mark_rule(strokeDash=[5, 3], strokeWidth=1.5) + sizes
    return both


def attention(study: Study, now: Level) -> Figure:
    title = Message(
        "{level}: attention does {ratio} times the work of whole words",
        level=now.name,
        ratio=number(_attention(study, now), 1),
    )
    return _by_level(study, now, "attention", Message("Length squared"), "~f", title)


def _attention(study: Study, level: Level) -> float:
    return (level.tokens_per_word / study.levels[-1].tokens_per_word) ** 2


def _by_level(
    study: Study, now: Level, column: str, axis: Message, format: str, title: Message
) -> Figure:
    rows = [(x.name, x.vocab_size, x.unknown_share, _attention(study, x)) for x in study.levels]
    columns = ["level", "vocabulary", "unknown_share", "attention"]
    data = pd.DataFrame(rows, columns=columns).round(4)[["level", "vocabulary", column]]
    chosen = alt.datum.level == str(now.name)
    chart = alt.Chart(_worded(data)).encode(
        x=alt.X("level:N", title=str(_LEVEL), sort=None).axis(labelAngle=-45, labelOverlap=False),
        y=alt.Y(f"{column}:Q", title=str(axis)).axis(format=format),
        color=alt.ColorValue(BLUE, condition={"test": chosen, "value": ORANGE}),
        tooltip=tooltips(data, level=_LEVEL, vocabulary=_SIZE, **{column: axis}),
    )
    pointer = chart.transform_filter(chosen).mark_text(text="▼", dy=-9)
    return Figure(title, (chart.mark_bar() + pointer).properties(height=280), data)


def _worded(data: pd.DataFrame) -> pd.DataFrame:
    """For a chart. A figure's own data keeps the messages, for its CSV."""
    return data.assign(level=data.level.map(str))

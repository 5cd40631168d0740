"""Every tokenizer against every language: a heat map, and bars in groups."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from bpe.languages.bars import (
    MEASURES,
    NAMED_ROWS,
    RowOrder,
    formatted,
    labelled_bars,
    ranked,
    row_order,
    tooltips,
    translated,
    value_labels,
)
from bpe.languages.shown_names import Names
from bpe.messages import Message, tr
from bpe.render.charts import SERIES, Figure
from bpe.render.palette import INK

# Light enough for dark text at either end, so the cells are the same in both themes.
_CHEAP, _DEAR, _LOST = "#fff6dc", "#ee7733", "#c4c8cf"
_ON_TWO_LINES = "split(replace(datum.value, '-R', '- R'), ' ')"  # XLM-RoBERTa has no space


def heat_map(
    table: pd.DataFrame, column: str, baseline: str, names: Names, *, by_script: bool
) -> Figure:
    """A darker cell costs more. Lost text is grey and crossed, outside the scale of colours."""
    measure, drawn = MEASURES[column], _to_draw(table, names)
    order = _by_first_tokenizer(drawn, column, by_script)
    x = alt.X("tokenizer:N", title=None, sort=list(drawn.tokenizer.unique())).axis(
        orient="top",
        labelAngle=0,
        labelExpr=_ON_TWO_LINES,
        labelPadding=18,
        labelFontSize=12,
        **NAMED_ROWS,
    )
    cells = alt.Chart(drawn.assign(label=value_labels(drawn, column, measure.format))).encode(
        x=x, y=order.y, tooltip=_tooltips(column)
    )
    # Ratios span a factor of twenty, and on a linear scale all but the worst would look alike.
    scale = alt.Scale(
        type="linear" if column.endswith("_share") else "log",
        range=[_CHEAP, _DEAR],
        reverse=measure.cheap_when_high,
        interpolate="rgb",
    )
    sound = cells.transform_filter("!datum.lost_text").mark_rect(stroke="white")
    lost = cells.transform_filter("datum.lost_text").mark_rect(stroke="white", color=_LOST)
    chart = (
        sound.encode(color=alt.Color(f"{column}:Q", scale=scale, legend=None))
        + lost
        + cells.mark_text(color=INK, fontSize=12).encode(text="label:N")
    )
    return Figure(
        _against(_extreme(drawn, column), column, names[baseline]),
        chart.properties(height=order.height(16)),
        table,
    )


def grouped(
    table: pd.DataFrame, column: str, baseline: str, names: Names, languages: Sequence[str]
) -> Figure:
    """A group of bars for each of a few languages. Each bar bears its tokenizer's name."""
    measure, tokenizers = MEASURES[column], list(map(str, table.tokenizer.unique()))
    data = table[table.language.isin(languages)]
    drawn = _to_draw(data, names)
    order = _by_first_tokenizer(drawn, column, by_script=False)
    labels = value_labels(drawn, column, measure.format) + ("  " + drawn.tokenizer)
    rows = alt.Chart(drawn.assign(label=labels, end=drawn[column].fillna(0))).encode(
        y=order.y.scale(domain=order.rows, paddingInner=0.2),
        yOffset=alt.YOffset("tokenizer:N").scale(domain=tokenizers, type="band", paddingInner=0.1),
        tooltip=_tooltips(column),
    )
    colour = alt.Color("tokenizer:N", legend=None).scale(domain=tokenizers, range=SERIES)
    ticks = ".0%" if column.endswith("_share") else ",~r"
    chart = labelled_bars(rows, column, str(measure.label), colour, ticks)
    height = order.height(18 * len(tokenizers))
    return Figure(
        _against(_widest_gap(drawn, column), column, names[baseline]),
        chart.properties(height=height),
        data,
    )


def best_for(table: pd.DataFrame, language: str, names: Names) -> Message:
    """By tokens, since a tokenizer that is poor at the baseline too has low premiums."""
    own = table[table.language == language]
    name, whole = names[language], own[~own.lost_text]
    if whole.empty:
        return Message(
            "Each of these tokenizers loses some of the text in {language}.", language=name
        )
    best = whole.sort_values("tokens").iloc[0]
    return Message(
        "{language} takes the fewest tokens under {tokenizer}, of the tokenizers that lose none "
        "of it: {tokens}.",
        language=name,
        tokenizer=best.tokenizer,
        tokens=best.tokens,
    )


def _to_draw(table: pd.DataFrame, names: Names) -> pd.DataFrame:
    """A chart's data can hold no message."""
    return translated(table, names).assign(tokenizer=table.tokenizer.map(str)).drop(columns="text")


def _tooltips(column: str) -> list[alt.Tooltip]:
    return [alt.Tooltip("tokenizer", title=tr("Tokenizer")), *tooltips(column)]


def _by_first_tokenizer(table: pd.DataFrame, column: str, by_script: bool) -> RowOrder:
    """Lost text is marked cell by cell here, so it comes last but has no heading."""
    first = table[table.tokenizer == table.tokenizer.iloc[0]]
    rows = ranked(first, column, MEASURES[column].cheap_when_high)
    return row_order(rows.assign(lost_text=False), by_script)


def _against(finding: Message, column: str, baseline: Message) -> Message:
    if column != "premium":
        return finding
    return Message(
        "{finding}. The baseline is {language}",
        "the finding is a sentence",
        finding=finding,
        language=baseline,
    )


def _amount(column: str, measured: float) -> Message:
    """A value with its unit."""
    value = formatted(measured, MEASURES[column].format)
    return {
        "tokens_per_word": Message("{value} tokens a word", value=value),
        "premium": Message("a premium of {value}", value=value),
        "characters_per_token": Message("{value} characters a token", value=value),
        "bytes_per_token": Message("{value} bytes a token", value=value),
        "whole_word_share": Message("{share} of words whole", share=value),
        "partial_share": Message(
            "{share} of tokens partial", "holding part of a character", share=value
        ),
        "unknown_share": Message("{share} of tokens unknown", share=value),
    }[column]


def _comparable(table: pd.DataFrame, column: str) -> pd.DataFrame:
    """Cheapest first, without the rows whose value is only an effect of lost text."""
    rows = table if column == "unknown_share" else table[~table.lost_text]
    ascending = not MEASURES[column].cheap_when_high
    return rows.dropna(subset=column).sort_values(column, ascending=ascending)


def _extreme(table: pd.DataFrame, column: str) -> Message:
    finding, lost = _worst(_comparable(table, column), column), int(table.lost_text.sum())
    if not lost:
        return finding
    return Message(
        "{finding}. Text is lost in {count, plural, one {# cell} other {# cells}} (✕)",
        "the finding is a sentence",
        finding=finding,
        count=lost,
    )


def _worst(rows: pd.DataFrame, column: str) -> Message:
    if rows.empty:
        return Message("Nothing here can be ranked")
    worst = rows.iloc[-1]
    amount = _amount(column, worst[column])
    if (level := int((rows[column] == worst[column]).sum())) > 1:
        return Message(
            "{count} of {total} cells fare worst, with {amount}",
            "an amount is like: 2.30 tokens a word",
            count=level,
            total=len(rows),
            amount=amount,
        )
    return Message(
        "{language} fares worst, under {tokenizer}, with {amount}",
        "an amount is like: 2.30 tokens a word",
        language=worst["name"],
        tokenizer=worst.tokenizer,
        amount=amount,
    )


def _widest_gap(data: pd.DataFrame, column: str) -> Message:
    groups = [own for _, own in _comparable(data, column).groupby("language")]
    groups = [own for own in groups if own[column].nunique() > 1]
    if not groups:
        return _extreme(data, column)
    widest = max(groups, key=lambda own: own[column].max() - own[column].min())
    best, worst, measure = widest.iloc[0], widest.iloc[-1], MEASURES[column]
    return Message(
        "The tokenizer matters most for {language}: {amount} under {best_tokenizer}, against "
        "{value} under {worst_tokenizer}",
        "an amount is like: 2.30 tokens a word",
        language=best["name"],
        amount=_amount(column, best[column]),
        best_tokenizer=best.tokenizer,
        value=formatted(worst[column], measure.format),
        worst_tokenizer=worst.tokenizer,
    )

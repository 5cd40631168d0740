"""What a premium costs, and where it comes from."""

from math import log2

import altair as alt
import numpy as np
import pandas as pd

from bpe.languages.bars import (
    TEXT,
    TOP_AXIS,
    Listing,
    formatted,
    highlight,
    labelled_bars,
    ranked,
    row_order,
    translated,
    value_labels,
)
from bpe.languages.shown_names import Names
from bpe.messages import Message, Wording, number, tr
from bpe.render.charts import SERIES, Figure
from bpe.render.nodes import Node, el
from bpe.render.tables import table

FACTORS = {
    "length_factor": Message("Characters for the meaning"),
    "utf8_factor": Message("Bytes per character"),
    "merge_factor": Message("Tokens per byte"),
}
_CAUSES: dict[str, Wording] = {
    "length_factor": Message("the length of its text", "a cause of a language's premium"),
    "utf8_factor": "UTF-8",
    "merge_factor": Message("missing merges", "a cause of a language's premium"),
}
_COSTS = {
    "tokens": (Message("Tokens in the document"), ",.0f"),
    "price": (Message("Its price", "a document's"), ""),
    "share_that_fits": (
        Message("Share of it that fits the window", "of a document; the context window"),
        ".0%",
    ),
    "time_and_memory": (
        Message("Time to generate it, and memory to hold it", "a document"),
        "× .2f",
    ),
    "attention": (Message("Attention work"), "× .2f"),
}


def bill(costs: pd.DataFrame, languages: list[str], names: Names) -> Node:
    """The costs of a few languages, side by side."""
    rows = costs.set_index("language").loc[languages]
    body: list[list[Wording]] = [
        [label, *(_amount(value, form) for value in rows[column])]
        for column, (label, form) in _COSTS.items()
    ]
    return table(
        [Message("Cost", "a noun"), *(names[tag] for tag in languages)],
        body,
        Message("Costs", "a noun"),
    )


def _amount(value: float, form: str) -> str:
    """A figure of the bill. With no `form`, it has four digits that count, and no exponent.

    >>> _amount(0.00004241234, ""), _amount(0.075, ""), _amount(123456.7, "")
    ('0.00004241', '0.075', '123,457')
    """
    if pd.isna(value):
        return "✕"
    if form or value >= 1000:
        times = "× " if form.startswith("×") else ""
        return f"{times}{formatted(value, form or ',.0f')}"
    digits = np.format_float_positional(value, precision=4, fractional=False, trim="-")
    return str(number(float(digits), len(digits.partition(".")[2])))


def room(listing: Listing, costs: pd.DataFrame) -> Figure:
    """How much of the same text fits the context window."""
    baseline, chosen = listing.baseline, listing.chosen
    names = listing.names
    order = row_order(translated(ranked(listing.measures, "premium"), names), listing.by_script)
    labels = value_labels(costs, "words_that_fit", ",.0f")
    rows = alt.Chart(
        translated(costs, names).assign(label=labels, end=costs.words_that_fit.fillna(0))
    ).encode(
        y=order.y,
        tooltip=[
            alt.Tooltip("name", title=tr("Language")),
            *(alt.Tooltip(c, title=str(label), format=",.4~r") for c, (label, _) in _COSTS.items()),
        ],
    )
    fits = costs.set_index("language").words_that_fit
    axis = tr("What fits, in words of {language}", language=names[baseline])
    chart = labelled_bars(rows, "words_that_fit", axis, highlight(listing))
    if fits[[baseline, chosen]].isna().any():
        title = Message("Where text is lost (✕) or has no words, there is no honest figure")
    else:
        title = Message(
            "The window holds {baseline_words} words of {baseline_language}, or the {language} "
            "for {words} of them",
            "the context window; the translation of so many of those words",
            baseline_words=number(fits[baseline]),
            baseline_language=names[baseline],
            language=names[chosen],
            words=number(fits[chosen]),
        )
    return Figure(title, chart.properties(height=order.height()), listing.named(costs))


def arithmetic(listing: Listing) -> Node:
    """One language's premium as the product of its factors."""
    row, name = listing.row(listing.chosen), listing.names[listing.chosen]
    if row["lost_text"]:
        return el(
            "p",
            Message(
                "Part of the {language} text is lost, so its premium has no factors.", language=name
            ),
        )
    signs = ("", "× ", "× ", "= ")
    labels = FACTORS | {"premium": Message("Premium of {language}", language=name)}
    cells = [
        el("div", el("dt", label), el("dd", f"{sign}{number(row[column], 2)}"))
        for sign, (column, label) in zip(signs, labels.items(), strict=True)
    ]
    return el("dl.figures", cells)


def factors(listing: Listing) -> Figure:
    """On a scale of doublings, factors add up, so they can be stacked."""
    data = ranked(listing.measures, "premium")[
        ["language", "name", "script", "lost_text", *FACTORS, "premium"]
    ]
    drawn = translated(data, listing.names)
    order = row_order(drawn, listing.by_script)
    sound = drawn[~drawn.lost_text].dropna()
    causes = {column: str(label) for column, label in FACTORS.items()}
    parts = sound.melt(["name", "premium"], list(FACTORS), "column", "factor")
    parts = parts.assign(
        cause=parts.column.map(causes),
        place=parts.column.map(list(FACTORS).index),
        doublings=np.log2(parts.factor.astype(float)),
    )
    title = tr("Factor, on a scale of doublings")
    name = alt.Tooltip("name:N", title=tr("Language"))
    premium = alt.Tooltip("premium:Q", title=tr("Premium"), format=".2f")
    x = alt.X("doublings:Q", title=title).axis(
        **TOP_AXIS, tickMinStep=1, labelExpr="'×' + format(pow(2, datum.value), '.3~r')"
    )
    stacked = (
        alt.Chart(parts)
        .mark_bar()
        .encode(
            x=x,
            y=order.y,
            color=alt.Color("cause:N", title=None)
            .scale(domain=list(causes.values()), range=[SERIES[2], SERIES[1], SERIES[0]])
            .legend(orient="top", columns=1, labelLimit=200, labelColor=TEXT),
            order="place:Q",
            tooltip=[
                name,
                alt.Tooltip("cause:N", title=tr("Cause", "a noun")),
                alt.Tooltip("factor:Q", title=tr("Factor"), format=".2f"),
                premium,
            ],
        )
    )
    products = alt.Chart(sound.assign(doublings=sound.premium.map(log2))).encode(
        x=x, y=order.y, tooltip=[name, premium]
    )
    chart = stacked + products.mark_point(
        shape="diamond", filled=True, color=TEXT, opacity=1, size=70
    )
    return Figure(
        _main_cause(listing),
        chart.properties(height=order.height(16) + 75),
        listing.named(data),
    )


def _main_cause(listing: Listing) -> Message:
    row = listing.row(listing.chosen)
    name, baseline = listing.names[listing.chosen], listing.names[listing.baseline]
    if row["lost_text"]:
        return Message("Only a language that lost no text has factors")
    values = {column: row[column] for column in FACTORS}
    largest = max(values, key=values.__getitem__)
    if values[largest] <= 1:
        return Message(
            "No factor makes {language} dearer than {baseline_language}",
            language=name,
            baseline_language=baseline,
        )
    return Message(
        "The largest factor for {language}, against {baseline_language}, is {cause}: ×{factor}",
        language=name,
        baseline_language=baseline,
        cause=_CAUSES[largest],
        factor=number(values[largest], 2),
    )

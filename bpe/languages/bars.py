"""Languages in a ranked list, and the bar chart of one measure."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import altair as alt
import pandas as pd

from bpe.errors import TokenizerError, quoted
from bpe.inputs.tables import first_few
from bpe.languages.measures import PROVENANCE

TEXT = "currentColor"  # the theme's own
# An axis on which every name is shown, in line with its row.
NAMED_ROWS: dict[str, Any] = {"labelOverlap": False, "labelFlush": False, "labelColor": TEXT}
TOP_AXIS: dict[str, Any] = {"orient": "top", "titlePadding": 4, "labelPadding": 4}
LOST = "✕ Text lost"
_ROW = 17  # pixels
_AXIS = 52
# These are seen on both themes, and stay distinct under colour blindness.
BASELINE, CHOSEN, OTHERS, HOLLOW = "#3b82d6", "#e69f00", "#8ea3bf", "#8a8f98"
_NOTEBOOK_WIDTH = 520
_DRAWN = [
    "language",
    "name",
    "tokens",
    "words",
    "lost_text",
    "lost_share",
    "premium_low",
    "premium_high",
]


class Measure(NamedTuple):
    label: str
    wording: str  # a value in a sentence
    format: str = ".2f"
    cheap_when_high: bool = False


# The keys are columns of `measure`, and are in links.
MEASURES = {
    "tokens_per_word": Measure("Tokens per word", "{:.2f} tokens a word"),
    "premium": Measure("Premium", "a premium of {:.2f}"),
    "characters_per_token": Measure(
        "Characters per token", "{:.2f} characters a token", ".2f", True
    ),
    "bytes_per_token": Measure("Bytes per token", "{:.2f} bytes a token", ".2f", True),
    "whole_word_share": Measure("Words left whole", "{:.0%} of words whole", ".0%", True),
    "partial_share": Measure(
        "Tokens that hold part of a character", "{:.0%} of tokens partial", ".0%"
    ),
    "unknown_share": Measure("Unknown tokens", "{:.1%} of tokens unknown", ".1%"),
}


@dataclass(frozen=True, eq=False)
class Listing:
    """One tokenizer's measures, and what the reader wants picked out."""

    tokenizer: str
    measures: pd.DataFrame
    baseline: str
    chosen: str
    by_script: bool

    def named(self, data: pd.DataFrame) -> pd.DataFrame:
        """Some figures, with columns that say whose they are and what they were made from."""
        figures = data.drop(columns=["tokenizer", *PROVENANCE], errors="ignore")
        about = {column: self.measures[column].iloc[0] for column in PROVENANCE}
        named = figures.assign(tokenizer=self.tokenizer, **about)
        return named[["tokenizer", *figures.columns, *PROVENANCE]]

    @property
    def usual_measure(self) -> str:
        """Tokens per word, unless the words of one of the two languages cannot be counted."""
        rows = self.measures[self.measures.language.isin([self.baseline, self.chosen])]
        return "premium" if rows.words.isna().any() else "tokens_per_word"

    def row(self, language: str) -> "pd.Series[Any]":
        return self.measures[self.measures.language == language].iloc[0]


@dataclass(frozen=True, eq=False)
class RowOrder:
    """The rows of a chart from top to bottom: names of languages, and headings among them."""

    rows: list[str]
    headings: list[str]

    @property
    def y(self) -> alt.Y:
        heading = alt.FieldOneOfPredicate(field="value", oneOf=self.headings or [""])
        weight = {"condition": {"test": heading, "value": "bold"}, "value": "normal"}
        axis = alt.Axis(labelFontWeight=weight, labelFontSize=13, labelLimit=150, **NAMED_ROWS)
        return alt.Y("name:N", title=None, axis=axis).scale(domain=self.rows)

    def height(self, row: int = _ROW) -> int:
        """A short list has room for taller rows."""
        return _AXIS + len(self.rows) * (row if len(self.rows) > 12 else max(row, 32))


def ranked(data: pd.DataFrame, column: str, cheap_when_high: bool = False) -> pd.DataFrame:
    """Cheapest first. Lost text comes last whatever its count, with the worst loss at the end."""
    cost = data[column] * (-1 if cheap_when_high else 1)
    keys = pd.DataFrame(
        {"lost": data.lost_text, "cost": cost.mask(data.lost_text, data.lost_share)}
    )
    return data.loc[keys.sort_values(["lost", "cost"]).index]


def row_order(data: pd.DataFrame, by_script: bool = False) -> RowOrder:
    """Ranked rows under headings: one for lost text, and on request one for each script."""
    headings = (data.script + " script" if by_script else data.script.str[:0]).mask(
        data.lost_text, LOST
    )
    rows = []
    for heading, group in data.groupby(headings, sort=False):
        rows += [*filter(None, [str(heading)]), *group.name]
    return RowOrder(rows, list(filter(None, headings.unique())))


def value_labels(data: pd.DataFrame, column: str, format: str) -> list[str]:
    """Each value as text, after a cross where text was lost."""
    return [
        ("✕ " if lost else "") + ("–" if pd.isna(value) else f"{value:{format}}")
        for value, lost in zip(data[column], data.lost_text, strict=True)
    ]


def tooltips(column: str) -> list[alt.Tooltip]:
    shown = [
        alt.Tooltip("name", title="Language"),
        alt.Tooltip(column, title=MEASURES[column].label, format=MEASURES[column].format),
        alt.Tooltip("tokens", title="Tokens", format=","),
        alt.Tooltip("words", title="Words", format=","),
        alt.Tooltip("lost_share", title="Characters lost", format=".1%"),
    ]
    interval = [
        alt.Tooltip("premium_low", title="95% interval, from", format=".2f"),
        alt.Tooltip("premium_high", title="to", format=".2f"),
    ]
    return shown + interval if column == "premium" else shown


def labelled_bars(
    chart: alt.Chart, column: str, title: str, colour: Any, format: str = ",~r"
) -> Any:
    """Bars, each with its `label` at its `end`. A bar of lost text is hollow."""
    x = alt.X(f"{column}:Q", title=title).axis(format=format, tickCount=5, **TOP_AXIS)
    bars = chart.encode(x=x)
    sound = (
        bars.transform_filter("!datum.lost_text").mark_bar(cornerRadiusEnd=2).encode(color=colour)
    )
    hollow = bars.transform_filter("datum.lost_text").mark_bar(
        fill="transparent", stroke=HOLLOW, strokeDash=[3, 2], strokeWidth=1.5
    )
    labels = chart.mark_text(align="left", dx=4, dy=1, color=TEXT, fontSize=13)
    labels = labels.encode(x=alt.X("end:Q", title=title), text="label:N")
    # Unseen, it lengthens the axis, so that the longest bar's label has room on a phone.
    room = chart.transform_calculate(room="1.1 * datum.end").mark_point(size=0, aria=False)
    return sound + hollow + labels + room.encode(x=alt.X("room:Q", title=title))


def highlight(listing: Listing) -> Any:
    """The two languages of the headline stand out from the rest."""
    chosen = {"test": alt.datum.language == listing.chosen, "value": CHOSEN}
    baseline = {"test": alt.datum.language == listing.baseline, "value": BASELINE}
    # `alt.when` leaves exceptions in a cycle, which holds all that the page has made.
    return alt.ColorValue(OTHERS, condition=[chosen, baseline])


def chart(
    table: pd.DataFrame, measure: str | None = None, language: str | None = None
) -> alt.LayerChart:
    """The Languages page's chart of a table from `measure`, for a notebook.

    `measure` is "tokens_per_word" or "premium". `language` is picked out beside the baseline.
    """
    if not isinstance(table, pd.DataFrame) or not {"tokenizer", *PROVENANCE} <= set(table.columns):
        raise TokenizerError("chart takes the table that bpe.languages.measure gives.")
    if table.tokenizer.nunique() != 1 or table.baseline.iloc[0] not in set(table.language):
        raise TokenizerError("chart takes the rows of one tokenizer, with the baseline's row.")
    if measure not in (None, "tokens_per_word", "premium"):
        raise TokenizerError('The measure of a chart is "tokens_per_word" or "premium".')
    if language is not None and language not in set(table.language):
        raise TokenizerError(
            f'{quoted(str(language))} is not in the column "language", which has '
            f"{first_few(list(table.language))}."
        )
    tokenizer, baseline = table.tokenizer.iloc[0], table.baseline.iloc[0]
    dearest_first = ranked(table, "premium", cheap_when_high=True).language
    others = (tag for tag in dearest_first if tag != baseline)
    listing = Listing(tokenizer, table, baseline, language or next(others, baseline), False)
    column = measure or listing.usual_measure
    title = alt.Title(finding(listing, column), subtitle=f"Text: {table.text.iloc[0]}")
    return bars(listing, column).properties(title=title, width=_NOTEBOOK_WIDTH)


def bars(listing: Listing, column: str) -> alt.LayerChart:
    """Tokens per word or the premium, sorted, with the chosen language picked out."""
    data = ranked(listing.measures, column)
    order = row_order(data, listing.by_script)
    values = value_labels(data, column, ".2f")
    labels = [
        f"{value} ({_percent(share)} lost)" if lost else value
        for value, share, lost in zip(values, data.lost_share, data.lost_text, strict=True)
    ]
    end = data[[column, "premium_high"] if column == "premium" else [column]].max(axis=1)
    drawn = data[list(dict.fromkeys([column, *_DRAWN]))]
    rows = alt.Chart(drawn.assign(label=labels, end=end.fillna(0)))
    rows = rows.encode(y=order.y, tooltip=tooltips(column))
    base = listing.row(listing.baseline)["name"]
    axis = f"Premium: tokens, as a multiple of {base}" if column == "premium" else "Tokens per word"
    layers: alt.LayerChart = labelled_bars(rows, column, axis, highlight(listing))
    if listing.row(listing.chosen)["lost_text"]:  # its hollow bar has no colour to pick it out
        outline = rows.mark_bar(fill="transparent", stroke=CHOSEN, strokeWidth=2)
        own = outline.transform_filter(alt.datum.language == listing.chosen)
        layers += own.encode(x=alt.X(f"{column}:Q", title=axis))
    if column == "premium" and data.premium_low.notna().any():
        low = alt.X("premium_low:Q", title=axis)
        layers += rows.mark_rule(color=TEXT, strokeWidth=1.5).encode(x=low, x2="premium_high:Q")
    return layers.properties(height=order.height())


def finding(listing: Listing, column: str) -> str:
    """The chart's title."""
    tokenizer = listing.tokenizer
    own, base = listing.row(listing.chosen), listing.row(listing.baseline)
    for row in (own, base):
        if row["lost_text"]:
            return (
                f"{tokenizer} loses {_percent(row['lost_share'])} of the {row['name']} text, "
                "or its accents, so that count is no price"
            )
        if pd.isna(row[column]):
            return _why_no_value(row, column)
    if column == "premium":
        return (
            f"Under {tokenizer}, {own['name']} takes {own[column]:.2f} times "
            f"as many tokens as {base['name']}"
        )
    return (
        f"{tokenizer} spends {own[column]:.2f} tokens on a word of {own['name']}, "
        f"and {base[column]:.2f} on one of {base['name']}"
    )


def _why_no_value(row: "pd.Series[Any]", column: str) -> str:
    if column == "premium":
        return f"{row['name']} has no premium, as the baseline has no tokens to compare with"
    if pd.isna(row["words"]):
        return f"The words of {row['name']} cannot be counted. Its premium is {row['premium']:.2f}"
    return f"There are no words to count in {row['name']}"


def _percent(share: float) -> str:
    """A loss, which must not be rounded to nothing."""
    return "under 0.1%" if 0 < share < 0.001 else f"{share:.1%}"

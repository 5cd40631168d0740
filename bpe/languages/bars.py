"""Languages in a ranked list, and the bar chart of one measure."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import altair as alt
import pandas as pd

from bpe.errors import TokenizerError, quoted
from bpe.inputs.tables import first_few
from bpe.languages.measures import PROVENANCE
from bpe.languages.shown_names import Names, shown_script
from bpe.languages.texts import Texts
from bpe.messages import Message, Wording, number, percent, tr, untranslated

TEXT = "currentColor"  # the theme's own
# An axis on which every name is shown, in line with its row.
NAMED_ROWS: dict[str, Any] = {"labelOverlap": False, "labelFlush": False, "labelColor": TEXT}
TOP_AXIS: dict[str, Any] = {"orient": "top", "titlePadding": 4, "labelPadding": 4}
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
    label: Message
    format: str = ".2f"
    cheap_when_high: bool = False


# The keys are columns of `measure`, and are in links.
MEASURES = {
    "tokens_per_word": Measure(Message("Tokens per word")),
    "premium": Measure(Message("Premium")),
    "characters_per_token": Measure(Message("Characters per token"), ".2f", True),
    "bytes_per_token": Measure(Message("Bytes per token"), ".2f", True),
    "whole_word_share": Measure(Message("Words left whole"), ".0%", True),
    "partial_share": Measure(Message("Tokens that hold part of a character"), ".0%"),
    "unknown_share": Measure(Message("Unknown tokens"), ".1%"),
}


@dataclass(frozen=True, eq=False)
class Listing:
    """One tokenizer's measures, and what the reader wants picked out."""

    tokenizer: Wording
    measures: pd.DataFrame
    baseline: str
    chosen: str
    by_script: bool
    texts: Texts | None = None  # a notebook has only the table

    @property
    def names(self) -> Names:
        if self.texts:
            return self.texts.shown
        return Names(dict(zip(self.measures.language, self.measures.name, strict=True)))

    def named(self, data: pd.DataFrame) -> pd.DataFrame:
        """Some figures, with columns that say whose they are and what they were made from."""
        figures = data.drop(columns=["tokenizer", *PROVENANCE], errors="ignore")
        about = {column: self.measures[column].iloc[0] for column in PROVENANCE}
        about["tokenizer"] = self.tokenizer
        if self.texts:
            about["text"] = self.texts.source
        named = figures.assign(**about)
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


def translated(data: pd.DataFrame, names: Names) -> pd.DataFrame:
    """Rows to draw, with their languages and scripts as the visitor calls them."""
    shown = data.assign(name=data.language.map(names.worded()))
    if "script" not in data:
        return shown
    scripts = {script: str(shown_script(script)) for script in data.script.unique()}
    return shown.assign(script=data.script.map(scripts))


def ranked(data: pd.DataFrame, column: str, cheap_when_high: bool = False) -> pd.DataFrame:
    """Cheapest first. Lost text comes last whatever its count, with the worst loss at the end."""
    cost = data[column] * (-1 if cheap_when_high else 1)
    keys = pd.DataFrame(
        {"lost": data.lost_text, "cost": cost.mask(data.lost_text, data.lost_share)}
    )
    return data.loc[keys.sort_values(["lost", "cost"]).index]


def row_order(data: pd.DataFrame, by_script: bool = False) -> RowOrder:
    """Ranked rows under headings: one for lost text, and on request one for each script."""
    scripts = {
        name: tr("{script} script", "a heading: Latin script", script=name) if by_script else ""
        for name in data.script.unique()
    }
    headings = data.script.map(scripts).mask(data.lost_text, tr("✕ Text lost"))
    rows = []
    for heading, group in data.groupby(headings, sort=False):
        rows += [*filter(None, [str(heading)]), *group.name]
    return RowOrder(rows, list(filter(None, headings.unique())))


def formatted(value: float, format: str) -> Message:
    """A value as a chart's `format` would write it.

    >>> print(formatted(0.256, ".1%"), formatted(1200, ",.0f"))
    25.6% 1,200
    """
    decimals = int(format[-2])
    return percent(value, decimals) if format.endswith("%") else number(value, decimals)


def value_labels(data: pd.DataFrame, column: str, format: str) -> list[str]:
    """Each value as text, after a cross where text was lost."""
    return [
        ("✕ " if lost else "") + ("–" if pd.isna(value) else str(formatted(value, format)))
        for value, lost in zip(data[column], data.lost_text, strict=True)
    ]


def tooltips(column: str) -> list[alt.Tooltip]:
    shown = [
        alt.Tooltip("name", title=tr("Language")),
        alt.Tooltip(column, title=str(MEASURES[column].label), format=MEASURES[column].format),
        alt.Tooltip("tokens", title=tr("Tokens"), format=","),
        alt.Tooltip("words", title=tr("Words"), format=","),
        alt.Tooltip("lost_share", title=tr("Characters lost"), format=".1%"),
    ]
    interval = [
        alt.Tooltip("premium_low", title=tr("95% interval, from"), format=".2f"),
        alt.Tooltip("premium_high", title=tr("95% interval, to"), format=".2f"),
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
        raise TokenizerError(
            untranslated("chart takes the table that bpe.languages.measure gives.")
        )
    if table.tokenizer.nunique() != 1 or table.baseline.iloc[0] not in set(table.language):
        raise TokenizerError(
            untranslated("chart takes the rows of one tokenizer, with the baseline's row.")
        )
    if measure not in (None, "tokens_per_word", "premium"):
        raise TokenizerError(
            untranslated('The measure of a chart is "tokens_per_word" or "premium".')
        )
    if language is not None and language not in set(table.language):
        raise TokenizerError(
            untranslated(
                f'{quoted(str(language))} is not in the column "language", which has '
                f"{first_few(list(table.language))}."
            )
        )
    tokenizer, baseline = table.tokenizer.iloc[0], table.baseline.iloc[0]
    dearest_first = ranked(table, "premium", cheap_when_high=True).language
    others = (tag for tag in dearest_first if tag != baseline)
    listing = Listing(tokenizer, table, baseline, language or next(others, baseline), False)
    column = measure or listing.usual_measure
    title = alt.Title(str(finding(listing, column)), subtitle=f"Text: {table.text.iloc[0]}")
    return bars(listing, column).properties(title=title, width=_NOTEBOOK_WIDTH)


def bars(listing: Listing, column: str) -> alt.LayerChart:
    """Tokens per word or the premium, sorted, with the chosen language picked out."""
    data = translated(ranked(listing.measures, column), listing.names)
    order = row_order(data, listing.by_script)
    values = value_labels(data, column, ".2f")
    labels = [
        tr(
            "{value} ({share} lost)",
            "a share of a text is lost",
            value=value,
            share=_percent(share),
        )
        if lost
        else value
        for value, share, lost in zip(values, data.lost_share, data.lost_text, strict=True)
    ]
    end = data[[column, "premium_high"] if column == "premium" else [column]].max(axis=1)
    drawn = data[list(dict.fromkeys([column, *_DRAWN]))]
    rows = alt.Chart(drawn.assign(label=labels, end=end.fillna(0)))
    rows = rows.encode(y=order.y, tooltip=tooltips(column))
    axis = tr("Tokens per word")
    if column == "premium":
        axis = tr(
            "Premium: tokens, as a multiple of {language}", language=listing.names[listing.baseline]
        )
    layers: alt.LayerChart = labelled_bars(rows, column, axis, highlight(listing))
    if listing.row(listing.chosen)["lost_text"]:  # its hollow bar has no colour to pick it out
        outline = rows.mark_bar(fill="transparent", stroke=CHOSEN, strokeWidth=2)
        own = outline.transform_filter(alt.datum.language == listing.chosen)
        layers += own.encode(x=alt.X(f"{column}:Q", title=axis))
    if column == "premium" and data.premium_low.notna().any():
        low = alt.X("premium_low:Q", title=axis)
        layers += rows.mark_rule(color=TEXT, strokeWidth=1.5).encode(x=low, x2="premium_high:Q")
    return layers.properties(height=order.height())


def finding(listing: Listing, column: str) -> Message:
    """The chart's title."""
    tokenizer, names = listing.tokenizer, listing.names
    for tag in (listing.chosen, listing.baseline):
        row = listing.row(tag)
        if row["lost_text"]:
            return Message(
                "{tokenizer} loses {share} of the {language} text, or its accents, so that count "
                "is no price",
                tokenizer=tokenizer,
                share=_percent(row["lost_share"]),
                language=names[tag],
            )
        if pd.isna(row[column]):
            return _why_no_value(names[tag], row, column)
    own, base = listing.row(listing.chosen), listing.row(listing.baseline)
    if column == "premium":
        return Message(
            "Under {tokenizer}, {language} takes {premium} times as many tokens as "
            "{baseline_language}",
            tokenizer=tokenizer,
            language=names[listing.chosen],
            premium=number(own[column], 2),
            baseline_language=names[listing.baseline],
        )
    return Message(
        "{tokenizer} spends {tokens} tokens on a word of {language}, and {baseline_tokens} on one "
        "of {baseline_language}",
        tokenizer=tokenizer,
        tokens=number(own[column], 2),
        language=names[listing.chosen],
        baseline_tokens=number(base[column], 2),
        baseline_language=names[listing.baseline],
    )


def _why_no_value(language: Message, row: "pd.Series[Any]", column: str) -> Message:
    if column == "premium":
        return Message(
            "{language} has no premium, as the baseline has no tokens to compare with",
            language=language,
        )
    if pd.isna(row["words"]):
        return Message(
            "The words of {language} cannot be counted. Its premium is {premium}",
            language=language,
            premium=number(row["premium"], 2),
        )
    return Message("There are no words to count in {language}", language=language)


def _percent(share: float) -> Message:
    """A loss, which must not be rounded to nothing."""
    if 0 < share < 0.001:
        return Message("under {share}", "less than a percentage", share=percent(0.001, 1))
    return percent(share, 1)

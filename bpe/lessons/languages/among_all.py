"""Where one language stands among all the translations of the UDHR, by script."""

import altair as alt
import pandas as pd

from bpe.languages.bars import (
    BASELINE,
    CHOSEN,
    HOLLOW,
    NAMED_ROWS,
    OTHERS,
    TEXT,
    TOP_AXIS,
    Listing,
    translated,
)
from bpe.messages import Message, tr
from bpe.render.charts import Figure

_ROW, _AXIS = 17, 52  # pixels
_TICKS = [0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32]
_CROSS = "M-1,-1L1,1M-1,1L1,-1"


def figure(listing: Listing) -> Figure:
    """A dot for each translation. A cross is one that lost text."""
    data = listing.measures
    drawn = data.loc[data.premium > 0, ["language", "name", "script", "passages", "premium"]]
    drawn = drawn.assign(lost_text=data.lost_text, premium=drawn.premium.round(3))
    drawn = translated(drawn, listing.names)
    scripts = _cheapest_first(drawn)
    axis = tr("Premium over {language}", language=listing.names[listing.baseline])
    loss = drawn.lost_text.map({True: tr("Yes"), False: tr("No")})
    dots = alt.Chart(drawn.assign(loss=loss)).encode(
        x=alt.X("premium:Q", title=axis)
        .scale(type="log", nice=False, padding=12)
        .axis(values=_TICKS, format="~g", **TOP_AXIS),
        y=alt.Y("script:N", title=None)
        .scale(domain=scripts)
        .axis(labelFontSize=13, labelLimit=110, grid=True, **NAMED_ROWS),
        tooltip=[
            alt.Tooltip("name:N", title=tr("Language")),
            alt.Tooltip("premium:Q", title=tr("Premium"), format=".2f"),
            alt.Tooltip(
                "passages:Q", title=tr("Articles", "of the Universal Declaration of Human Rights")
            ),
            alt.Tooltip("loss:N", title=tr("Text lost")),
        ],
    )
    sound = dots.transform_filter("!datum.lost_text").mark_circle(size=50, color=OTHERS)
    lost = dots.transform_filter("datum.lost_text").mark_point(shape=_CROSS, color=HOLLOW, size=30)
    chart = sound + lost
    for tag, colour in ((listing.baseline, BASELINE), (listing.chosen, CHOSEN)):
        own = dots.transform_filter(alt.datum.language == tag)
        chart += own.mark_point(size=170, color=colour, strokeWidth=3.5, opacity=1)
    # The name stands on the side that has room for it.
    is_left = listing.row(listing.chosen).premium ** 2 < drawn.premium.min() * drawn.premium.max()
    name = own.mark_text(
        align="left" if is_left else "right",
        dx=8 if is_left else -8,
        dy=12,
        color=TEXT,
        fontSize=13,
        fontWeight="bold",
    ).encode(text="name:N")
    height = _AXIS + _ROW * (len(scripts) + 1)
    return Figure(_finding(listing), (chart + name).properties(height=height), listing.named(data))


def _cheapest_first(data: pd.DataFrame) -> list[str]:
    """The scripts. One in which all text is lost comes last, whatever its count."""
    medians = data.premium.mask(data.lost_text).groupby(data.script).median()
    return list(medians.sort_values().index)


def _finding(listing: Listing) -> Message:
    data, own = listing.measures, listing.row(listing.chosen)
    lost = int(data.lost_text.sum())
    for tag in (listing.chosen, listing.baseline):
        if listing.row(tag)["lost_text"]:
            return Message(
                "{tokenizer} loses text in {lost} of {total} translations. {language} is one of "
                "them, so no place here is a fair one",
                tokenizer=listing.tokenizer,
                lost=lost,
                total=len(data),
                language=listing.names[tag],
            )
    others = data[~data.lost_text & (data.language != listing.chosen)]
    finding = Message(
        "Under {tokenizer}, {language} costs more than {cheaper} of the {total} other translations",
        tokenizer=listing.tokenizer,
        language=listing.names[listing.chosen],
        cheaper=int((others.premium < own["premium"]).sum()),
        total=len(others),
    )
    if not lost:
        return finding
    return Message(
        "{finding}. {lost, plural, one {# more loses text (✕), and is not ranked} other {# more "
        "lose text (✕), and are not ranked}}",
        "more translations; the finding is a sentence",
        finding=finding,
        lost=lost,
    )

"""What all charts share."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from babel import Locale
from babel.numbers import get_decimal_symbol, get_group_symbol

from bpe.core.version import __version__
from bpe.messages import Wording, locale

# Okabe and Ito's colours, which stay distinct under colour blindness, and show on both themes.
SERIES = ("#3b82d6", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#b5a800", "#8a8f98")
BLUE, ORANGE, GREY = SERIES[0], SERIES[1], SERIES[-1]
_MOST_POINTS = 300


@dataclass(frozen=True)
class Figure:
    """A chart, the finding that is its title, and its data.

    The title is drawn as text above the chart, where it can wrap on a phone. The chart holds
    worded text, so a figure belongs to the language in which it was made.
    """

    title: Wording
    chart: Any  # one of Altair's, or a Vega-Lite specification that takes `data`
    data: pd.DataFrame

    def stamped(self, about: Mapping[str, Wording]) -> "Figure":
        """The same, with columns that say what its data was made from, and by which version."""
        stamps: dict[str, Any] = {**about, "bpe_lab_version": __version__}
        return replace(self, data=self.data.assign(**stamps))

    @property
    def specification(self) -> dict[str, Any]:
        """In Vega-Lite, with numbers as the current language writes them."""
        config = self._written.get("config", {}) | {"locale": {"number": _number_marks(locale())}}
        return self._written | {"config": config}

    @cached_property
    def _written(self) -> dict[str, Any]:
        """Altair is slow to write this, so a figure that is kept does it once."""
        return self.chart if isinstance(self.chart, dict) else dict(self.chart.to_dict())


def _number_marks(name: str) -> dict[str, object]:
    """A locale as d3-format describes it.

    >>> [_number_marks("es")[mark] for mark in ("decimal", "thousands", "percent")]
    [',', '.', '\\xa0%']
    """
    known = Locale.parse(name)
    return {
        "decimal": get_decimal_symbol(known),
        "thousands": get_group_symbol(known),
        "grouping": [3],
        "currency": ["", ""],
        "percent": known.percent_formats[None].suffix[0],
    }


def tooltips(data: pd.DataFrame, /, **titles: Wording) -> list[alt.Tooltip]:
    """The columns that are given a title, in that order. The titles are worded at once.

    >>> [tip] = tooltips(pd.DataFrame({"id": [7], "n": [1200]}), n="Tokens")
    >>> tip.shorthand, tip["title"], tip["format"]
    ('n', 'Tokens', ',')
    """
    numeric = set(data.select_dtypes("number").columns)
    return [
        alt.Tooltip(name, title=str(title), format="," if name in numeric else alt.Undefined)
        for name, title in titles.items()
    ]


def spread(last: int, most: int = _MOST_POINTS) -> list[int]:
    """Some of the numbers from 0 to `last`, closest together at the start, where curves bend.

    >>> spread(3), spread(1000, most=5)
    ([0, 1, 2, 3], [0, 62, 250, 562, 1000])
    """
    if last < most:
        return list(range(last + 1))
    return sorted({int(x) for x in np.linspace(0, 1, most) ** 2 * last})

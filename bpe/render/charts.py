"""What all charts share."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from bpe.core.version import __version__
from bpe.messages import Wording

# Okabe and Ito's colours, which stay distinct under colour blindness, and show on both themes.
SERIES = ("#3b82d6", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#b5a800", "#8a8f98")
BLUE, ORANGE, GREY = SERIES[0], SERIES[1], SERIES[-1]
_MOST_POINTS = 300


@dataclass(frozen=True)
class Figure:
    """A chart, the finding that is its title, and its data.

    The title is drawn as text above the chart, where it can wrap on a phone.
    """

    title: Wording
    chart: Any  # one of Altair's, or a Vega-Lite specification that takes `data`
    data: pd.DataFrame

    def stamped(self, about: Mapping[str, str]) -> "Figure":
        """The same, with columns that say what its data was made from, and by which version."""
        return replace(self, data=self.data.assign(**about, bpe_lab_version=__version__))

    @cached_property
    def specification(self) -> dict[str, Any]:
        """Altair is slow to write this, so a figure that is kept does it once."""
        return self.chart if isinstance(self.chart, dict) else dict(self.chart.to_dict())


def tooltips(data: pd.DataFrame) -> list[alt.Tooltip]:
    """Every column. Altair is many times slower with bare names than with these."""
    numeric = set(data.select_dtypes("number").columns)
    return [
        alt.Tooltip(name, format=",") if name in numeric else alt.Tooltip(name)
        for name in data.columns
    ]


def spread(last: int, most: int = _MOST_POINTS) -> list[int]:
    """Some of the numbers from 0 to `last`, closest together at the start, where curves bend.

    >>> spread(3), spread(1000, most=5)
    ([0, 1, 2, 3], [0, 62, 250, 562, 1000])
    """
    if last < most:
        return list(range(last + 1))
    return sorted({int(x) for x in np.linspace(0, 1, most) ** 2 * last})

"""What a page has drawn, as values, and each of them as HTML that stands on its own."""

from html import escape
from typing import Any, NamedTuple

from bpe.messages import Message
from bpe.render.chart_svg import chart_svg
from bpe.render.charts import Figure
from bpe.render.nodes import el, html
from bpe.render.player import standalone
from bpe.render.player.film import Film

STEPS_AHEAD = 100  # that a saved player holds, after the last one that the clicker shows
_WIDTHS = {"wide": 620, "narrow": 350}  # a chart that is only shrunk cannot be read on a phone


class Played(NamedTuple):
    """A film, and how the page's player shows it."""

    film: Film
    view: dict[str, Any]
    colours: tuple[tuple[str, str], ...]
    raw: bool


Drawn = str | Figure | Played  # a string is a picture's HTML


def as_html(drawn: Drawn, until: int) -> str:
    if isinstance(drawn, Figure):
        charts = (f'<div class="{name}">{chart_svg(drawn, w)}</div>' for name, w in _WIDTHS.items())
        return (
            f'<figure role="img" aria-label="{escape(str(drawn.title))}">{"".join(charts)}</figure>'
        )
    return _player(drawn, until) if isinstance(drawn, Played) else drawn


def _player(played: Played, until: int) -> str:
    """saved_lesson.js makes the player from this."""
    most = max(played.view["step"], until) + STEPS_AHEAD
    packed = standalone.pack(played.film, raw=played.raw, most=most, colours=played.colours)
    data = packed.data("saved", played.view).decode()
    player = f'<div class="film"><script type="application/json">{data}</script></div>'
    if packed.last < packed.last_of_film:
        held = Message(
            "This page holds the first {held} of {count} steps.",
            held=packed.last,
            count=packed.last_of_film,
        )
        return html(el("div.bpe.held", el("p.quiet", held))) + player
    return player

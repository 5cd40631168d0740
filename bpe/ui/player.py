"""The browser's player on a page. It keeps its own place, and reports it when the user rests."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any
from uuid import uuid4

import streamlit as st

from bpe.render.player.film import WINDOW, Film, as_json, description, window
from bpe.ui import controls, show, state, work

_BEATS = dict.fromkeys(("all", "count", "pick", "merge"), "")
_SWITCHES = ("predict", "slowly", "projector")


class _Windows:
    """A film, with the windows lately asked for. They are kept as text, ready to send again."""

    def __init__(self, film: Film, raw: bool) -> None:
        self.film, self.name = film, uuid4().hex
        self.window = lru_cache(maxsize=3)(lambda start: as_json(window(film, start, raw=raw)))


def play(made_from: Hashable, make: Callable[[], Film], **defaults: bool) -> int:
    """Show a film, and return the step at which the user rests.

    `make` is called again only when `made_from` changes. A page has one player at a time.
    """
    visitor, raw = state.current(), controls.flag("raw")
    windows = work.remembered("film", (visitor.page, made_from, raw), lambda: _Windows(make(), raw))
    film = windows.film
    view: dict[str, Any] = {"step": _step(film.last), "projector": controls.flag("projector")}
    if film.has_beats:
        view["beat"] = controls.chosen("beat", _BEATS)
        view |= {name: controls.flag(name, defaults.get(name, False)) for name in _SWITCHES}

    key, revision = f"player:{visitor.page}:{film.noun}", visitor.revisions[visitor.page]
    wanted = _report(key, revision).get("wanted")
    start = wanted if isinstance(wanted, int) and 0 <= wanted <= film.last else view["step"]
    frames = windows.window(start - start % WINDOW)

    def reported() -> None:
        report = _report(key, revision)
        for name, value in view.items():
            if name in report and report[name] != value:
                state.write(name, report[name])
                state.touch()

    # The view to open on, and not the live one: a message that does not change is not sent again.
    opening = work.remembered("opening view", (windows.name, revision), lambda: view)
    about = {"film": windows.name, "revision": revision, "view": opening, **description(film)}
    show.component("player", "render/player/player.js")(
        key=key, data={**about, "window": frames}, on_view_change=reported
    )
    step: int = view["step"]
    return step


def rewind() -> None:
    state.move_player(0)


def _step(last: int) -> int:
    """The step to show. When the film has become shorter, that is its end."""
    visitor, name = state.current(), state.scoped("step")
    stored = visitor.values.get(name, "")
    past_the_end = stored.isascii() and stored.isdigit()
    return controls.whole_number("step", last if past_the_end else 0, 0, last)


def _report(key: str, revision: int) -> dict[str, Any]:
    """The browser's last word, unless the page has moved the player since."""
    report = st.session_state.get(key, {}).get("view")
    return report if isinstance(report, dict) and report.get("revision") == revision else {}

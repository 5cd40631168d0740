"""The browser's player on a page. It keeps its own place, and reports it when the user rests."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any
from uuid import uuid4

import streamlit as st

from bpe.core.tokenizer import Tokenizer
from bpe.course import keys
from bpe.course.keys import Key
from bpe.render.player.encoding import EncodingFilm
from bpe.render.player.film import WINDOW, Film, as_json, description, palette_of, window
from bpe.ui import show, work
from bpe.ui.visitor import drawing, state


class _Windows:
    """A film, with the windows lately asked for. They are kept as text, ready to send again."""

    def __init__(self, film: Film, raw: bool, colours: Iterable[tuple[str, str]]) -> None:
        self.film, self.name, self.raw = film, uuid4().hex, raw
        self.palette = palette_of(film, colours)
        self.at = lru_cache(maxsize=3)(self._window)

    def _window(self, start: int) -> str:
        return as_json(window(self.film, self.palette, start, raw=self.raw))


def play(made_from: Hashable, make: Callable[[], Film], *, predict: bool = False) -> int:
    """Show a film, and return the step at which the user rests.

    `make` is called again only when `made_from` changes. A page has one player at a time.
    """
    raw, colours = show.raw_form(), tuple(drawing().palette.colours.items())
    windows = work.remembered(
        "film", (state().page, made_from, raw, colours), lambda: _Windows(make(), raw, colours)
    )
    drawing().palette = windows.palette.copy()
    film = windows.film
    reported: list[Key[Any]] = [keys.STEP]
    if film.has_beats:
        reported += [keys.PICK, keys.BEAT, keys.SLOWLY, keys.PREDICT]
    view = {
        key.name: state().get(key, predict if key is keys.PREDICT else None) for key in reported
    }
    step: int = min(view["step"], film.last)  # a film that has become shorter shows its end
    view["step"] = step

    # Each corpus has its own step, so a change of corpus moves the player too.
    revision = f"{st.session_state['session']} {state().revision} {state().corpus}"
    widget = f"player:{state().page}:{film.noun}"
    places = {key: state().location(key) for key in reported}
    wanted = _report(widget, revision).get("wanted")
    start = wanted if isinstance(wanted, int) and 0 <= wanted <= film.last else step

    def store() -> None:
        report = _report(widget, revision)
        for key, at in places.items():
            if key.name in report and report[key.name] != view[key.name]:
                with suppress(ValueError):
                    state().set(key, key.type.parse(key.type.store(report[key.name])), at)

    # The view to open on, and not the live one: a message that does not change is not sent again.
    opening = work.remembered("opening view", (windows.name, revision), lambda: view)
    about = {"film": windows.name, "revision": revision, "view": opening, **description(film)}
    about["projector"] = state().get(keys.PROJECTOR)
    component = show.component("player", "render/player/script/component.js")
    component(
        key=widget,
        data=about | {"window": windows.at(start - start % WINDOW)},
        on_view_change=store,
    )
    return step


def play_words(name: str, tokenizer: Tokenizer, text: str) -> None:
    """Encode a text word by word, on the page of one algorithm. A file may hold another."""
    if name == "file":
        model = tokenizer.model.name
        show.info(f"Your file holds a {model} tokenizer, so these are the steps of {model}.")
    play((tokenizer, text), lambda: EncodingFilm(tokenizer, text, stages=False))


def rewind() -> None:
    state().rewind()


def _report(widget: str, revision: str) -> dict[str, Any]:
    """The browser's last word, unless the page has moved the player since."""
    report = st.session_state.get(widget, {}).get("view")
    return report if isinstance(report, dict) and report.get("revision") == revision else {}

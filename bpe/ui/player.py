"""The browser's player on a page. It keeps its own place, and fetches frames with no rerun."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import uuid4

from bpe.core.tokenizer import Tokenizer
from bpe.course import keys
from bpe.course.keys import Key
from bpe.errors import TokenizerError
from bpe.messages import Message, Wording, bound, untranslated
from bpe.render.player.encoding import EncodingFilm
from bpe.render.player.film import Film, as_json, description, palette_of, window
from bpe.render.saved_lesson.figures import Played
from bpe.ui import cache, routes, save_menu, show
from bpe.ui.visitor import Answer, drawing, on_screen, session, state

# Frames are sent to the browser in windows. Drawing them is the server's main work in a class, so
# of a long film that only one visitor sees, a window is only a step and the next.
_WINDOW, _SHORT_WINDOW = 20, 2


class _Sketches:
    """A film that keeps the frames that it has drawn."""

    def __init__(self, film: Film) -> None:
        self.last, self.unit, self.has_beats = film.last, film.unit, film.has_beats
        self.frame = lru_cache(maxsize=_WINDOW)(film.frame)


class _Windows:
    """A film, with the windows lately asked for. They are kept as text, ready to send again.

    All are in the language in which this was made.
    """

    def __init__(
        self, film: Film, raw: bool, colours: Iterable[tuple[str, str]], *, shared: bool
    ) -> None:
        sketches = _Sketches(film)  # the palette looks at frames that the first window needs too
        name, palette = uuid4().hex, palette_of(sketches, colours)
        size = _SHORT_WINDOW if film.last >= _WINDOW and not shared else _WINDOW

        @lru_cache(maxsize=4)
        def drawn(start: int) -> str:
            frames = window(sketches, palette, start, size, raw=raw)
            sketches.frame.cache_clear()
            return as_json({"film": name, **frames})

        self.film, self.name, self.palette = film, name, palette
        # The visitor may have changed language by the time that a window is asked for.
        self._size, self._drawn = size, bound(drawn)

    def holding(self, step: object) -> str:
        """A short window begins at the step. The others are the same for all who share them."""
        if not isinstance(step, int) or not 0 <= step <= self.film.last:
            raise TokenizerError(untranslated("There is no such step."))
        return self._drawn(step - step % _WINDOW if self._size == _WINDOW else step)


class Place(NamedTuple):
    """Where the player stands, as it last reported."""

    step: int
    pick: str  # the pair that was clicked, if any


def play(
    made_from: Hashable,
    make: Callable[[], Film],
    *,
    title: Wording,
    subject: str,
    settings: object = None,
    shared: bool = False,
    predict: bool = False,
) -> Place:
    """Show a film. A page has one player at a time.

    The page does not run while the user steps, but it does before a download or a link is made.
    `make` is called again only when `made_from` changes, and once for all if the film is `shared`.

    The step belongs to the `subject`, such as a corpus. It outlasts a change of `settings`, so that
    two runs can be compared at one step. All else ends with them.
    """
    raw, colours = show.raw_form(), tuple(drawing().palette.colours.items())
    windows = cache.get(
        "film",
        (state().page, made_from, raw, colours),
        lambda: _Windows(make(), raw, colours, shared=shared),
        shared=shared,
        worded=True,
    )
    subject = f"{windows.film.unit} {subject}"
    state().tie_to(subject, keys.STEP)
    run = state().tie_to(f"{subject} {settings!r}", keys.PICK, keys.BEAT)
    revision = f"{session().id} {state().revision} {state().corpus} {run}"
    drawing().palette = windows.palette.copy()
    film = windows.film
    drawing().last_step = film.last
    reported: list[Key[Any]] = [keys.STEP]
    if film.has_beats:
        reported += [keys.PICK, keys.BEAT, keys.SLOWLY, keys.PREDICT]
    view = {key.name: on_screen(key, predict if key is keys.PREDICT else None) for key in reported}
    step: int = min(view["step"], film.last)  # a film that has become shorter shows its end
    view["step"] = step

    show.keep(Played(film, view, colours, raw))
    routes.offer("view", _listener({key: view[key.name] for key in reported}, revision))
    # The view to open on, and not the live one: a message that does not change is not sent again.
    opening = cache.get("opening view", (windows.name, revision), lambda: view)
    data = {
        "revision": revision,  # when it changes, the player must move
        "game": f"{state().page} {run}",
        "view": opening,
        "window": windows.holding(opening["step"]),
        "address": routes.offer("frames", windows.holding),
        "projector": on_screen(keys.PROJECTOR),
        "marks": save_menu.titled(title),
        **description(film),
    }
    component = show.component("player", "render/player/script/component.js")
    component(key=f"player:{state().page}:{film.unit}", data=data)
    return Place(step, str(view.get("pick", "")))


def _listener(view: dict[Key[Any], object], revision: str) -> Answer:
    """A function that stores where the user has moved the player from this view."""
    their_state, page_revision = state(), state().revision
    places = {key: their_state.location(key) for key in view}

    def store(report: object) -> str:
        if not isinstance(report, dict) or report.get("revision") != revision:
            return ""
        if their_state.revision != page_revision:  # the page has moved the player since
            return ""
        for key, at in places.items():
            with suppress(ValueError, KeyError):
                value = key.type.parse(key.type.store(report[key.name]))
                if value != view[key]:
                    view[key] = value
                    their_state.set(key, value, at)
        return ""

    return store


def play_words(name: str, tokenizer: Tokenizer, text: str, *, is_example: bool) -> None:
    """Encode a text word by word, on the page of one algorithm. A file may hold another."""
    if name == "file":
        model = tokenizer.model.name
        show.info(
            Message(
                "Your file holds a {algorithm} tokenizer, so these are the steps of {algorithm}.",
                algorithm=model,
            )
        )
    play(
        (tokenizer, text),
        lambda: EncodingFilm(tokenizer, text, stages=False),
        title=Message("Encoding, word by word"),
        subject=f"{name} {text}",
        shared=is_example and cache.is_shared(tokenizer),
    )

"""A lesson is a title and a list of stops. A stop is a screen, a question and an answer."""

from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import regex

from bpe import limits
from bpe.course import keys
from bpe.course.links import Screen
from bpe.errors import TokenizerError
from bpe.messages import Message

_SHORT_FILM = 20  # steps
# These say that a screen is being presented, and are no part of it.
_OF_PRESENTING = (keys.PROJECTOR, keys.LESSON, keys.OWN_LESSON, keys.STOP, keys.REVEALED)


@dataclass(frozen=True)
class Stop:
    screen: Screen
    title: str = ""
    question: str = ""
    answer: str = ""
    until: int | None = None  # the clicker walks the player as far as this step, or else to its end
    minute: int | None = None  # at which it is planned
    id: str = field(default_factory=lambda: uuid4().hex[:8], compare=False)  # it outlasts a move

    @property
    def first_step(self) -> int:
        try:
            return keys.STEP.type.parse(self.screen.values[keys.STEP.name])
        except (KeyError, ValueError):
            return 0

    @property
    def ending(self) -> dict[str, str]:
        """The keys that show the stop as the clicker leaves it."""
        step = limits.MERGES if self.until is None else self.until  # no film is longer
        beat = "pick" if self.screen.values.get(keys.SLOWLY.name) == "1" else "all"
        revealed = keys.REVEALED.type.store(bool(self.answer))
        return {keys.REVEALED.name: str(revealed), keys.STEP.name: str(step), keys.BEAT.name: beat}


@dataclass(frozen=True)
class Lesson:
    title: str = ""
    stops: tuple[Stop, ...] = ()

    def file_name(self, ending: str) -> str:
        """
        >>> Lesson("Aula 1: ação/BPE").file_name(".json"), Lesson().file_name(".html")
        ('Aula-1-ação-BPE.json', 'my-lesson.html')
        """
        return ("-".join(regex.findall(r"\w+", self.title))[:60] or "my-lesson") + ending

    def with_stop(self, stop: Stop, place: int = limits.STOPS) -> "Lesson":
        """At the end, unless a place is given."""
        if len(self.stops) >= limits.STOPS:
            raise TokenizerError(
                Message(
                    "Your lesson has {most} stops, which is the limit. Remove one under Teach.",
                    most=limits.STOPS,
                )
            )
        return replace(self, stops=(*self.stops[:place], stop, *self.stops[place:]))

    def without(self, id: str) -> "Lesson":
        return replace(self, stops=tuple(stop for stop in self.stops if stop.id != id))

    def edited(self, id: str, **changes: Any) -> "Lesson":
        stops = (replace(stop, **changes) if stop.id == id else stop for stop in self.stops)
        return replace(self, stops=tuple(stops))

    def moved(self, id: str, by: int) -> "Lesson":
        """With one stop so many places later. The minutes no longer hold, so they are dropped."""
        stops = [replace(stop, minute=None) for stop in self.stops]
        for place, stop in enumerate(stops):
            if stop.id == id:
                stops.insert(max(0, place + by), stops.pop(place))
                break
        return replace(self, stops=tuple(stops))


def new_stop(screen: Screen, title: str, question: str, answer: str, last_step: int | None) -> Stop:
    """The clicker plays a short film from its start to its end, and any other for one step."""
    stop = Stop(on_its_own(screen), title, question, answer)
    if last_step is None:  # the screen has no player
        return stop
    plays_whole = stop.first_step == 0 and last_step <= _SHORT_FILM
    return replace(stop, until=last_step if plays_whole else min(stop.first_step + 1, last_step))


def on_its_own(screen: Screen) -> Screen:
    """A screen without the lesson that it may be a stop of."""
    names = {key.name for key in _OF_PRESENTING}
    values = {name: stored for name, stored in screen.values.items() if name not in names}
    chosen = None if screen.chosen is None else screen.chosen - names
    return replace(screen, values=values, chosen=chosen)

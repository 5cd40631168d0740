"""What the player plays. An algorithm needs frames of its own, and nothing else.

Besides drawing a frame, the player understands these marks in it:

- class `beat-NAME`: shown only in that beat; `beat-all` is for when no beat is chosen
- `data-pick="KEY"`: a click picks KEY; with `data-right`, that is a right prediction
- `data-letter="A"`: names a prediction on the projector, and then the bar with the same KEY
- `data-picked-by="KEY"`: shown only while KEY is picked
- class `lands`: on a step forward, it flies in from the first `token new` of the stage
- class `fit`: its type shrinks until its content fits
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from bpe.algorithms.settings import Progress
from bpe.render.chips import in_raw_form
from bpe.render.nodes import Node, Packer
from bpe.render.palette import COLOURS, Palette, tokens_in
from bpe.render.player.labels import labels

_STUDIED_FRAMES, _STUDIED_TOKENS = 200, 48  # a palette looks no further into a film than either


@dataclass(frozen=True)
class Frame:
    stage: Node
    say: str  # announced to a screen reader
    picked: str = ""  # the key that is picked to begin with
    panels: Mapping[str, Node] = field(default_factory=dict)  # drawn elsewhere on the page


class Film(Protocol):
    """It serves every language: a frame is worded when it is asked for."""

    @property
    def last(self) -> int:
        """The number of the last frame. The first is 0."""

    @property
    def unit(self) -> str:
        """The move from one frame to the next: "step", "merge" or "round". It is never shown."""

    @property
    def has_beats(self) -> bool:
        """Whether that move has three parts (count, pick, merge), and can be predicted."""

    def frame(self, number: int, /) -> Frame: ...


@dataclass(frozen=True)
class Recording:
    """A film whose frames are all drawn already, and so belong to one language."""

    unit: str
    has_beats: bool
    frames: tuple[Frame, ...]

    @property
    def last(self) -> int:
        return len(self.frames) - 1

    def frame(self, number: int) -> Frame:
        return self.frames[number]


def recorded(film: Film, progress: Progress | None = None) -> Recording:
    """Draw every frame now, for a short film whose frames are slow."""
    frames = []
    for number in range(film.last + 1):
        frames.append(film.frame(number))
        if progress:
            progress(len(frames) / (film.last + 1))
    return Recording(film.unit, film.has_beats, tuple(frames))


def palette_of(film: Film, given: Iterable[tuple[str, str]] = ()) -> Palette:
    """The colours of a film's tokens, the same at every step. Those `given` stay as they are."""
    palette = Palette(given)
    stages: list[Node] = []
    tokens: set[str] = set()
    for number in range(min(film.last, _STUDIED_FRAMES) + 1):
        stages.append(film.frame(number).stage)
        on_stage = set(tokens_in(stages[-1]))
        tokens |= on_stage
        is_crowded = len(on_stage) > 2 * len(COLOURS)  # colours repeat, whichever are chosen
        if is_crowded or len(tokens) > _STUDIED_TOKENS:
            break
    palette.learn(stages)
    palette.is_final = len(stages) <= film.last  # a token of a later frame has its colour already
    return palette


def window(
    film: Film, palette: Palette, start: int, size: int, *, raw: bool = False
) -> dict[str, Any]:
    """Some frames of a film, as the player takes them."""
    packer = Packer(lambda node: palette.paint(in_raw_form(node) if raw else node))
    frames = [
        {
            "stage": packer.pack(frame.stage),
            "say": frame.say,
            "picked": frame.picked,
            "panels": {name: packer.pack(panel) for name, panel in frame.panels.items()},
        }
        for frame in map(film.frame, range(start, min(start + size, film.last + 1)))
    ]
    about = {"last": film.last, "start": start, "size": size}
    return {**about, "frames": frames, "nodes": packer.table}


def description(film: Film) -> dict[str, object]:
    """What the player needs to know to build its controls."""
    return {"labels": labels(film.unit), "hasBeats": film.has_beats}


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), check_circular=False)

"""A run as one HTML file with the same player. It needs no Python and no network."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from bpe.algorithms.run import AnyRun
from bpe.algorithms.settings import Progress
from bpe.messages import Message, Wording
from bpe.render.assets import script, styles
from bpe.render.nodes import document
from bpe.render.player.by_algorithm import PICTURES
from bpe.render.player.film import Film, as_json, description, palette_of, window

_NOTEBOOK_FRAMES = 300  # a notebook is saved with its output, which should stay small
_BATCH = 100  # frames that are drawn at a time, and share their equal branches

_SCREEN = """\
:root { color-scheme: light dark; }
body { margin: 0; font: 1rem system-ui; }
main { display: flex; flex-direction: column; height: 100vh; }
h1 { margin: 0.5rem 2vw 0; font-size: 1rem; }
"""
_BODY = """<main><h1>{title}</h1></main>
<script type="application/json" id="film"></script>
<script type="module">
{script}
</script>"""
_DATA = b'<script type="application/json" id="film">'


@dataclass(frozen=True)
class PackedFilm:
    """A film's frames as the file holds them, compressed. They are the slow part of the file.

    They are worded, so it belongs to the language in which it was packed.
    """

    last: int  # the last frame that it holds
    last_of_film: int
    description: dict[str, object]
    frames: bytes  # the items of a JSON list
    nodes: bytes  # likewise

    def page(self, title: Wording, step: int = 0, pick: str = "") -> bytes:
        """The file, which opens at `step`, with the pair that was clicked there."""
        if self.last < self.last_of_film:
            title = Message(
                "{title} (the first {held} of {count} steps)",
                title=title,
                held=self.last,
                count=self.last_of_film,
            )
        code = script("render/player/script/standalone.js")
        body = _BODY.format(title=escape(str(title)), script=code)
        before, after = document(title, _SCREEN + styles(), body).encode().split(_DATA)
        return b"".join([before, _DATA, self.data(str(title), {"step": step, "pick": pick}), after])

    def data(self, name: str, view: Mapping[str, object]) -> bytes:
        """The JSON that a player takes, fit to stand in a script element."""
        about = {"film": name, "revision": 0, "view": view, "projector": True}
        about |= {"last": self.last, "start": 0, "size": self.last + 1, **self.description}
        frames, nodes = zlib.decompress(self.frames), zlib.decompress(self.nodes)
        return b"".join([b"{", _items(about), b',"frames":[', frames, b'],"nodes":[', nodes, b"]}"])


def pack(
    film: Film,
    *,
    raw: bool = False,
    most: int | None = None,
    colours: Iterable[tuple[str, str]] = (),
    progress: Progress | None = None,
) -> PackedFilm:
    """All frames, or the first `most` after 0. Only a few are in memory at a time."""
    last = film.last if most is None else min(most, film.last)
    palette, frames, nodes = palette_of(film, colours), _CompressedList(), _CompressedList()
    for start in range(0, last + 1, _BATCH):
        batch = window(film, palette, start, min(_BATCH, last + 1 - start), raw=raw)
        _renumber(batch, first_row=nodes.length)
        frames.extend(batch["frames"])
        nodes.extend(batch["nodes"])
        if progress:
            progress(frames.length / (last + 1))
    return PackedFilm(last, film.last, description(film), frames.finish(), nodes.finish())


def page(
    film: Film, title: Wording, *, step: int = 0, raw: bool = False, most: int | None = None
) -> str:
    """The file's text. It opens at `step`, and holds all frames or the first `most` after 0."""
    return pack(film, raw=raw, most=most).page(title, step).decode()


def notebook_player(run: AnyRun) -> str:
    """The player in a frame of its own, so that its keys and styles stay out of the notebook."""
    inner = page(
        PICTURES[run.algorithm].training(run), f"{run.algorithm} training", most=_NOTEBOOK_FRAMES
    )
    return (
        f'<iframe title="{run.algorithm} training" sandbox="allow-scripts" '
        f'style="width:100%;height:560px;border:0" srcdoc="{escape(inner)}"></iframe>'
    )


class _CompressedList:
    """The items of a JSON list, written a few at a time."""

    def __init__(self) -> None:
        self.length = 0
        self._compressor, self._written = zlib.compressobj(), bytearray()

    def extend(self, items: list[Any]) -> None:
        comma = b"," if self.length else b""
        self._written += self._compressor.compress(comma + _items(items))
        self.length += len(items)

    def finish(self) -> bytes:
        return bytes(self._written + self._compressor.flush())


def _items(collection: object) -> bytes:
    """JSON without its outer brackets. With no "<" in it, it cannot end the script element."""
    return as_json(collection)[1:-1].replace("<", "\\u003c").encode()


def _renumber(batch: dict[str, Any], first_row: int) -> None:
    """A window numbers its nodes from 0. In the file, they follow those of the earlier windows."""
    batch["nodes"] = [
        [part + first_row if isinstance(part, int) else part for part in row]
        for row in batch["nodes"]
    ]
    for frame in batch["frames"]:
        frame["stage"] += first_row
        frame["panels"] = {name: row + first_row for name, row in frame["panels"].items()}

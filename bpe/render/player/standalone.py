"""A run as one HTML file with the same player. It needs no Python and no network."""

from html import escape

from bpe.algorithms.run import AnyRun
from bpe.render.assets import script, styles
from bpe.render.nodes import document
from bpe.render.player.by_algorithm import PICTURES
from bpe.render.player.film import Film, as_json, description, palette_of, window

_NOTEBOOK_FRAMES = 300  # a notebook is saved with its output, which should stay small

_SCREEN = """\
:root { color-scheme: light dark; }
body { margin: 0; font: 1rem system-ui; }
main { display: flex; flex-direction: column; height: 100vh; }
h1 { margin: 0.5rem 2vw 0; font-size: 1rem; }
"""
_BODY = """<main><h1>{title}</h1></main>
<script type="application/json" id="film">{data}</script>
<script type="module">
{script}
</script>"""


def page(
    film: Film, title: str, *, step: int = 0, raw: bool = False, most: int | None = None
) -> str:
    """The file's text. It opens at `step`, and holds all frames or the first `most` after 0."""
    last = film.last if most is None else min(most, film.last)
    if last < film.last:
        title += f" (the first {last:,} of {film.last:,} steps)"
    about = {"film": title, "revision": 0, "view": {"step": step}, **description(film)}
    data = about | window(film, palette_of(film), 0, last + 1, raw=raw)
    data |= {"last": last, "projector": True}
    # With no "<" in it, no text in the corpus can end the script element.
    inert = as_json(data).replace("<", "\\u003c")
    body = _BODY.format(
        title=escape(title), data=inert, script=script("render/player/script/standalone.js")
    )
    return document(title, _SCREEN + styles(), body)


def notebook_player(run: AnyRun) -> str:
    """The player in a frame of its own, so that its keys and styles stay out of the notebook."""
    inner = page(
        PICTURES[run.algorithm].training(run), f"{run.algorithm} training", most=_NOTEBOOK_FRAMES
    )
    return (
        f'<iframe title="{run.algorithm} training" sandbox="allow-scripts" '
        f'style="width:100%;height:560px;border:0" srcdoc="{escape(inner)}"></iframe>'
    )

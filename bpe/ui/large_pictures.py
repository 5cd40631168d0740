"""Pictures that take too long to draw on every run of a page."""

from collections.abc import Callable, Hashable

from bpe.render.nodes import Node, el
from bpe.render.palette import Palette
from bpe.ui import cache, show
from bpe.ui.save_menu import Marks
from bpe.ui.visitor import drawing


def picture(
    slot: str, key: Hashable, make: Callable[[], Node], marks: Marks, *, shared: bool
) -> None:
    """`show.picture`, but drawn only when `key` changes. It is cached as by `cache.get`."""

    def drawn() -> tuple[str, Palette]:
        return show.markup(el("div.bpe", make(), **marks)), drawing().palette.copy()

    colours = tuple(drawing().palette.colours.items())
    made_from = key, colours, show.raw_form(), tuple(marks.values())
    markup, palette = cache.get(slot, made_from, drawn, shared=shared, worded=True)
    drawing().palette = palette.copy()
    show.written(markup)

"""Pictures that take too long to draw on every run of a page."""

from collections.abc import Callable, Hashable

from bpe.render.nodes import Node, el
from bpe.render.palette import Palette
from bpe.ui import show, work
from bpe.ui.visitor import drawing


def picture(slot: str, key: Hashable, make: Callable[[], Node]) -> None:
    """`show.picture`, but drawn only when `key` changes, and if possible once for everyone."""

    def drawn() -> tuple[str, Palette]:
        return show.markup(el("div.bpe", make())), drawing().palette.copy()

    colours = tuple(drawing().palette.colours.items())
    markup, palette = work.common(slot, (key, colours, show.raw_form()), drawn)
    drawing().palette = palette.copy()
    show.written(markup)

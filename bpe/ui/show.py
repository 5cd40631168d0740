"""Putting pictures, charts and messages on the page. A user's text goes through here."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import altair as alt
import regex
import streamlit as st
from altair.utils.schemapi import disable_debug_mode

from bpe.course import glossary, keys
from bpe.errors import TokenizerError
from bpe.messages import Message, Wording, bound, tr
from bpe.render.charts import Figure
from bpe.render.chips import in_raw_form
from bpe.render.data import csv_bytes
from bpe.render.nodes import Child, Node, el, html, mapped
from bpe.render.saved_lesson.figures import Drawn
from bpe.ui import routes, save_menu, static
from bpe.ui.visitor import drawing, is_being_saved, is_presenting, on_screen

disable_debug_mode()  # a chart is then checked once, when it is drawn, and not part by part
alt.theme.enable("none")  # the page's own theme sizes and colours a chart
alt.data_transformers.disable_max_rows()

_LETTERS = r"[\p{L}\p{M}\p{N}]+"
_OPENING, _CLOSING = r"""["(“‘«¿¡.]*""", r"""["”’»),.;:?!%…]*"""
_PLAIN_WORD = regex.compile(
    rf"(?!.*(?i:www)\.){_OPENING}(?:{_LETTERS}(?:[-'’,./]{_LETTERS})*)?{_CLOSING}|[×=→·—]+"
)
_SPACES = regex.compile(r"[^\S\u00a0\u202f]+")  # all but those that forbid a line break
# Chinese has no spaces, so its own signs end a word. After a colon, they would name a directive.
_WORD = regex.compile(r"(?::\p{Han}+|[^\s\p{Han}，。、：；！？（）《》「」])+")


class _Verbatim(str):
    """Streamlit takes this as it is. A plain string it would first dedent, which is slow."""

    def _repr_html_(self) -> str:
        return self


def picture(
    *children: Child,
    title: Wording = "",
    made_with: Iterable[Wording] | None = None,
    csv: save_menu.Csv | None = None,
) -> None:
    """With a `title`, which every picture of tokens needs, it has a Save menu. See save_menu.py."""
    marks = save_menu.titled(title, made_with, csv) if title else {}
    written(markup(el("div.bpe", children, **marks)))


def written(markup: str) -> None:
    """A picture that has been turned into HTML already."""
    keep(markup)
    st.html(_Verbatim(markup))


def keep(drawn: Drawn) -> None:
    """Note a figure, if the page is being saved."""
    if (figures := drawing().figures) is not None:
        figures.append(drawn)


def markup(node: Node | None) -> str:
    """A picture's HTML in the page's colours, and in raw form if the visitor asked for that."""
    if not node:
        return ""
    painted = drawing().palette.painted(node)
    plain = html(painted)
    if " data-token=" in plain and raw_form():
        return html(mapped(painted, in_raw_form))
    return plain


def raw_form() -> bool:
    """Whether to spell tokens in raw form. Asking says that the page shows some."""
    drawing().drawn.add("tokens")
    return on_screen(keys.RAW)


def start_of(text: str, most: int) -> str:
    """As much of a text as a picture has room for. If that is not all, the page says so."""
    if len(text) > most:
        st.caption(
            tr(
                "Only the first {most} of these {length} characters are shown.",
                most=most,
                length=len(text),
            )
        )
    return text[:most]


def sentence(text: Wording) -> None:
    """A sentence that may quote the user."""
    picture(el("p", text))


def code(text: str, name: Wording) -> None:
    """Text as it is written. `st.code` would load a highlighter, which holds the page up."""
    picture(el("div.verbatim", text, tabindex=0, role="group", aria_label=name))


def prose(markdown: Message, *, quiet: bool = False, always: bool = False) -> None:
    """Our own words, never the user's. A marked term is explained where the page first uses it.

    A lesson on the projector leaves them out, since they would answer its questions. With
    `always` they stay, as a warning or the source of a result must.
    """
    if is_presenting() and not always:
        return
    marked = glossary.explained(markdown, lambda term: drawing().once(f"term {term}"))
    (st.caption if quiet else st.markdown)(marked, unsafe_allow_html=True)


def panel(name: str, marks: save_menu.Marks | None = None) -> None:
    """A place that the player fills with a panel of its current frame."""
    written(html(el("div.bpe", el("div", data_follows=name), **(marks or {}))))


def component(name: str, path: str) -> Callable[..., Any]:
    """One of our scripts, styled by the page. A saved page has no server to run it."""
    if is_being_saved():
        return lambda **_: {}
    return st.components.v2.component(
        name, js=static.module_importing(path), css=static.UNSTYLED, isolate_styles=False
    )


def heading(text: Wording) -> None:
    keep(html(el("h2", text)))
    st.header(str(text), anchor=False)


def numbers(values: Mapping[Wording, Wording]) -> None:
    """A few figures in a row."""
    cells = [el("div", el("dt", name), el("dd", value)) for name, value in values.items()]
    picture(el("dl.figures", cells))


def figure(drawn: Figure, name: str) -> None:
    """A chart under its finding and its Save menu."""
    marks = save_menu.marks(name, csv=partial(csv_bytes, drawn.data), chart=drawn)
    written(html(el("div.bpe", el("p.finding", drawn.title), **marks)))
    keep(drawn)
    data = drawn.data if isinstance(drawn.chart, dict) else None
    st.vega_lite_chart(data, drawn.specification, width="stretch", alt=str(drawn.title))


def download(
    label: Wording,
    data: Callable[[], bytes] | bytes,
    name: str,
    *,
    key: str = "",
    quiet: bool = False,
    changes_page: bool = False,
) -> str:
    """A file to take away. A function is called only when the button is pressed. Returns its key.

    With `changes_page`, the page runs again once the file is saved.

    hold_back.js takes over the click. It waits until the page has caught up with all that is on
    screen, and then fetches what the page offers under the button's key.
    """
    key = regex.sub("[^a-zA-Z0-9]", "-", f"download-{key or name}")
    if changes_page:
        key += "-then-redraw"
    routes.offer(key, lambda _: data() if callable(data) else data, name)
    look: Any = "tertiary" if quiet else "secondary"
    content = bound(data) if callable(data) else data
    st.download_button(str(label), content, name, key=key, on_click="ignore", type=look)
    return key


def error(message: Wording | TokenizerError) -> None:
    drawing().refusals.append(_said(message))
    _message(st.error, _said(message))


def warning(message: Wording | TokenizerError) -> None:
    _message(st.warning, _said(message))


def info(message: Wording | TokenizerError) -> None:
    _message(st.info, _said(message))


def _said(message: Wording | TokenizerError) -> Wording:
    return message.message if isinstance(message, TokenizerError) else message


def _message(widget: Callable[[str], object], text: Wording) -> None:
    keep(html(el("div.bpe", el("p.message", text))))
    widget(literal(str(text)))


@contextmanager
def refusals() -> Iterator[None]:
    """Show a refusal as a message, and go on with the rest of the page."""
    try:
        yield
    except TokenizerError as refusal:
        error(refusal)


def literal(message: str) -> str:
    """Markdown that shows a message as it is.

    Escaping is not enough: Streamlit finds links, emoji and arrows in the unescaped text. So all
    but plain words go in code spans, where nothing is interpreted.

    >>> literal('Line 3: "![x](y)" is not a count.')
    'Line 3: ` "![x](y)" ` is not a count.'
    >>> literal('第3行：*x*不是次数。')
    '第3行：` *x* `不是次数。'
    """
    return _WORD.sub(lambda word: _as_text(word[0]), _SPACES.sub(" ", message).strip())


def _as_text(word: str) -> str:
    if _PLAIN_WORD.fullmatch(word):
        return word
    fence = "`" * (1 + max(map(len, regex.findall("`+", word)), default=0))
    return f"{fence} {word} {fence}"

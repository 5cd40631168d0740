"""Streamlit's widgets, bound to the visitor's state. The first argument is the key in links.

Labels of options are Markdown in `pills`, `stops` and `sections`, so a user's text goes only in
`choice` and `choices`.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote, unquote

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe import limits
from bpe.core.readable import visible
from bpe.inputs.files import ENCODINGS, File
from bpe.ui import state

Then = Callable[[], object] | None  # what else a change should do


def _menu(
    widget: Callable[..., object],
    key: str,
    label: str,
    options: Mapping[str, str],
    default: str = "",
    then: Then = None,
    **more: Any,
) -> str:
    """One of `options`, which maps each stable value to its label."""
    value = chosen(key, options, default)
    widget(
        label, list(options), format_func=options.__getitem__, **_bound_to(key, value, then), **more
    )
    return value


choice = partial(_menu, st.selectbox)
pills = partial(_menu, st.segmented_control, required=True)  # among few, all in view
stops = partial(_menu, st.select_slider)  # among options that have an order


def sections(**options: tuple[str, Callable[[], None]]) -> None:
    """A page's tabs, each a label and a function. Only the chosen one is called."""
    labels = {key: label for key, (label, _) in options.items()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = pills(
            "section",
            "Section",
            labels,
            then=lambda: state.move_player(0),
            label_visibility="collapsed",
        )
        state.current().kept["beside sections"] = st.container(
            horizontal=True, vertical_alignment="bottom"
        )
    _, draw = options[key]
    draw()


def beside_sections() -> DeltaGenerator:
    """Room for a section's controls, in the row of the tabs."""
    room: DeltaGenerator = state.current().kept["beside sections"]
    return room


def chosen(key: str, options: Mapping[str, str], default: str = "") -> str:
    """The value of a `choice`, without its widget."""
    fallback = default if default in options else next(iter(options))
    expected = f"one of {', '.join(list(options)[:20])}"

    def parse(value: str) -> str:
        if value not in options:
            raise ValueError(value)
        return value

    return state.read(key, fallback, parse, expected)


def choices(
    key: str, label: str, options: Mapping[str, str], default: Sequence[str], **more: Any
) -> list[str]:
    """Any number of `options`."""

    def parse(value: str) -> list[str]:
        picked = list(dict.fromkeys(unquote(item) for item in value.split(",") if item))
        if not options.keys() >= set(picked):
            raise ValueError(value)
        return picked[: more.get("max_selections")]

    def spell(picked: Sequence[str]) -> str:
        return ",".join(quote(item) for item in picked)

    value = state.read(key, spell([d for d in default if d in options]), parse, "on the menu")
    bound = _bound_to(key, value, spell=spell)
    st.multiselect(label, list(options), format_func=options.__getitem__, **bound, **more)
    return value


def whole_number(key: str, default: int, least: int, most: int) -> int:
    """The value of a `number` or a `slider`, without its widget."""
    expected = f"a whole number from {least:,} to {most:,}"
    start = max(least, min(default, most))
    return state.read(key, str(start), lambda value: _within(int(value), least, most), expected)


def number(
    key: str, label: str, default: int, least: int, most: int, then: Then = None, **more: Any
) -> int:
    value = whole_number(key, default, least, most)
    st.number_input(label, least, most, **_bound_to(key, value, then), **more)
    return value


def amount(key: str, label: str, default: float, most: float, **more: Any) -> float:
    """A number that need not be whole, such as a price."""
    expected = f"a number from 0 to {most:,}"
    value = state.read(key, str(default), lambda value: _within(float(value), 0, most), expected)
    st.number_input(label, 0.0, most, **_bound_to(key, value), **more)
    return value


def slider(key: str, label: str, default: int, least: int, most: int, **more: Any) -> int:
    value = whole_number(key, default, least, most)
    if least < most:
        st.slider(label, least, most, **_bound_to(key, value), **more)
    return value


def flag(key: str, default: bool = False) -> bool:
    """The value of a `toggle`, without its widget."""
    return chosen(key, {"0": "", "1": ""}, str(int(default))) == "1"


def toggle(key: str, label: str, default: bool = False, **more: Any) -> bool:
    value = flag(key, default)
    st.toggle(label, **_bound_to(key, value), **more)
    return value


def line(key: str, label: str, default: str, then: Then = None, **more: Any) -> str:
    """One line of text."""
    value = state.read(key, default, str)
    st.text_input(label, **_bound_to(key, value, then), **more)
    return _within_limit(value)


def text(
    key: str, label: str, default: str, then: Then = None, height: int = 68, **more: Any
) -> str:
    """Text of any length, up to the limit on text to encode."""
    return _within_limit(unlimited_text(key, label, default, then, height=height, **more))


def unlimited_text(key: str, label: str, default: str, then: Then = None, **more: Any) -> str:
    value = state.read(key, default, str)
    st.text_area(label, **_bound_to(key, value, then), **more)
    return value


def files(key: str, label: str, limit: int, then: Then = None, **more: Any) -> tuple[File, ...]:
    """Uploaded files. They outlive the widget, which forgets them when the page changes."""
    widget = f"widget:{state.scoped(key)}"

    def store() -> None:
        state.write_files(key, [File(up.name, up.getvalue()) for up in st.session_state[widget]])
        state.touch()
        if then:
            then()

    uploads = st.file_uploader(
        label,
        accept_multiple_files=True,
        max_upload_size=limit // limits.MB,
        key=widget,
        on_change=store,
        **more,
    )
    kept = state.read_files(key)
    if kept and not uploads:
        st.text("In use: " + visible(", ".join(file.name for file in kept), 120).replace("␣", " "))
    return kept


def encoding(key: str) -> str | None:
    """How to read files that are not plainly UTF-8 or UTF-16. None is for our own guess."""
    picked = choice(key, "If a file is not UTF-8, read it as", {"auto": "Our guess", **ENCODINGS})
    return None if picked == "auto" else picked


def _bound_to(
    key: str, value: object, then: Then = None, spell: Callable[[Any], object] = lambda v: v
) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and write its changes to the state."""
    widget = f"widget:{state.scoped(key)}"
    # Setting it on every run would wipe out what the user is still typing.
    if st.session_state.get(widget) != value:
        st.session_state[widget] = value

    def store() -> None:
        if st.session_state[widget] is not None:
            state.write(key, spell(st.session_state[widget]))
        state.touch()
        if then:
            then()

    return {"key": widget, "on_change": store}


_Number = TypeVar("_Number", int, float)


def _within(value: _Number, least: float, most: float) -> _Number:
    if not least <= value <= most:
        raise ValueError(value)
    return value


def _within_limit(value: str) -> str:
    limits.check_size("The text", len(value.encode()), limits.TEXT_BYTES)
    return value

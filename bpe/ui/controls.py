"""Streamlit's widgets, each bound to a key of the visitor's state.

A control takes its type and default from its key, unless the page has worked out better ones.
Labels of options are Markdown in `pills`, `stops` and `sections`, so a user's text goes only in
`choice` and `choices`.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar
from uuid import uuid4

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe import limits
from bpe.core.alphabet import well_formed
from bpe.course import keys, typed_numbers
from bpe.course.keys import Key, Scope
from bpe.course.state import Location
from bpe.course.values import Amount, OneOf, SomeOf, Text, Whole
from bpe.errors import TokenizerError
from bpe.inputs.encodings import label_of
from bpe.messages import Message, Wording, language, sentences, tr
from bpe.ui import bring_back, show
from bpe.ui.visitor import Widget, drawing, on_screen, session, state

T = TypeVar("T")

Then = Callable[[], object] | None  # what else a change should do


def _menu(
    widget: Callable[..., object],
    given_as: str,  # the widget's argument for its value
    key: Key[str],
    label: Wording,
    options: Mapping[str, Wording] | None = None,
    default: str | None = None,
    then: Then = None,
    **more: Any,
) -> str:
    assert isinstance(key.type, OneOf)
    options = options or key.type.options
    value = chosen(key, options, default)
    more[given_as] = list(options).index(value) if given_as == "index" else value
    more["format_func"] = _worded(options).__getitem__
    widget(str(label), list(options), **_bound(key, value, then), **_worded(more))
    return value


choice = partial(_menu, st.selectbox, "index", placeholder=Message("Choose an option"))
radio = partial(_menu, st.radio, "index")
pills = partial(_menu, st.segmented_control, "default", required=True)  # among few, all in view
stops = partial(_menu, st.select_slider, "value")  # among options that have an order


def chosen(key: Key[str], options: Mapping[str, Wording], default: str | None = None) -> str:
    """The value of a `choice`, without its widget. The first option is the last resort."""
    default = default or key.default
    return on_screen(key, default if default in options else next(iter(options)), OneOf(options))


def sections(default: str | None = None, /, **options: tuple[Wording, Callable[[], None]]) -> None:
    """A page's tabs, each a label and a function. Only the chosen one is called."""
    labels = {name: label for name, (label, _) in options.items()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = pills(
            keys.SECTION,
            Message("Section", "a row of tabs"),
            labels,
            default,
            label_visibility="collapsed",
        )
        drawing().places["tabs"] = st.container(
            horizontal=True, vertical_alignment="bottom", key="beside-sections"
        )
    _, draw = options[name]
    draw()


def beside_sections() -> DeltaGenerator:
    """Room for a section's controls, in the row of the tabs."""
    return drawing().places["tabs"]


def choices(
    key: Key[Sequence[str]],
    label: Wording,
    options: Mapping[str, Wording],
    default: Sequence[str],
    **more: Any,
) -> list[str]:
    """Any number of `options`."""
    among = SomeOf(options, more.get("max_selections"))
    value = list(on_screen(key, [name for name in default if name in options], among))
    more["format_func"] = _worded(options).__getitem__
    more.setdefault("placeholder", Message("Choose options"))
    st.multiselect(str(label), list(options), value, **_bound(key, value), **_worded(more))
    return value


def _whole_number(
    widget: Callable[..., object],
    key: Key[int],
    label: Wording,
    default: int | None = None,
    among: Whole | None = None,
    **more: Any,
) -> int:
    assert isinstance(key.type, Whole)
    among = among or key.type
    if default is not None:
        default = min(max(default, among.least), among.most)
    value = on_screen(key, default, among)
    if among.least < among.most:
        widget(str(label), among.least, among.most, value, **_bound(key, value), **_worded(more))
    return value


number = partial(_whole_number, st.number_input)
slider = partial(_whole_number, st.slider)


def amount(key: Key[float], label: Wording) -> float:
    """A number that need not be whole, such as a price. A number field would drop its comma.

    The field has a key of its own, which holds what was typed until that can be read as a number.
    """
    assert isinstance(key.type, Amount)
    field = Key(key.name, key.about, Text(), scope=Scope.PRIVATE, kept_for=lambda _: "as typed")

    def end_typing_at_next_change() -> None:
        state().tie_to(f"{state().get(key)} in {language.get()}", field)

    end_typing_at_next_change()  # such as a link's, or of the language
    problem = None
    if (typed := state().choice(field)) is not None:
        try:
            state().set(key, typed_numbers.read(typed, key.type.most))
            state().erase(field)
            end_typing_at_next_change()
        except TokenizerError as refusal:
            problem = refusal.message
    value = on_screen(key)
    in_use = typed_numbers.written(value)
    line(field, label, in_use, limit=None)
    if problem:
        show.warning(
            sentences(
                problem,
                Message(
                    "For now, the page uses {number}.",
                    number=in_use,
                ),
            )
        )
    return value


def toggle(key: Key[bool], label: Wording, default: bool | None = None, **more: Any) -> bool:
    value = on_screen(key, default)
    st.toggle(str(label), value, **_bound(key, value), **_worded(more))
    return value


def _typed(
    widget: Callable[..., str],
    key: Key[str],
    label: Wording,
    default: str | None = None,
    then: Then = None,
    limit: int | None = limits.TEXT_BYTES,
    **more: Any,
) -> str:
    value = on_screen(key, default)
    size = len(value.encode())
    with st.container(width=more.pop("width", "stretch"), gap=None):
        if size <= limits.FIELD_BYTES:
            widget(str(label), value, **_bound(key, value, then, typed=True), **_worded(more))
        else:  # the browser would send it back with every click
            st.caption(
                tr(
                    "This text has {length} characters, which is too long to edit here.",
                    length=len(value),
                )
            )
            st.button(
                tr("Remove it", "a text"), f"remove:{key.name}", on_click=state().reset, args=(key,)
            )
        bring_back.offer(state().location(key))
    if limit:
        limits.check_size(Message("The text"), size, limit)
    return value


line = partial(_typed, st.text_input)
text = partial(_typed, st.text_area, height=68)


def encoding(key: Key[str]) -> str | None:
    """How to read files that are not plainly UTF-8 or UTF-16. None is for detecting it."""
    assert isinstance(key.type, OneOf)
    options = {**key.type.options}
    options.setdefault(state().get(key), label_of(state().get(key)))  # a link may name any
    picked = choice(key, Message("If a file is not UTF-8, read it as"), options)
    return None if picked == "auto" else picked


def button(label: Wording, key: Key[T], value: T, name: str | None = None, **more: Any) -> None:
    """A button that gives a key a value. `name` tells it from another that has the same label."""
    st.button(
        str(label),
        name,
        on_click=state().set,
        args=(key, value, state().location(key)),
        **_worded(more),
    )


def part(
    widget: Callable[..., object],
    name: str,
    label: Wording,
    value: T,
    store: Callable[[T], None],
    **more: Any,
) -> None:
    """A field for one part of a key's value, such as a stop's title in a lesson."""
    id = f"part:{name}:{uuid4().hex[:8]}"
    widget(
        str(label),
        value=value,
        **_reporting(Location("", "", name), id, value, store),
        **_worded(more),
    )


def typed_in(fields: object) -> dict[Location, str]:
    """What the tab says is in its fields, which it knows by the ends of their widgets' IDs."""
    typed = {}
    for name, text in fields.items() if isinstance(fields, dict) else ():
        with suppress(ValueError, TypeError):
            typed[Location(*bytes.fromhex(name).decode().split("\n"))] = well_formed(str(text))
    return typed


def _worded(values: Mapping[str, Any]) -> dict[str, Any]:
    """Streamlit takes no messages, whether as options or as arguments such as `help`."""
    return {name: str(v) if isinstance(v, Message) else v for name, v in values.items()}


def _bound(key: Key[T], value: T, then: Then = None, *, typed: bool = False) -> dict[str, Any]:
    """The arguments that make a widget write its changes to the state."""
    at = state().location(key)

    def store(new: Any) -> None:
        if typed:
            state().enter(at, new)
        else:
            state().set(key, new, at)
        if then:
            then()

    where = "\n".join(at).encode().hex()
    return _reporting(at, f"widget:{key.name}:{uuid4().hex[:8]}:{where}", value, store)


def _reporting(at: Location, new_id: str, value: T, store: Callable[[T], None]) -> dict[str, Any]:
    """The arguments that make a widget call `store` when the user changes it.

    A value that changes in any other way gets a new widget. An old one that is folded away would
    not hear of the change, and would later report its old value as the user's choice.
    """
    widgets = session().widgets
    widget = widgets.get((state().page, at))
    if not widget or widget.value != value:
        widget = widgets[state().page, at] = Widget(new_id, value)

    def changed() -> None:
        new = st.session_state[widget.id]
        if new is None or new == widget.value:  # Streamlit also calls this for a page just left
            return
        widget.value = new
        store(new)

    return {"key": widget.id, "on_change": changed}

"""Each example keeps the texts that were typed into it, though links know only `text` and `other`.

The texts of an example that is out of view are put by in the state, under that example's name.
"""

import streamlit as st

from bpe.course.state import Location
from bpe.lessons.quirks import keys
from bpe.ui.visitor import state

_SHOWN, _LEFT = "example shown", "example left"


def leave() -> None:
    """The user has clicked on another section or example. A link brings its own texts."""
    st.session_state[_LEFT] = st.session_state.get(_SHOWN)


def enter(name: str) -> None:
    """This waits for the page to draw: a text that came with the click belongs to the old one."""
    if left := st.session_state.pop(_LEFT, None):
        for at in map(state().location, (keys.TEXT, keys.OTHER)):
            _move(at, at._replace(corpus=left))
            _move(at._replace(corpus=name), at)
    st.session_state[_SHOWN] = name


def _move(old: Location, new: Location) -> None:
    values, brought = state().values, state().brought
    if old not in values:
        return
    if new in brought:  # a link led back to this example, past what was typed in it before
        state().bring_back(new, values.pop(old))
    else:
        values[new] = values.pop(old)
    if old in brought:
        brought.remove(old)
        brought.add(new)
    if old in state().displaced:
        state().displaced.setdefault(new, []).extend(state().displaced.pop(old))

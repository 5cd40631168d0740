"""What belongs to one visitor: their state, and apart from it, what one run of a page shares."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe.course.keys import Key
from bpe.course.state import State
from bpe.render.palette import Palette


@dataclass
class Drawing:
    """One run of a page."""

    is_first: bool = False  # of a visit, or after the server has restarted
    own_keys: dict[str, Key[Any]] = field(default_factory=dict)  # those that its lesson declares
    places: dict[str, DeltaGenerator] = field(default_factory=dict)  # containers, filled later
    palette: Palette = field(default_factory=Palette)  # a token has one colour on a page
    drawn: set[str] = field(default_factory=set)
    offered: set[str] = field(default_factory=set)  # see routes.py

    def once(self, what: str) -> bool:
        """Whether this is the first time that the run has asked for `what`."""
        is_new = what not in self.drawn
        self.drawn.add(what)
        return is_new


def state() -> State:
    found: State = st.session_state["state"]
    return found


def drawing() -> Drawing:
    found: Drawing = st.session_state["drawing"]
    return found

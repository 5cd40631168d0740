"""The side bar. A control joins it when the page asks for its value, so some pages have none."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe.messages import tr
from bpe.ui.visitor import drawing

_PLACES = ("tokenizer", "corpus", "settings", "more")


def is_shown() -> bool:
    return "side bar" in drawing().drawn


def place(name: str) -> DeltaGenerator:
    if drawing().once("side bar"):
        drawing().places |= {name: st.sidebar.container() for name in _PLACES}
    return drawing().places[name]


def end() -> DeltaGenerator:
    """Below all the places."""
    place("corpus")
    return st.sidebar


def more_settings() -> DeltaGenerator | None:
    """None while it is folded. Its controls are then not drawn, which makes a run quicker."""
    if drawing().once("more settings"):
        drawing().places["more"] = place("more").expander(
            tr("More settings"), key="more", on_change="rerun"
        )
    return place("more") if st.session_state.get("more") else None

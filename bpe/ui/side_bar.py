"""The side bar. A control joins it when the page asks for its value, so some pages have none."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe.ui.visitor import drawing

_PLACES = ("tokenizer", "corpus", "settings", "more", "remarks", "view")


def is_shown() -> bool:
    return "side bar" in drawing().drawn


def place(name: str) -> DeltaGenerator:
    if drawing().once("side bar"):
        drawing().places |= {name: st.sidebar.container() for name in _PLACES}
    return drawing().places[name]


def more_settings() -> DeltaGenerator:
    if drawing().once("more settings"):
        drawing().places["more"] = place("more").expander("More settings")
    return place("more")

"""The side bar. It starts empty, and a control joins it when the page asks for its value."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe.ui.visitor import drawing

_PLACES = ("share", "tokenizer", "corpus", "settings", "more", "remarks", "view")


def lay_out() -> None:
    with st.sidebar:
        drawing().places |= {name: st.container() for name in _PLACES}


def place(name: str) -> DeltaGenerator:
    return drawing().places[name]


def more_settings() -> DeltaGenerator:
    if drawing().once("more settings"):
        drawing().places["more"] = place("more").expander("More settings")
    return place("more")

"""The peer of the player: the same frames, stepped by a plain Streamlit rerun."""

import streamlit as st

import bpe
from benchmarks.stepping import MERGES, corpus
from bpe.views.nodes import el, html, styles
from bpe.views.training import TrainingFilm


@st.cache_resource
def film(name: str) -> TrainingFilm:
    return TrainingFilm(bpe.train(corpus(name), merges=MERGES, alphabet="bytes", split="gpt2"))


step = st.session_state.setdefault("step", 0)
step += st.button("Next", shortcut="Right") - st.button("Previous", shortcut="Left")
st.session_state.step = step
stage = el("div.stage", film(st.query_params["name"]).frame(step).stage)
st.html(f"<style>{styles()}</style>")
st.html(html(el("div.bpe.player", stage, data_step=step, data_beat="all")))

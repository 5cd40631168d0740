"""The sections of the WordPiece page."""

from functools import partial

import streamlit as st

from bpe.lessons.wordpiece import panels
from bpe.render.player.encoding import EncodingFilm
from bpe.ui import controls, downloads, player, runs, show, tokenizers, work


def training() -> None:
    run = runs.wordpiece_run()
    film = work.remembered("training film", run, lambda: panels.film(run))
    step = player.play(film, lambda: film)
    st.caption(
        "`##` marks a piece that continues a word. WordPiece always works on characters and splits "
        "at spaces; the side bar gives it the corpus, the merges and the tie rule."
    )
    why, vocabulary = st.columns(2, gap="medium")
    with why:
        show.heading("Why this score?")
        show.panel("formula")
    with vocabulary:
        show.heading("The vocabulary")
        show.panel("vocabulary")
    downloads.of_merges(film, step)


def longest_match() -> None:
    with controls.beside_sections():
        text = controls.line("text", "Text", "hugs bugs bum", player.rewind)
        name = tokenizers.choose(
            "own-wordpiece", ["own-wordpiece", "bert", "mbert", "file"], player.rewind
        )
    if tokenizer := tokenizers.get(name):
        player.play((tokenizer, text), partial(EncodingFilm, tokenizer, text, stages=False))

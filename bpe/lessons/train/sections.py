"""The sections of the Train page."""

import inspect

import streamlit as st

from bpe import textbook
from bpe.course.keys import SENTENCE
from bpe.lessons.train import chart, panels
from bpe.render.player.training import TrainingFilm
from bpe.ui import controls, corpus, player, runs, show, work
from bpe.ui.visitor import state


def stepping() -> tuple[TrainingFilm, int]:
    """The player. Returns its film, and the step at which it rests."""
    run, sentence = runs.bpe_run(), state().get(SENTENCE, corpus.examples().sentence)
    for note in run.notes:
        show.info(f"{note} Add a longer word.")
    film = work.remembered("training film", (run, sentence), lambda: panels.film(run, sentence))
    return film, player.play(film, lambda: film)


def unseen_sentence(film: TrainingFilm) -> None:
    settings = film.run.settings
    show.heading("A test sentence")
    controls.line(
        SENTENCE, "Test sentence", corpus.examples().sentence, label_visibility="collapsed"
    )
    show.panel("sentence")
    if settings.split == "whitespace" and settings.end_of_word == "none":
        st.caption(
            "This split forgets the spaces, as the hand examples do, so decoding joins the words. "
            "That is what `</w>` and `Ġ` are for: see *More settings* in the side bar."
        )


def merges_and_vocabulary() -> None:
    merges, vocabulary = st.columns([2, 3], gap="medium")
    with merges:
        show.heading("merges.txt")
        show.panel("merges")
    with vocabulary:
        show.heading("The vocabulary")
        show.panel("vocabulary")


def corpus_length(film: TrainingFilm, step: int) -> None:
    show.heading("What each merge buys")
    show.figure(chart.corpus_length(film.run, step), "corpus-length")


def whole_algorithm() -> None:
    show.heading("The whole algorithm")
    show.panel("formula")
    st.write(
        "This file is byte-level BPE from start to end, and it runs as it is. The player uses a "
        "faster trainer, which recounts only what a merge touches. The tests hold the two to the "
        "same merges."
    )
    source = inspect.getsource(textbook)
    st.code(source, language="python", height=480)
    show.download("Download textbook.py", source.encode(), "textbook.py")

import streamlit as st

from bpe import textbook
from bpe.render import charts
from bpe.render.player.training import TrainingFilm
from bpe.ui import controls, corpus, layout, player, runs, show
from bpe.ui import downloads as take_away

layout.head("BPE joins the most frequent pair of neighbours, again and again. Press → to step.")

setup = corpus.setup()
run = runs.bpe_run()
if not run.step(0).top:
    show.info("This corpus has no pairs to merge: every word is one token long. Add a longer word.")
step = player.play((run, setup.sentence), lambda: TrainingFilm(run, setup.sentence))

show.heading("A sentence that training never saw")
controls.line("sentence", "Test sentence", setup.sentence, label_visibility="collapsed")
show.panel("sentence")
if run.settings.split == "whitespace" and run.settings.end_of_word == "none":
    st.caption(
        "This split forgets the spaces, as the hand examples do, so decoding joins the words. "
        "That is what `</w>` and `Ġ` are for: see *More settings* in the side bar."
    )

merges, vocabulary = st.columns([2, 3], gap="medium")
with merges:
    show.heading("merges.txt")
    show.panel("merges")
with vocabulary:
    show.heading("The vocabulary")
    show.panel("vocabulary")

show.heading("What each merge buys")
show.figure(charts.corpus_length(run, step), "corpus-length")

show.heading("The whole algorithm")
formula, source = st.columns([1, 2], gap="medium")
with formula:
    show.panel("formula")
    st.write(
        "The code is the real textbook trainer. The player uses a faster one, which recounts only "
        "what a merge touches, and the tests hold the two to the same merges."
    )
with source:
    for function in (textbook.train, textbook.count_pairs, textbook.merge):
        show.source(function)

take_away.section(run, step)

layout.differs(
    "**Ties.** Books and libraries break them in different ways, and few say how. The presets "
    "named after a source have its rule.",
    "**The end-of-word marker.** Many texts draw `</w>` on *low, lower, newest, widest* and still "
    "give `l + o` as the third merge. With the marker, the third is `est + </w>`: compare the "
    "presets *low, lower, newest* and *Sennrich and others*.",
    "**Overlaps.** `aaa` holds the pair `a + a` twice, though only one of the two can be merged.",
)

from functools import partial

import streamlit as st

from bpe.render.player.encoding import EncodingFilm
from bpe.render.player.training import TrainingFilm
from bpe.ui import controls, layout, player, runs, show
from bpe.ui import downloads as take_away
from bpe.ui import tokenizers as shelf

layout.head("Merge the pair that is most *surprisingly* frequent. Then encode by longest match.")

options = st.container(horizontal=True, vertical_alignment="bottom")
with options:
    section = controls.sections({"train": "Training", "encode": "Longest match"})

if section == "train":
    run = runs.wordpiece_run()
    step = player.play(run, lambda: TrainingFilm(run, sentence=""))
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
    take_away.section(run, step)
else:
    with options:
        text = controls.line("text", "Text", "hugs bugs bum", player.rewind)
        name = shelf.choose(
            "own-wordpiece", ["own-wordpiece", "bert", "mbert", "file"], player.rewind
        )
    if tokenizer := shelf.get(name):
        player.play((tokenizer, text), partial(EncodingFilm, tokenizer, text, stages=False))

layout.differs(
    "**The third merge.** On *hug, pug, pun* a well-known course gives `hug`. Counted exactly, "
    "`hu + ##gs` scores higher, and `hug` comes fourth.",
    "**play, ##ing.** Many texts split *playing* so. In BERT it is one token: try it under "
    "*Longest match*, and then try *tokenization*.",
    "**The `tokenizers` library** trains WordPiece by frequency, as BPE, and not by this score.",
)

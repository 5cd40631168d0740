from functools import partial

import streamlit as st

from bpe.lessons.unigram import three_ways
from bpe.render import aligned as comparison
from bpe.render.player.encoding import EncodingFilm
from bpe.ui import controls, corpus, layout, player, runs, show, state, work
from bpe.ui import downloads as take_away
from bpe.ui import tokenizers as shelf


def lattice() -> None:
    with options:
        text = controls.line("text", "A word", "unhug", player.rewind)
        name = shelf.choose(
            "own-unigram", ["own-unigram", "t5", "xlm-roberta", "file"], player.rewind
        )
        beside = st.container(width=150) if name == "own-unigram" else None
    if tokenizer := shelf.at_step(runs.unigram_run(), beside) if beside else shelf.get(name):
        player.play((tokenizer, text), partial(EncodingFilm, tokenizer, text, stages=False))


def three_algorithms() -> None:
    setup = corpus.setup()
    words = setup.corpus
    least = work.remembered("least", words.key, lambda: three_ways.smallest_size(words.contents))
    state.afresh(words.key, "size")
    with options:
        text = controls.line("sentence", "Text", setup.sentence)[: comparison.ALIGNED_LENGTH]
        default = least + max(3, min(words.size // 20, 1000))
        size = controls.number(
            "size", "Vocabulary size", default, least, least + runs.MOST_PIECES, width=150
        )
    train = partial(three_ways.contest, words.contents, size)
    contest = work.result("three", (words.key, size), train, "Training…", long=words.size > 20_000)
    tokenized = {name: outcome.tokenizer.tokens(text) for name, outcome in contest.outcomes.items()}
    show.picture(comparison.aligned(text, tokenized, ids=False), comparison.vocabularies(contest))
    show.figure(comparison.compression(contest), "compression")
    st.caption("All three get the same words, split at spaces, so that only the algorithm differs.")


layout.head("Start with too many pieces, and prune. A word takes its most probable split.")

with st.container(horizontal=True, vertical_alignment="bottom"):
    section = controls.sections({"train": "Pruning", "lattice": "Lattice", "three": "All three"})
    options = st.container(horizontal=True, vertical_alignment="bottom")

if section == "train":
    with options:
        settings = runs.unigram_settings(with_controls=True)
    pruned = runs.unigram_run(settings)
    film = runs.pruning_film(pruned)
    rounds = player.play(pruned, lambda: film)
    st.write(
        "A piece's **probability** is its share of all counts. The **loss** is minus the log "
        "probability of the corpus. A piece is cheap to remove when its words have a second split "
        "that is almost as likely. In running text a space is a letter, `▁` in raw form, so "
        "Japanese needs no word splitter and decoding restores the text."
    )
    take_away.section(pruned, rounds, film)
elif section == "lattice":
    lattice()
else:
    three_algorithms()

layout.differs(
    "**By hand or by EM.** Courses count substrings and follow best paths only. SentencePiece "
    "weighs every path, by EM, and removes many pieces a round. *By hand* switches between them.",
    "**Restoring the text.** SentencePiece restores what its normalizer left. T5's turns line ends "
    "into spaces, so they do not come back.",
)

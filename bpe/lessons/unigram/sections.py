"""The sections of the Unigram page."""

from functools import partial

import streamlit as st

from bpe.algorithms.unigram.run import UnigramRun
from bpe.lessons.unigram import pictures, three_ways
from bpe.render.aligned import ALIGNED_LENGTH, aligned
from bpe.render.player.encoding import EncodingFilm
from bpe.render.player.film import Film, recorded
from bpe.render.player.pruning import PruningFilm
from bpe.ui import controls, corpus, downloads, player, runs, show, state, tokenizers, work

_LARGE_CORPUS = 600_000  # characters


def pruning() -> None:
    with controls.beside_sections():
        settings = runs.unigram_settings(with_controls=True)
    pruned = runs.unigram_run(settings)
    film = _pruning_film(pruned)
    rounds = player.play(pruned, lambda: film)
    st.write(
        "A piece's **probability** is its share of all counts. The **loss** is minus the log "
        "probability of the corpus. A piece is cheap to remove when its words have a second split "
        "that is almost as likely. In running text a space is a letter, `▁` in raw form, so "
        "Japanese needs no word splitter and decoding restores the text."
    )
    downloads.of_run(pruned, film, rounds)


def lattice() -> None:
    with controls.beside_sections():
        text = controls.line("text", "A word", "unhug", player.rewind)
        name = tokenizers.choose(
            "own-unigram", ["own-unigram", "t5", "xlm-roberta", "file"], player.rewind
        )
        beside = st.container(width=150) if name == "own-unigram" else None
    if (
        tokenizer := tokenizers.at_step(runs.unigram_run(), beside)
        if beside
        else tokenizers.get(name)
    ):
        player.play((tokenizer, text), partial(EncodingFilm, tokenizer, text, stages=False))


def three_algorithms() -> None:
    setup = corpus.setup()
    words = setup.corpus
    least = work.remembered("least", words.key, lambda: three_ways.smallest_size(words.contents))
    state.afresh(words.key, "size")
    with controls.beside_sections():
        text = controls.line("sentence", "Text", setup.sentence)[:ALIGNED_LENGTH]
        default = least + max(3, min(words.size // 20, 1000))
        size = controls.number(
            "size", "Vocabulary size", default, least, least + runs.MOST_PIECES, width=150
        )
    train = partial(three_ways.compare, words.contents, size)
    compared = work.result("three", (words.key, size), train, "Training…", long=words.size > 20_000)
    tokenized = {
        name: outcome.tokenizer.tokens(text) for name, outcome in compared.outcomes.items()
    }
    show.picture(aligned(text, tokenized, ids=False), pictures.vocabularies(compared))
    show.figure(pictures.compression(compared), "compression")
    st.caption("All three get the same words, split at spaces, so that only the algorithm differs.")


def _pruning_film(run: UnigramRun) -> Film:
    """A large corpus has few rounds, but each has many pieces to sort and words to split."""
    if corpus.setup().corpus.size <= _LARGE_CORPUS:
        return PruningFilm(run)
    return work.result("rounds", run, partial(recorded, PruningFilm(run)), "Drawing…", long=True)

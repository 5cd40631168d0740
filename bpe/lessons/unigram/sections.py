"""The sections of the Unigram page."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from bpe.algorithms.unigram.encoder import Unigram
from bpe.algorithms.unigram.run import UnigramRun
from bpe.core.records import Token
from bpe.core.split import split_words
from bpe.core.tokenizer import Tokenizer
from bpe.course.keys import SENTENCE
from bpe.course.values import Whole
from bpe.lessons.unigram import keys, pictures, three_ways
from bpe.lessons.unigram.example import word_with_a_choice
from bpe.messages import Message, Wording, bound, language, tr
from bpe.render.aligned import ALIGNED_LENGTH, aligned
from bpe.render.player.film import Film, recorded
from bpe.render.player.pruning import PruningFilm
from bpe.ui import (
    cache,
    controls,
    corpus,
    downloads,
    player,
    runs,
    save_menu,
    settings,
    show,
    tokenizers,
    work,
)

_LARGE_CORPUS, _SLOW_CORPUS = 600_000, 20_000  # characters
_MOST_PIECES = 50_000


def pruning() -> None:
    chosen = corpus.choose()
    pruned = runs.of_unigram(chosen, settings.choose("unigram", chosen))
    film = _pruning_film(pruned, chosen.size)
    place = player.play(
        pruned,
        lambda: film,
        title=Message("Unigram training"),
        subject=chosen.key,
        shared=cache.is_shared(pruned),
    )
    show.prose(
        Message(
            "Each round removes the [[pieces|piece]] that the [[corpus]] misses least: those "
            "whose words have a second split that is almost as likely, so that the [[loss]] "
            "hardly rises."
        )
    )
    with st.expander(tr("How is it worked out?")):
        show.prose(
            Message(
                "A [[piece]]'s probability is its share of all counts. The [[loss]] is minus the "
                "[[log probability]] of the [[corpus]]. In running text a space is a letter, `▁` "
                "in [[raw form]], so Japanese needs no word splitter and decoding restores the "
                "text."
            )
        )
    downloads.of_run(pruned, film, place, chosen.size)


def lattice() -> None:
    with controls.beside_sections():
        field = st.container()
        name = tokenizers.choose("own-unigram", ["own-unigram", "t5", "xlm-roberta", "file"])
        beside = st.container(width=150) if name == "own-unigram" else None
    tokenizer: Tokenizer | None
    example = corpus.examples().word
    is_built_in = corpus.is_built_in_example(example)
    if beside:
        chosen = corpus.choose()
        run = runs.of_unigram(chosen, settings.choose("unigram", chosen))
        find = partial(word_with_a_choice, run, corpus.examples())
        example = cache.get("lattice example", (run, example), find)
        tokenizer = tokenizers.at_step(run, beside)
    else:
        tokenizer = tokenizers.get(name)
    with field:
        text = controls.line(keys.TEXT, Message("A word"), example)
    if not tokenizer:
        return
    player.play_words(name, tokenizer, text, is_example=is_built_in and text == example)
    if isinstance(tokenizer.model, Unigram):
        show.prose(
            Message(
                "The [[lattice]] holds every split of the word. A [[piece]]'s score is its [[log "
                "probability]], and the path with the highest total wins."
            ),
            quiet=True,
        )


def three_algorithms() -> None:
    loaded = corpus.choose()
    words = cache.get("words", loaded, lambda: three_ways.words_of(loaded))
    least = cache.get("least", loaded, lambda: three_ways.smallest_size(words))
    with controls.beside_sections():
        typed = controls.line(SENTENCE, Message("Text"), corpus.examples().sentence)
        default = least + max(3, min(loaded.size // 20, 1000))
        sizes = Whole(least, least + _MOST_PIECES)
        size = controls.number(keys.SIZE, Message("Vocabulary size"), default, sizes, width=150)
    train, long = partial(three_ways.compare, words, size), loaded.size > _SLOW_CORPUS
    shared = cache.is_shared(loaded) and size == default
    key = loaded.key, size
    compared = work.result("three", key, train, Message("Training…"), long=long, shared=shared)
    text = " ".join(split_words(show.start_of(typed, ALIGNED_LENGTH), loaded.plain_split))
    tokenized: dict[Wording, Sequence[Token]] = {
        name: outcome.tokenizer.tokens(text) for name, outcome in compared.outcomes.items()
    }
    show.prose(
        Message(
            "All three get the same [[corpus]] and [[vocabulary]] size. Only the algorithm differs."
        )
    )
    for algorithm in compared.outcomes:
        save_menu.note_tokenizer(runs.described(algorithm, loaded))
    drawn = aligned(text, tokenized, ids=False), pictures.unknowns(tokenized)
    show.picture(drawn, title=Message("One text, three algorithms"))
    show.picture(pictures.vocabularies(compared), title=Message("What each algorithm learned"))
    show.figure(pictures.compression(compared), "compression")


def _pruning_film(run: UnigramRun, corpus_size: int) -> Film:
    """A large corpus has few rounds, but each has many pieces to sort and words to split."""
    if corpus_size <= _LARGE_CORPUS:
        return PruningFilm(run)
    key, draw = (run, language.get()), bound(partial(recorded, PruningFilm(run)))
    return work.result("rounds", key, draw, Message("Drawing…"), long=True)

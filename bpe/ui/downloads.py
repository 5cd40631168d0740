"""Downloads of a run: its tokenizer at the current step, and its pictures."""

from collections.abc import Hashable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe import limits
from bpe.algorithms.run import AnyRun
from bpe.core.pipeline.standard import split_of
from bpe.core.tokenizer import Tokenizer
from bpe.core.unspelled import check_letters
from bpe.course import keys
from bpe.formats.save import export
from bpe.formats.table import WRITABLE
from bpe.messages import Message, tr
from bpe.render.player import standalone
from bpe.render.player.film import Film
from bpe.render.player.training import TrainingFilm
from bpe.ui import cache, controls, files, jobs, show, work
from bpe.ui.player import Place

_LARGE_VOCABULARY = 5000
_MOST_STEPS = 10_000  # in a saved player, which is then about 50 MB
# A player's steps, and its corpus's characters, up to which it takes a moment, or a few seconds.
_INSTANT_STEPS, _INSTANT_CORPUS = 60, 20_000
_QUICK_STEPS, _QUICK_CORPUS = 500, 600_000


def of_merges(film: TrainingFilm, place: Place, corpus_size: int) -> None:
    """A run of merges also gives a table."""
    run, step = film.run, place.step
    stage_only = TrainingFilm(run, film.criterion, sentence=film.sentence)
    with _columns(run, step, run.settings.pattern):
        if run.letters(run.last_step) > limits.VOCABULARY_LETTERS:
            st.caption(tr("These merges make tokens that are too long to list in a CSV file."))
        else:
            table = files.maker(partial(files.merges_csv, run), run.vocab_size(film.last))
            show.download(Message("The merges (CSV)"), table, "merges.csv")
        _player(run, stage_only, place, corpus_size, made_from=film)


def of_run(run: AnyRun, film: Film, place: Place, corpus_size: int) -> None:
    show.heading(Message("Take it away", "a heading above downloads"))
    with _columns(run, place.step, pattern=None):
        _player(run, film, place, corpus_size, made_from=run)


def _columns(run: AnyRun, step: int, pattern: str | None) -> DeltaGenerator:
    """Fills the tokenizer's column, and returns that of the pictures."""
    tokenizer, pictures = st.columns([3, 2], gap="medium")
    with tokenizer, show.refusals():
        _tokenizer(run, step, pattern)
    pictures.write(tr("For a course site or a memory stick:"))
    return pictures


def _player(run: AnyRun, film: Film, place: Place, size: int, made_from: Hashable) -> None:
    """It comes last in its column, since the page may wait here."""
    title, raw = Message("{algorithm} training", algorithm=run.algorithm), show.raw_form()
    label = Message("The whole player (HTML)")
    make = partial(standalone.pack, film, raw=raw, most=_MOST_STEPS)
    if film.last <= _INSTANT_STEPS and size <= _INSTANT_CORPUS:
        show.download(label, lambda: make().page(title, *place), "player.html")
    elif film.last <= _QUICK_STEPS and size <= _QUICK_CORPUS:
        show.download(label, lambda: jobs.call(make).page(title, *place), "player.html")
    else:
        if film.last > _MOST_STEPS:
            st.caption(
                tr(
                    "A saved player holds the first {most} of {count} steps.",
                    most=_MOST_STEPS,
                    count=film.last,
                )
            )
        key, start = (made_from, raw), Message("Make the player (HTML)")
        doing = Message("Drawing every step…")
        if packed := work.on_request("saved player", key, make, start, doing):
            label = Message("Download {file}", file="player.html")
            show.download(label, lambda: packed.page(title, *place), "player.html")


def _tokenizer(run: AnyRun, step: int, pattern: str | None) -> None:
    # A refusal must be known before the click. Of a large tokenizer, the run's smallest stands in.
    check_letters(run.letters(step))
    tried = step
    if run.step(step).vocab_size > _LARGE_VOCABULARY:
        grows = run.step(0).vocab_size <= run.step(run.last_step).vocab_size
        tried = 0 if grows else run.last_step
    tokenizer = cache.get("tokenizer to export", (run, tried), lambda: run.tokenizer(tried))

    label = Message("The tokenizer at the player's step, as", "above a menu of file formats")
    # No other format can hold a marker that is a symbol of its own.
    default = "bpe-lab" if tokenizer.model.spelling.separate_suffix else ""
    format = controls.choice(keys.FORMAT, label, default=default)
    first, *others = cache.get(
        "export", (tokenizer, format), lambda: list(export(tokenizer, format))
    )

    saved = files.maker(partial(files.of_tokenizer, run, step, format), run.step(step).vocab_size)
    if others:
        show.download(Message("Download tokenizer.zip, to unpack"), saved, "tokenizer.zip")
    else:
        show.download(Message("Download {file}", file=first), saved, first)
    arguments = '"tokenizer"' if others else f'"{first}"'
    if not WRITABLE[format].records_split:
        arguments += _settings_of(tokenizer, pattern)
    usage = f'import bpe\ntok = bpe.load({arguments})\nprint(tok.tokens("Some text"))'
    show.code(usage, Message("How to load it in Python"))


def _settings_of(tokenizer: Tokenizer, pattern: str | None) -> str:
    spelling = tokenizer.model.spelling
    alphabet = "bytes" if spelling.byte_level else "chars"
    split = split_of(tokenizer.pipeline, spelling)
    rule = f"pattern={pattern!r}" if pattern else f'split="{split}"'
    return f', {rule}, alphabet="{alphabet}"'

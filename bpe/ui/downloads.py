"""Downloads of a run: its tokenizer at the current step, and its pictures."""

import io
import zipfile

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe import limits
from bpe.algorithms.run import AnyRun
from bpe.core.pipeline.standard import split_of
from bpe.core.readable import counted
from bpe.core.tokenizer import Tokenizer
from bpe.core.unspelled import check_letters
from bpe.course import keys
from bpe.formats.save import export
from bpe.formats.table import WRITABLE
from bpe.render.data import csv_bytes, merge_table
from bpe.render.player import standalone
from bpe.render.player.by_algorithm import PICTURES
from bpe.render.player.film import Film
from bpe.render.player.training import TrainingFilm
from bpe.render.slide import slide
from bpe.ui import controls, show, work

_MANY_FRAMES, _LARGE_VOCABULARY = 10_000, 5000


def of_merges(film: TrainingFilm, step: int) -> None:
    """A run of merges also gives a slide and a table."""
    run = film.run
    stage_only = TrainingFilm(run, film.criterion, sentence=film.sentence)
    with of_run(run, stage_only, step, run.settings.pattern):
        show.download(
            "This step (SVG)", lambda: slide(film, step).encode(), f"step-{step}.svg", key="slide"
        )
        if run.letters(run.last_step) > limits.VOCABULARY_LETTERS:
            st.caption("These merges make tokens that are too long to list in a CSV file.")
        else:
            show.download("The merges (CSV)", lambda: csv_bytes(merge_table(run)), "merges.csv")


def of_run(run: AnyRun, film: Film, step: int, pattern: str | None = None) -> DeltaGenerator:
    """Returns the column of pictures, which has room for more."""
    show.heading("Take it away")
    tokenizer, pictures = st.columns([3, 2], gap="medium")
    with tokenizer, show.refusals():
        _tokenizer(run, step, pattern)
    with pictures:
        st.write("For slides, a course site or a memory stick:")
        title, raw = f"{run.algorithm} training", show.raw_form()

        def whole_player() -> bytes:
            return standalone.page(film, title, step=step, raw=raw).encode()

        show.download("The whole player (HTML)", whole_player, "player.html")
        if run.last_step > _MANY_FRAMES:
            st.caption(
                "With this many merges, the player is a large file that takes minutes to make."
            )
    return pictures


def _tokenizer(run: AnyRun, step: int, pattern: str | None) -> None:
    # A refusal must be known before the click. Of a large tokenizer, the run's smallest stands in.
    check_letters(run.letters(step))
    tried = step
    if run.step(step).vocab_size > _LARGE_VOCABULARY:
        tried = min(0, run.last_step, key=lambda number: run.step(number).vocab_size)
    tokenizer = work.remembered("tokenizer to export", (run, tried), lambda: run.tokenizer(tried))

    label = f"The tokenizer after {counted(step, PICTURES[run.algorithm].step_noun)}, as"
    # No other format can hold a marker that is a symbol of its own.
    default = "bpe-lab" if tokenizer.model.spelling.separate_suffix else ""
    format = controls.choice(keys.FORMAT, label, default=default)
    first, *others = work.remembered(
        "export", (tokenizer, format), lambda: export(tokenizer, format)
    )

    def saved() -> bytes:
        files = export(run.tokenizer(step), format)
        return _zipped(files) if others else files[first]

    if others:
        show.download("Download tokenizer.zip, to unpack", saved, "tokenizer.zip")
    else:
        show.download(f"Download {first}", saved, first)
    arguments = '"tokenizer"' if others else f'"{first}"'
    if not WRITABLE[format].records_split:
        arguments += _settings_of(tokenizer, pattern)
    st.code(
        f'import bpe\ntok = bpe.load({arguments})\nprint(tok.tokens("Some text"))',
        language="python",
    )


def _settings_of(tokenizer: Tokenizer, pattern: str | None) -> str:
    spelling = tokenizer.model.spelling
    alphabet = "bytes" if spelling.byte_level else "chars"
    split = split_of(tokenizer.pipeline, spelling)
    rule = f"pattern={pattern!r}" if pattern else f'split="{split}"'
    return f', {rule}, alphabet="{alphabet}"'


def _zipped(files: dict[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()

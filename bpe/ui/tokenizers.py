"""Choosing and getting tokenizers: the visitor's own, the catalog's, and uploaded files.

A page never names a path or a repository, so no visitor can make the server read or fetch one.
"""

import time
from collections.abc import Iterable, Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe import limits
from bpe.algorithms.merging.run import Run
from bpe.algorithms.merging.train import train
from bpe.algorithms.unigram.run import UnigramRun
from bpe.catalog import named as catalog
from bpe.catalog.load import load_files
from bpe.core.tokenizer import Tokenizer
from bpe.course.presets import CHOICE_LABELS, SETTING_NAMES, everyday_passage
from bpe.errors import TokenizerError
from bpe.ui import controls, runs, show, state, work

OWN = {"own": "Your BPE", "own-wordpiece": "Your WordPiece", "own-unigram": "Your Unigram"}
STAND_IN = "english"  # needs no network, and can spell any text
LABELS = {
    **OWN,
    STAND_IN: "Small English BPE",
    **{name: entry.label for name, entry in catalog.CATALOG.items()},
    "file": "Your file",
}
_TRY_AGAIN_AFTER = 300  # seconds for which a failed download is not tried again unasked
_failures: dict[str, tuple[float, str]] = {}


def labels(names: Iterable[str]) -> dict[str, str]:
    return {name: LABELS[name] for name in names}


def choose(default: str, among: Iterable[str] = LABELS, then: controls.Then = None) -> str:
    """The name of one tokenizer. If `default` cannot be had, it starts on the stand-in."""
    options = labels(among)
    first_visit = state.scoped("tokenizer") not in state.current().values
    if first_visit and default in catalog.CATALOG and _problem(default):
        instead = f"{LABELS[STAND_IN]}, trained here on the built-in English text, stands in."
        state.current().notices.append(f"{_problem(default)} {instead}")
        default = STAND_IN
    return controls.choice("tokenizer", "Tokenizer", options, default, then, width=210)


def choose_many(default: Sequence[str]) -> list[str]:
    return controls.choices("tokenizers", "Tokenizers", LABELS, default)


def get(name: str, *, alone: bool = True) -> Tokenizer | None:
    """A tokenizer, or else a message in its place. Call it once a run for each name."""
    try:
        if name in OWN:
            return _own(name)
        if name == STAND_IN:
            return _stand_in()
        return _uploaded() if name == "file" else _real(name, alone)
    except TokenizerError as error:
        show.error(f"{LABELS[name]}: {error}")
        return None


def get_many(names: Iterable[str]) -> dict[str, Tokenizer]:
    """Those that can be had, by label."""
    return {LABELS[name]: found for name in names if (found := get(name, alone=False))}


def at_step(run: Run | UnigramRun, place: DeltaGenerator) -> Tokenizer:
    """A run's tokenizer at any step, with the slider for it in `place`."""
    # By hand, the books use Unigram's vocabulary before any pruning.
    start = 0 if isinstance(run, UnigramRun) and run.by_hand else run.last_step
    state.afresh((start, run.last_step), "learned")
    with place:
        label = "Merges used" if isinstance(run, Run) else "Rounds of pruning"
        step = controls.slider("learned", label, start, 0, run.last_step)
    return work.remembered("tokenizer at a step", (run, step), lambda: run.tokenizer(step))


def _own(name: str) -> Tokenizer:
    run: Run | UnigramRun
    if name == "own-unigram":
        run = runs.unigram_run()
    else:
        run = runs.bpe_run() if name == "own" else runs.wordpiece_run()
    return work.remembered(f"tokenizer:{name}", run, run.tokenizer)


@st.cache_resource(show_spinner=False)
def _stand_in() -> Tokenizer:
    return train(everyday_passage(), merges=1000, alphabet="bytes", split="gpt2").tokenizer()


def _real(name: str, alone: bool) -> Tokenizer | None:
    """One that is missing among several is folded away, to leave the screen to the others."""
    if not (problem := _problem(name)):
        return _loaded(name)
    key = f"{name}_file"
    missing = not state.read_files(key)
    title = f"{LABELS[name]} {'is missing' if missing else 'is read from your file'}"
    with st.expander(title, expanded=alone and missing):
        show.warning(problem)
        files = controls.files(key, f"The file of {LABELS[name]}", limits.TOKENIZER_FILE_BYTES)
        st.button("Try the download again", key=f"retry:{name}", on_click=_failures.clear)
    if not files:
        return None
    return work.remembered(key, state.files_id(key), lambda: catalog.load_as(name, files))


def _problem(name: str) -> str:
    """Why a tokenizer of the catalog cannot be had, if it cannot. Downloads it when needed."""
    if catalog.is_cached(name):
        return ""
    when, problem = _failures.get(name, (-_TRY_AGAIN_AFTER, ""))
    if problem and time.monotonic() - when < _TRY_AGAIN_AFTER:
        return problem
    doing = f"Downloading {LABELS[name]}…"
    bar = st.progress(0.0, doing)
    try:
        catalog.fetch(name, lambda share: bar.progress(min(share, 1.0), doing))
    except TokenizerError as error:
        _failures[name] = time.monotonic(), str(error)
        return str(error)
    finally:
        bar.empty()
    return ""


@st.cache_resource(show_spinner="Loading the tokenizer…")
def _loaded(name: str) -> Tokenizer:
    """Loaded once, for every visitor."""
    tokenizer = catalog.load_catalog(name)
    work.settle()
    return tokenizer


def _uploaded() -> Tokenizer | None:
    key = "tokenizer_files"
    with st.expander("Your tokenizer file", expanded=not state.read_files(key)):
        files = controls.files(
            key,
            "tokenizer.json, vocab.json with merges.txt, vocab.txt, .tiktoken or BPE codes",
            limits.TOKENIZER_FILE_BYTES,
        )
        options: dict[str, Any] = {}
        for setting in ("split", "alphabet"):
            menu = {"auto": "As the file says, or our guess", **CHOICE_LABELS[setting]}
            picked = controls.choice(f"file_{setting}", SETTING_NAMES[setting], menu)
            if picked != "auto":
                options[setting] = picked
    if not files:
        return None
    made_from = state.files_id(key), repr(options)
    tokenizer = work.remembered(key, made_from, lambda: load_files(files, **options))
    for note in tokenizer.notes:
        show.info(note)
    return tokenizer

"""Choosing and getting tokenizers: the visitor's own, the catalog's, and uploaded files.

A page never names a path or a repository, so no visitor can make the server read or fetch one.
"""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe import limits
from bpe.algorithms.bpe.train import train
from bpe.algorithms.run import AnyRun
from bpe.catalog import named
from bpe.catalog.load import load_files
from bpe.core.tokenizer import Tokenizer
from bpe.course.presets import CHOICE_LABELS, SETTING_NAMES, everyday_passage
from bpe.errors import TokenizerError
from bpe.formats.table import READABLE
from bpe.render.player.by_algorithm import PICTURES
from bpe.ui import controls, runs, show, state, work

T = TypeVar("T")

OWN = {"own": "Your BPE", "own-wordpiece": "Your WordPiece", "own-unigram": "Your Unigram"}
_RUNS: dict[str, Callable[[], AnyRun]] = {
    "own": runs.bpe_run,
    "own-wordpiece": runs.wordpiece_run,
    "own-unigram": runs.unigram_run,
}
STAND_IN = "english"  # needs no network, and can spell any text
LABELS = {
    **OWN,
    STAND_IN: "Small English BPE",
    **{name: entry.label for name, entry in named.CATALOG.items()},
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
    if first_visit and default in named.CATALOG and _problem(default):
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
    """Those that can be had, by name."""
    return {name: found for name in names if (found := get(name, alone=False))}


def labelled(by_name: Mapping[str, T]) -> dict[str, T]:
    """The same things under their tokenizers' labels, for a picture."""
    return {LABELS[name]: thing for name, thing in by_name.items()}


def at_step(run: AnyRun, place: DeltaGenerator) -> Tokenizer:
    """A run's tokenizer at any step, with the slider for it in `place`."""
    state.afresh((run.usual_step, run.last_step), "learned")
    with place:
        label = PICTURES[run.algorithm].steps_taken
        step = controls.slider("learned", label, run.usual_step, 0, run.last_step)
    return work.remembered("tokenizer at a step", (run, step), lambda: run.tokenizer(step))


def _own(name: str) -> Tokenizer:
    run = _RUNS[name]()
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
    return work.remembered(key, state.files_id(key), lambda: named.load_as(name, files))


def _problem(name: str) -> str:
    """Why a tokenizer of the catalog cannot be had, if it cannot. Downloads it when needed."""
    if named.is_cached(name):
        return ""
    when, problem = _failures.get(name, (-_TRY_AGAIN_AFTER, ""))
    if problem and time.monotonic() - when < _TRY_AGAIN_AFTER:
        return problem
    doing = f"Downloading {LABELS[name]}…"
    bar = st.progress(0.0, doing)
    try:
        named.fetch(name, lambda share: bar.progress(min(share, 1.0), doing))
    except TokenizerError as error:
        _failures[name] = time.monotonic(), str(error)
        return str(error)
    finally:
        bar.empty()
    return ""


@st.cache_resource(show_spinner="Loading the tokenizer…")
def _loaded(name: str) -> Tokenizer:
    """Loaded once, for every visitor."""
    tokenizer = named.load_catalog(name)
    work.freeze_memory()
    return tokenizer


def _uploaded() -> Tokenizer | None:
    key = "tokenizer_files"
    with st.expander("Your tokenizer file", expanded=not state.read_files(key)):
        files = controls.files(
            key,
            READABLE,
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

"""Choosing and getting tokenizers: the visitor's own, the catalog's, and uploaded files.

A page never names a path, and only the server's owner may name a repository. So no guest can
make the server read or fetch anything else.
"""

import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe.algorithms.bpe.train import train
from bpe.algorithms.run import AnyRun
from bpe.catalog import named
from bpe.core.tokenizer import Tokenizer
from bpe.course import keys
from bpe.course.keys import Key
from bpe.course.labels import REPOSITORIES, TOKENIZER_LABELS, UPLOADS
from bpe.course.presets import everyday_passage
from bpe.course.values import Whole
from bpe.errors import TokenizerError
from bpe.limits import MB
from bpe.messages import Message, Wording, tr
from bpe.render.player.by_algorithm import PICTURES
from bpe.ui import (
    cache,
    controls,
    corpus,
    memory,
    owner,
    reading,
    rehearsal,
    repository,
    runs,
    save_menu,
    settings,
    show,
    tokenizer_file,
    uploads,
    work,
)
from bpe.ui.background import TRY_AGAIN_AFTER
from bpe.ui.visitor import drawing, is_presenting, state

T = TypeVar("T")

# The visitor's own tokenizers: each one's algorithm, and the function that trains it.
OWN: dict[str, tuple[str, Callable[..., AnyRun]]] = {
    "own": ("bpe", runs.of_bpe),
    "own-wordpiece": ("wordpiece", runs.of_wordpiece),
    "own-unigram": ("unigram", runs.of_unigram),
}
STAND_IN = "english"  # needs no network, and can spell any text
SMALL = {STAND_IN: "en", "portuguese": "pt"}  # each learns from the built-in passage in a language
_STAND_INS = {"gpt2": STAND_IN, "roberta": "portuguese"}
LABELS = TOKENIZER_LABELS
_TOKENIZERS = Message("Tokenizers")
_LARGEST_IN_MEMORY = 180 * MB  # of the catalog's tokenizers, while it is loaded
_failures: dict[str, tuple[float, Wording]] = {}


def labels(names: Iterable[str]) -> dict[str, Wording]:
    """The menu of some tokenizers, as far as this visitor may use them."""
    linked = {state().choice(keys.TOKENIZER), *(state().choice(keys.TOKENIZERS) or ())}
    hidden = _not_yet_needed(linked)
    if not owner.is_owner():
        hidden |= REPOSITORIES.keys()
        if linked & REPOSITORIES.keys() and drawing().once("only for the owner"):
            with drawing().places["notices"]:
                show.info(repository.ONLY_FOR_THE_OWNER)
            for key in (keys.TOKENIZER, keys.TOKENIZERS):  # so that the link gets no second message
                state().from_link.pop(state().location(key), None)
    return {name: LABELS[name] for name in names if name not in hidden}


def _not_yet_needed(chosen: Collection[str | None]) -> set[str]:
    """A second file or repository joins the menu once there is a first, and so on."""
    contents: dict[str, Key[Any]] = keys.FILES_OF | keys.REPOSITORY_OF
    in_use = {place for place, key in contents.items() if place in chosen or state().get(key)}
    neighbours = [*pairwise(UPLOADS), *pairwise(REPOSITORIES)]
    return {place for before, place in neighbours if not {before, place} & in_use}


def choose(default: str, among: Iterable[str] = LABELS) -> str:
    """The name of one tokenizer. If `default` cannot be had, the stand-in is the default."""
    options = labels(among)
    picked = state().values.get(state().location(keys.TOKENIZER))  # maybe from another tab's menu
    is_chosen = state().is_chosen(keys.TOKENIZER) and picked in options
    is_wanted = default in named.CATALOG and not is_chosen
    problem = _problem(default) if is_wanted and not _is_at_hand(default) else ""
    usual = STAND_IN if problem else default
    name = controls.choice(keys.TOKENIZER, Message("Tokenizer"), options, usual, width=210)
    if problem and name == STAND_IN and not is_presenting():
        with drawing().places["notices"]:
            show.warning(
                Message(
                    "{wanted} could not be downloaded, so {other} stands in. Choose {wanted} to "
                    "see how to get it.",
                    wanted=LABELS[default],
                    other=LABELS[name],
                )
            )
    return name


def _is_at_hand(name: str) -> bool:
    """Whether a tokenizer of the catalog is downloaded, or the visitor has brought a copy."""
    return not _problem(name) or bool(state().get(keys.COPIES[name]))


def point_to(name: str) -> None:
    """In place of a claim about a tokenizer of the catalog, when another one is on screen."""
    label = LABELS[name]
    if _is_at_hand(name):
        show.prose(
            Message(
                "This example is about {tokenizer}. Choose it in the menu for an explanation.",
                tokenizer=label,
            )
        )
    else:
        show.prose(
            Message(
                "This example is about {tokenizer}, which is missing. To get it, run `bpe-lab "
                "fetch {name}` with a network, or choose {tokenizer} in the menu and upload its "
                "file.",
                tokenizer=label,
                name=name,
            )
        )


def choose_many(
    default: Sequence[str], among: Iterable[str] = LABELS, label: Wording = _TOKENIZERS
) -> list[str]:
    return controls.choices(keys.TOKENIZERS, label, labels(among), default)


def get(name: str, *, alone: bool = True) -> Tokenizer | None:
    """A tokenizer, or else a message in its place. Call it once a run for each name."""
    try:
        if name in OWN:
            return _own(name)
        tokenizer = _finished(name, alone)
    except TokenizerError as error:
        show.error(Message("{name}: {problem}", name=LABELS[name], problem=error.message))
        return None
    if tokenizer:
        save_menu.note_tokenizer(described(name, tokenizer))
    return tokenizer


def described(name: str, tokenizer: Tokenizer) -> Wording:
    """How a saved figure names a tokenizer of the menu."""
    if name in keys.FILES_OF | keys.REPOSITORY_OF and tokenizer.name:
        return Message("{tokenizer} ({name})", tokenizer=LABELS[name], name=tokenizer.name)
    return LABELS[name]


def can_be_had(name: str) -> bool:
    """Whether a tokenizer of the catalog is here, or could be downloaded."""
    return not _problem(name)


def or_stand_in(name: str) -> str:
    """One of the two tokenizers that Learn speaks of, or else the small one that stands in."""
    return name if can_be_had(name) else _STAND_INS[name]


def built_in(name: str) -> Tokenizer:
    """A small tokenizer, or one of the catalog that `can_be_had`."""
    if name not in SMALL:
        return _loaded(name)

    def trained() -> Tokenizer:
        return train(everyday_passage(SMALL[name]), merges=1000, alphabet="bytes").tokenizer()

    return cache.get("small tokenizer", name, trained, shared=True)


def match_special(in_use: Iterable[Tokenizer]) -> bool:
    """The switch, where there is a special token for it to match."""
    if not any(tokenizer.special_tokens for tokenizer in in_use):
        return False
    why = Message(
        "If on, a special token's spelling in the text becomes that token. If off, it is text."
    )
    return controls.toggle(keys.MATCH_SPECIAL, Message("Match special tokens"), help=why)


def with_upload(names: Sequence[str]) -> list[str]:
    """Some tokenizers that a page has fixed, and after them any files of the visitor's."""
    return [*names, *(place for place, key in keys.FILES_OF.items() if state().get(key))]


def at_step(run: AnyRun, place: DeltaGenerator) -> Tokenizer:
    """A run's tokenizer at any step, with the slider for it in `place`."""
    with place:
        label = PICTURES[run.algorithm].steps_taken
        step = controls.slider(keys.LEARNED, label, run.usual_step, Whole(0, run.last_step))
    shared = cache.is_shared(run) and step == run.usual_step
    return cache.get(
        "tokenizer at a step", (run, step), partial(run.tokenizer, step), shared=shared
    )


def get_many(names: Iterable[str]) -> dict[str, Tokenizer]:
    """Those that can be had, by name."""
    return {name: found for name in names if (found := get(name, alone=False))}


def labelled(by_name: Mapping[str, T]) -> dict[Wording, T]:
    """The same things under their tokenizers' labels, which a CSV words in English."""
    return {LABELS[name]: thing for name, thing in by_name.items()}


def _own(name: str) -> Tokenizer:
    """As with a file or a repository, its controls go in the side bar."""
    algorithm, train = OWN[name]
    chosen = corpus.choose()
    run = train(chosen, settings.choose(algorithm, chosen))
    return cache.get(f"tokenizer:{name}", run, run.tokenizer, shared=cache.is_shared(run))


def _finished(name: str, alone: bool) -> Tokenizer | None:
    if name in SMALL:
        return built_in(name)
    if name in REPOSITORIES:
        return repository.in_use(name)
    return tokenizer_file.in_use(name) if name in keys.FILES_OF else _real(name, alone)


def _real(name: str, alone: bool) -> Tokenizer | None:
    """One that is missing among several is folded away, to leave the screen to the others."""
    if not (problem := _problem(name)):
        return _loaded(name)
    key = keys.COPIES[name]
    title = tr("{tokenizer} could not be downloaded", tokenizer=LABELS[name])
    with st.expander(title, expanded=alone or bool(state().get(key))):
        show.warning(problem)
        label = Message("The file of {tokenizer}", tokenizer=LABELS[name])
        files = uploads.files(key, label, tokenizer_file.completed)
        st.button(tr("Try the download again"), key=f"retry:{name}", on_click=_failures.clear)
    if not files:
        return None
    load = partial(named.load_as, name, files)
    return work.read(
        key.name, files, load, Message("Reading the tokenizer…"), long=reading.is_slow(files)
    )


def _problem(name: str) -> Wording:
    """Why a tokenizer of the catalog cannot be had, if it cannot. Downloads it when needed."""
    if named.is_cached(name):
        return ""
    if rehearsal.is_running():
        return Message("{name} is not on this machine.", name=LABELS[name])
    when, problem = _failures.get(name, (-TRY_AGAIN_AFTER, ""))
    if problem and time.monotonic() - when < TRY_AGAIN_AFTER:
        return problem
    doing = tr("Downloading {name}…", name=LABELS[name])
    bar = st.progress(0.0, doing)
    try:
        named.fetch(name, lambda share: bar.progress(min(share, 1.0), doing))
    except TokenizerError as error:
        _failures[name] = time.monotonic(), error.message
        return error.message
    finally:
        bar.empty()
    return ""


def _loaded(name: str) -> Tokenizer:
    doing = tr("Loading the tokenizer…")  # here, since `load` runs in English

    def load() -> Tokenizer:
        memory.check_room(_LARGEST_IN_MEMORY)
        with st.spinner(doing):
            return named.load_catalog(name)

    return cache.get("catalog", name, load, shared=True)

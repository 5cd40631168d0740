"""The visitor's uploaded tokenizers, and the settings that a file may leave out.

Each has a `place`, which is its name in the menu of tokenizers.
"""

from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from bpe.catalog.load import load_files
from bpe.core.tokenizer import Tokenizer
from bpe.course import keys
from bpe.course.keys import Key
from bpe.course.labels import TOKENIZER_LABELS
from bpe.course.values import Uploads
from bpe.errors import OpenSetting, TokenizerError
from bpe.formats.config.files import is_config, kind_of
from bpe.formats.format import TokenizerFiles
from bpe.formats.table import READABLE
from bpe.messages import Message, tr
from bpe.render.nodes import el
from bpe.ui import controls, reading, show, side_bar, uploads, work
from bpe.ui.visitor import state

_GATED_MODELS = {"llama": "meta-llama/Llama-3.1-8B-Instruct", "gemma": "google/gemma-3-4b-it"}


def in_use(place: str) -> Tokenizer | None:
    """Its controls go in the side bar. A split that it leaves open is asked for in its place."""
    with side_bar.place("tokenizer"):
        files = _files(place)
    doing, long = Message("Reading the tokenizer…"), reading.is_slow(files)
    check = partial(reading.records_split, files)
    records_split = work.read(f"upload's format:{place}", files, check, doing, long=long)
    with side_bar.place("tokenizer"):
        options = {} if records_split else _options(place)
    try:
        load = partial(load_files, files, **options)
        tokenizer = work.read(f"upload:{place}", (files, repr(options)), load, doing, long=long)
    except OpenSetting as question:
        ask_for_split(question, keys.FILE_SPLIT_OF[place])
        return None
    show_notes(tokenizer)
    return tokenizer


def ask_for_split(question: OpenSetting, key: Key[str]) -> None:
    show.info(question.message)
    st.caption(tr("Which split was it trained with?"))
    with st.container(horizontal=True):
        for split in question.choices:
            controls.button(keys.SPLIT.options[split], key, split, name=f"{key.name}:{split}")


def show_notes(tokenizer: Tokenizer) -> None:
    if tokenizer.notes:
        with side_bar.place("tokenizer"):
            show.picture([el("p.quiet", note) for note in tokenizer.notes])


def completed(old: Uploads, new: Uploads) -> Uploads:
    """A new tokenizer replaces the old, but a vocabulary and its merges may come one by one.

    So may its config files.
    """
    before, now = _vocabulary_files(old), _vocabulary_files(new)
    if not before or not now:
        replaced = {kind_of(file.name) for file in new}
        return tuple(file for file in old if kind_of(file.name) not in replaced) + new
    with suppress(TokenizerError):
        vocabulary = TokenizerFiles(before + now).json if len(before) == len(now) == 1 else None
        if isinstance(vocabulary, dict) and all(type(id) is int for id in vocabulary.values()):
            return old + new
    return new


def _files(place: str) -> Uploads:
    key = keys.FILES_OF[place]
    old = _vocabulary_files(state().get(key))

    def forget_settings() -> None:
        """What was said of one tokenizer would give the next wrong IDs."""
        if old and _vocabulary_files(state().get(key)) != old:
            for setting in (keys.FILE_SPLIT_OF, keys.FILE_PATTERN_OF, keys.FILE_ALPHABET_OF):
                state().reset(setting[place])

    label = Message("Your tokenizer's file") if place == "file" else TOKENIZER_LABELS[place]
    files = uploads.files(key, label, completed, forget_settings)
    if _vocabulary_files(files):
        return files
    if model := _GATED_MODELS.get(place):
        raise TokenizerError(
            Message(
                "Its makers ask you to accept their terms, so BPE Lab cannot download it. Log in "
                "to Hugging Face, open a model such as {model}, and accept them. Then download "
                "its tokenizer.json, and for chat its tokenizer_config.json, and upload them in "
                "the side bar.",
                model=model,
            )
        )
    raise TokenizerError(
        Message(
            "There is none yet. Upload one in the side bar: {formats}.",
            "about a tokenizer's file",
            formats=READABLE,
        )
    )


def _vocabulary_files(files: Uploads) -> Uploads:
    return tuple(file for file in files if not is_config(file))


def _options(place: str) -> dict[str, Any]:
    """What the user says of the file, as `load_files` takes it."""
    has_pattern = bool(state().get(keys.FILE_PATTERN_OF[place]))
    with st.expander(tr("If the file does not say"), expanded=True):
        split = controls.choice(keys.FILE_SPLIT_OF[place], keys.SPLIT.label, disabled=has_pattern)
        pattern = controls.line(
            keys.FILE_PATTERN_OF[place],
            Message("Or by this pattern", "below the menu “Split into words”"),
            help=Message("A regular expression, as Python's `regex` package reads it."),
        )
        alphabet = controls.choice(keys.FILE_ALPHABET_OF[place], keys.ALPHABET.label)
    return {
        "split": None if pattern or split == "auto" else split,
        "pattern": pattern or None,
        "alphabet": None if alphabet == "auto" else alphabet,
    }

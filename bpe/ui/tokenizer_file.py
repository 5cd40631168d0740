"""The visitor's uploaded tokenizer, and the settings that its file may leave out."""

from contextlib import suppress
from typing import Any

import streamlit as st

from bpe.catalog.chat import holds_template
from bpe.catalog.load import load_files
from bpe.core.tokenizer import Tokenizer
from bpe.course import keys
from bpe.course.labels import SETTING_NAMES
from bpe.course.values import Uploads
from bpe.errors import TokenizerError
from bpe.formats.detect import format_of
from bpe.formats.format import REMEDIES, TokenizerFiles
from bpe.formats.table import READABLE
from bpe.ui import controls, show, side_bar, uploads, work
from bpe.ui.visitor import state

_PANEL = "If the file does not say"


def in_use() -> Tokenizer:
    """Its controls go in the side bar. What had to be assumed stands here, beside the result."""
    with side_bar.place("tokenizer"):
        files = _files()
        format = work.remembered("upload's format", files, lambda: format_of(files))
        options = {} if format.records_split else _options()
    tokenizer = work.remembered(
        "upload", (files, repr(options)), lambda: load_files(files, **options)
    )
    assumptions = []
    for note in tokenizer.notes:
        if remedy := next(filter(note.endswith, REMEDIES.values()), ""):
            assumptions.append(note.removesuffix(remedy))
        else:
            show.info(note)
    if assumptions:
        show.warning(
            f'{"".join(assumptions)}You can change this in the side bar, under "{_PANEL}".'
        )
    return tokenizer


def completed(old: Uploads, new: Uploads) -> Uploads:
    """A new tokenizer replaces the old, but a vocabulary and its merges may come one by one.

    So may the files of its chat template.
    """
    if all(map(holds_template, old)) or all(map(holds_template, new)):
        return uploads.added(old, new)
    with suppress(TokenizerError):
        vocabulary = TokenizerFiles(old + new).json if len(old) == len(new) == 1 else None
        if isinstance(vocabulary, dict) and all(type(id) is int for id in vocabulary.values()):
            return old + new
    return new


def _files() -> Uploads:
    old = _own_files()

    def forget_settings() -> None:
        """What was said of one tokenizer would give the next wrong IDs, and with no warning."""
        if old and _own_files() != old:
            for key in (keys.FILE_SPLIT, keys.FILE_PATTERN, keys.FILE_ALPHABET):
                state().reset(key)

    uploads.files(keys.TOKENIZER_FILES, "Your tokenizer's file", completed, forget_settings)
    if not (files := _own_files()):
        raise TokenizerError(f"There is none yet. Upload one in the side bar: {READABLE}.")
    return files


def _own_files() -> Uploads:
    return tuple(file for file in state().peek(keys.TOKENIZER_FILES) if not holds_template(file))


def _options() -> dict[str, Any]:
    """What the user says of the file, as `load_files` takes it."""
    has_pattern = bool(state().peek(keys.FILE_PATTERN))
    with st.expander(_PANEL, expanded=True):
        split = controls.choice(keys.FILE_SPLIT, SETTING_NAMES["split"], disabled=has_pattern)
        pattern = controls.line(
            keys.FILE_PATTERN,
            "Or by this pattern",
            help="A regular expression, as Python's `regex` package reads it.",
        )
        alphabet = controls.choice(keys.FILE_ALPHABET, SETTING_NAMES["alphabet"])
    return {
        "split": None if pattern or split == "auto" else split,
        "pattern": pattern or None,
        "alphabet": None if alphabet == "auto" else alphabet,
    }

"""A Hugging Face repository by name, for the server's owner alone. It is never a path."""

import re
from functools import partial
from typing import Any

import streamlit as st

from bpe.catalog import hub
from bpe.core.tokenizer import Tokenizer
from bpe.course import keys
from bpe.course.labels import TOKENIZER_LABELS
from bpe.errors import OpenSetting, TokenizerError, quoted
from bpe.formats.format import LoadOptions
from bpe.messages import Message, sentences, tr
from bpe.ui import cache, controls, owner, side_bar, tokenizer_file
from bpe.ui.visitor import on_screen, session, state

ONLY_FOR_THE_OWNER = sentences(
    Message(
        "Only this server's owner can load a repository. Ask them for its tokenizer files, and "
        "choose Your file."
    ),
    owner.HOW_TO_RETURN,
)
_EXAMPLE = "microsoft/phi-4"
_ADDRESS = re.compile(r"(?i)(?:https?://)?(?:www\.)?(?:huggingface|hf)\.co/([^/]+/[^/?#]+).*")


def in_use(place: str) -> Tokenizer | None:
    """Its field goes in the side bar. A name that came in a link downloads nothing unasked."""
    if not owner.is_owner():
        raise TokenizerError(ONLY_FOR_THE_OWNER)
    name_key, split_key = keys.REPOSITORY_OF[place], keys.REPOSITORY_SPLIT_OF[place]
    label = Message("Hugging Face repository") if place == "repository" else TOKENIZER_LABELS[place]
    may_download = place in session().may_download
    session().may_download.discard(place)
    with side_bar.place("tokenizer"):
        typed = controls.line(name_key, label, then=partial(_renamed, place), placeholder=_EXAMPLE)
        name = name_in(typed)
        below = st.empty()
        split: Any = on_screen(split_key)
        if split != "auto":
            controls.choice(split_key, keys.SPLIT.label)

    # Worded here, since `load` runs in English.
    download, doing = tr("Download its tokenizer"), tr("Loading the tokenizer…")

    def load() -> Tokenizer:
        if not hub.is_cached(name):
            below.button(download, f"fetch:{place}", on_click=_allow, args=(place,))
            if not may_download:
                raise TokenizerError(
                    Message(
                        "{name} is not on this machine. Download it in the side bar.", name=name
                    )
                )
        with st.spinner(doing):
            loaded = hub.load_repository(name, LoadOptions(None if split == "auto" else split))
        below.empty()
        return loaded

    try:
        tokenizer = cache.get(place, (name, split), load)
    except OpenSetting as question:
        below.empty()
        tokenizer_file.ask_for_split(question, split_key)
        return None
    tokenizer_file.show_notes(tokenizer)
    return tokenizer


def name_in(typed: str) -> str:
    """A repository's name, typed or as the address of its page.

    >>> name_in(" https://huggingface.co/Qwen/Qwen3-8B/tree/main ")
    'Qwen/Qwen3-8B'
    """
    address = _ADDRESS.fullmatch(typed.strip())
    name = address[1] if address else typed.strip()
    if not name:
        raise TokenizerError(
            Message("Type its name in the side bar, such as {example}.", example=_EXAMPLE)
        )
    if not hub.REPOSITORY.fullmatch(name):
        raise TokenizerError(
            Message(
                "{typed} is not a repository's name. Write its owner and model, as in {example}.",
                typed=quoted(name),
                example=_EXAMPLE,
            )
        )
    return name


def _allow(place: str) -> None:
    session().may_download.add(place)


def _renamed(place: str) -> None:
    state().reset(keys.REPOSITORY_SPLIT_OF[place])
    _allow(place)

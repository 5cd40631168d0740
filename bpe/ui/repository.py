"""A Hugging Face repository by name, for the machine's owner alone. It is never a path."""

import re

import streamlit as st

from bpe.catalog import hub
from bpe.core.tokenizer import Tokenizer
from bpe.course import keys
from bpe.errors import TokenizerError, quoted
from bpe.formats.format import LoadOptions
from bpe.ui import controls, show, side_bar, work

_EXAMPLE = "Qwen/Qwen3-8B"
_ADDRESS = re.compile(r"(?i)(?:https?://)?(?:www\.)?(?:huggingface|hf)\.co/([^/]+/[^/?#]+).*")


def in_use() -> Tokenizer:
    """Its field goes in the side bar. A name that came in a link downloads nothing unasked."""
    may_download = st.session_state.pop("may download", False)
    with side_bar.place("tokenizer"):
        typed = controls.line(
            keys.REPOSITORY, "Hugging Face repository", then=_allow, placeholder=_EXAMPLE
        )
        name = name_in(typed)
        below = st.empty()

    def load() -> Tokenizer:
        if not hub.is_cached(name):
            below.button("Download its tokenizer", on_click=_allow)
            if not may_download:
                raise TokenizerError(f"{name} is not on this machine. Download it in the side bar.")
        with st.spinner("Loading the tokenizer…"):
            loaded = hub.load_repository(name, LoadOptions())
        below.empty()
        return loaded

    tokenizer = work.remembered("repository", name, load)
    for note in tokenizer.notes:
        show.info(note)
    return tokenizer


def name_in(typed: str) -> str:
    """A repository's name, typed or as the address of its page.

    >>> name_in(" https://huggingface.co/Qwen/Qwen3-8B/tree/main ")
    'Qwen/Qwen3-8B'
    """
    address = _ADDRESS.fullmatch(typed.strip())
    name = address[1] if address else typed.strip()
    if not name:
        raise TokenizerError(f"Type its name in the side bar, such as {_EXAMPLE}.")
    if not hub.REPOSITORY.fullmatch(name):
        raise TokenizerError(
            f"{quoted(name)} is not a repository's name. Write its owner and model, as in "
            f"{_EXAMPLE}."
        )
    return name


def _allow() -> None:
    st.session_state["may download"] = True

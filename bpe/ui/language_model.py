"""The one language model that all visitors share, and the button that downloads it."""

import threading
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import streamlit as st

from bpe.catalog import weights
from bpe.messages import Message, in_language, language, percent, sentences, tr
from bpe.transformer import Scored, Transformer
from bpe.ui import cache, memory, owner, rehearsal, show
from bpe.ui.background import Download

_ONE_AT_A_TIME = threading.Lock()  # so that a class's questions leave a core to the pages
_ROOM = 2 * weights.BYTES  # so that as much again is left for the class
_WHAT_IT_DOES = Message(
    "A real model, {model}, can show what it expects after each text.", model=weights.NAME
)


@dataclass(frozen=True)
class Model:
    """Its weights are loaded only for a question whose answer is not cached."""

    path: Path

    def likeliest(
        self, ids: tuple[int, ...], count: int, slot: str, *, shared: bool
    ) -> list[Scored]:
        def ask() -> list[Scored]:
            with _ONE_AT_A_TIME:
                return self.loaded().likeliest(ids, count)

        return cache.get(slot, (ids, count), ask, shared=shared)

    def neighbours(self, id: int, count: int, *, shared: bool) -> list[Scored]:
        return cache.get(
            "neighbours", (id, count), lambda: self.loaded().neighbours(id, count), shared=shared
        )

    def least_trained(self, count: int) -> list[int]:
        return cache.get(
            "least trained", count, lambda: self.loaded().least_trained(count), shared=True
        )

    def loaded(self) -> Transformer:
        if rehearsal.is_running():  # it keeps only the answers, since a class may ask nothing else
            return Transformer(self.path)
        return cache.get("model", self.path, partial(Transformer, self.path), shared=True)


def at_hand() -> Model | None:
    """The model, if it is on this computer and there is room for it. It never uses the network."""
    path = weights.cached_path()
    return Model(path) if path and not _lacks_room(path) else None


def _lacks_room(path: Path | None) -> bool:
    is_loaded = path and cache.shared_entry("model", path).is_made
    return not is_loaded and memory.room() < _ROOM


_download = Download(weights.fetch)


def offer() -> None:
    """In place of the model's answers: the way to get it, which only the owner may take."""
    path = weights.cached_path()
    if rehearsal.is_running():
        return
    if _lacks_room(path):
        problem = Message(
            "This server does not have enough memory for it. Its owner can give it more.",
            "“it” is a language model",
        )
        show.prose(sentences(_WHAT_IT_DOES, problem), quiet=True, always=True)
    elif not owner.is_owner():
        way = Message(
            "This server's owner can add it here, or with `bpe-lab fetch {model}` ({size}).",
            model=weights.NAME,
            size=weights.DOWNLOAD_SIZE,
        )
        show.prose(sentences(_WHAT_IT_DOES, way, owner.HOW_TO_RETURN), quiet=True, always=True)
    elif _download.is_running:
        _progress(language.get())
    elif path:  # it has arrived since the page asked
        st.rerun()
    else:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(tr("Ask the model"), on_click=_download.start, type="primary")
            show.prose(
                Message(
                    "This downloads {model}, a small [[GPT-2]], once: **{size}**. It then runs on "
                    "this computer, and shows what it expects after each text.",
                    model=weights.NAME,
                    size=weights.DOWNLOAD_SIZE,
                ),
                always=True,
            )
        if _download.failure:
            show.error(_download.failure)


@st.fragment(run_every=0.5)
def _progress(code: str) -> None:
    """It runs again without the rest of the page, so it is told the language."""
    if not _download.is_running:
        st.rerun()
    share = _download.share
    with in_language(code):
        st.progress(
            share,
            tr(
                "Downloading {name}: {share} of {size}",
                name=weights.NAME,
                share=percent(share),
                size=weights.DOWNLOAD_SIZE,
            ),
        )

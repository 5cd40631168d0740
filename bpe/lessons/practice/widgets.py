"""What the sections of the Practice page share: the corpus's words, and pictures to click on."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from bpe.lessons.practice.material import Pool, pool_of
from bpe.render.nodes import Node
from bpe.ui import corpus, show, state, work

_LONG_CORPUS = 600_000  # characters; counting the words of a larger one is long work


def pool() -> Pool:
    """The words of the side bar's corpus that exercises are made from."""
    own = corpus.setup().corpus
    count = partial(pool_of, own.contents)
    return work.result("pool", own.key, count, "Counting words…", long=own.size > _LONG_CORPUS)


def clickable(key: str, picture: Node | None, status: Node | None, about: str = "") -> None:
    """A picture whose buttons write to `key`, over a status that a screen reader announces.

    What was clicked but not yet sent is dropped when `about` changes.
    """
    widget = f"clickable:{key}"

    def store() -> None:
        sent: Any = st.session_state[widget].get("sent")
        if isinstance(sent, dict):
            state.write(key, sent.get("value", ""))
            state.touch()

    data = {"picture": show.markup(picture), "status": show.markup(status), "about": about}
    show.component("practice", "lessons/practice/buttons.js")(
        key=widget, data=data, on_sent_change=store
    )


def setting(key: str, value: object) -> Callable[[], None]:
    """What a button does to set a key."""

    def store() -> None:
        state.write(key, value)
        state.touch()

    return store

"""What the sections of the Practice page share: the choice of quiz, and pictures to click on."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from bpe.lessons.practice.material import LEVELS, Pool, pool_of
from bpe.lessons.practice.quiz.questions import MIXED, TOPICS, Quiz
from bpe.render.nodes import Node
from bpe.ui import controls, corpus, show, state, work

_LONG_CORPUS = 600_000  # characters; counting the words of a larger one is long work
_MOST_SEED = 999_999_999
_SOURCES = {"generated": "Generated words", "corpus": "The side bar's corpus"}
_SEED_HELP = "Give a class one seed for the same questions, or each student a seed of their own."


def quiz() -> Quiz:
    """A row of controls that chooses the questions."""
    topics = {MIXED: "A bit of everything"} | {key: topic.label for key, topic in TOPICS.items()}
    levels = {key: level.label for key, level in LEVELS.items()}
    with st.container(horizontal=True):
        topic = controls.choice("topic", "Topic", topics, width=215)
        level = controls.choice("level", "Level", levels, width=125)
        seed = controls.number("seed", "Seed", 1, 0, _MOST_SEED, width=150, help=_SEED_HELP)
        source = controls.choice("source", "Words from", _SOURCES, width=200)
    return Quiz(seed, level, topic, pool() if source == "corpus" else None)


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

"""What several sections share: the choice of questions and words, and pictures to click on."""

from functools import partial
from typing import Any

import streamlit as st

from bpe.course.keys import Key
from bpe.lessons.practice import keys
from bpe.lessons.practice.material import Pool, pool_of
from bpe.lessons.practice.quiz.questions import Quiz
from bpe.messages import Message, language
from bpe.render.nodes import Node
from bpe.ui import cache, controls, corpus, show, work, worker
from bpe.ui.visitor import state

_LONG_CORPUS = 600_000  # characters; counting the words of a larger one is long work
_SEED_HELP = Message("This number picks the questions. The same seed always gives the same ones.")


def quiz(level_key: Key[str], source_key: Key[str]) -> Quiz:
    """A row of controls that chooses the questions."""
    with st.container(horizontal=True):
        topic = controls.choice(keys.TOPIC, Message("Topic"), width=215)
        level = controls.choice(
            level_key, Message("Level", "how hard the questions are"), width=125
        )
        seed = controls.number(
            keys.SEED,
            Message("Seed", "the number that picks random questions"),
            width=140,
            help=_SEED_HELP,
        )
        source = controls.choice(
            source_key,
            Message("Words from", "above a menu: where the words of the questions come from"),
            width=200,
        )
    return Quiz(seed, level, topic, pool() if source == "corpus" else None)


def pool() -> Pool:
    """The words of the side bar's corpus that exercises are made from."""
    own = corpus.choose()
    count, long = partial(pool_of, own.contents), own.size > _LONG_CORPUS
    if long and isinstance(own.contents, str):
        count = partial(worker.counting_words, pool_of, own.contents)
    shared = cache.is_shared(own)
    return work.result("pool", own.key, count, Message("Choosing words…"), long=long, shared=shared)


def answer_pad(key: Key[str], picture: Node) -> None:
    """A picture whose every click is written to `key`. It is drawn once for a key and language."""
    widget = f"pad:{key.name}"

    def store() -> None:
        if isinstance(answer := st.session_state[widget].get("answer"), str):
            state().set(key, answer)

    show.component("answer_pad", "lessons/practice/answer_pad.js")(
        key=widget,
        data={"picture": show.markup(picture), "language": language.get()},
        on_answer_change=store,
    )


def clickable(key: Key[str], picture: Node | None, status: Node | None, about: str = "") -> None:
    """A picture whose buttons write to `key`, over a status that a screen reader announces.

    What was clicked but not yet sent is dropped when `about` changes.
    """
    widget = f"clickable:{key.name}"

    def store() -> None:
        sent: Any = st.session_state[widget].get("sent")
        if isinstance(sent, dict):
            state().set(key, str(sent.get("value", "")))

    data = {"picture": show.markup(picture), "status": show.markup(status), "about": about}
    show.keep(f'<div class="bpe">{data["picture"]}{data["status"]}</div>')
    show.component("practice", "lessons/practice/buttons.js")(
        key=widget, data=data, on_sent_change=store
    )

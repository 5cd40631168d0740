"""The split pattern in use: shown with the words that it finds, and open to editing."""

from contextlib import suppress

import streamlit as st

from bpe.core.alphabet import Spelling
from bpe.core.pipeline.stages import WordFinder
from bpe.core.pipeline.standard import standard_pipeline
from bpe.core.pipeline.user_pattern import user_pattern
from bpe.core.readable import direction, visible
from bpe.core.split import PATTERNS, SplitName
from bpe.course import keys
from bpe.errors import TokenizerError
from bpe.messages import Message, sentences, tr
from bpe.render.nodes import el, joined
from bpe.ui import controls, corpus, show
from bpe.ui.visitor import state

_SHOWN = 80  # characters of the test sentence
_WORD_STYLE = (
    "display: inline-block; margin: 0.1em; padding: 0 0.3em; border: 1px solid var(--line); "
    "border-radius: 0.3em; font-family: var(--mono); font-size: 0.85em"
)


def edited(split: SplitName) -> str | None:
    """The user's own pattern, unchecked. None if the named split stands."""
    typed = state().get(keys.PATTERN).strip("\r\n")
    return None if typed in ("", PATTERNS[split]) else typed


def control(split: SplitName) -> None:
    _field(split)
    with suppress(TokenizerError):  # `check` says what is wrong, in place of the page
        _words(split, edited(split))


def check(pattern: str) -> None:
    try:
        user_pattern(pattern)
    except TokenizerError as error:
        where = Message("The pattern is under More settings, in the side bar.")
        raise TokenizerError(sentences(error.message, where)) from None


def _field(split: SplitName) -> None:
    def forget_if_unedited() -> None:
        if edited(split) is None:
            state().drop(state().location(keys.PATTERN))

    key, named = keys.PATTERN, PATTERNS[split]
    controls.text(
        key, key.label, named, forget_if_unedited, height=110, placeholder=named, help=key.help
    )
    if edited(split):
        st.button(
            tr("↩ Back to the named split"),
            on_click=state().reset,
            args=(keys.PATTERN,),
            type="tertiary",
        )


def _words(split: SplitName, pattern: str | None) -> None:
    sentence = show.start_of(state().get(keys.SENTENCE, corpus.examples().sentence), _SHOWN)
    pipeline = standard_pipeline(Spelling(), user_pattern(pattern) if pattern else split, {})
    runs = WordFinder(pipeline).words(sentence, False)
    words = [word for run in runs if isinstance(run, list) for word in run]
    boxes = [el("bdi.match", visible(word, _SHOWN), style=_WORD_STYLE) for word in words]
    show.picture(
        el(
            "p.quiet",
            Message(
                "It cuts the test sentence into {count, plural, one {# word} other {# words}}:",
                count=len(words),
            ),
        ),
        el("div", joined(" ", boxes), dir=direction(sentence) or "ltr"),
    )

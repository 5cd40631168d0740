"""The second remedy on the page. The slider only picks a step of one finished run."""

from functools import partial

import streamlit as st

from bpe.core.tokenizer import Tokenizer
from bpe.course.values import Whole
from bpe.languages.texts import built_in
from bpe.lessons.languages import choosing, keys, measuring, pictures
from bpe.lessons.languages.experiment import extension_pictures, floor, supply
from bpe.lessons.languages.experiment.extension import Extension, extension
from bpe.lessons.languages.experiment.material import Material
from bpe.messages import Message, Wording, tr
from bpe.ui import cache, controls, show, tokenizers, work

_ON_BYTES = (
    "gpt2",
    "roberta",
    "smollm2",
    "cl100k",
    "o200k",
    "qwen3",
    "deepseek",
    tokenizers.STAND_IN,
    "file",
)
_LONGEST = 300  # characters of the example


def extending() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = tokenizers.choose("gpt2", _ON_BYTES)
        between = st.container(width=190)
        settings = st.popover(tr("Text and vocabulary"))
    texts, books = supply.text(settings).texts, supply.books(settings)
    with between:
        added = supply.added(
            books or texts,
            Message("Language to train on"),
        )
    with settings:
        baseline = choosing.baseline(books or texts)
    material = supply.material(books, texts, list(dict.fromkeys([added, baseline])))
    with settings:
        size, merges = supply.size_and_merges(len(material.training[added]))
    if not (old := tokenizers.get(name)):
        return
    if name == tokenizers.STAND_IN and texts is built_in():
        show.info(measuring.flattered(tokenizers.LABELS[name], "en"))

    key, make = (old, material.key, size, merges), partial(extension, old, material, size, merges)
    long = books is not None or texts is not built_in()
    done = work.result("extension", key, make, Message("Learning new tokens…"), long=long)
    _results(done, material, old, tokenizers.LABELS[name])
    trained = Message(
        "The new [[merges|merge]] are learned from {size, plural, one {# [[byte]]} other {# "
        "[[bytes|byte]]}}.",
        size=size,
    )
    supply.about(material, books, texts, size, trained)


def _results(done: Extension, material: Material, old: Tokenizer, label: Wording) -> None:
    last, held_out = done.run.last_step, material.held_out[done.added]
    left, right = st.columns(2, gap="medium", vertical_alignment="center")
    with left:
        step = controls.slider(keys.NEW_TOKENS, Message("New tokens"), last, Whole(0, last))
    with right:
        show.numbers(extension_pictures.figures(done, step, aligned=material.aligned))
    if why := floor.explanation(done.names[done.added], done.floor, held_out):
        show.sentence(why)
    left, right = st.columns(2, gap="medium")
    with left:
        drawn = extension_pictures.by_new_tokens(done, step, label)
        supply.figure(drawn, "by-new-tokens", material, old)
    with right:
        new = cache.get("extended", (done, step), lambda: done.run.tokenizer(step))
        text = show.start_of(held_out[0], _LONGEST)
        show.picture(
            pictures.sentence_card(
                Message("Before", "a sentence before new tokens are added"), text, old.tokens(text)
            ),
            pictures.sentence_card(
                Message("After", "a sentence after new tokens are added"), "", new.tokens(text)
            ),
            title=Message(
                "Before and after {count, plural, one {# new token} other {# new tokens}}",
                count=step,
            ),
        )
    show.prose(
        Message(
            "Every old [[ID]] keeps its meaning, so a model keeps what it has learned. Each new "
            "[[token]] needs a new [[embedding]], which is of no use until the model too is "
            "trained further."
        )
    )

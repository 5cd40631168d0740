"""The first remedy on the page. The share only picks among finished trials; the rest retrains."""

from contextlib import nullcontext
from functools import partial
from typing import cast

import streamlit as st

from bpe.core.split import SplitName
from bpe.course.values import OneOf
from bpe.errors import TokenizerError
from bpe.languages.names import language_name
from bpe.languages.shown_names import shown_language
from bpe.languages.texts import Texts, built_in
from bpe.lessons.languages import choosing, keys
from bpe.lessons.languages.experiment import floor, pictures, supply
from bpe.lessons.languages.experiment.material import Material
from bpe.lessons.languages.experiment.trials import OWNING_SHARE, Design, Sweep, sweep
from bpe.messages import Message, percent, sentences, tr
from bpe.ui import controls, save_menu, show, work
from bpe.ui.visitor import is_presenting, state


def mixing() -> None:
    material, done, books, texts = _sweep()
    design = done.design
    save_menu.note_tokenizer(Message("Byte-level BPE, trained on a mix of languages"))
    left, right = st.columns(2, gap="medium", vertical_alignment="center")
    with left:
        share = int(
            controls.stops(keys.SHARE, Message("Its share of the training text", "a language's"))
        )
    if material.aligned:
        with right:
            show.numbers(pictures.premiums(done, share))
    name, held_out = done.names[design.added], material.held_out[design.added]
    if why := floor.explanation(name, done.floor, held_out):
        show.sentence(sentences(why, Message('You can choose that under "Text and vocabulary".')))
    left, right = st.columns(2, gap="medium")
    with left:
        supply.figure(pictures.by_share(done, share), "by-share", material)
    with right:
        supply.figure(pictures.by_merge(done, share), "by-merge", material)
    supply.about(
        material,
        books,
        texts,
        design.size,
        Message(
            "Each of {count} [[tokenizers|tokenizer]] is byte-level [[BPE]] with up to {merges, "
            "plural, one {# [[merge]]} other {# [[merges|merge]]}}, trained on {size, plural, one "
            "{# [[byte]]} other {# [[bytes|byte]]}}.",
            count=len(done.trials),
            merges=design.merges,
            size=design.size,
        ),
    )
    if is_presenting():
        return

    show.heading(Message("Whom each merge served"))
    show.prose(
        Message(
            "A [[merge]] is a language's own when at least {share} of its uses in training were "
            "in that language's text. The [[vocabulary]] is fixed, so what one gains another "
            "loses.",
            share=percent(OWNING_SHARE),
        )
    )
    supply.figure(pictures.served(done, share), "merges-served", material)
    show.picture(
        pictures.first_tokens(done, share), title=Message("The first tokens of each language")
    )


def _sweep() -> tuple[Material, Sweep, Texts | None, Texts]:
    """Draw the controls, and train a tokenizer for every share."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        first, second = st.container(width=190), st.container(width=340)
        settings = st.popover(tr("Text and vocabulary"))
    texts, books = supply.text(settings).texts, supply.books(settings)
    with first:
        added = supply.added(books or texts, Message("Language to add"))
    with second:
        others = _others(books or texts, added)
    material = supply.material(books, texts, (added, *others))
    with settings:
        parts, (size, merges) = _parts(others), supply.size_and_merges(material.most_bytes)
        split = controls.choice(keys.MIX_SPLIT, Message("Split into words", "the label of a menu"))
    design = Design(added, parts, size, merges, cast(SplitName, split))
    # On the built-in passage it takes about a second, and a whole class can share the result.
    long = books is not None or texts is not built_in()
    key, doing = (material.key, repr(design)), tr("Training a tokenizer for each share…")
    with nullcontext() if long else st.spinner(doing):
        make = partial(sweep, material, design)
        done = work.result("sweep", key, make, doing, long=long, shared=not long)
    return material, done, books, texts


def _others(texts: Texts, added: str) -> list[str]:
    names = {tag: n for tag, n in choosing.menu(texts).items() if tag != added}
    baseline = state().get(keys.BASELINE, choosing.usual_baseline(texts), OneOf(texts.names))
    default = [baseline if baseline in names else choosing.usual_language(texts, list(names))]
    others = controls.choices(
        keys.OTHERS,
        Message("Languages of the rest"),
        names,
        default,
        max_selections=keys.MOST_OTHERS,
    )
    if not others:
        raise TokenizerError(Message("A mix needs two languages. Choose at least one more."))
    return others


def _parts(others: list[str]) -> dict[str, int]:
    """How the rest of the text is divided. A label is Markdown, so it holds no user's name."""
    if len(others) == 1:
        return {others[0]: 1}
    parts = {}
    for number, tag in enumerate(others, start=1):
        if language_name(tag) == tag:
            label = Message(
                "Parts of the rest in language {number}",
                "the rest of the training text",
                number=number,
            )
        else:
            label = Message(
                "Parts of the rest in {language}",
                "the rest of the training text",
                language=shown_language(tag),
            )
        parts[tag] = controls.number(keys.PARTS[number], label)
    return parts

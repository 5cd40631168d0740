"""The sections of the Compare page."""

from typing import TypedDict

import streamlit as st

from bpe.catalog.named import CATALOG
from bpe.core.tokenizer import Tokenizer
from bpe.course.keys import MATCH_SPECIAL, declared
from bpe.languages.words import count_words
from bpe.lessons.compare import keys, pictures
from bpe.lessons.compare.oddities import ODDITIES
from bpe.messages import Message, listed, sentences, tr
from bpe.render.aligned import ALIGNED_LENGTH, aligned
from bpe.render.nodes import Node
from bpe.ui import cache, controls, large_pictures, save_menu, show, token_details, tokenizers
from bpe.ui.visitor import on_screen

Chosen = dict[str, Tokenizer]  # by name

_LISTED_LENGTH = 20_000  # characters whose tokens are in the grid; the CSV has them all


class Options(TypedDict, total=False):
    """How the page's own text is encoded, as `Tokenizer.tokens` takes it."""

    template: bool
    match_special: bool


def choose() -> tuple[Chosen, str]:
    """The tokenizers that can be had, and the text."""
    usual = [tokenizers.or_stand_in("gpt2"), tokenizers.or_stand_in("roberta")]
    if "gpt2" in usual and tokenizers.can_be_had("gpt1"):
        usual.insert(0, "gpt1")
    left, right = st.columns([1, 1])
    with right:
        names = tokenizers.choose_many(usual)
    with left, st.container(key="compare-live"):
        typed = controls.text(keys.TEXT, Message("Text"))
    available = tokenizers.get_many(names)
    if names and not available:
        st.info(tr("None of these can be had just now, so tokenizers trained here stand in."))
        available = tokenizers.get_many(tokenizers.SMALL)
    elif names == usual and tokenizers.SMALL.keys() & names:
        st.caption(
            tr("A small tokenizer stands in for each real one that could not be downloaded.")
        )
    if not available:
        st.info(tr("Choose at least one tokenizer."))
    return available, typed


def options(chosen: Chosen) -> Options:
    """What the switches in `differences` say. They are drawn after the picture that they act on."""
    can_match = any(tokenizer.special_tokens for tokenizer in chosen.values())
    matched = can_match and on_screen(MATCH_SPECIAL)
    return Options(template=on_screen(keys.TEMPLATE), match_special=matched)


def side_by_side(chosen: Chosen, text: str, options: Options) -> None:
    labelled, matched = tokenizers.labelled(chosen), options["match_special"]
    encoded = token_details.encoded(list(labelled.values()), text, matched=matched)
    wholes, counts = dict(zip(labelled, encoded, strict=True)), {}
    words = cache.get("words", text, lambda: count_words(text))
    for label, tokenizer in labelled.items():
        frame = tokenizer.encode("", **options)
        counts[label] = len(wholes[label].ids) + len(frame)
    stripping = [label for label, whole in wholes.items() if whole.stripped]
    show.picture(pictures.counts(counts, words, stripping))
    _aligned("aligned", Message("One text, several tokenizers"), chosen, text, options)
    said = [Message("Under each [[token]] is its [[ID]]. The lines mark cuts that all share.")]
    if any(tokenizer.model.spelling.suffix for tokenizer in chosen.values()):
        said.append(Message("The [[marker]] `</w>` shows the end of a word."))
    if models := [CATALOG[name].label for name in chosen if name in CATALOG]:
        said.append(
            Message(
                "Real models use these [[tokenizers|tokenizer]]: {names}.", names=listed(models)
            )
        )
    show.prose(sentences(*said), quiet=True)
    for label, tokenizer in labelled.items():
        token_details.losses(tokenizer, wholes[label], label)


def differences(chosen: Chosen) -> None:
    show.prose(
        Message(
            "A [[special token]] stands for no text. It marks a place, such as the end of a text."
        )
    )
    with st.container(horizontal=True, gap="medium"):
        controls.toggle(keys.TEMPLATE, Message("Add each model's own frame of special tokens"))
        tokenizers.match_special(chosen.values())
    labelled = tokenizers.labelled(chosen)
    show.picture(pictures.differences(labelled), title=Message("How the tokenizers differ"))
    for label, tokenizer in labelled.items():
        for note in tokenizer.notes:
            show.sentence(Message("{tokenizer}: {note}", tokenizer=label, note=note))


def table(chosen: Chosen, text: str, options: Options) -> None:
    name = controls.choice(
        keys.TABLE,
        Message("Tokens of", "over a menu of tokenizers"),
        tokenizers.labels(chosen),
        width=300,
    )
    token_details.table(chosen[name].tokens(show.start_of(text, _LISTED_LENGTH), **options))


def wrong_decoder(chosen: Chosen) -> None:
    show.prose(
        Message(
            "An [[ID]] is only a row number. Read in another [[vocabulary]], the same IDs are "
            "nonsense."
        )
    )
    labels = tokenizers.labels(chosen)
    first, second, third = st.columns([2, 1, 1])
    with first:
        text = controls.line(keys.MESSAGE, Message("Text"))
    with second:
        writer = controls.choice(keys.WRITER, Message("Encoded by"), labels, "gpt2")
    with third:
        name = controls.choice(keys.READER, Message("Decoded by"), labels, list(chosen)[-1])
    reader = chosen[name]
    text = show.start_of(text, ALIGNED_LENGTH)
    ids = chosen[writer].encode(text)
    known = [id for id in ids if id in reader.symbols]
    show.sentence(
        Message(
            "{tokenizer} gives these IDs for “{text}”: {ids}",
            tokenizer=labels[writer],
            text=text,
            ids=" ".join(map(str, ids)),
        )
    )
    token_details.decoded(reader, known, made_with=[tokenizers.described(name, reader)])
    if missing := len(ids) - len(known):
        st.caption(
            tr("The second vocabulary has no row at all for {count} of these IDs.", count=missing)
        )


def odd_cases(chosen: Chosen) -> None:
    name = controls.pills(keys.ODD, Message("Example"), label_visibility="collapsed")
    show.prose(ODDITIES[name].why)
    _aligned(
        "odd case",
        Message("An odd case"),
        chosen,
        controls.text(
            keys.ODD_TEXTS[name], Message("Edit it", "over the field with an example text")
        ),
        Options(),
    )


def _aligned(slot: str, title: Message, chosen: Chosen, whole_text: str, options: Options) -> None:
    text = show.start_of(whole_text, ALIGNED_LENGTH)

    def draw() -> Node:
        tokenized = {name: tok.tokens(text, **options) for name, tok in chosen.items()}
        return aligned(text, tokenizers.labelled(tokenized))

    examples = [key.default for key in declared(keys).values()]
    shared = text in examples and all(map(cache.is_shared, chosen.values()))
    key = tuple(chosen.items()), text, tuple(options.items())
    csv = token_details.csv(tokenizers.labelled(chosen), whole_text, **options)
    large_pictures.picture(slot, key, draw, save_menu.titled(title, csv=csv), shared=shared)

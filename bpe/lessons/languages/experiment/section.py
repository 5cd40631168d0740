"""The experiment on the page. The share only picks among finished trials; the rest retrains."""

from contextlib import nullcontext
from functools import partial

import streamlit as st

from bpe.course.values import Whole
from bpe.errors import TokenizerError
from bpe.languages.names import language_name
from bpe.languages.texts import Texts, built_in
from bpe.lessons.languages import choosing, keys
from bpe.lessons.languages.experiment import pictures
from bpe.lessons.languages.experiment.material import Material, from_books, from_texts, read_books
from bpe.lessons.languages.experiment.trials import OWNING_SHARE, Design, Sweep, sweep
from bpe.ui import controls, show, side_bar, uploads, work

_USUAL_BYTES = 200_000
_SMALL = 20_000  # bytes


def experiment() -> None:
    material, sweep = _sweep()
    left, right = st.columns(2, gap="medium", vertical_alignment="center")
    with left:
        share = int(controls.stops(keys.SHARE, "Its share of the training text"))
    if material.aligned:
        with right:
            show.numbers(pictures.premiums(sweep, share))
    left, right = st.columns(2, gap="medium")
    with left:
        show.figure(pictures.by_share(sweep, share), "by-share")
    with right:
        show.figure(pictures.by_merge(sweep, share), "by-merge")
    _about(material, sweep)

    show.heading("Whom each merge served")
    st.write(
        f"A merge is a language's own when at least {OWNING_SHARE:.0%} of its uses in training "
        "were in that language's text. The vocabulary is fixed, so what one gains another loses."
    )
    show.figure(pictures.served(sweep, share), "merges-served")
    show.picture(pictures.first_tokens(sweep, share))


def _sweep() -> tuple[Material, Sweep]:
    """Draw the controls, and train a tokenizer for every share."""
    texts = choosing.current()
    first, second, third = st.columns([1, 1.3, 1], vertical_alignment="bottom")
    with third:
        settings = st.popover("Text and vocabulary", width="stretch")
    with settings:
        source = controls.pills(keys.TRAIN_ON, "Train on")
    books = _books() if source == "books" else None
    with first:
        added = _added(books or texts)
    with second:
        others = _others(books or texts, added)
    tags = (added, *others)

    def make() -> Material:
        if books:
            return from_books({tag: books.passages[tag] for tag in tags}, texts)
        return from_texts(texts, tags)

    material = work.remembered("material", (books, texts, tags), make)
    with settings:
        design = Design(added, _parts(others), *_size_and_merges(material))
    # On the built-in passage it takes about a second, and a whole class can share the result.
    long = books is not None or texts is not built_in()
    key, doing = (material.key, repr(design)), "Training a tokenizer for each share…"
    with nullcontext() if long else st.spinner(doing):
        done = work.result("sweep", key, partial(sweep, material, design), doing, long=long)
    return material, done


def _about(material: Material, done: Sweep) -> None:
    """Say how small the experiment is, and what it was measured on."""
    design = done.design
    small = unaligned = ""
    if design.size < _SMALL:
        small = " That is tiny, so trust the curves' shape and not their height."
    if not material.aligned:
        unaligned = (
            " The books are not translations of one another, so there is no premium. Name them "
            "after languages of the passages, as in `pt.txt`, to measure on those."
        )
    translated = material.aligned and choosing.current() is built_in()
    kind = "model-translated sentences" if translated else "sentences"
    held_out = " or ".join(f"{n:,}" for n in sorted(set(map(len, material.held_out.values()))))
    st.caption(
        f"Each of {len(done.trials)} tokenizers is byte-level BPE with up to {design.merges:,} "
        f"merges, trained on {design.size:,} bytes.{small} It is measured on "
        f"{held_out} {kind} of each language, which it never saw.{unaligned}"
    )
    choosing.notes(material.notes)


def _books() -> Texts:
    label = "Plain-text books, named after their languages, as in `pt.txt` or `alice.en.txt`"
    with side_bar.place("corpus"):
        if not (files := uploads.files(keys.BOOKS, label)):
            raise TokenizerError(
                "There are no books yet. Upload one for each language in the side bar."
            )
        encoding = controls.encoding(keys.BOOKS_ENCODING)
    books = work.remembered("books", (files, encoding), lambda: read_books(files, encoding))
    choosing.notes(books.notes)
    return books


def _added(texts: Texts) -> str:
    names = choosing.alphabetical(texts.names)
    default = texts.find("pt") or next(tag for tag in names if tag != texts.find("en"))
    return controls.choice(keys.ADDED, "Add more and more", names, default)


def _others(texts: Texts, added: str) -> list[str]:
    names = {tag: n for tag, n in choosing.alphabetical(texts.names).items() if tag != added}
    english = texts.find("en")
    default = [english if english in names else next(iter(names))]
    others = controls.choices(
        keys.OTHERS, "To a text in", names, default, max_selections=keys.MOST_OTHERS
    )
    if not others:
        raise TokenizerError("A mix needs two languages. Choose at least one more.")
    return others


def _parts(others: list[str]) -> dict[str, int]:
    """How the rest of the text is divided. A label is Markdown, so it holds no user's name."""
    if len(others) == 1:
        return {others[0]: 1}
    parts = {}
    for number, tag in enumerate(others, start=1):
        name = language_name(tag) if language_name(tag) != tag else f"language {number}"
        parts[tag] = controls.number(keys.PARTS[number], f"Parts of the rest in {name}")
    return parts


def _size_and_merges(material: Material) -> tuple[int, int]:
    most = material.most_bytes
    size = controls.number(keys.MIX_BYTES, "Training text, in bytes", _USUAL_BYTES, Whole(1, most))
    return size, controls.number(keys.MIX_MERGES, "Merges to learn", 300 if most < _SMALL else 2000)

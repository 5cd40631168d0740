"""The sections of the Compare page."""

from typing import Any

import streamlit as st

from bpe.core.tokenizer import Tokenizer
from bpe.lessons.compare import pictures
from bpe.lessons.compare.oddities import ODDITIES
from bpe.render.aligned import ALIGNED_LENGTH, aligned
from bpe.ui import controls, show, state, token_details, tokenizers

Chosen = dict[str, Tokenizer]  # by name


def choose() -> tuple[Chosen, str]:
    """The tokenizers that can be had, and the text."""
    left, right = st.columns([1, 1])
    with right:
        names = tokenizers.choose_many(["gpt1", "gpt2", "roberta"])
    with left:
        typed = controls.text("text", "Text", "O Brasil é gigante pela própria natureza.")
    available = tokenizers.get_many(names)
    if names and not available:
        st.info("None of these can be had just now, so tokenizers trained here stand in.")
        available = tokenizers.get_many(
            name for name in (tokenizers.STAND_IN, "own") if name not in names
        )
    if not available:
        st.info("Choose at least one tokenizer.")
    return available, typed


def side_by_side(chosen: Chosen, whole_text: str) -> None:
    template = controls.flag("template")
    text = whole_text[:ALIGNED_LENGTH]
    tokenized = {name: tok.tokens(text, template=template) for name, tok in chosen.items()}
    counts = {
        name: token_details.count(tok, whole_text, name) + len(tok.encode("", template=template))
        for name, tok in chosen.items()
    }
    show.picture(aligned(text, tokenizers.labelled(tokenized)))
    if text != whole_text:
        st.caption(f"The first {len(text)} characters are shown. The counts are of the whole text.")
    show.numbers(
        {f"Tokens in {name}": f"{count:,}" for name, count in tokenizers.labelled(counts).items()}
    )
    controls.toggle("template", "Add each model's own frame of special tokens")
    for name, tokens in tokenized.items():
        token_details.losses(chosen[name], text, tokens, tokenizers.LABELS[name])

    show.heading("How they differ")
    show.picture(pictures.differences(tokenizers.labelled(chosen)))
    for name, tokenizer in tokenizers.labelled(chosen).items():
        for note in tokenizer.notes:
            show.sentence(f"{name}: {note}")

    show.heading("ID, text and raw form")
    name = _one_of(chosen, "table", "Of", width=300)
    token_details.table(tokenized[name])


def wrong_decoder(chosen: Chosen) -> None:
    show.heading("A model needs its own tokenizer")
    st.write("An ID is only a row number. Read in another vocabulary, the same IDs are nonsense.")
    first, second, third = st.columns([2, 1, 1])
    with first:
        text = controls.line("message", "Text", "The cat sat on the mat.")[: token_details.WINDOW]
    with second:
        writer = chosen[_one_of(chosen, "writer", "Encoded by", "gpt2")]
    with third:
        reader = chosen[_one_of(chosen, "reader", "Decoded by", list(chosen)[-1])]
    ids = writer.encode(text)
    known = [id for id in ids if id in reader.symbols]
    show.sentence(" ".join(map(str, ids)))
    token_details.decoded(reader, " ".join(map(str, known)))
    if missing := len(ids) - len(known):
        st.caption(f"The second vocabulary has no row at all for {missing:,} of these IDs.")


def odd_cases(chosen: Chosen) -> None:
    show.heading("Odd cases")
    name = controls.pills("odd", "Case", {name: odd.title for name, odd in ODDITIES.items()})
    st.write(ODDITIES[name].why)
    text = controls.text(f"odd_{name}", "Edit it", ODDITIES[name].text)[:ALIGNED_LENGTH]
    tokenized = {name: tok.tokens(text) for name, tok in chosen.items()}
    show.picture(aligned(text, tokenizers.labelled(tokenized)))


def _one_of(chosen: Chosen, key: str, label: str, default: str = "", **more: Any) -> str:
    by_label = {label: name for name, label in tokenizers.LABELS.items()}
    state.respell(key, by_label)  # older links hold the label
    return controls.choice(key, label, tokenizers.labels(chosen), default, **more)

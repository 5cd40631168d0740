import streamlit as st

from bpe.core.tokenizer import Tokenizer
from bpe.lessons.compare.oddities import ODDITIES
from bpe.render import aligned as comparison
from bpe.ui import controls, layout, show, token_details
from bpe.ui import tokenizers as shelf

Chosen = dict[str, Tokenizer]


def side_by_side(chosen: Chosen, whole_text: str) -> None:
    template = controls.flag("template")
    text = whole_text[: comparison.ALIGNED_LENGTH]
    tokenized = {name: tok.tokens(text, template=template) for name, tok in chosen.items()}
    counts = {
        name: token_details.count(tok, whole_text, name) + len(tok.encode("", template=template))
        for name, tok in chosen.items()
    }
    show.picture(comparison.aligned(text, tokenized))
    if text != whole_text:
        st.caption(f"The first {len(text)} characters are shown. The counts are of the whole text.")
    show.numbers({f"Tokens in {name}": f"{count:,}" for name, count in counts.items()})
    controls.toggle("template", "Add each model's own frame of special tokens")
    for name, tokens in tokenized.items():
        token_details.losses(chosen[name], text, tokens, name)

    show.heading("How they differ")
    show.picture(comparison.differences(chosen))
    for name, tokenizer in chosen.items():
        for note in tokenizer.notes:
            show.sentence(f"{name}: {note}")

    show.heading("ID, text and raw form")
    name = controls.choice("table", "Of", {name: name for name in chosen}, width=300)
    token_details.table(tokenized[name])


def wrong_decoder(chosen: Chosen) -> None:
    show.heading("A model needs its own tokenizer")
    st.write("An ID is only a row number. Read in another vocabulary, the same IDs are nonsense.")
    names = {name: name for name in chosen}
    first, second, third = st.columns([2, 1, 1])
    with first:
        text = controls.line("message", "Text", "The cat sat on the mat.")[: token_details.WINDOW]
    with second:
        writer = chosen[controls.choice("writer", "Encoded by", names, "GPT-2")]
    with third:
        reader = chosen[controls.choice("reader", "Decoded by", names, list(names)[-1])]
    ids = writer.encode(text)
    known = [id for id in ids if id in reader.symbols]
    show.sentence(" ".join(map(str, ids)))
    token_details.decoded(reader, " ".join(map(str, known)))
    if missing := len(ids) - len(known):
        st.caption(f"The second vocabulary has no row at all for {missing:,} of these IDs.")


def gallery(chosen: Chosen) -> None:
    show.heading("Odd cases")
    name = controls.pills("odd", "Case", {name: odd.title for name, odd in ODDITIES.items()})
    st.write(ODDITIES[name].why)
    text = controls.text(f"odd_{name}", "Edit it", ODDITIES[name].text)[: comparison.ALIGNED_LENGTH]
    show.picture(comparison.aligned(text, {name: tok.tokens(text) for name, tok in chosen.items()}))


layout.head("Every model has its own tokenizer, and no two cut a text alike.")

left, right = st.columns([1, 1])
with right:
    names = shelf.choose_many(["gpt1", "gpt2", "roberta"])
with left:
    typed = controls.text("text", "Text", "O Brasil é gigante pela própria natureza.")
available = shelf.get_many(names)
if names and not available:
    st.info("None of these can be had just now, so tokenizers trained here stand in.")
    available = shelf.get_many(name for name in (shelf.STAND_IN, "own") if name not in names)
if available:
    side_by_side(available, typed)
    wrong_decoder(available)
    gallery(available)
else:
    st.info("Choose at least one tokenizer.")

layout.differs(
    "**The Portuguese sentence.** A list of 12 GPT-2 IDs circulates for it. It is not what GPT-2's "
    "own files give.",
    "**RoBERTa** is often said to have merges of its own. They are GPT-2's, renumbered. Its extra "
    "tokens are `<s>`, `</s>`, `<pad>`, `<unk>`, `<mask>` and three fillers named `madeupword`.",
    "**Rafhael** is often shown as *R af ha el*. See *A rare name* for what GPT-2 does with it.",
)

"""The sections of the Special tokens page."""

import streamlit as st

from bpe.course import toy
from bpe.lessons.special_tokens import batches, pictures
from bpe.render.aligned import aligned
from bpe.ui import controls, player, show, tokenizers

MOST_SENTENCES, LONGEST = 8, 300
MASKS = ("<mask>", "[MASK]", "<extra_id_0>")


def batch() -> None:
    left, middle, right = st.columns([3, 1, 1])
    with left:
        example = "the cat sat on the warm mat\nthe dog ran\nhello"
        typed = controls.text("sentences", "Sentences, one a line", example, height=110)
    with middle:
        side = controls.pills("padding", "Pad on the", {"right": "Right", "left": "Left"})
    with right:
        longest = controls.number("longest", "Most tokens", 10, 2, 40)
    sentences = [line for line in typed.split("\n") if line.strip()]
    if not sentences:
        st.info("Type at least one sentence.")
        return
    rows = toy.batch(sentences[:MOST_SENTENCES], longest, left=side == "left")
    table, losses = st.columns([3, 1], gap="medium")
    with table:
        show.picture(pictures.batch_table(rows))
        if sentences[MOST_SENTENCES:]:
            st.caption(f"The batch holds the first {MOST_SENTENCES} sentences.")
    with losses:
        show.numbers(
            {
                "Mean loss, padding masked": f"{batches.mean_loss(rows, masked=True):.2f}",
                "Mean loss, not masked": f"{batches.mean_loss(rows, masked=False):.2f}",
            }
        )
        st.write(
            "Padding is easy to predict, so counting it flatters the model. "
            "Struck-out losses are masked."
        )
        st.caption(
            "The predictor is a **toy**: it has only counted which token follows which in this "
            "batch. The vocabulary is a toy too, with one ID for each word."
        )


def translation() -> None:
    left, right = st.columns(2)
    with left:
        source = controls.line("source", "Source sentence", "the cat sat")
    with right:
        target = controls.line("target", "Its translation", "le chat s'est assis")
    rows = batches.shifted(source[:LONGEST], target[:LONGEST])
    player.play((source, target), lambda: pictures.DecoderFilm(rows))
    st.write("The target is the decoder's input shifted by one, so every position trains at once:")
    show.picture(pictures.rows_table(rows))


def real_frames() -> None:
    left, right = st.columns(2)
    with left:
        first = controls.line("first", "First sentence", "The cat <mask> here.")[:LONGEST]
    with right:
        second = controls.line("second", "Second sentence, or none", "It purrs.")[:LONGEST]
    framed = {}
    for name, tokenizer in tokenizers.get_many(["bert", "roberta", "t5", "gpt2"]).items():
        mask = next((mask for mask in MASKS if mask in tokenizer.special_tokens), "<mask>")
        one, two = (text.replace("<mask>", mask) for text in (first, second))
        framed[name] = tokenizer.tokens(one, two or None, template=True, match_special=True)
    show.picture(pictures.frames_table(tokenizers.labelled(framed)))
    st.write(
        "`[CLS]` and `<s>` come to hold a summary of the input; `[SEP]` and `</s>` end a sentence. "
        "`<mask>` hides a token for the model to guess, and stands here for each model's own "
        "spelling. GPT-2 has no frame and no mask: it only ever predicts the next token."
    )


def typed_by_a_user() -> None:
    text = controls.line("typed", "Text", "Bye<|endoftext|>Hi")[:LONGEST]
    real = tokenizers.get_many(["gpt2", "bert"])
    if gpt2 := real.get("gpt2"):
        both = {
            "As plain text": gpt2.tokens(text),
            "Matched": gpt2.tokens(text, match_special=True),
        }
        show.picture(aligned(text, both))
    st.write(
        "If its spelling is matched, a user can end the document in the middle of a prompt. So "
        "a user's text is encoded as plain text, and only the program adds special tokens."
    )
    show.heading("Why bytes need no unknown token")
    rare = controls.line("rare", "Something rare", "DNA 🧬 ሰላም")[:LONGEST]
    if real:
        show.picture(
            aligned(
                rare, tokenizers.labelled({name: tok.tokens(rare) for name, tok in real.items()})
            )
        )
    st.write(
        "Every text is bytes, and GPT-2 has all 256. BERT has only the characters that it met."
    )

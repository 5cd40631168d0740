"""The sections of the Special tokens page."""

import streamlit as st

from bpe.course import toy
from bpe.course.keys import Key
from bpe.lessons.special_tokens import batches, keys, pictures
from bpe.render.aligned import aligned
from bpe.ui import controls, player, show, tokenizers

MOST_SENTENCES, LONGEST = 8, 300
MASKS = ("<mask>", "[MASK]", "<extra_id_0>")


def batch() -> None:
    left, middle, right = st.columns([3, 1, 1])
    with left:
        typed = controls.text(keys.SENTENCES, "Sentences, one a line", height=110)
    with middle:
        side = controls.pills(keys.PADDING, "Pad on the")
    with right:
        longest = controls.number(keys.LONGEST, "Most tokens")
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
        source = _short_line(keys.SOURCE, "Source sentence")
    with right:
        target = _short_line(keys.TARGET, "Its translation")
    rows = batches.shifted(source, target)
    player.play((source, target), lambda: pictures.DecoderFilm(rows))
    st.write("The target is the decoder's input shifted by one, so every position trains at once:")
    show.picture(pictures.rows_table(rows))


def real_frames() -> None:
    left, right = st.columns(2)
    with left:
        first = _short_line(keys.FIRST, "First sentence")
    with right:
        second = _short_line(keys.SECOND, "Second sentence, or none")
    framed = {}
    names = tokenizers.choose_many(tokenizers.with_upload(["bert", "roberta", "t5", "gpt2"]))
    for name, tokenizer in tokenizers.get_many(names).items():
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
    with controls.beside_sections():
        text = _short_line(keys.TYPED, "Text")
        name = tokenizers.choose("gpt2")
    real = tokenizers.get_many(dict.fromkeys([name, "bert"]))
    if tokenizer := real.get(name):
        plain, matched = tokenizer.tokens(text), tokenizer.tokens(text, match_special=True)
        show.picture(aligned(text, {"As plain text": plain, "Matched": matched}))
    st.write(
        "If its spelling is matched, a user can end the document in the middle of a prompt. So "
        "a user's text is encoded as plain text, and only the program adds special tokens."
    )
    show.heading("Why bytes need no unknown token")
    rare = _short_line(keys.RARE, "Something rare")
    if real:
        show.picture(
            aligned(
                rare, tokenizers.labelled({name: tok.tokens(rare) for name, tok in real.items()})
            )
        )
    st.write(
        "Every text is bytes, and GPT-2 has all 256. BERT has only the characters that it met."
    )


def _short_line(key: Key[str], label: str) -> str:
    return show.start_of(controls.line(key, label), LONGEST)

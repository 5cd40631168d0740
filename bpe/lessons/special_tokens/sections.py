"""The sections of the Special tokens page."""

from functools import partial

import streamlit as st

from bpe.core.tokenizer import Tokenizer
from bpe.course import toy
from bpe.course.keys import Key
from bpe.lessons.special_tokens import batches, keys, pictures
from bpe.messages import Message, number, percent, sentences, tr
from bpe.render.aligned import aligned
from bpe.ui import controls, player, save_menu, show, tokenizers

MOST_SENTENCES, LONGEST = 8, 300
_LONGEST_LINE = 10_000  # characters, far more than a row of the batch has room for
_TOY = Message("A toy, with one token for each word")
MASKS = ("<mask>", "[MASK]", "<extra_id_0>")


def batch() -> None:
    left, middle, right = st.columns([3, 1, 1])
    with left:
        typed = controls.text(keys.SENTENCES, Message("Sentences, one a line"), height=116)
    with middle:
        side = controls.pills(
            keys.PADDING, Message("Pad on the", "over a choice of “Right” or “Left”")
        )
    lines = [line for line in typed.split("\n") if line.strip()]
    texts = [show.start_of(line, _LONGEST_LINE) for line in lines[:MOST_SENTENCES]]
    with right:
        longest = controls.number(
            keys.LONGEST,
            Message("Most tokens", "the greatest number of tokens in a row"),
            toy.room_for(texts),
        )
    if not texts:
        st.info(tr("Type at least one sentence."))
        return
    rows = toy.batch(texts, longest, left=side == "left")
    padding = batches.padding_share(rows)
    masked, unmasked = (round(batches.mean_loss(rows, masked=m), 2) for m in (True, False))
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        with st.container(width=480):
            show.prose(_what_padding_does(padding, masked, unmasked))
        with st.container(width=440):
            show.numbers(
                {
                    Message("Padding"): percent(padding),
                    Message("Mean loss, padding masked"): number(masked, 2),
                    Message("Mean loss, not masked"): number(unmasked, 2),
                }
            )
    if dropped := sum(row.dropped for row in rows):
        st.caption(
            tr(
                "A row has room for {room} tokens, which cuts off {count, plural, one {# word} "
                "other {# words}}.",
                room=longest,
                count=dropped,
            )
        )
    if lines[MOST_SENTENCES:]:
        st.caption(tr("The batch holds the first {count} sentences.", count=MOST_SENTENCES))
    show.picture(pictures.batch_table(rows), title=Message("A padded batch"), made_with=[_TOY])
    show.prose(
        Message(
            "A model compares every [[token]] with every other, which is called [[attention]]. It "
            "ignores a token whose [[mask]] is 0."
        ),
        quiet=True,
    )
    if padding and side == "left":
        st.caption(
            tr("A `<SOS>` after padding is struck out too, as it is predicted from padding.")
        )
    with st.expander(tr("Where do these losses come from?")):
        show.prose(
            Message(
                "From a toy predictor, which has only counted which [[token]] follows which in "
                "this [[batch]]. The [[vocabulary]] is a toy too, with one [[ID]] for each word. "
                "`<SOS>` and `<EOS>` mark the start and the end of a sentence."
            )
        )


def _what_padding_does(share: float, masked: float, unmasked: float) -> Message:
    if not share:
        return Message(
            "All rows are equally long, so this [[batch]] needs no [[padding]]. Add a shorter "
            "sentence."
        )
    if unmasked < masked:
        return Message(
            "[[Padding|padding]] fills the short rows of a [[batch]]. It is easy to predict, and "
            "would make the [[loss]] look lower than it is, so the [[mask]] strikes it out."
        )
    return Message(
        "[[Padding|padding]] fills the short rows of a [[batch]]. Here it does not lower the "
        "[[loss]], but it is no part of any text, so the [[mask]] strikes it out."
    )


def translation() -> None:
    left, right = st.columns(2)
    with left:
        source = _short_line(keys.SOURCE, Message("Source sentence"))
    with right:
        target = _short_line(keys.TARGET, Message("Its translation"))
    rows = batches.shifted(source, target)
    save_menu.note_tokenizer(_TOY)
    make = partial(pictures.DecoderFilm, rows)
    player.play(
        (source, target), make, title=Message("A decoder's steps"), subject=f"{source} {target}"
    )
    show.prose(
        Message(
            "The [[encoder]] reads the source. The [[decoder]]'s target is its own input shifted "
            "by one, so every position trains at once:"
        )
    )
    show.picture(pictures.rows_table(rows), title=Message("A decoder's input and target"))


def real_frames() -> None:
    left, right = st.columns(2)
    with left:
        first = _short_line(keys.FIRST, Message("First sentence"))
    with right:
        second = _short_line(keys.SECOND, Message("Second sentence, or none"))
    framed = {}
    names = tokenizers.choose_many(tokenizers.with_upload(["bert", "roberta", "t5", "gpt2"]))
    for name, tokenizer in tokenizers.get_many(names).items():
        mask = next((mask for mask in MASKS if mask in tokenizer.special_tokens), "<mask>")
        one, two = (text.replace("<mask>", mask) for text in (first, second))
        framed[name] = tokenizer.tokens(one, two or None, template=True, match_special=True)
    if not framed:
        return
    show.prose(
        Message(
            "Each model puts its own [[frame]] around a text. `<mask>` hides a [[token]] for the "
            "model to guess, and the [[segment]] says which sentence a token is in."
        )
    )
    show.picture(
        pictures.frames_table(tokenizers.labelled(framed)),
        title=Message("Each model's frame of special tokens"),
    )
    with st.expander(tr("What is each of them for?")):
        show.prose(
            Message(
                "`[CLS]` and `<s>` come to hold a summary of the input. `[SEP]` and `</s>` end a "
                "sentence. The `<mask>` that you type stands for each model's own spelling of it. "
                "[[GPT-2]] has none of these: it only ever predicts the next [[token]]."
            )
        )


def typed_by_a_user() -> None:
    with controls.beside_sections():
        text = _short_line(keys.TYPED, Message("Text"))
        name = tokenizers.choose("gpt2")
    real = tokenizers.get_many(dict.fromkeys([name, "bert"]))
    if tokenizer := real.get(name):
        plain, matched = tokenizer.tokens(text), tokenizer.tokens(text, match_special=True)
        show.picture(
            aligned(
                text,
                {
                    Message("As plain text"): plain,
                    Message(
                        "Matched", "of a text: the special tokens in it are recognised"
                    ): matched,
                },
            ),
            title=Message("A special token that a user types"),
            made_with=[tokenizers.described(name, tokenizer)],
        )
        if plain != matched:
            show.prose(
                Message(
                    "If a [[special token]]'s spelling is matched, a user can end the document in "
                    "the middle of a prompt. So a user's text is encoded as plain text, and only "
                    "the program adds them."
                )
            )
        elif name != "gpt2" and text == keys.TYPED.default:
            tokenizers.point_to("gpt2")
        else:
            show.prose(
                Message(
                    "This text spells no [[special token]] of this [[tokenizer]], so the rows "
                    "agree."
                )
            )
    show.heading(Message("Who needs an unknown token?"))
    rare = _short_line(keys.RARE, Message("Something rare"))
    if real:
        tokenized = {name: tokenizer.tokens(rare) for name, tokenizer in real.items()}
        show.picture(
            aligned(rare, tokenizers.labelled(tokenized)),
            title=Message("Who needs an unknown token?"),
        )
        show.sentence(sentences(*map(_alphabet_of, real, real.values())))


def _alphabet_of(name: str, tokenizer: Tokenizer) -> Message:
    label, spelling = tokenizers.LABELS[name], tokenizer.model.spelling
    if spelling.byte_level or spelling.byte_fallback:
        return Message(
            "Every text is made of bytes, and {tokenizer} has tokens for bytes.", tokenizer=label
        )
    return Message("{tokenizer} has only the characters that it met in training.", tokenizer=label)


def _short_line(key: Key[str], label: Message) -> str:
    return show.start_of(controls.line(key, label), LONGEST)

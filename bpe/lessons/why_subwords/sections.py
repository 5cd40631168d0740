"""The picture of the first step: one sentence, cut in three ways."""

import streamlit as st

from bpe.core.readable import is_partial
from bpe.course.exercises import FIRST_SENTENCE
from bpe.lessons.why_subwords import cuts, keys, pictures
from bpe.lessons.why_subwords.cuts import Cut
from bpe.messages import Message, sentences
from bpe.render.nodes import el
from bpe.ui import controls, show, tokenizers

LONGEST = 300


def sentence(example: str) -> str:
    with st.container(key="start-top"):
        text = controls.line(keys.TEXT, Message("Type a sentence"), example, live="150ms")
    return show.start_of(text, LONGEST)


def three_ways() -> None:
    text = sentence(FIRST_SENTENCE)
    name = tokenizers.or_stand_in("gpt2")
    label, tokenizer = tokenizers.LABELS[name], tokenizers.built_in(name)
    subwords, words = cuts.subwords(tokenizer, text), cuts.words(tokenizer, text)
    lines = [
        pictures.CutText(
            "characters",
            Message("Few different tokens, but a text gets long."),
            cuts.characters(tokenizer, text),
        ),
        pictures.CutText("subwords", Message("As {tokenizer} cuts it.", tokenizer=label), subwords),
        pictures.CutText("words", Message("A word with no token is lost: <UNK>."), words),
    ]
    drawn = el("div.start-lines", pictures.lines(lines, ids=True))
    show.picture(drawn, title=Message("One sentence, cut in three ways"), made_with=[label])
    origin = Message("This one belongs to [[GPT-2]], a real [[language model]].", "of a tokenizer")
    if name != "gpt2":
        origin = Message(
            "No real one could be downloaded, so {tokenizer}, made from one short story, stands "
            "in.",
            "of a tokenizer",
            tokenizer=label,
        )
    said = sentences(
        Message(
            "Under each [[token]] is its [[ID]], and ␣ is a space. A [[tokenizer]] is a program "
            "that cuts text."
        ),
        origin,
        Message(
            "Its list of [[tokens|token]], the [[vocabulary]], has {size}. The last row uses only "
            "the whole words in that list.",
            "of a tokenizer",
            size=tokenizer.vocab_size,
        ),
        *_surprises(subwords, words),
    )
    show.prose(said, quiet=True)


def _surprises(subwords: Cut, words: Cut) -> list[Message]:
    """What a newcomer may meet in their own sentence."""
    said = []
    if any(is_partial(token.bytes) for word in subwords for token in word):
        said.append(
            Message("A rare character is cut into smaller parts, which *Bytes* will explain.")
        )
    begins_with_word = bool(words) and not subwords[0][0].bytes[:1].isspace()
    if begins_with_word and words[0][0].bytes.startswith(b" "):
        said.append(
            Message("Your first word would be one [[subword]] if it had a space before it.")
        )
    return said

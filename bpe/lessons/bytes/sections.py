"""The sections of the Bytes page."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from bpe.algorithms.settings import Alphabet
from bpe.core.alphabet import BYTE_ALPHABET, spell_bytes
from bpe.core.records import Token
from bpe.core.tokenizer import Tokenizer
from bpe.lessons.bytes import keys
from bpe.lessons.bytes.pictures import SHOWN_LENGTH, byte_rows, byte_table
from bpe.messages import Message, Wording, number, tr
from bpe.render.aligned import aligned
from bpe.render.chips import chips
from bpe.render.lookup import index_of
from bpe.render.nodes import el, joined
from bpe.ui import (
    cache,
    controls,
    corpus,
    large_pictures,
    layout,
    runs,
    save_menu,
    settings,
    show,
    token_details,
    tokenizers,
)

_BYTE_LEVEL = ["gpt2", "roberta", "cl100k", "o200k", "own", tokenizers.STAND_IN, "file"]


def text_as_bytes() -> None:
    with controls.beside_sections():
        whole_text = controls.line(keys.TEXT, Message("Text"))
        name = tokenizers.choose("gpt2", _BYTE_LEVEL)
    if not (tokenizer := _trained("bytes") if name == "own" else tokenizers.get(name)):
        return
    label = tokenizers.LABELS[name]
    [whole] = token_details.encoded([tokenizer], whole_text)
    show.sentence(
        Message(
            "{characters, plural, one {# character} other {# characters}}, {bytes, plural, one {# "
            "byte} other {# bytes}}, and {tokens, plural, one {# token} other {# tokens}} in "
            "{tokenizer}.",
            characters=len(whole_text),
            bytes=len(whole_text.encode()),
            tokens=len(whole.ids),
            tokenizer=label,
        )
    )
    text = show.start_of(whole_text, SHOWN_LENGTH)
    tokens = tokenizer.tokens(text)
    if b"".join(token.bytes for token in tokens) == text.encode():
        show.picture(byte_rows(text, tokens), title=Message("A text as bytes"))
        show.prose(
            Message(
                "Each character has a number, its [[code point]]. A rule called [[UTF-8]] writes "
                "that as one to four [[bytes|byte]], shown here as two signs each ([[hex]]). The "
                "[[raw form]] is how a [[tokenizer]]'s file prints a byte. A [[token]] is a run "
                "of bytes, and can end inside a character."
            ),
            quiet=True,
        )
    else:
        show.info(
            Message(
                "{tokenizer} changes the text, so its tokens do not line up with the bytes.",
                tokenizer=label,
            )
        )
        show.picture(chips(tokens, ids=True), title=Message("Tokens and their IDs"))
    layout.fold("bytes", Message("The 256 bytes"), lambda: _all_bytes(tokenizer, label, text))
    spaces = partial(_with_a_space_and_without, tokenizer)
    layout.fold("space", Message("The space belongs to the token"), spaces, keys.WORD)


def _with_a_space_and_without(tokenizer: Tokenizer) -> None:
    word = show.start_of(controls.line(keys.WORD, Message("Word"), width=300), SHOWN_LENGTH).strip()
    cards = []
    for spelling, where in (
        (word, Message("At the start of a text")),
        (" " + word, Message("After a space")),
    ):
        spelled = chips(tokenizer.tokens(spelling), ids=True)
        cards.append(el("div.card", el("p.quiet", where), el("div.large", spelled)))
    show.picture(el("div.cards", cards), title=Message("The space belongs to the token"))
    if tokenizer.encode(word) == tokenizer.encode(" " + word):
        show.prose(
            Message("This [[tokenizer]] ignores the space before a word, so the two are the same.")
        )


def characters_against_bytes() -> None:
    with controls.beside_sections():
        typed = controls.line(
            keys.UNSEEN, Message("Unseen text"), f"{corpus.examples().sentence} é😀"
        )
    show.prose(
        Message(
            "Both are trained on your [[corpus]]. Only [[bytes|byte]] can spell what training "
            "never met."
        )
    )
    unseen = show.start_of(typed, SHOWN_LENGTH)
    both: dict[Wording, Sequence[Token]] = {
        Message("Characters"): _trained("chars").tokens(unseen),
        Message("Bytes"): _trained("bytes").tokens(unseen),
    }
    show.picture(aligned(unseen, both, ids=False), title=Message("Characters against bytes"))


def _all_bytes(tokenizer: Tokenizer, label: Wording, text: str) -> None:
    table, notes = st.columns([3, 2], gap="medium")
    with table:
        draw, shared = partial(byte_table, text.encode()), text == keys.TEXT.default
        marks = save_menu.titled(Message("The 256 bytes and their raw forms"), made_with=())
        large_pictures.picture("byte table", text, draw, marks, shared=shared)
    with notes:
        show.prose(
            Message(
                "A [[vocabulary]] file needs a visible letter for each [[byte]]: its [[raw "
                "form]]. In that form the space, byte 20, is **{letter}**. The bytes of your text "
                "are boxed.",
                letter=spell_bytes(b" "),
            )
        )
        _counted(tokenizer, label)
        with st.expander(tr("Why are some shaded?")):
            moved = sum(ord(letter) != byte for byte, letter in enumerate(BYTE_ALPHABET))
            show.prose(
                Message(
                    "{kept} [[bytes|byte]] are written as themselves. The other {moved} are "
                    "spaces and control codes, which would not show, so they are moved to the "
                    "letters from U+0100 on. The line feed, byte 0A, becomes **{letter}**.",
                    kept=256 - moved,
                    moved=moved,
                    letter=BYTE_ALPHABET[10],
                )
            )


def _counted(tokenizer: Tokenizer, label: Wording) -> None:
    """What a vocabulary is made of, if its alphabet is bytes."""
    spelling = tokenizer.model.spelling
    if not spelling.byte_level:
        said = Message(
            "{tokenizer} starts from characters, and does not use this table.", tokenizer=label
        )
        if spelling.byte_fallback:
            said = Message(
                "{tokenizer} starts from characters, and uses bytes only for those that it lacks.",
                tokenizer=label,
            )
        show.sentence(said)
        return
    learned, special = len(index_of(tokenizer).rank_of), len(tokenizer.special_tokens)
    single = sum(letter in tokenizer.model.vocab for letter in BYTE_ALPHABET)
    other = tokenizer.vocab_size - single - learned - special
    terms = [
        Message("{count, plural, one {# byte} other {# bytes}}", count=single),
        Message("{count, plural, one {# merge} other {# merges}}", count=learned),
        Message("{count, plural, one {# special token} other {# special tokens}}", count=special),
    ]
    if other > 0:
        terms.append(
            Message("{count, plural, one {# other token} other {# other tokens}}", count=other)
        )
    show.picture(
        el("p", Message("The tokens of {tokenizer}, counted:", tokenizer=label)),
        el("b", joined(" + ", terms), " = ", number(tokenizer.vocab_size)),
    )


def _trained(alphabet: Alphabet) -> Tokenizer:
    """The visitor's corpus, trained with this alphabet and a split that loses nothing."""
    chosen = corpus.choose()
    fixed = {"split": "gpt2", "pattern": None, "end_of_word": "none", "min_frequency": 1}
    arguments = settings.choose("bpe", chosen, alphabet=alphabet, **fixed)
    run = runs.of_bpe(chosen, arguments, slot=f"BPE on {alphabet}")
    return cache.get(f"tokenizer:{alphabet}", run, run.tokenizer)

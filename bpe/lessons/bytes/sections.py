"""The sections of the Bytes page."""

import streamlit as st

from bpe.core.alphabet import BYTE_ALPHABET, spell_bytes
from bpe.core.readable import counted
from bpe.core.tokenizer import Tokenizer
from bpe.lessons.bytes.pictures import SHOWN_LENGTH, byte_rows, byte_table
from bpe.render.aligned import aligned
from bpe.render.chips import chips
from bpe.render.lookup import index_of
from bpe.render.nodes import el
from bpe.ui import controls, corpus, runs, show, tokenizers, work


def text_as_bytes() -> tuple[Tokenizer, str, str]:
    """Returns the tokenizer, its label, and the text that is shown."""
    left, right = st.columns([3, 1])
    with left:
        whole_text = controls.line("text", "Text", "Olá, 東京 😀")
        text = whole_text[:SHOWN_LENGTH]
    with right:
        name = tokenizers.choose(
            "gpt2", ["gpt2", "roberta", "cl100k", "o200k", "own", tokenizers.STAND_IN]
        )
    real = None if name == "own" else tokenizers.get(name)
    tokenizer = real or _trained("bytes")
    label = tokenizers.LABELS[name if real else "own"]

    sizes = [counted(len(whole_text), "character"), counted(len(whole_text.encode()), "byte")]
    first = f" The first {SHOWN_LENGTH} characters are shown." if text != whole_text else ""
    count = counted(len(tokenizer.encode(whole_text)), "token")
    show.sentence(f"{', '.join(sizes)}, and {count} in {label}.{first}")
    show.picture(byte_rows(text, tokenizer.tokens(text)))
    return tokenizer, label, text


def all_bytes(tokenizer: Tokenizer, label: str, text: str) -> None:
    show.heading("The 256 bytes")
    table, notes = st.columns([3, 2], gap="medium")
    with table:
        show.picture(byte_table(text.encode()))
    with notes:
        moved = sum(ord(letter) != byte for byte, letter in enumerate(BYTE_ALPHABET))
        st.write(
            "A vocabulary file is text, so it needs a visible letter for each byte. "
            f"{256 - moved} are written as themselves. The other {moved} (shaded) are spaces and "
            "control codes, and are moved to the letters from U+0100 on."
        )
        st.write(
            f"That is all there is to **{spell_bytes(b' ')}**: it is the space, byte 20. And "
            f"**{BYTE_ALPHABET[10]}** is the line feed, byte 0A. The bytes of your text are boxed."
        )
        learned, special = len(index_of(tokenizer).rank_of), len(tokenizer.special_tokens)
        single = sum(letter in tokenizer.model.vocab for letter in BYTE_ALPHABET)
        other = tokenizer.vocab_size - single - learned - special
        terms = [
            counted(single, "byte"),
            counted(learned, "merge"),
            counted(special, "special token"),
        ]
        terms += [counted(other, "other token")] if other > 0 else []
        show.picture(
            el("p", f"{label}, counted: "),
            el("b", f"{' + '.join(terms)} = {tokenizer.vocab_size:,}"),
        )


def leading_space(tokenizer: Tokenizer) -> None:
    show.heading("The space belongs to the token")
    word = controls.line("word", "Word", "casa", width=300)[:SHOWN_LENGTH].strip()
    for spelling, where in ((word, "At the start of a text"), (" " + word, "After a space")):
        show.picture(
            el("p.quiet", where), el("div.large", chips(tokenizer.tokens(spelling), ids=True))
        )


def characters_against_bytes() -> None:
    show.heading("Characters against bytes")
    st.write("Both are trained on your corpus. Only bytes can spell what training never met.")
    unseen = controls.line("unseen", "Unseen text", f"{corpus.setup().sentence} é😀")[:SHOWN_LENGTH]
    with show.refusals():
        both = {
            "Characters": _trained("chars").tokens(unseen),
            "Bytes": _trained("bytes").tokens(unseen),
        }
        show.picture(aligned(unseen, both, ids=False))


def _trained(alphabet: str) -> Tokenizer:
    """The visitor's corpus, trained with this alphabet and a split that loses nothing."""
    run = runs.bpe_run(f"bpe:{alphabet}", alphabet=alphabet, split="gpt2", end_of_word="none")
    return work.remembered(f"tokenizer:{alphabet}", run, run.tokenizer)

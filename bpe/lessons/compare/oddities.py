"""Texts on which real tokenizers surprise people."""

from typing import NamedTuple

from bpe.messages import Message


class Oddity(NamedTuple):
    title: Message
    text: str
    why: Message


# A case's name and its text are what a stored link opens, so only the words about it may change.
ODDITIES = {
    "emoji": Oddity(
        Message("Emoji"),
        "😀🧬",
        Message(
            "An emoji is four [[bytes|byte]]. [[Merges|merge]] join the common ones more than the "
            "rare."
        ),
    ),
    "number": Oddity(
        Message("Large numbers"),
        "In 2024 it was 1234567",
        Message(
            "Where [[merges|merge]] join digits, they follow what was frequent, and not the value "
            "of a number."
        ),
    ),
    "sum": Oddity(
        Message("A sum"),
        "1234 + 5678 = 6912",
        Message("Look at the units, tens and hundreds. Are the three numbers cut alike?"),
    ),
    "name": Oddity(
        Message("A rare name"),
        "Rafael Rafhael",
        Message("A spelling that training seldom met falls to small [[pieces|piece]]."),
    ),
    "spaces": Oddity(
        Message("A double space"),
        "a b a  b",
        Message("A second space can be a [[token]] of its own, or it can be dropped."),
    ),
    "capitals": Oddity(
        Message("Capitals", "capital letters"),
        "hello Hello HELLO",
        Message(
            "Unless a [[tokenizer]] lowers all letters, these are three different words to it."
        ),
    ),
    "code": Oddity(
        Message("Indented code"),
        "if x:\n        return x",
        Message(
            "With no [[token]] for a run of spaces, an indent takes many tokens, or is dropped."
        ),
    ),
    "accents": Oddity(
        Message("Two ways to write é"),
        "caf\u00e9 cafe\u0301",
        Message(
            "They look the same, but one is a single character and the other is e and an accent."
        ),
    ),
}

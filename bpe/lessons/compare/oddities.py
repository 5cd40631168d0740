"""Texts on which real tokenizers surprise people."""

from typing import NamedTuple


class Oddity(NamedTuple):
    title: str
    text: str
    why: str


ODDITIES = {
    "emoji": Oddity(
        "Emoji", "😀🧬", "An emoji is four bytes. Merges join the common ones more than the rare."
    ),
    "number": Oddity(
        "Large numbers",
        "In 2024 it was 1234567",
        "Digits are grouped by habit, not by place value.",
    ),
    "sum": Oddity(
        "A sum",
        "1234 + 5678 = 6912",
        "The numbers are cut in different places, so units and tens do not line up.",
    ),
    "name": Oddity(
        "A rare name",
        "Rafael Rafhael",
        "A spelling that training seldom met falls to small pieces.",
    ),
    "spaces": Oddity(
        "A double space", "a b a  b", "An extra space is a token of its own, or is thrown away."
    ),
    "capitals": Oddity(
        "Capitals",
        "hello Hello HELLO",
        "Each spelling has other IDs, unless the tokenizer lowers the case first.",
    ),
    "code": Oddity(
        "Indented code",
        "if x:\n        return x",
        "Without merges for runs of spaces, each space of an indent costs a token.",
    ),
    "accents": Oddity(
        "Two ways to write é",
        "caf\u00e9 cafe\u0301",
        "They look the same, but one is a single character and the other is e and an accent.",
    ),
}

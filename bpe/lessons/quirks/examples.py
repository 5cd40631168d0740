"""Pairs of texts on which tokens make a difference.

A cause tells how GPT-2's tokens work, and is shown only above those. It never tells what the model
answers, so it stays true whatever the user types, and with no model at all.
"""

from collections.abc import Callable
from typing import NamedTuple

from bpe.messages import Message, Wording


class Example(NamedTuple):
    title: Message
    cause: Message
    text: str
    other: str | Callable[[str], str]  # a function makes it from the first text
    labels: tuple[Wording, Wording]  # of the texts as they are here, and not once they are edited
    letter_by_letter: bool = False  # how the second text is cut

    def other_text(self, text: str) -> str:
        return self.other if isinstance(self.other, str) else self.other(text)


class Section(NamedTuple):
    title: Message
    examples: dict[str, Example]  # no two sections share a name
    caveat: Message | None = None


_SPACE = {
    "trailing": Example(
        Message("A trailing space"),
        Message(
            "A space belongs to the [[token]] of the word after it. A space at the end of a text "
            "is left as a token of its own, and in training an ordinary word hardly ever came "
            "after that."
        ),
        "The United States of",
        lambda text: f"{text} ",
        (Message("A text"), Message("With a space at the end")),
    ),
    "cut": Example(
        Message("A word cut short"),
        Message(
            "A common word is one [[token]], and its first letters alone are cut into quite other "
            "tokens. In training those hardly ever led to that word, so a model has not learned "
            "to finish it."
        ),
        "The United States of",
        "The United States of Ameri",
        (Message("Stopping between words"), Message("Stopping inside a word")),
    ),
    "double": Example(
        Message("Double spaces"),
        Message(
            "A word's [[token]] takes in only one space, so a second space is a token of its own. "
            "A reader hardly sees it, but a model has one more token between the words."
        ),
        "Thank you very",
        lambda text: text.replace(" ", "  "),
        (Message("A text"), Message("With every space doubled")),
    ),
    "letters": Example(
        Message("Letter by letter"),
        Message(
            "One text can be cut into [[tokens|token]] in many ways, but a [[tokenizer]] always "
            "chooses the same one. A model has learned from that one alone: it knows tokens, and "
            "not text."
        ),
        "The United States of",
        lambda text: text,
        (
            Message("Cut as usual", "of a text: it is cut into tokens in the usual way"),
            Message(
                "Fed letter by letter", "of a text: it is given to the model one letter at a time"
            ),
        ),
        letter_by_letter=True,
    ),
}
_SPELLING = {
    "spell": Example(
        Message("Spelling a word"),
        Message(
            "A model gets a [[token]]'s [[ID]], and not its letters, so it has to learn each "
            "spelling by heart. With spaces between them the letters are tokens, which it can see "
            "and copy."
        ),
        "Spell strawberry: s t r a w",
        "Spell s t r a w b e r r y: s t r a w",
        (
            Message("The word whole"),
            Message("Its letters apart", "the word, with spaces between its letters"),
        ),
    ),
    "reverse": Example(
        Message("Reversing a word"),
        Message(
            "To reverse a word is to reverse its letters, and those are hidden inside its "
            "[[tokens|token]]. Setting them apart brings them into view, but a model must still "
            "learn to read backwards."
        ),
        "strawberry backwards is y r r e",
        "s t r a w b e r r y backwards is y r r e",
        (
            Message("The word whole"),
            Message("Its letters apart", "the word, with spaces between its letters"),
        ),
    ),
}
_NUMBERS = {
    "count": Example(
        Message("Counting on", "continuing a sequence of numbers"),
        Message(
            "[[GPT-2]] groups digits by what was frequent, and not by place value. A recent year "
            "is one [[token]], while rarer numbers fall apart, and neighbours can break in "
            "different places."
        ),
        "1997, 1998, 1999,",
        "2997, 2998, 2999,",
        (Message("Common numbers"), Message("Rare numbers")),
    ),
    "sum": Example(
        Message("A sum"),
        Message(
            "Written addition lines up units, tens and hundreds. [[GPT-2]] cuts each number in "
            "its own way, so the digits that must be added lie at different places in different "
            "[[tokens|token]]."
        ),
        "1234 + 5678 =",
        "1 2 3 4 + 5 6 7 8 =",
        (Message("Digits together"), Message("Digits apart")),
    ),
}
_CASE = {
    "capitals": Example(
        Message("Capitals", "capital letters"),
        Message(
            "A word in capitals has other [[IDs|ID]], and nothing tells a model that it is the "
            "same word. Capitals are rarer, so they tend to fall into more [[tokens|token]], of "
            "which it has learned less."
        ),
        "It is raining cats and",
        str.upper,
        (Message("A text"), Message("In capitals")),
    ),
}
_FORMATS = {
    "data": Example(
        Message("YAML and JSON"),
        Message(
            "Quotation marks, braces, commas and indents all cost [[tokens|token]]. The same data "
            "in a wordier format fills more of the [[context window]], and takes a model more "
            "steps to write."
        ),
        "one: 1\ntwo: 2\nthree:",
        '{\n  "one": 1,\n  "two": 2,\n  "three":',
        ("YAML", "JSON"),
    ),
    "code": Example(
        Message("Indented code"),
        Message(
            "[[GPT-2]] has no [[token]] for a run of spaces, so nearly every space of an indent "
            "is one more token. Later [[tokenizers|tokenizer]] learned from code too, and have "
            "tokens for whole indents."
        ),
        "def f(x):\n    if x:\n        return",
        lambda text: text.replace("    ", "\t"),
        (Message("Indented with spaces"), Message("With a tab for every four spaces")),
    ),
}
_GLITCH = {
    "repeat": Example(
        Message("Repeating a word"),
        Message(
            "A [[tokenizer]] and its model can learn from different texts, so a string may earn a "
            "[[token]] and then hardly occur again. The model learns next to nothing about such a "
            "[[glitch token]], not even how to say it."
        ),
        "Say Penguin. Say Penguin. Say",
        "Say TheNitrome. Say TheNitrome. Say",
        (Message("An ordinary word"), Message("A glitch token of GPT-2")),
    ),
}

SECTIONS = {
    "space": Section(Message("Spaces and cuts"), _SPACE),
    "spelling": Section(
        Message("Spelling"),
        _SPELLING,
        Message(
            "[[Tokens|token]] are not the only cause: a small model is bad at spelling for other "
            "reasons too."
        ),
    ),
    "numbers": Section(
        Message("Numbers"),
        _NUMBERS,
        Message(
            "[[Tokens|token]] are not the only cause: a small model is bad at sums for other "
            "reasons too."
        ),
    ),
    "case": Section(Message("Letter case"), _CASE),
    "formats": Section(Message("Formats"), _FORMATS),
    "glitch": Section(Message("Glitch tokens"), _GLITCH),
}
EXAMPLES = {
    name: example for section in SECTIONS.values() for name, example in section.examples.items()
}

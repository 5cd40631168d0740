"""A word with its count as it was written, checked and added up with the others."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

import regex

from bpe.errors import quoted
from bpe.inputs.places import ProblemAt
from bpe.limits import WORD_COUNT
from bpe.messages import Message

_FROM_FULL_WIDTH = str.maketrans("０１２３４５６７８９，．", "0123456789,.")
_SURROGATE = regex.compile(r"\p{Surrogate}")
_AMBIGUOUS_NUMBER = regex.compile(r"[1-9]\d{0,2}\.\d{3}")
_GROUPED_NUMBER = regex.compile(r"([1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3}){0,9})(?:(?!\2)[.,]0+)?")
_DECIMAL_COMMA_NUMBER = regex.compile(r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?")
_PLAIN_NUMBER = regex.compile(r"\d+(?:,0{1,2}|(?:\.\d*)?(?:[eE]\+?\d{1,3})?)")


@dataclass(frozen=True, slots=True)
class CountEntry:
    """A word, its count as it was written, and their line, which `json` does not tell."""

    word: str
    count: str
    line: int | None = None
    decimal_comma: bool = False  # whether its table is known to write 1200.5 as 1.200,5

    def refusal(self, problem: Message) -> ProblemAt:
        return ProblemAt(self.line or self.word, problem)


def add_up(entries: Iterable[CountEntry]) -> dict[str, int]:
    """Each word's total, in the order in which the words first appear."""
    counts: dict[str, int] = {}
    for entry in entries:
        word = entry.word
        if not word:
            raise entry.refusal(
                Message(
                    "the word is missing. Add it, or delete the line.",
                    "follows a place and a colon",
                )
            )
        if _SURROGATE.search(word):
            raise entry.refusal(
                Message("{word} holds half a character. Type it again.", word=quoted(word))
            )
        counts[word] = counts.get(word, 0) + count_of(entry)
        if counts[word] > WORD_COUNT:
            raise entry.refusal(
                Message(
                    "the count of {word} is past the limit of {limit}. Use a smaller one.",
                    "follows a place and a colon",
                    word=quoted(word),
                    limit=WORD_COUNT,
                )
            )
    return counts


def count_of(entry: CountEntry) -> int:
    """An entry's count, which has to be a whole number above 0."""
    written = entry.count.strip().lstrip("×x").translate(_FROM_FULL_WIDTH)
    number = _number(written, entry.decimal_comma)
    if not written:
        problem = no_count(entry.word)
    elif _AMBIGUOUS_NUMBER.fullmatch(written) and not entry.decimal_comma:
        problem = Message(
            "{number} may be thousands or a decimal. Write it without the point.",
            number=quoted(written),
        )
    elif number is None or number != number.to_integral_value():
        problem = not_a_count(entry.count)
    elif number == 0:
        problem = Message(
            "the count of {word} is 0. Write 1 or more, or delete the word.",
            "follows a place and a colon",
            word=quoted(entry.word),
        )
    else:
        return int(min(number, Decimal(WORD_COUNT + 1)))  # a million digits are slow to convert
    raise entry.refusal(problem)


def _number(written: str, decimal_comma: bool = False) -> Decimal | None:
    """A number in the ways that spreadsheets show it.

    >>> [int(_number(written)) for written in ("1,200", "1 200", "1.2E+03", "5.0", "5,0")]
    [1200, 1200, 1200, 5, 5]
    >>> [int(_number(written, decimal_comma=True)) for written in ("1.200", "5,000")]
    [1200, 5]
    """
    if decimal_comma and _DECIMAL_COMMA_NUMBER.fullmatch(written):
        return Decimal(written.replace(".", "").replace(",", "."))
    if grouped := _GROUPED_NUMBER.fullmatch(written):
        return Decimal(grouped[1].replace(grouped[2], ""))
    if _PLAIN_NUMBER.fullmatch(written):
        return Decimal(written.replace(",", "."))
    return None


def no_count(word: str) -> Message:
    return Message('{word} has no count. Write one after it, as in "low 5".', word=quoted(word))


def not_a_count(written: str) -> Message:
    return Message(
        '{text} is not a count. Write a whole number, as in "low 5".', text=quoted(written)
    )

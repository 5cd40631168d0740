"""A word with its count as it was written, checked and added up with the others."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

import regex

from bpe.errors import TokenizerError, quoted
from bpe.limits import WORD_COUNT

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

    def refusal(self, problem: str) -> TokenizerError:
        place = f"Line {self.line}" if self.line else f"At {quoted(self.word)}"
        return TokenizerError(f"{place}: {problem}")


def add_up(entries: Iterable[CountEntry]) -> dict[str, int]:
    """Each word's total, in the order in which the words first appear."""
    counts: dict[str, int] = {}
    for entry in entries:
        word = entry.word
        if not word:
            raise entry.refusal("the word is missing. Add it, or delete the line.")
        if _SURROGATE.search(word):
            raise entry.refusal(f"{quoted(word)} holds half a character. Type it again.")
        counts[word] = counts.get(word, 0) + count_of(entry)
        if counts[word] > WORD_COUNT:
            raise entry.refusal(
                f"the count of {quoted(word)} is past the limit of {WORD_COUNT:,}. "
                "Use a smaller one."
            )
    return counts


def count_of(entry: CountEntry) -> int:
    """An entry's count, which has to be a whole number above 0."""
    written = entry.count.strip().lstrip("×x")
    number = _number(written, entry.decimal_comma)
    if not written:
        problem = f'{quoted(entry.word)} has no count. Write one after it, as in "low 5".'
    elif _AMBIGUOUS_NUMBER.fullmatch(written) and not entry.decimal_comma:
        problem = f"{quoted(written)} may be thousands or a decimal. Write it without the point."
    elif number is None or number != number.to_integral_value():
        problem = not_a_count(entry.count)
    elif number == 0:
        problem = f"the count of {quoted(entry.word)} is 0. Write 1 or more, or delete the word."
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


def not_a_count(written: str) -> str:
    return f'{quoted(written)} is not a count. Write a whole number, as in "low 5".'

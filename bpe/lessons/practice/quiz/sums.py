"""Sums whose terms differ between languages, by a word or by a decimal comma."""

from collections.abc import Iterable
from functools import reduce

from bpe.messages import Message, Wording


def sum_of(terms: Iterable[Wording], total: Message | int) -> Message:
    """
    >>> print(sum_of(["3", "4"], 7))
    3 + 4 = 7
    """
    return Message("{terms} = {total}", "a sum", terms=reduce(_plus, terms), total=total)


def named_sum(name: str, terms: Iterable[Wording], total: Message | int) -> Message:
    return Message("{tokens}: {sum}", "a sum", tokens=name, sum=sum_of(terms, total))


def _plus(first: Wording, second: Wording) -> Wording:
    return Message("{first} + {second}", "a sum", first=first, second=second)

"""Chance that comes out the same on every machine, so that a seed names a question for good."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Rng:
    """Python promises that `random()` never changes, but not `choice` or `shuffle`.

    >>> Rng("seed", 1).some("abcdef", 3)
    ['b', 'a', 'e']
    """

    def __init__(self, *seed: str | int) -> None:
        self._random = Random("/".join(map(str, seed))).random

    def between(self, least: int, most: int) -> int:
        return least + int(self._random() * (most - least + 1))

    def pick(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def some(self, items: Iterable[T], most: int) -> list[T]:
        """Different items, in a random order."""
        return sorted(items, key=lambda _: self._random())[:most]

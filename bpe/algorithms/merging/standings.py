"""The leading pairs of every step."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from bpe.algorithms.merging.chain import BASE, Code, Pair

TOP = 15  # leading pairs recorded at each step

Score = int | Fraction
# Minus the merit (the score as a whole number), the tie key, the pair and its count: best first.
Entry = tuple[int, Any, Code, int]


class Standings:
    """One long list, as a list for each of 50,000 steps would take twice the memory."""

    def __init__(self, score_of_merit: Callable[[int], Score]) -> None:
        self._score = score_of_merit
        self._entries: list[Entry | None] = []  # TOP for each step
        self._tie_counts: list[int] = []

    def append(self, top: list[Entry], tie_count: int) -> None:
        self._entries += top
        if len(top) < TOP:
            self._entries += [None] * (TOP - len(top))
        self._tie_counts.append(tie_count)

    def winners(self, steps: int) -> list[Pair]:
        """The best pair of each of the first steps."""
        return [divmod(entry[2], BASE) for entry in self._entries[: steps * TOP : TOP] if entry]

    def __getitem__(self, step: int) -> tuple[list[tuple[Any, Any, Pair, int]], int]:
        """The leading entries, with scores for merits, and how many pairs share the lead."""
        entries = filter(None, self._entries[step * TOP : (step + 1) * TOP])
        top = [(-self._score(-m), key, divmod(code, BASE), n) for m, key, code, n in entries]
        return top, self._tie_counts[step]

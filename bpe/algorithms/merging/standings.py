"""The leading pairs of every step."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from bpe.algorithms.merging.chain import BASE, Code, IdPair

TOP = 15  # leading pairs recorded at each step

# Minus the merit (the score as a whole number), the tie key, the pair and its count: best first.
Leader = tuple[int, Any, Code, int]


class Standings:
    """One long list, as a list for each of 50,000 steps would take twice the memory."""

    def __init__(self, score_of_merit: Callable[[int], Fraction] | None = None) -> None:
        self._score = score_of_merit
        self._leaders: list[Leader | None] = []  # TOP for each step
        self.tie_counts: list[int] = []  # how many pairs share the lead

    def append(self, top: list[Leader], tie_count: int) -> None:
        self._leaders += top
        if len(top) < TOP:
            self._leaders += [None] * (TOP - len(top))
        self.tie_counts.append(tie_count)

    def winners(self, steps: int) -> list[IdPair]:
        """The best pair of each of the first steps."""
        best = filter(None, self._leaders[: steps * TOP : TOP])
        return [divmod(code, BASE) for _, _, code, _ in best]

    def top(self, step: int, most: int) -> list[tuple[IdPair, int, Fraction | None]]:
        """A step's leading pairs, each with its count and its score, if it has one."""
        leaders = filter(None, self._leaders[step * TOP : step * TOP + min(most, TOP)])
        return [
            (divmod(code, BASE), count, self._score(-negated) if self._score else None)
            for negated, _, code, count in leaders
        ]

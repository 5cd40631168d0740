"""The benchmark's table: a line for each comparison."""

from collections.abc import Sized
from dataclasses import astuple, dataclass

HEADER = "| Work | Compared with | Ours | Theirs | Ratio | Target | Result |\n" + "|---" * 7 + "|"


@dataclass(frozen=True)
class Line:
    work: str
    against: str
    ours: str
    theirs: str
    ratio: str = ""
    target: str = ""
    result: str = ""

    def __str__(self) -> str:
        return f"| {' | '.join(astuple(self))} |"


def compare(
    work: str, against: str, ours: float, theirs: float, unit: str, most: float | None = None
) -> Line:
    """A line whose target, if it has one, is that ours / theirs is at most `most`."""
    ratio = ours / theirs
    target = () if most is None else (f"≤ {most:g}", verdict(ratio <= most))
    return Line(work, against, amount(ours, unit), amount(theirs, unit), f"{ratio:#.3g}", *target)


def equal(work: str, against: str, ours: Sized, theirs: Sized, unit: str) -> Line:
    """A line whose target is that two lists are the same."""
    sizes = amount(len(ours), unit), amount(len(theirs), unit)
    return Line(work, against, *sizes, target="the same", result=verdict(ours == theirs))


def amount(value: float, unit: str) -> str:
    if unit == "s":
        return f"{value:.2f} s" if value >= 1 else f"{value * 1000:.3g} ms"
    return f"{value:,.0f} {unit}"


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"

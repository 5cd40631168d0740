"""What Check my merges finds, and how it reads as plain text."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bpe.algorithms.settings import CHOICES, Settings
from bpe.course.labels import CHOICE_LABELS, SETTING_NAMES

Group = dict[str, tuple[str, ...]]  # some choices for each setting; any combination of them fits


class Count(NamedTuple):
    pair: str
    occurrences: int
    yours: bool


@dataclass(frozen=True)
class Verdict:
    ok: bool  # every merge had the highest count, however its ties were broken
    headline: str
    groups: tuple[Group, ...]  # the settings that fit, or else those that go furthest
    notes: tuple[str, ...]
    fits: tuple[Settings, ...] = ()  # all under which training gives exactly this list
    step: int | None = None  # the first that no setting explains
    counts: tuple[Count, ...] = ()  # at that step: the leading pairs, and the student's

    @property
    def settings(self) -> list[tuple[str, list[tuple[str, str]]]]:
        """Each group in words: a title, and the name and choices of each setting."""
        first = "Settings that fit" if self.ok else "Counted with the settings that go furthest"
        return [
            ("These fit too" if index else first, [_in_words(*item) for item in group.items()])
            for index, group in enumerate(self.groups)
        ]

    def __str__(self) -> str:
        lines = [self.headline, *self.notes]
        if self.counts:
            lines += ["", f"Counts at step {self.step:,}:"]
            lines += [f"{n:>9,}  {pair}{'  <- yours' * yours}" for pair, n, yours in self.counts]
        for title, rows in self.settings:
            lines += ["", f"{title}:", *(f"  {name}: {choices}" for name, choices in rows)]
        return "\n".join(lines)


def summarize(fits: Iterable[Settings], without: Collection[str] = ()) -> tuple[Group, ...]:
    """Many settings as a few groups, by joining those that differ in one setting alone.

    >>> summarize([Settings(), Settings(ties="max")], without=("alphabet", "split"))
    ({'end_of_word': ('none',), 'ties': ('first', 'max')},)
    """
    names = [name for name in CHOICES if name not in without]
    groups: list[Group] = [{name: (getattr(fit, name),) for name in names} for fit in fits]
    for name in reversed(names):
        joined: dict[object, Group] = {}
        for group in groups:
            others = tuple(group[other] for other in names if other != name)
            both = {*joined.get(others, group)[name], *group[name]}
            joined[others] = group | {name: tuple(c for c in CHOICES[name] if c in both)}
        groups = list(joined.values())
    return tuple(groups)


def _in_words(setting: str, choices: tuple[str, ...]) -> tuple[str, str]:
    """With the side bar's labels, and in brackets the values that `bpe.train` takes."""
    if choices == CHOICES[setting]:
        return SETTING_NAMES[setting], f"Any [{', '.join(choices)}]"
    labels = (f"{CHOICE_LABELS[setting][choice]} [{choice}]" for choice in choices)
    return SETTING_NAMES[setting], " or ".join(labels)

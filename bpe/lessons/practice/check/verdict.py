"""What Check my merges finds, and how it reads as plain text."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from bpe.algorithms.settings import CHOICES, Settings
from bpe.core.readable import visible
from bpe.course.labels import CHOICE_LABELS, SETTING_NAMES

Group = dict[str, tuple[str, ...]]  # some choices for each setting; any combination of them fits
Outcome = Literal["right", "other ties", "too short", "too long", "wrong"]

_NAMES = SETTING_NAMES | {"match_special": "Special tokens"}


class Count(NamedTuple):
    pair: str
    occurrences: int
    yours: bool


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    headline: str
    merges: int  # how many the list has
    notes: tuple[str, ...]
    groups: tuple[Group, ...]  # the settings that fit, or else those that seem to be meant
    fits: tuple[Settings, ...] = ()  # all under which training gives exactly this list
    step: int | None = None  # the first that is wrong, or that breaks a tie in another way
    counts: tuple[Count, ...] = ()  # at a wrong step: the leading pairs, and the student's
    mistake: str = ""  # one that gives the list
    presets: tuple[str, ...] = ()  # the labels of those that give it

    @property
    def ok(self) -> bool:
        """Whether it is BPE, of the length asked for, however its ties were broken."""
        return self.outcome in ("right", "other ties")

    @property
    def settings(self) -> list[tuple[str, list[tuple[str, str]]]]:
        """Each group in words: a title, and the name and choices of each setting."""
        first = "Counted with these settings" if self.counts else "Settings that fit"
        return [
            ("These fit too" if index else first, [_in_words(*item) for item in group.items()])
            for index, group in enumerate(self.groups)
        ]

    @property
    def preset_note(self) -> str:
        return f"Presets that give these merges: {'; '.join(self.presets)}." if self.presets else ""

    @property
    def reason(self) -> str:
        """What a table says beside the outcome and the step."""
        if self.mistake:
            return f"Likely mistake: {self.mistake}"
        is_implied = self.outcome in ("right", "wrong")
        return " ".join(self.notes if is_implied else [self.headline, *self.notes])

    def report(self, *, every_group: bool = False) -> str:
        lines = [self.headline, *self.notes, *filter(None, [self.preset_note])]
        if self.counts:
            lines += ["", f"Counts at step {self.step:,}:"]
            lines += [f"{n:>9,}  {pair}{'  <- yours' * yours}" for pair, n, yours in self.counts]
        for title, rows in self.settings if every_group else self.settings[:1]:
            lines += ["", f"{title}:", *(f"  {name}: {choices}" for name, choices in rows)]
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.report()


def summarize(fits: Iterable[Settings], without: Collection[str] = ()) -> tuple[Group, ...]:
    """Many settings as a few groups, by joining those that differ in one setting alone.

    >>> summarize([Settings(), Settings(ties="max")], ("alphabet", "split", "match_special"))
    ({'end_of_word': ('none',), 'ties': ('first', 'max')},)
    """
    names = [name for name in _NAMES if name not in without]
    groups: list[Group] = [{name: (_choice(fit, name),) for name in names} for fit in fits]
    for name in reversed(names):
        joined: dict[object, Group] = {}
        for group in groups:
            others = tuple(group[other] for other in names if other != name)
            both = {*joined.get(others, group)[name], *group[name]}
            in_order = CHOICES.get(name) or sorted(both)
            joined[others] = group | {name: tuple(c for c in in_order if c in both)}
        groups = list(joined.values())
    return tuple(groups)


def differences(used: Settings, fixed: Mapping[str, Any]) -> list[str]:
    """The choices in `used` that go against the `fixed` ones, in words. Ties are left open.

    >>> differences(Settings(), {"alphabet": "bytes", "split": "whitespace"})
    ['Alphabet: Characters [chars]']
    """
    names = [n for n in _NAMES if n != "ties" and n in fixed and getattr(used, n) != fixed[n]]
    names += ["split"] if "pattern" in fixed else []
    return [": ".join(_in_words(name, (_choice(used, name),))) for name in names]


def _choice(settings: Settings, name: str) -> str:
    if name == "match_special":
        return " ".join(map(visible, settings.special_tokens)) if settings.match_special else ""
    return str(getattr(settings, name))


def _in_words(setting: str, choices: tuple[str, ...]) -> tuple[str, str]:
    """With the side bar's labels, and in brackets the values that `bpe.train` takes."""
    if setting == "match_special":
        labels = [f"Cut at {tokens}" if tokens else "Read as ordinary text" for tokens in choices]
    elif choices == CHOICES[setting]:
        labels = [f"Any [{', '.join(choices)}]"]
    else:
        labels = [f"{CHOICE_LABELS[setting][choice]} [{choice}]" for choice in choices]
    return _NAMES[setting], " or ".join(labels)

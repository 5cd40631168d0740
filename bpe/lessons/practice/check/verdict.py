"""What Check my merges finds, and how it reads as plain text."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from bpe.algorithms.settings import CHOICES, Settings
from bpe.core.alphabet import END_OF_WORD
from bpe.core.readable import visible
from bpe.course import keys
from bpe.lessons.practice.check.printouts import PRINT_LINE
from bpe.lessons.practice.check.recipes import UNSEEN_START, Recipe
from bpe.lessons.practice.check.tokens import Listed

Group = dict[str, tuple[str, ...]]  # some choices for each setting; any combination of them fits
Outcome = Literal["right", "other ties", "too short", "too long", "wrong", "undecided"]
Need = Literal[
    "split", "marker", "any_marker", "min_frequency", "merges", "corpus", "tokens", "print"
]

# What would decide it. The page has its own words for those that name a flag.
ADVICE: dict[Need, str] = {
    "split": "To decide, give the course's split, with --split or --pattern.",
    "marker": "To decide, give the course's marker, with --end-of-word.",
    "any_marker": "If the course marks the start of a word, leave out --end-of-word.",
    "min_frequency": "To decide, give the lowest count that is merged, with --min-frequency.",
    "merges": "Programs count a vocabulary in different ways. To decide, give --merges instead.",
    "corpus": "If the course asks for that, give the corpus in that form. If not, give --split.",
    "tokens": f"Check that this is the corpus that was trained on. {PRINT_LINE}",
    "print": f"The merges may not have been read as they were meant. {PRINT_LINE}",
}
_NAMES = {name: keys.CHOICES[name].label for name in CHOICES} | {
    "match_special": "Special tokens",
    "parts": "The corpus is read",
    "space_first": "Put in front",
    "start": "Start of a word",
}


class Count(NamedTuple):
    pair: str
    occurrences: int
    yours: bool


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    headline: str
    notes: tuple[str, ...]
    groups: tuple[Group, ...]  # the settings that fit, or else those that seem to be meant
    fits: tuple[Settings, ...] = ()  # all under which training gives exactly this list
    step: int | None = None  # the first that is wrong, or that breaks a tie in another way
    counts: tuple[Count, ...] = ()  # at a wrong step: the leading pairs, and the student's
    mistake: str = ""  # one that gives the list
    presets: tuple[str, ...] = ()  # the labels of those that give it
    need: Need | None = None  # what an undecided verdict lacks
    read: tuple[Listed, ...] = ()  # the merges, as they were read
    how_read: tuple[str, ...] = ()

    @property
    def merges(self) -> int:
        return len(self.read)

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
        if self.outcome == "wrong" and self.mistake:
            return f"Likely mistake: {self.mistake}"
        is_implied = self.outcome in ("right", "wrong")
        return " ".join(self.sentences() if is_implied else [self.headline, *self.sentences()])

    def sentences(self, advice: Mapping[Need, str] = ADVICE) -> list[str]:
        """All that follows the headline."""
        return [*self.notes, *self.how_read, *([advice[self.need]] if self.need else [])]

    def report(self, *, every_group: bool = False) -> str:
        lines = [self.headline, *self.sentences(), *filter(None, [self.preset_note])]
        if self.counts:
            lines += ["", f"Counts at step {self.step:,}:"]
            lines += [f"{n:>9,}  {pair}{'  <- yours' * yours}" for pair, n, yours in self.counts]
        for title, rows in self.settings if every_group else self.settings[:1]:
            lines += ["", f"{title}:", *(f"  {name}: {choices}" for name, choices in rows)]
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.report()


def summarize(fits: Collection[Recipe], without: Collection[str] = ()) -> tuple[Group, ...]:
    """Many settings as a few groups, by joining those that differ in one setting alone.

    >>> fits = [Recipe(Settings()), Recipe(Settings(ties="max"))]
    >>> summarize(fits, ("alphabet", "split", "match_special"))
    ({'end_of_word': ('none',), 'ties': ('first', 'max')},)
    """
    rows = [_choices(fit) for fit in fits]
    is_used = {name: name == "match_special" or any(row[name] for row in rows) for name in _NAMES}
    names = [name for name in _NAMES if is_used[name] and name not in without]
    groups: list[Group] = [{name: (row[name],) for name in names} for row in rows]
    for name in reversed(names):
        joined: dict[object, Group] = {}
        for group in groups:
            others = tuple(group[other] for other in names if other != name)
            both = {*joined.get(others, group)[name], *group[name]}
            ours = [choice for choice in CHOICES.get(name, ()) if choice in both]
            joined[others] = group | {name: (*ours, *sorted(both.difference(ours)))}
        groups = list(joined.values())
    return tuple(groups)


def differences(used: Settings, fixed: Mapping[str, Any]) -> list[str]:
    """The choices in `used` that go against the `fixed` ones, in words. Ties are left open.

    >>> differences(Settings(), {"alphabet": "bytes", "split": "whitespace"})
    ['Alphabet: Characters [chars]']
    """
    names = [n for n in _NAMES if n != "ties" and n in fixed and getattr(used, n) != fixed[n]]
    names += ["split"] if "pattern" in fixed else []
    choices = _choices(Recipe(used))
    return [": ".join(_in_words(name, (choices[name],))) for name in names]


def _choices(recipe: Recipe) -> dict[str, str]:
    """The value of each of our settings, and a phrase for what is not ours."""
    settings, cut, marks = recipe.settings, recipe.cut, recipe.marks
    special = " ".join(map(visible, settings.special_tokens))
    found = {name: str(getattr(settings, name)) for name in CHOICES} | {
        "match_special": f"Cut at {special}" if settings.match_special else "",
        "parts": cut.parts,
        "space_first": "A space" if cut.space_first else "",
        "start": f"{marks.continues} on all other symbols" if marks.continues else "",
    }
    if cut.matches:
        found["split"] = f"The matches of {cut.matches}"
    if marks.start:
        start = "A marker" if marks.start == UNSEEN_START else visible(marks.start)
        fused, apart = f"{start} on the first symbol", f"{start} as its own symbol"
        found["start"] = fused if marks.fused_start else apart
    if marks.end != END_OF_WORD:
        label = keys.END_OF_WORD.options[settings.end_of_word]
        found["end_of_word"] = str(label).replace("</w>", visible(marks.end))
    return found


def _in_words(setting: str, choices: tuple[str, ...]) -> tuple[str, str]:
    """With the side bar's labels, and in brackets the values that `bpe.train` takes."""
    if choices == CHOICES.get(setting):
        return str(_NAMES[setting]), f"Any [{', '.join(choices)}]"
    options = keys.CHOICES[setting].options if setting in keys.CHOICES else {}
    ours = {name: f"{label} [{name}]" for name, label in options.items()}
    labels = [ours.get(choice, choice) or "Read as ordinary text" for choice in choices]
    return str(_NAMES[setting]), " or ".join(labels)

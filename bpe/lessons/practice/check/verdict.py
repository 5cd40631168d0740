"""What Check my merges finds, and how it reads as plain text."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from bpe.algorithms.settings import CHOICES, Settings
from bpe.core.alphabet import END_OF_WORD
from bpe.core.readable import visible
from bpe.course import keys
from bpe.lessons.practice.check.printouts import PRINT_LINE
from bpe.lessons.practice.check.recipes import UNSEEN_START, Marks, Recipe
from bpe.lessons.practice.check.tokens import Listed
from bpe.messages import Message, Wording, listed, sentences, untranslated

Choice = str | Message  # the value of one of our settings, or a phrase for what is not ours
Group = dict[str, tuple[Choice, ...]]  # some choices for each setting; any combination of them fits
Outcome = Literal["right", "other ties", "too short", "too long", "wrong", "undecided"]
Need = Literal[
    "split", "marker", "any_marker", "min_frequency", "merges", "corpus", "tokens", "print"
]

# What would decide it. The page has its own words for those that name a flag.
ADVICE: dict[Need, Message] = {
    "split": untranslated("To decide, give the course's split, with --split or --pattern."),
    "marker": untranslated("To decide, give the course's marker, with --end-of-word."),
    "any_marker": untranslated("If the course marks the start of a word, leave out --end-of-word."),
    "min_frequency": untranslated(
        "To decide, give the lowest count that is merged, with --min-frequency."
    ),
    "merges": untranslated(
        "Programs count a vocabulary in different ways. To decide, give --merges instead."
    ),
    "corpus": untranslated(
        "If the course asks for that, give the corpus in that form. If not, give --split."
    ),
    "tokens": sentences(Message("Check that this is the corpus that was trained on."), PRINT_LINE),
    "print": sentences(
        Message("The merges may not have been read as they were meant."), PRINT_LINE
    ),
}
_NAMES = {name: keys.CHOICES[name].label for name in CHOICES} | {
    "match_special": Message("Special tokens"),
    "parts": Message("The corpus is read", "a setting, followed by how it is read"),
    "space_first": Message("Put in front", "a setting: what is put before the text"),
    "start": Message("Start of a word"),
}


class Count(NamedTuple):
    pair: str
    occurrences: int
    yours: bool


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    headline: Message
    notes: tuple[Message, ...]
    groups: tuple[Group, ...]  # the settings that fit, or else those that seem to be meant
    fits: tuple[Settings, ...] = ()  # all under which training gives exactly this list
    step: int | None = None  # the first that is wrong, or that breaks a tie in another way
    counts: tuple[Count, ...] = ()  # at a wrong step: the leading pairs, and the student's
    mistake: Message | None = None  # one that gives the list
    presets: tuple[Wording, ...] = ()  # the labels of those that give it
    need: Need | None = None  # what an undecided verdict lacks
    read: tuple[Listed, ...] = ()  # the merges, as they were read
    how_read: tuple[Message, ...] = ()

    @property
    def merges(self) -> int:
        return len(self.read)

    @property
    def ok(self) -> bool:
        """Whether it is BPE, of the length asked for, however its ties were broken."""
        return self.outcome in ("right", "other ties")

    @property
    def settings(self) -> list[tuple[Message, list[tuple[Wording, Message]]]]:
        """Each group in words: a title, and the name and choices of each setting."""
        first = (
            Message("Counted with these settings") if self.counts else Message("Settings that fit")
        )
        return [
            (
                Message("These fit too", "settings") if index else first,
                [_in_words(*item) for item in group.items()],
            )
            for index, group in enumerate(self.groups)
        ]

    @property
    def preset_note(self) -> Message | None:
        if not self.presets:
            return None
        return Message("Presets that give these merges: {presets}.", presets=listed(self.presets))

    @property
    def reason(self) -> str:
        """What the command's table says beside the outcome and the step."""
        if self.outcome == "wrong" and self.mistake:
            return str(likely_mistake(self.mistake))
        is_implied = self.outcome in ("right", "wrong")
        return str(sentences(None if is_implied else self.headline, *self.details()))

    def details(self, advice: Mapping[Need, Message] = ADVICE) -> list[Message]:
        """All that follows the headline."""
        return [*self.notes, *self.how_read, *([advice[self.need]] if self.need else [])]

    def report(self, *, every_group: bool = False) -> str:
        """As the command prints it."""
        lines = [str(line) for line in (self.headline, *self.details(), self.preset_note) if line]
        if self.counts:
            lines += ["", f"Counts at step {self.step:,}:"]
            lines += [f"{n:>9,}  {pair}{'  <- yours' * yours}" for pair, n, yours in self.counts]
        for title, rows in self.settings if every_group else self.settings[:1]:
            lines += ["", f"{title}:", *(f"  {name}: {choices}" for name, choices in rows)]
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.report()


def likely_mistake(mistake: Message) -> Message:
    return Message("Likely mistake: {explanation}", explanation=mistake)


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
            theirs = sorted(both.difference(ours), key=repr)  # which is in English
            joined[others] = group | {name: (*ours, *theirs)}
        groups = list(joined.values())
    return tuple(groups)


def differences(used: Settings, fixed: Mapping[str, Any]) -> list[Message]:
    """The choices in `used` that go against the `fixed` ones, in words. Ties are left open.

    >>> print(*differences(Settings(), {"alphabet": "bytes", "split": "whitespace"}))
    Alphabet: Characters [chars].
    """
    names = [n for n in _NAMES if n != "ties" and n in fixed and getattr(used, n) != fixed[n]]
    names += ["split"] if "pattern" in fixed else []
    choices = _choices(Recipe(used))
    return [
        Message("{setting}: {choice}.", setting=_NAMES[name], choice=named(name, choices[name]))
        for name in names
    ]


def named(setting: str, choice: Choice) -> Wording:
    """With the side bar's label, and in brackets the value that `bpe.train` takes."""
    options = keys.CHOICES[setting].options if setting in keys.CHOICES else {}
    if isinstance(choice, str) and choice in options:
        return Message("{label} [{value}]", label=options[choice], value=choice)
    return choice or Message("Read as ordinary text", "of special tokens")


def _choices(recipe: Recipe) -> dict[str, Choice]:
    settings, cut, marks = recipe.settings, recipe.cut, recipe.marks
    special = " ".join(map(visible, settings.special_tokens))
    cut_at = Message("Cut at {special_tokens}", "the corpus is cut there", special_tokens=special)
    found: dict[str, Choice] = {name: getattr(settings, name) for name in CHOICES}
    found |= {
        "match_special": cut_at if settings.match_special else "",
        "parts": cut.parts.label or "",
        "space_first": Message("A space") if cut.space_first else "",
        "start": _start(marks),
    }
    if cut.matches:
        found["split"] = Message("The matches of {pattern}", pattern=cut.matches)
    if marks.end != END_OF_WORD:
        fused = Message("{marker} on the last symbol", marker=visible(marks.end))
        apart = Message("{marker} as its own symbol", marker=visible(marks.end))
        found["end_of_word"] = fused if settings.end_of_word == "fused" else apart
    return found


def _start(marks: Marks) -> Choice:
    if marks.start == UNSEEN_START:  # which is always fused
        return Message("A marker on the first symbol")
    if marks.start and marks.fused_start:
        return Message("{marker} on the first symbol", marker=visible(marks.start))
    if marks.start:
        return Message("{marker} as its own symbol", marker=visible(marks.start))
    if marks.continues:
        return Message(
            "{marker} on all other symbols", "all but the first of a word", marker=marks.continues
        )
    return ""


def _in_words(setting: str, choices: tuple[Choice, ...]) -> tuple[Wording, Message]:
    if choices == CHOICES.get(setting):
        values = ", ".join(CHOICES[setting])
        return _NAMES[setting], Message("Any [{values}]", "any choice of a setting", values=values)
    return _NAMES[setting], listed((named(setting, choice) for choice in choices), "or")

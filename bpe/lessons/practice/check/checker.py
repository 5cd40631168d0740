"""Check my merges: find the settings under which a list is right, or its first wrong step."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, get_args

from bpe.algorithms.settings import CHOICES, Progress, Settings, Ties, check_amount, word_counts
from bpe.core.readable import counted
from bpe.course.presets import PRESETS
from bpe.errors import TokenizerError
from bpe.inputs.corpus import Corpus
from bpe.lessons.practice.check.attempts import Attempt, Trials
from bpe.lessons.practice.check.diagnosis import Diagnoser, Diagnosis
from bpe.lessons.practice.check.fault import Fault
from bpe.lessons.practice.check.listing import read_merges
from bpe.lessons.practice.check.literals import Listed
from bpe.lessons.practice.check.tokens import has_marker
from bpe.lessons.practice.check.verdict import Group, Verdict, differences, summarize

_NO_USUAL_MISTAKE = "No usual mistake explains it. Print your counts at this step, and compare."
_SPELLED_OUT = re.compile(r"(?:\S )+</w>")  # "l o w </w>", as in Sennrich's program


@dataclass(frozen=True)
class Task:
    """What the students were asked for. All that it leaves out, they were free to choose."""

    merges: int | None = None
    vocab_size: int | None = None
    fixed: Mapping[str, Any] = field(default_factory=dict)  # some fields of Settings

    def __post_init__(self) -> None:
        check_amount(self.merges, self.vocab_size)
        Settings(**self.fixed)  # which refuses what cannot be

    def length(self, attempt: Attempt) -> int:
        """How many merges were asked for, under an attempt's settings."""
        if self.vocab_size is not None:
            start = {*attempt.words.alphabet, *attempt.settings.special_tokens}
            return max(self.vocab_size - len(start), 0)
        return attempt.right if self.merges is None else self.merges

    def is_done(self, attempt: Attempt) -> bool:
        """Whether training ends where a valid list does. It may run out of pairs."""
        ran_out = attempt.steps[-1].next_best < max(attempt.settings.min_frequency, 1)
        length = self.length(attempt)
        return attempt.right == length or (attempt.right < length and ran_out)


def check(
    corpus: Corpus, listing: str, progress: Progress | None = None, *, merges: int | None = None
) -> Verdict:
    """Judge one list of merges, in any form that `read_merges` takes.

    >>> check({"banana": 5, "bandana": 2}, "a + n\\nb + an").ok
    True
    >>> check({"banana": 5, "bandana": 2}, "a + n\\nan + d").headline
    'Step 2 is wrong under every setting.'
    """
    return Checker(corpus, Task(merges)).check(listing, progress)


class Checker:
    """Judges any number of lists against one corpus. What they share is worked out once."""

    def __init__(self, corpus: Corpus, task: Task | None = None) -> None:
        self._corpus, self._task = _plain(corpus), task or Task()
        fixed = self._task.fixed
        self._rules: tuple[Ties, ...] = (fixed["ties"],) if "ties" in fixed else get_args(Ties)
        self._trials = Trials(self._corpus, fixed)
        named = {name: fixed[name] for name in fixed.keys() & {"special_tokens"}}
        self._unfixed = Trials(self._corpus, named)
        self._diagnoser = Diagnoser(self._trials)
        self._verdicts: dict[tuple[Listed, ...], Verdict] = {}

    def check(self, listing: str, progress: Progress | None = None) -> Verdict:
        notes: list[str] = []
        merges = tuple(read_merges(listing, notes.append))
        if merges not in self._verdicts:
            self._verdicts[merges] = self._judge(merges, progress)
        verdict = self._verdicts[merges]
        return replace(verdict, notes=(*verdict.notes, *notes))

    def _judge(self, merges: Sequence[Listed], progress: Progress | None) -> Verdict:
        tried = self._trials.attempts(merges, progress)
        if not (valid := [each for each in tried if each.right == len(merges)]):
            return self._wrong(merges, tried)
        done = [each for each in valid if self._task.is_done(each)]
        if fits := self._fits(done):
            return self._right(merges, fits)
        if by_rule := [each for each in valid if self._fits([each])]:
            return self._other_length(by_rule)
        return self._other_ties(done) if done else self._other_length(valid)

    def _fits(self, valid: Sequence[Attempt]) -> tuple[Settings, ...]:
        return tuple(
            replace(each.settings, ties=rule)
            for each in valid
            for rule in each.steps[-1].rules
            if rule in self._rules
        )

    def _right(self, merges: Sequence[Listed], fits: tuple[Settings, ...]) -> Verdict:
        notes = []
        marked = any(has_marker(token) for merge in merges for token in merge)
        if not marked and all(fit.end_of_word != "none" for fit in fits):
            notes.append("That is with a marker at the end of each word, which no merge shows yet.")
        if len(merges) < (self._task.merges or 0):
            notes.append(f"Training stops there, short of the {self._task.merges:,} asked for.")
        presets = (p for p in PRESETS.values() if p.source == self._corpus and p.settings in fits)
        return Verdict(
            "right",
            f"{_all(len(merges))} right.",
            len(merges),
            tuple(notes),
            self._groups(fits),
            fits,
            presets=tuple(preset.label for preset in presets),
        )

    def _other_length(self, valid: Sequence[Attempt]) -> Verdict:
        nearest = min(valid, key=lambda each: abs(self._task.length(each) - each.right))
        length, asked, fits = nearest.right, self._task.length(nearest), self._fits(valid)
        notes = [f"{_all(length)} {'right' if fits else 'valid'} as far as the list goes."]
        if length < asked and nearest.steps[-1].next_best == 1:
            notes.append("It stops where no pair occurs twice, as with a minimum frequency of 2.")
        return Verdict(
            "too short" if length < asked else "too long",
            f"The list has {counted(length, 'merge')}, and should have {asked:,}.",
            length,
            tuple(notes),
            self._groups(fits) if fits else self._groups([a.settings for a in valid], "ties"),
        )

    def _other_ties(self, valid: Sequence[Attempt]) -> Verdict:
        length = valid[0].right
        step = 1 + max(each.agreed(rule) for each in valid for rule in self._rules)
        if "ties" in self._task.fixed:
            headline = f"Step {step:,} breaks a tie against the rule that was asked for."
            used = [r for r in CHOICES["ties"] if any(r in a.steps[-1].rules for a in valid)]
            follows = f"the rule {' or '.join(used)}" if used else "no rule known here"
            note = f"Every merge has the highest count, but the list follows {follows}."
        else:
            headline = f"{_all(length)} valid, under some other tie-break."
            note = (
                f"Every merge has the highest count, but by step {step:,} the list has broken a "
                "tie differently from each rule known here. That is still BPE. If your course "
                "names a tie rule, check it there; picking from a set, for one, has no fixed order."
            )
        groups = self._groups([each.settings for each in valid], "ties")
        return Verdict("other ties", headline, length, (note,), groups, step=step)

    def _wrong(self, merges: Sequence[Listed], tried: Sequence[Attempt]) -> Verdict:
        furthest = max(tried, key=lambda each: each.right)
        is_fixed = bool(self._task.fixed.keys() - {"ties"})
        other = self._other_settings(Fault(furthest, merges)) if is_fixed else None
        fault, mistake = other or self._diagnoser.diagnose(merges, tried)
        step = fault.attempt.right + 1
        everywhere = not is_fixed and fault.attempt.right == furthest.right
        reasons = [fault.absence(), mistake and f"Likely mistake: {mistake}"]
        notes = [reason for reason in reasons if reason] or [_NO_USUAL_MISTAKE]
        return Verdict(
            "wrong",
            f"Step {step:,} is wrong{' under every setting' if everywhere else ''}.",
            len(merges),
            (fault.comparison(), *notes),
            self._groups([fault.attempt.settings], "ties"),
            step=step,
            counts=fault.counts,
            mistake=mistake,
        )

    def _other_settings(self, fault: Fault) -> Diagnosis | None:
        """The list is good BPE, though not with the settings that were asked for."""
        tried = self._unfixed.attempts(fault.merges)
        valid = (each.settings for each in tried if each.right == len(fault.merges))
        changes = min((differences(s, self._task.fixed) for s in valid), key=len, default=[])
        if not changes:
            return None
        return Diagnosis(fault, f"It was trained with other settings. {'. '.join(changes)}.")

    def _groups(self, settings: Sequence[Settings], *without: str) -> tuple[Group, ...]:
        """Nothing can be said of the split if a pattern replaces it, or the corpus is counts."""
        if not isinstance(self._corpus, str) or "pattern" in self._task.fixed:
            without += ("split",)
        if not any(each.match_special for each in self._trials.settings):
            without += ("match_special",)
        return summarize(settings, without)


def _plain(corpus: Corpus) -> Corpus:
    words = word_counts(corpus, "none")
    if not any(map(str.strip, words)):
        raise TokenizerError("The corpus is empty. Give the one that the merges were learned from.")
    if isinstance(corpus, Mapping) and all(map(_SPELLED_OUT.fullmatch, words)):
        return {word.removesuffix("</w>").replace(" ", ""): n for word, n in words.items()}
    return corpus


def _all(length: int) -> str:
    return "The merge is" if length == 1 else f"All {length:,} merges are"

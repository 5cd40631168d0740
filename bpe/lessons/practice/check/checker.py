"""Check my merges: find the settings under which a list is right, or where it stops fitting.

One recipe that gives a list proves it right. That none does proves nothing, since courses split
their text in more ways than can be tried. So a list is wrong only if the split was given, or if a
known mistake gives the list. Otherwise the verdict is "undecided".
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, get_args

from bpe.algorithms.settings import CHOICES, Progress, Settings, Ties, check_amount, word_counts
from bpe.course.presets import PRESETS
from bpe.errors import TokenizerError
from bpe.inputs.corpus import Corpus
from bpe.lessons.practice.check.attempts import Attempt, Trials
from bpe.lessons.practice.check.diagnosis import SPELLED_MARKER, Diagnoser, Diagnosis
from bpe.lessons.practice.check.fault import Fault
from bpe.lessons.practice.check.listing import read_merges
from bpe.lessons.practice.check.literals import Listing
from bpe.lessons.practice.check.markers import MarkerFinder, Reading
from bpe.lessons.practice.check.printouts import PRINT_LINE, grows
from bpe.lessons.practice.check.recipes import UNSEEN_START, Recipe
from bpe.lessons.practice.check.verdict import (
    Group,
    Need,
    Verdict,
    differences,
    likely_mistake,
    named,
    summarize,
)
from bpe.messages import Message, listed, sentences

_SPELLED_OUT = re.compile(r"(?:\S )+</w>")  # "l o w </w>", as in Sennrich's program
_UNNAMED_ENTRIES = 10  # special tokens and spaces that a vocabulary may hold beside its alphabet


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
            return self.vocab_size - len(start)
        return attempt.right if self.merges is None else self.merges

    def is_done(self, attempt: Attempt) -> bool:
        """Whether training ends where a valid list does. It may run out of pairs."""
        ran_out = attempt.steps[-1].next_best < max(attempt.settings.min_frequency, 1)
        length = self.length(attempt)
        return attempt.right == length or (attempt.right < length and ran_out)

    def may_fill_vocabulary(self, attempt: Attempt) -> bool:
        """Whether a program that counts its starting symbols in another way may end here."""
        is_fused = any(marker.is_fused for marker in attempt.reading.ends)
        if self.vocab_size is None or ("alphabet" in self.fixed and not is_fused):
            return False
        start, letters = self.vocab_size - attempt.right, len(attempt.words.letters)
        most = len(attempt.words.alphabet) + len(attempt.settings.special_tokens) + _UNNAMED_ENTRIES
        if attempt.settings.alphabet == "bytes":  # some count only the bytes that they meet
            return 256 <= start <= most or letters <= start <= letters + _UNNAMED_ENTRIES
        return letters <= start <= most

    def allows(self, recipe: Recipe) -> bool:
        """A marker at the start must show in the list, and no other marker have been asked for."""
        start = recipe.marks.start or recipe.marks.continues
        return not start or (start != UNSEEN_START and "end_of_word" not in self.fixed)


def check(
    corpus: Corpus,
    listing: str,
    progress: Progress | None = None,
    *,
    merges: int | None = None,
    vocab_size: int | None = None,
    **fixed: Any,
) -> Verdict:
    """Judge one list of merges, in any form that `read_merges` takes.

    >>> check("a banana, a bandana", "a + n\\nb + an").outcome
    'right'
    >>> check("a banana, a bandana", "d + a").outcome
    'undecided'
    >>> check("a banana, a bandana", "d + a", split="gpt2").outcome
    'wrong'
    """
    return Checker(corpus, Task(merges, vocab_size, fixed)).check(listing, progress)


class Checker:
    """Judges any number of lists against one corpus. What they share is worked out once."""

    def __init__(self, corpus: Corpus, task: Task | None = None) -> None:
        self._corpus, self._task = _plain(corpus), task or Task()
        fixed = self._task.fixed
        self._rules: tuple[Ties, ...] = (fixed["ties"],) if "ties" in fixed else get_args(Ties)
        self._trials = Trials(self._corpus, fixed)
        special = {name: fixed[name] for name in fixed.keys() & {"special_tokens"}}
        self._unfixed = Trials(self._corpus, special)
        self._finder = MarkerFinder(self._trials.text)
        self._diagnoser = Diagnoser(self._trials)
        self._verdicts: dict[Listing, Verdict] = {}
        # What is still to be said of the words. Counted words are split already.
        self._open: Need | None = "split" if isinstance(self._corpus, str) else "marker"
        if fixed.keys() & {"split", "pattern"} or (
            self._open == "marker" and "end_of_word" in fixed
        ):
            self._open = None

    def check(self, listing: str, progress: Progress | None = None) -> Verdict:
        read = read_merges(listing)
        key = read._replace(notes=())
        if key not in self._verdicts:
            self._verdicts[key] = self._judge(read, progress)
        return replace(self._verdicts[key], how_read=read.notes, read=read.merges)

    def _judge(self, listing: Listing, progress: Progress | None) -> Verdict:
        readings = self._finder.readings(listing.merges)
        if step := self._diagnoser.step_that_spells_marker(readings[0]):
            headline, note = _wrong_at(step), likely_mistake(SPELLED_MARKER)
            return Verdict("wrong", headline, (note,), (), step=step, mistake=SPELLED_MARKER)
        tried = self._trials.under_ours(readings, progress)
        if not self._fitting([a for a in tried if a.is_valid and self._task.is_done(a)]):
            tried += self._trials.under_others(readings, progress)
        if not (valid := [a for a in tried if a.is_valid and self._task.allows(a.recipe)]):
            if with_start := next((each for each in tried if each.is_valid), None):
                furthest = max(a.right for a in tried if self._task.allows(a.recipe))
                return self._other_marker(with_start, furthest + 1)
            return self._misfit(listing, readings, tried)
        done = [each for each in valid if self._task.is_done(each)]
        if fitting := self._fitting(done):
            return self._right(fitting)
        if done and not (self._fitting(valid) and "ties" in self._task.fixed):
            return self._other_ties(listing, done)
        return self._other_length(listing, valid)

    def _fitting(self, valid: Sequence[Attempt]) -> list[Attempt]:
        """Each attempt once for every allowed tie rule that gives its list."""
        return [
            replace(each, recipe=replace(each.recipe, settings=replace(each.settings, ties=rule)))
            for each in valid
            for rule in each.steps[-1].rules
            if rule in self._rules
        ]

    def _right(self, fitting: Sequence[Attempt]) -> Verdict:
        reading, length = fitting[0].reading, fitting[0].right
        notes = [reading.note] if reading.note else []
        if not reading.ends and all(each.settings.end_of_word != "none" for each in fitting):
            notes.append(
                Message("That is with a marker at the end of each word, which no merge shows yet.")
            )
        if length < (self._task.merges or 0):
            notes.append(
                Message(
                    "Training stops there, short of the {merges} asked for.",
                    merges=self._task.merges,
                )
            )
        fits = tuple(dict.fromkeys(each.settings for each in fitting if each.recipe.is_ours))
        presets = (p for p in PRESETS.values() if p.source == self._corpus and p.settings in fits)
        return Verdict(
            "right",
            Message(
                "{count, plural, one {The merge is right.} other {All # merges are right.}}",
                count=length,
            ),
            tuple(notes),
            self._groups(fitting),
            fits,
            presets=tuple(preset.label for preset in presets),
        )

    def _other_length(self, listing: Listing, valid: Sequence[Attempt]) -> Verdict:
        fitting = self._fitting(valid)
        nearest = min(fitting or valid, key=lambda each: abs(self._task.length(each) - each.right))
        length, asked = nearest.right, max(self._task.length(nearest), 0)
        groups = self._groups(fitting) if fitting else self._groups(valid, "ties")
        notes = [Message("Every merge has the highest count, as far as the list goes.")]
        need: Need | None = None
        left = min(each.steps[-1].next_best for each in valid)
        if length < asked and self._open == "split":  # another split may have no more pairs
            left = min(left, nearest.replay().top_count_of_letters())
        may_stop_at_two = (
            "min_frequency" not in self._task.fixed and nearest.steps[-1].occurrences > 1
        )
        if not listing.is_all:
            need = "print"
        elif length < asked and left == 0:
            need = self._open
        elif length < asked and left == 1 and may_stop_at_two:
            need = "min_frequency"
            notes.append(
                Message("Some trainers stop here, where no pair inside a word occurs twice.")
            )
        elif any(map(self._task.may_fill_vocabulary, valid)):
            need = "merges"
        if need:
            headline = Message(
                "Undecided. The list has {count, plural, one {# merge} other {# merges}}, where "
                "{asked, plural, one {# was} other {# were}} expected.",
                count=length,
                asked=asked,
            )
            step = min(length, asked) + 1
            return Verdict("undecided", headline, tuple(notes), groups, step=step, need=need)
        headline = Message(
            "The list has {count, plural, one {# merge} other {# merges}}, and should have "
            "{asked}.",
            count=length,
            asked=asked,
        )
        return Verdict(
            "too short" if length < asked else "too long", headline, tuple(notes), groups
        )

    def _other_ties(self, listing: Listing, valid: Sequence[Attempt]) -> Verdict:
        step = 1 + max(each.agreed(rule) for each in valid for rule in self._rules)
        groups = self._groups(valid, "ties")
        if "ties" not in self._task.fixed:
            note = Message(
                "Every merge has the highest count, but by step {step} the list has broken a tie "
                "differently from each rule known here. That is still BPE. If your course names a "
                "tie rule, check it there; picking from a set, for one, has no fixed order.",
                step=step,
            )
            headline = Message("The merges are valid, under some other tie-break.")
            return Verdict("other ties", headline, (note,), groups, step=step)
        used = [r for r in CHOICES["ties"] if any(r in a.steps[-1].rules for a in valid)]
        note = Message(
            "Every merge has the highest count, but the list follows no rule known here."
        )
        if used:
            note = Message(
                "Every merge has the highest count. The list follows: {tie_rules}.",
                tie_rules=listed(named("ties", rule) for rule in used),
            )
        # Under another split, the pairs may not tie at all.
        need = None if self._diagnoser.is_plain else self._open
        if need := need if listing.is_all else "print":
            headline = Message(
                "Undecided. Under the nearest settings, step {step} breaks the tie rule.", step=step
            )
            return Verdict("undecided", headline, (note,), groups, step=step, need=need)
        headline = Message(
            "Step {step} breaks a tie against the rule that was asked for.", step=step
        )
        return Verdict("other ties", headline, (note,), groups, step=step)

    def _other_marker(self, attempt: Attempt, step: int) -> Verdict:
        is_unseen = attempt.recipe.marks.start == UNSEEN_START
        return Verdict(
            "undecided",
            Message(
                "Undecided. Step {step} fits only if the start of each word is marked.", step=step
            ),
            (),
            self._groups([attempt], "ties"),
            step=step,
            need="marker" if is_unseen else "any_marker",
        )

    def _misfit(
        self, listing: Listing, readings: Sequence[Reading], tried: Sequence[Attempt]
    ) -> Verdict:
        if not listing.is_all and not grows(listing.merges):
            problem = Message("The pairs in this output do not read as merges.")
            raise TokenizerError(sentences(problem, PRINT_LINE))
        likely = self._diagnoser.likely(tried)
        diagnosis = self._other_settings(readings, likely[0]) or self._diagnoser.diagnose(likely)
        fault, mistake, is_proof, is_alteration = diagnosis
        is_stray = fault.attempt.right in fault.attempt.reading.strays
        need: Need | None = None
        if not listing.is_all or not (listing.is_literal or is_proof or fault.is_all_in_corpus()):
            need = "print"
        elif is_stray or not (mistake or fault.is_understood()):
            need = "tokens"
        elif self._open and not is_proof:
            need = "corpus" if is_alteration else self._open
        step = fault.attempt.right + 1
        notes = [fault.comparison(), fault.absence()]
        if need:
            headline = Message(
                "Undecided. Under the nearest settings, step {step} does not fit.", step=step
            )
            if mistake:
                notes.append(
                    Message("This would explain the list: {explanation}", explanation=mistake)
                )
        else:
            headline = _wrong_at(step)
            notes.append(likely_mistake(mistake) if mistake else None)
            if not any(notes[1:]):
                notes.append(
                    Message("No usual mistake explains it. Print your counts there, and compare.")
                )
        return Verdict(
            "undecided" if need else "wrong",
            headline,
            tuple(filter(None, notes)),
            self._groups([fault.attempt], "ties"),
            step=step,
            counts=fault.counts,
            mistake=mistake,
            need=need,
        )

    def _other_settings(self, readings: Sequence[Reading], nearest: Attempt) -> Diagnosis | None:
        """The list is good BPE, though not with the settings that were asked for."""
        if not self._task.fixed.keys() - {"ties"}:
            return None
        valid = (a.settings for a in self._unfixed.under_ours(readings, None) if a.is_valid)
        changes = min((differences(s, self._task.fixed) for s in valid), key=len, default=[])
        if not changes:
            return None
        mistake = sentences(
            Message("It was trained with other settings.", "of a list of merges"), *changes
        )
        return Diagnosis(Fault(nearest), mistake, is_proof=self._diagnoser.is_plain)

    def _groups(self, attempts: Sequence[Attempt], *without: str) -> tuple[Group, ...]:
        """Nothing can be said of the split if a pattern replaces it, or the corpus is counts."""
        if not isinstance(self._corpus, str) or "pattern" in self._task.fixed:
            without += ("split",)
        if not any(each.match_special for each in self._trials.settings):
            without += ("match_special",)
        # Of the recipes that are not ours, the plainest is enough.
        recipes = [each.recipe for each in attempts]
        plainest = min(recipes, key=lambda recipe: not recipe.is_ours)
        alike = [
            recipe for recipe in recipes if recipe == replace(plainest, settings=recipe.settings)
        ]
        return summarize(alike, without)


def _wrong_at(step: int) -> Message:
    return Message("Step {step} is wrong.", step=step)


def _plain(corpus: Corpus) -> Corpus:
    words = word_counts(corpus, "none")
    if not any(map(str.strip, words)):
        raise TokenizerError(
            Message("The corpus is empty. Give the one that the merges were learned from.")
        )
    if isinstance(corpus, Mapping) and all(map(_SPELLED_OUT.fullmatch, words)):
        return {word.removesuffix("</w>").replace(" ", ""): n for word, n in words.items()}
    return corpus

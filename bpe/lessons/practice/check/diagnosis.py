"""Why a list does not fit. A cause is named only when it accounts for the rest of the list too."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import pairwise, product
from typing import NamedTuple

from bpe.inputs.corpus import Corpus
from bpe.lessons.practice.check import bugs
from bpe.lessons.practice.check.attempts import Attempt, Trials, Words
from bpe.lessons.practice.check.fault import Fault
from bpe.lessons.practice.check.markers import Reading
from bpe.lessons.practice.check.recipes import Marks
from bpe.lessons.practice.check.tokens import MARKER, plain
from bpe.messages import Message, sentences

_LEAST_PROOF = 5  # merges from the wrong one on, when a list is too long to follow to its end
_SURE_START = 10  # right merges, after which the settings that fail far sooner were not meant
_MOST_OTHERS = 4  # recipes besides our own settings
# Another split moves a few counts a little, and so does a small bug. One may pass for the other
# at a step or two, so a bug is proof only if it explains this many steps that BPE would not take.
_LEAST_DEPARTURES = 3

SPELLED_MARKER = Message(
    'The marker "</w>" was cut into four characters, as {wrong_code} does. Keep it as one symbol: '
    "{right_code}.",
    wrong_code='list(word + "</w>")',
    right_code='list(word) + ["</w>"]',
)
_LOWER_CASE = Message("The corpus was put in lower case first.")
_PUNCTUATION = Message("Punctuation was dropped from the corpus.")
_BOTH = Message("The corpus was put in lower case, and its punctuation was dropped.")
# Some courses ask for these, so none of them is proof of a mistake.
_ALTERATIONS: list[tuple[Message, Callable[[str], str]]] = [
    (_LOWER_CASE, str.lower),
    (_PUNCTUATION, lambda text: re.sub(r"[^\w\s]", " ", text)),
    (_PUNCTUATION, lambda text: re.sub(r"[^\w\s]", "", text)),
    (_BOTH, lambda text: re.sub(r"[^\w\s]", " ", text.lower())),
    (_BOTH, lambda text: re.sub(r"[^\w\s]", "", text.lower())),
    (
        Message("Line ends and runs of spaces were made single spaces."),
        lambda text: " ".join(text.split()),
    ),
    (
        Message("The spaces were removed, so pairs were counted across the gap between two words."),
        lambda text: "".join(text.split()),
    ),
]


class Diagnosis(NamedTuple):
    fault: Fault  # under the recipe that the student seems to have meant
    mistake: Message | None = None
    is_proof: bool = False  # no course's convention gives the list as well
    is_alteration: bool = False


class Diagnoser:
    """Finds what is wrong with lists that were learned from one corpus."""

    def __init__(self, trials: Trials) -> None:
        self._trials = trials

    @cached_property
    def is_plain(self) -> bool:
        """Whether the corpus has only small letters and spaces, on which conventions agree."""
        text = self._trials.text
        return text == text.lower() and "".join(text.split()).isalpha()

    def diagnose(self, likely: Sequence[Attempt]) -> Diagnosis:
        for (mistake, trials), attempt in product(self._altered, likely):
            if trials.attempt(attempt.reading, attempt.recipe).is_valid:
                return Diagnosis(Fault(attempt), mistake, is_alteration=True)
        # Trainers with bugs are slow. Of the recipes that are not ours, they get only the best.
        suspects = [each for each in likely if each.recipe.is_ours or each is likely[0]]
        for bug, attempt in product(bugs.BUGS, suspects):
            followed = attempt.merges[: bugs.affordable(bug, attempt.words)]
            is_enough = len(followed) >= min(len(attempt.merges), attempt.right + _LEAST_PROOF)
            if is_enough and bugs.gives(bug, attempt, followed):
                fault, advice = Fault(attempt), bug.advice
                if len(followed) < len(attempt.merges):
                    extent = Message(
                        "{count, plural, one {That gives the first merge of the list.} other "
                        "{That gives the first # merges of the list.}}",
                        "that mistake",
                        count=len(followed),
                    )
                    advice = sentences(advice, extent)
                is_clear = self.is_plain or all(
                    each.departures(len(followed)) >= _LEAST_DEPARTURES
                    for each in (fault, Fault(likely[0]))
                )
                return Diagnosis(
                    fault, advice, is_clear and not bugs.may_be_convention(bug, attempt)
                )
        fault = Fault(likely[0])
        slip = fault.slip()
        if 0 < fault.replay.top_count() < fault.attempt.settings.min_frequency:
            return Diagnosis(fault, is_proof=self.is_plain)
        # A merge that seems skipped, late or reversed is just what another split would give.
        is_repeat = fault.merge in fault.merges[: fault.attempt.right]
        return Diagnosis(fault, slip, bool(slip) and (self.is_plain or is_repeat))

    def step_that_spells_marker(self, reading: Reading) -> int | None:
        """The first merge inside "</w>", if the list is right with those signs after each word."""
        parts = {"".join(pair) for pair in pairwise(MARKER)}
        foreign = {part.encode() for part in parts if part not in self._trials.text}
        joined = (plain(left) + plain(right) for left, right in reading.merges)
        step = next((n for n, token in enumerate(joined, start=1) if token in foreign), None)
        if step is None:
            return None
        corpus = _changed(self._trials.corpus, partial(re.sub, r"(?<=\S)(?!\S)", MARKER))
        trials = Trials(corpus, {"split": "whitespace", "end_of_word": "none"})
        return step if any(each.is_valid for each in trials.under_ours([reading], None)) else None

    def likely(self, tried: Sequence[Attempt]) -> list[Attempt]:
        """The recipes that may have been meant, those that go furthest first."""
        distinct: dict[Words, Attempt] = {}
        for each in sorted(filter(self._shows_its_marker, tried), key=lambda each: -each.right):
            distinct.setdefault(each.words, each)
        ahead = max(each.right for each in distinct.values()) + 20
        spelled = {w: w.trail.spelled(each.merges[:ahead]) for w, each in distinct.items()}
        ranked = sorted(distinct.values(), key=lambda a: (-a.right, -spelled[a.words]))
        best = ranked[0]
        least = best.right // 2 if best.right >= _SURE_START else 0
        near = [a for a in ranked if a.right >= least and spelled[a.words] >= spelled[best.words]]
        if "alphabet" not in self._trials.fixed and self._trials.text.isascii():
            near = [each for each in near if each.settings.alphabet == "chars"] or near
        too_many = {each.words for each in [a for a in near if not a.recipe.is_ours][_MOST_OTHERS:]}
        return [each for each in near if each.words not in too_many]

    def _shows_its_marker(self, attempt: Attempt) -> bool:
        """A marker can carry a list further by chance, though its author never used one."""
        marks, reading = attempt.recipe.marks, attempt.reading
        if marks.start and marks.start not in [marker.text for marker in reading.starts]:
            return False
        is_given = "end_of_word" in self._trials.fixed or attempt.settings.end_of_word == "none"
        return is_given or marks.end != Marks().end or any(m.is_foreign for m in reading.ends)

    @cached_property
    def _altered(self) -> list[tuple[Message, Trials]]:
        """The corpus as programs tidy it before they train."""
        seen, found = [self._trials.corpus], []
        for mistake, alter in _ALTERATIONS:
            if (corpus := _changed(self._trials.corpus, alter)) and corpus not in seen:
                seen.append(corpus)
                found.append((mistake, Trials(corpus, self._trials.fixed)))
        return found


def _changed(corpus: Corpus, alter: Callable[[str], str]) -> Corpus:
    if isinstance(corpus, str):
        return alter(corpus)
    counts: Counter[str] = Counter()
    for word, count in corpus.items():
        counts[alter(word)] += count
    return {word: count for word, count in counts.items() if word}

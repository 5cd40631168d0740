"""Why a list is wrong. A mistake is named only when it accounts for the rest of the list too."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from bpe.core.readable import counted
from bpe.inputs.corpus import Corpus
from bpe.lessons.practice.check import bugs
from bpe.lessons.practice.check.attempts import Attempt, Trials, Words
from bpe.lessons.practice.check.fault import Fault
from bpe.lessons.practice.check.literals import Listed
from bpe.lessons.practice.check.tokens import has_marker

_LEAST_PROOF = 5  # merges from the wrong one on, when a list is too long to follow to its end
_SURE_START = 10  # right merges, after which the settings that fail far sooner were not meant
_LOWER_CASE = "The corpus was put in lower case first. To BPE, A and a are different symbols."
_PUNCTUATION = "Punctuation was dropped from the corpus. To BPE, it is symbols like any other."
_ALTERATIONS: list[tuple[str, Callable[[str], str]]] = [
    (_LOWER_CASE, str.lower),
    (_PUNCTUATION, lambda text: re.sub(r"[^\w\s]", " ", text)),
    (_PUNCTUATION, lambda text: re.sub(r"[^\w\s]", "", text)),
    (f"{_LOWER_CASE} {_PUNCTUATION}", lambda text: re.sub(r"[^\w\s]", " ", text.lower())),
    (f"{_LOWER_CASE} {_PUNCTUATION}", lambda text: re.sub(r"[^\w\s]", "", text.lower())),
    (
        "The spaces were removed, so pairs were counted across the gap between two words.",
        lambda text: "".join(text.split()),
    ),
]


class Diagnosis(NamedTuple):
    fault: Fault  # under the settings that the student seems to have meant
    mistake: str = ""


class Diagnoser:
    """Finds what is wrong with lists that were learned from one corpus."""

    def __init__(self, trials: Trials) -> None:
        self._trials = trials

    def diagnose(self, merges: Sequence[Listed], tried: Sequence[Attempt]) -> Diagnosis:
        likely = self._likely(merges, tried)
        for attempt, mistake in self._programs(merges, likely):
            return Diagnosis(Fault(attempt, merges), mistake)
        fault = Fault(likely[0], merges)
        return Diagnosis(fault, fault.slip())

    def _likely(self, merges: Sequence[Listed], tried: Sequence[Attempt]) -> list[Attempt]:
        """The settings that may have been meant, those that go furthest first."""
        # A marker can carry a list further by chance, though its author never used one.
        marked = any(has_marker(token) for merge in merges for token in merge)
        if not marked and "end_of_word" not in self._trials.fixed:
            tried = [each for each in tried if each.settings.end_of_word == "none"]
        distinct: dict[Words, Attempt] = {}
        for each in tried:
            distinct.setdefault(each.words, each)
        ahead = merges[: max(each.right for each in tried) + 20]
        spelled = {words: words.trail.spelled(ahead) for words in distinct}
        ranked = sorted(distinct.values(), key=lambda a: (-a.right, -spelled[a.words]))
        best = ranked[0]
        least = best.right // 2 if best.right >= _SURE_START else 0
        return [a for a in ranked if a.right >= least and spelled[a.words] >= spelled[best.words]]

    def _programs(
        self, merges: Sequence[Listed], likely: Sequence[Attempt]
    ) -> Iterator[tuple[Attempt, str]]:
        """The wrong programs that give the list, each with its settings. The likeliest first."""
        if "alphabet" not in self._trials.fixed and all(map(str.isascii, self._trials.corpus)):
            likely = [each for each in likely if each.settings.alphabet == "chars"] or likely
        yield from _buggy(bugs.COMMON, merges, likely)
        for (mistake, trials), attempt in product(self._altered, likely):
            if trials.is_valid(merges, attempt.settings):
                yield attempt, mistake
        yield from _buggy(bugs.RARE, merges, likely)

    @cached_property
    def _altered(self) -> list[tuple[str, Trials]]:
        """The corpus as programs tidy it before they train."""
        seen, found = [self._trials.corpus], []
        for mistake, alter in _ALTERATIONS:
            if (corpus := _changed(self._trials.corpus, alter)) and corpus not in seen:
                seen.append(corpus)
                found.append((mistake, Trials(corpus, self._trials.fixed)))
        return found


def _buggy(
    suspects: Sequence[bugs.Bug], merges: Sequence[Listed], likely: Sequence[Attempt]
) -> Iterator[tuple[Attempt, str]]:
    for bug, attempt in product(suspects, likely):
        followed = merges[: bugs.affordable(bug, attempt.words)]
        is_enough = len(followed) >= min(len(merges), attempt.right + _LEAST_PROOF)
        if is_enough and bugs.gives(bug, attempt, followed):
            part = f" That gives the first {counted(len(followed), 'merge')} of the list."
            yield attempt, bug.advice + (part if len(followed) < len(merges) else "")


def _changed(corpus: Corpus, alter: Callable[[str], str]) -> Corpus:
    if isinstance(corpus, str):
        return alter(corpus)
    counts: Counter[str] = Counter()
    for word, count in corpus.items():
        counts[alter(word)] += count
    return {word: count for word, count in counts.items() if word}

"""Trying a list of merges under every setting. Most settings fail at once, and cost little."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import product, takewhile
from typing import Any

from bpe.algorithms.counting import corpus_words
from bpe.algorithms.settings import CHOICES, Progress, Settings, Ties
from bpe.algorithms.vocabulary import alphabet_of
from bpe.core.alphabet import Spelling
from bpe.inputs.corpus import Corpus
from bpe.lessons.practice.check.literals import Listed
from bpe.lessons.practice.check.trail import RightTrainer, Step, Trail

_SPECIAL = re.compile(r"<\|\w{1,40}\|>|(?i:</?s>|<(?:[bes]os|eot|sep|endoftext)>)|\[(?:SEP|EOS)\]")
_MOST_SPECIAL = 20


@dataclass(eq=False)
class Words:
    """A corpus as some settings cut and spell it."""

    counts: Mapping[str, int]
    spelling: Spelling
    wrong_trails: dict[object, Trail] = field(default_factory=dict)  # for each wrong trainer

    @cached_property
    def alphabet(self) -> list[str]:
        return alphabet_of(self.counts, self.spelling)

    @cached_property
    def trail(self) -> Trail:
        spelling = self.spelling
        letters = {"", *spelling.letters("".join(self.counts))}
        used = [s for s in self.alphabet if s.removesuffix(spelling.suffix) in letters]
        return Trail(used, spelling, partial(RightTrainer, self.counts, spelling))

    @cached_property
    def size(self) -> int:
        return sum(map(len, self.counts))

    @cached_property
    def longest(self) -> int:
        return max(map(len, self.counts), default=0)


@dataclass(frozen=True)
class Attempt:
    """How far a list gets under some settings, whose tie rule is left open."""

    settings: Settings
    words: Words
    steps: Sequence[Step]  # the merges, from the first, that had the highest count

    @property
    def right(self) -> int:
        return len(self.steps)

    def agreed(self, rule: Ties) -> int:
        """How many of the steps a tie rule would have chosen."""
        return sum(rule in step.rules for step in self.steps)


class Trials:
    """One corpus under all the settings that agree with the `fixed` ones.

    >>> tried = Trials({"abc": 1}, {}).attempts([("b", "c"), ("a", "b")])[0]
    >>> tried.right, tried.steps[0].rules
    (1, ('max',))
    """

    def __init__(self, corpus: Corpus, fixed: Mapping[str, Any]) -> None:
        self.corpus, self.fixed = corpus, fixed
        self._counts: dict[object, dict[str, int]] = {}  # by how the corpus was cut
        self._words: dict[tuple[int, Spelling], Words] = {}

    @cached_property
    def settings(self) -> list[Settings]:
        """The plainest first."""
        asked = Settings(**self.fixed)
        known = {*self.fixed, *(["split"] if asked.pattern is not None else [])}
        names = "split", "end_of_word", "alphabet"
        choices: list[Any] = [[getattr(asked, n)] if n in known else CHOICES[n] for n in names]
        return [
            replace(cut, **dict(zip(names, chosen, strict=True)))
            for cut in self._cuts(asked)
            for chosen in product(*choices)
        ]

    def attempts(self, merges: Sequence[Listed], progress: Progress | None = None) -> list[Attempt]:
        followed: dict[Words, list[Step]] = {}
        found = []
        for settings in self.settings:
            words = self._words_under(settings)
            if words not in followed:
                followed[words] = _frequent(words.trail.follow(merges), settings.min_frequency)
            found.append(Attempt(settings, words, followed[words]))
            if progress:
                progress(len(found) / len(self.settings))
        return found

    def is_valid(self, merges: Sequence[Listed], settings: Settings) -> bool:
        return len(self._words_under(settings).trail.follow(merges)) == len(merges)

    def _cuts(self, asked: Settings) -> list[Settings]:
        """Whether to cut at special tokens. Unless they are named, they are known by their look."""
        choices = [asked.special_tokens]
        if not asked.special_tokens:
            text = self.corpus if isinstance(self.corpus, str) else " ".join(self.corpus)
            met = Counter(_SPECIAL.findall(text)).most_common(_MOST_SPECIAL)
            tokens = tuple(token for token, _ in met)
            choices = list(dict.fromkeys([tokens[:1], tokens]))
        cuts = [replace(asked, special_tokens=t, match_special=True) for t in choices if t]
        return cuts if asked.match_special and cuts else [asked, *cuts]

    def _words_under(self, settings: Settings) -> Words:
        cut = settings.split, settings.match_special and settings.special_tokens
        if cut not in self._counts:
            counts = corpus_words(self.corpus, replace(settings, alphabet="chars"))
            # Splits often agree, and on word counts they always do. Order matters, for ties.
            same = (c for c in self._counts.values() if c == counts and list(c) == list(counts))
            self._counts[cut] = next(same, counts)
        counts, spelling = self._counts[cut], settings.spelling
        return self._words.setdefault((id(counts), spelling), Words(counts, spelling))


def _frequent(steps: Sequence[Step], least: int) -> list[Step]:
    return list(takewhile(lambda step: step.occurrences >= least, steps))

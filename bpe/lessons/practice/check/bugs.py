"""BPE with the bugs that students write. One is blamed only if it gives the student's list."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import prod
from typing import Any

from bpe.lessons.practice import mistakes
from bpe.lessons.practice.check.attempts import Attempt, Words
from bpe.lessons.practice.check.tokens import Listed
from bpe.lessons.practice.check.trail import Pair, Readings, Trail, ValidMerge
from bpe.messages import Message

Counted = Sequence[tuple[Sequence[str], int]]  # each distinct word's tokens, and its count

# A word is one string, "|l|o|w|", with a lone surrogate for the bar: no text holds one.
_BAR = "\ud802"
# How likely a bug may be to fit a list by luck. A common one needs less proof.
_COMMON_LUCK, _RARE_LUCK = 1 / 2, 1 / 50
_BUDGET = 500_000  # symbols counted, for one bug under one setting
_SCANS_PER_COUNT = 100  # looking for a pair in a word is about this much quicker than counting
_LARGEST_CORPUS = 400_000  # characters of distinct words


def _count_pairs(words: Counted) -> Counter[Pair]:
    counts: Counter[Pair] = Counter()
    for word, count in words:
        for pair in pairwise(word):
            counts[pair] += count
    return counts


def _without_last_pair(words: Counted) -> Counter[Pair]:
    return _count_pairs([(word[:-1], count) for word, count in words])


def _without_first_pair(words: Counted) -> Counter[Pair]:
    return _count_pairs([(word[1:], count) for word, count in words])


def _every_other_pair(words: Counted) -> Counter[Pair]:
    return _count_pairs([(word[i : i + 2], n) for word, n in words for i in range(0, len(word), 2)])


def _overwritten(words: Counted) -> dict[Pair, int]:
    return {pair: count for word, count in words for pair in pairwise(word)}


def _join(word: str, left: str, right: str, most: int = -1) -> str:
    """With its bars doubled, each token has a pair of its own, so that matches cannot share one."""
    apart = word.replace(_BAR, _BAR * 2)
    old, new = f"{_BAR}{left}{_BAR * 2}{right}{_BAR}", f"{_BAR}{left}{right}{_BAR}"
    return apart.replace(old, new, most).replace(_BAR * 2, _BAR)


def _join_as_text(word: str, left: str, right: str) -> str:
    return word.replace(left + _BAR + right, left + right)


def _join_but_the_last(word: str, left: str, right: str) -> str:
    *start, last = _tokens(word)
    return _join(_word(start), left, right) + last + _BAR


def _join_and_lose_the_last(word: str, left: str, right: str) -> str:
    joined = _join(word, left, right)
    tokens = _tokens(joined)
    was_merged = tokens[-1:] != _tokens(word)[-1:]
    return joined if was_merged else _word(tokens[:-1])


@dataclass(frozen=True)
class Bug:
    advice: Message
    worth: Callable[[Any], Mapping[Any, Any]] = _count_pairs
    best: Callable[[Iterable[Any]], Any] = max
    join: Callable[[str, str, str], str] | None = _join  # None leaves the corpus as it was
    is_local: bool = True  # a merge changes the worth of pairs only through the words that hold it
    is_convention: bool = False  # a course may define the count so


_LAST_PAIR = Message(
    "The last pair of each word was skipped. A word of n tokens has n − 1 pairs, so check where "
    "the loop ends."
)
COMMON = (
    *(
        Bug(
            choice.advice,
            choice.worth,
            is_local=choice in mistakes.MISCOUNTS,
            is_convention=choice.worth is mistakes.without_overlaps,
        )
        for choice in mistakes.WRONG_CHOICES
    ),
    Bug(
        Message(
            "The pairs were counted only once, at the start. Count again after each merge: it "
            "takes tokens away from other pairs, and makes new pairs."
        ),
        join=None,
    ),
    Bug(_LAST_PAIR, _without_last_pair),
    Bug(_LAST_PAIR, _without_last_pair, join=_join_but_the_last),
)
RARE = (
    Bug(
        Message("The first pair of each word was skipped. Check where the loop starts."),
        _without_first_pair,
    ),
    Bug(
        Message(
            "Only every other pair was counted. Move on by one token: abc holds a + b and b + c."
        ),
        _every_other_pair,
    ),
    Bug(
        Message(
            'A merge was made by replacing text, which also joins parts of tokens: replacing "s '
            't" turns "es t" into "est". Compare whole tokens.'
        ),
        join=_join_as_text,
    ),
    Bug(
        Message("A merge joined only the first occurrence in each word. It joins them all."),
        join=partial(_join, most=1),
    ),
    Bug(
        Message(
            "Merging lost the last token of each word. Copy it too, when the loop stops before it."
        ),
        join=_join_and_lose_the_last,
        is_local=False,
    ),
    Bug(
        Message("A pair's count was overwritten by each word that holds it. Add the counts up."),
        _overwritten,
        is_local=False,
    ),
    Bug(Message("The rarest pair was merged. BPE merges the most frequent one."), best=min),
)
BUGS = (*COMMON, *RARE)


def may_be_convention(bug: Bug, attempt: Attempt) -> bool:
    """Skipping a word's first pair is also what a split does that keeps spaces apart from words."""
    return bug.is_convention or (bug.worth is _without_first_pair and attempt.reading.has_space)


def affordable(bug: Bug, words: Words) -> int:
    """How many merges a bug can be followed for. These trainers are slow, as students' are."""
    if words.spelling.prefix:  # which they would not drop in a merge
        return 0
    cost = words.longest + words.size // _SCANS_PER_COUNT if bug.is_local else words.size
    return _BUDGET // max(cost, 1) if words.size <= _LARGEST_CORPUS else 0


def gives(bug: Bug, attempt: Attempt, merges: Sequence[Listed]) -> bool:
    """Whether a trainer with this bug could have made these merges, however it breaks ties.

    One under which nearly all pairs tie could have made any list, so it explains none.
    """
    words = attempt.words
    if bug not in words.wrong_trails:
        trainer = partial(_WrongTrainer, bug, words)
        words.wrong_trails[bug] = Trail(words.trail.alphabet, words.spelling, trainer)
    steps = words.wrong_trails[bug].follow(merges)
    chance = prod(step.chance for step in steps[attempt.right :])
    return len(steps) == len(merges) and chance <= (_COMMON_LUCK if bug in COMMON else _RARE_LUCK)


class _WrongTrainer:
    def __init__(self, bug: Bug, words: Words, steps: Sequence[ValidMerge]) -> None:
        self._bug, self._counts = bug, list(words.counts.values())
        self._words = [_word(words.spelling.symbols(word)) for word in words.counts]
        for step in steps:
            self._rewrite(step.pair, self._touched(step.pair))
        self._worth = Counter(bug.worth(self._counted(range(len(self._words)))))
        for step in () if bug.join else steps:
            del self._worth[step.pair]

    def take(self, readings: Readings) -> ValidMerge | None:
        bug, worth = self._bug, self._worth
        leaders = self.leaders()
        if not (pair := next((pair for pair in readings if pair in leaders), None)):
            return None
        chance = len(leaders) / len(worth)
        touched = self._touched(pair)
        before = bug.worth(self._counted(touched)) if bug.is_local else dict(worth)
        self._rewrite(pair, touched)
        after = self._counted(touched)
        worth.subtract(before)
        worth.update(bug.worth(after))
        # A trainer that joins in its own way may leave some of the pair behind.
        gone = [old for old in before if not worth[old]] if bug.join else [pair]
        for old in gone:
            del worth[old]
        made = {token for word, _ in after for token in word if "".join(pair) in token}
        return ValidMerge(pair, made, chance=chance)

    def leaders(self) -> set[Pair]:
        best = self._bug.best(self._worth.values()) if self._worth else None
        return {pair for pair, worth in self._worth.items() if worth == best}

    def _touched(self, pair: Pair) -> Sequence[int]:
        if not self._bug.is_local:
            return range(len(self._words))
        sought = _BAR.join(pair)
        return [index for index, word in enumerate(self._words) if sought in word]

    def _rewrite(self, pair: Pair, touched: Iterable[int]) -> None:
        if join := self._bug.join:
            for index in touched:
                self._words[index] = join(self._words[index], *pair)

    def _counted(self, indices: Iterable[int]) -> Counted:
        return [(_tokens(self._words[index]), self._counts[index]) for index in indices]


def _word(tokens: Iterable[str]) -> str:
    return _BAR.join(["", *tokens, ""])


def _tokens(word: str) -> list[str]:
    return word.split(_BAR)[1:-1]

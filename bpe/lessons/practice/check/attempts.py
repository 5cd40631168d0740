"""Trying a list of merges under every setting. Most settings fail at once, and cost little."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import get_args

from bpe.algorithms.bpe.train import ByCount
from bpe.algorithms.merging.ties import tie_key
from bpe.algorithms.settings import Alphabet, EndOfWord, Progress, Settings, Ties, word_counts
from bpe.core.split import SplitName
from bpe.inputs.corpus import Corpus
from bpe.lessons.practice.check.literals import Listed
from bpe.lessons.practice.check.replay import Replay

_LOOK_AHEAD = 20


@dataclass(frozen=True)
class Attempt:
    """How far a list gets under some settings, whose tie rule is left open."""

    settings: Settings
    right: int  # how many merges, from the first, had the highest count
    by_rule: Mapping[Ties, int]  # and how many of those each tie rule would have chosen
    absent: int  # how many of the next few do not even occur: a sign that others were meant


def attempts(
    corpus: Corpus, merges: Sequence[Listed], progress: Progress | None = None
) -> Iterator[Attempt]:
    """An attempt for each split, alphabet and marker, the plainest first."""
    splits: tuple[SplitName, ...] = get_args(SplitName)
    spellings = list(product(get_args(EndOfWord), get_args(Alphabet)))
    earlier: list[tuple[dict[str, int], list[Attempt]]] = []
    for done, split in enumerate(splits):
        words = word_counts(corpus, split)
        # Splits often agree, and on word counts they always do.
        found = next((a for other, a in earlier if list(other.items()) == list(words.items())), [])
        if not found:
            for end_of_word, alphabet in spellings:
                found.append(attempt(words, Settings(alphabet, split, end_of_word), merges))
                if progress:
                    progress((done + len(found) / len(spellings)) / len(splits))
            earlier.append((words, found))
        yield from (replace(each, settings=replace(each.settings, split=split)) for each in found)


def attempt(words: Mapping[str, int], settings: Settings, merges: Sequence[Listed]) -> Attempt:
    """Follow the list for as long as each merge has the highest count.

    >>> found = attempt({"abc": 1}, Settings(), [("b", "c"), ("a", "b")])
    >>> found.right, found.by_rule
    (1, {'first': 0, 'max': 1, 'min': 0, 'ids': 0})
    """
    replay = Replay(words, settings.spelling)
    by_rule: dict[Ties, int] = dict.fromkeys(get_args(Ties), 0)
    # The trainer's own ranking under each rule, dropped as soon as the list parts from it.
    rankings = {rule: ByCount(replay.chain, tie_key(rule, replay.chain)) for rule in by_rule}
    for merge in merges:
        pair = replay.find(merge)
        if not pair or not 0 < replay.count(pair) == replay.top_count():
            break
        rankings = {rule: r for rule, r in rankings.items() if r.choose() == pair}
        changed = replay.merge(pair)
        for rule, ranking in rankings.items():
            ranking.update(pair, changed)
            by_rule[rule] += 1
    right = len(replay.made)
    ahead = merges[right : right + _LOOK_AHEAD]
    for merge in ahead:
        if (pair := replay.find(merge)) and replay.count(pair):
            replay.merge(pair)
    return Attempt(settings, right, by_rule, right + len(ahead) - len(replay.made))


def replayed(words: Mapping[str, int], settings: Settings, merges: Sequence[Listed]) -> Replay:
    """The corpus after some merges that are known to be right."""
    replay = Replay(words, settings.spelling)
    for merge in merges:
        pair = replay.find(merge)
        assert pair
        replay.merge(pair)
    return replay

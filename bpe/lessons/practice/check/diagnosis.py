"""The likely reason for the first wrong merge of a list."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import get_args

from bpe.algorithms.settings import Settings, word_counts
from bpe.core.split import SplitName
from bpe.errors import quoted
from bpe.inputs.corpus import Corpus
from bpe.lessons.practice import mistakes
from bpe.lessons.practice.check.attempts import attempt, replayed
from bpe.lessons.practice.check.literals import Listed
from bpe.lessons.practice.check.replay import Replay, symbols

_RECOUNT_BUDGET = 100_000  # characters × steps, for trying out each wrong way of counting
_MOST_STEPS = 15


@dataclass(frozen=True)
class Fault:
    """A list that goes wrong after `right` merges, under the settings that take it furthest."""

    corpus: Corpus
    merges: Sequence[Listed]
    settings: Settings
    right: int

    @cached_property
    def words(self) -> dict[str, int]:
        return word_counts(self.corpus, self.settings.split)

    def after(self, steps: int) -> Replay:
        return replayed(self.words, self.settings, self.merges[:steps])


def likely_mistake(fault: Fault) -> str:
    """The surest explanations are tried first. It is empty when none fits."""
    for explain in (_repeated, _lower_cased, _not_recounted, _absent, _miscounted, _skipped):
        if found := explain(fault):
            return found
    return ""


def written(token: str | bytes) -> str:
    return token if isinstance(token, str) else token.decode(errors="backslashreplace")


def _repeated(fault: Fault) -> str | None:
    if (first := fault.merges.index(fault.merges[fault.right])) == fault.right:
        return None
    return (
        f"Merge {first + 1:,} already joined this pair. A merge rewrites every occurrence, in "
        "every word, and the pairs are then counted again."
    )


def _lower_cased(fault: Fault) -> str | None:
    if all(word == word.lower() for word in fault.words):
        return None
    for split in get_args(SplitName):
        lowered: dict[str, int] = {}
        for word, count in word_counts(fault.corpus, split).items():
            lowered[word.lower()] = lowered.get(word.lower(), 0) + count
        settings = replace(fault.settings, split=split)
        if attempt(lowered, settings, fault.merges).right >= min(
            len(fault.merges), fault.right + 5
        ):
            return "The corpus was put in lower case first. To BPE, A and a are different symbols."
    return None


def _not_recounted(fault: Fault) -> str | None:
    """The list runs down the counts of the untouched corpus."""
    start = fault.after(0)
    listed = [start.count(start.find(merge)) for merge in fault.merges[: fault.right + 4]]
    if listed != sorted(start.chain.counts.values(), reverse=True)[: len(listed)]:
        return None
    return (
        "The pairs were counted only once, at the start. Count again after each merge: it takes "
        "tokens away from other pairs, and makes new pairs."
    )


def _absent(fault: Fault) -> str | None:
    """The pair is nowhere in the corpus."""
    replay, merge = fault.after(fault.right), fault.merges[fault.right]
    if replay.count(replay.find(merge)):
        return None
    if not replay.top_count():
        return "Training should have stopped: every word is one token, so no pair is left."
    for token in merge:
        if not replay.meanings(token):
            return _unknown_token(fault, token)
    pair = replay.find(merge)
    assert pair
    if replay.count((pair[1], pair[0])) == replay.top_count():
        return "The two tokens are the wrong way round. The left one comes first."
    spelling, (left, right) = replay.chain.spelling, (replay.chain.symbols[id] for id in pair)
    if any(left + right in "".join(spelling.symbols(word)) for word in fault.words):
        return (
            "Wherever these letters meet, an earlier merge has taken some of them into another "
            "token. Count pairs of whole tokens, in the corpus as it now stands."
        )
    words = [word for word, _ in replay.words()]
    if pair[0] in {word[-1] for word in words} and pair[1] in {word[0] for word in words}:
        return "The pair was counted across the gap between two words. Pairs stay inside a word."
    return "These two are not neighbours anywhere. Check that this is the corpus you trained on."


def _unknown_token(fault: Fault, token: str | bytes) -> str:
    spelling, name = fault.settings.spelling, quoted(written(token))
    forms = [spelling.read(symbol).bytes for symbol in symbols(token, spelling)]
    text = "".join(fault.words).encode()
    if written(token).startswith("##") and b"##" not in text:
        return f"{name} has WordPiece's ## in front. Only BPE's merges can be checked."
    if b" " in forms and b" " not in text:
        return "A space was merged, and these words have none. Pairs stay inside a word."
    if not any(form in text for form in forms if form):
        return f"{name} is nowhere in the corpus. Check that this is the corpus you trained on."
    return (
        f"No earlier merge made {name}. A merge is missing or out of order, or a text replacement "
        "joined parts of tokens."
    )


def _miscounted(fault: Fault) -> str | None:
    """The wrong way of counting that explains the merges up to this one, and most after it."""
    steps = min(_MOST_STEPS, _RECOUNT_BUDGET // sum(map(len, fault.words)))
    start = max(0, fault.right - steps)
    replay, suspects = fault.after(start), list(mistakes.WRONG_CHOICES)
    for index, merge in enumerate(fault.merges[start : fault.right + steps + 1], start):
        pair, words = replay.find(merge), list(replay.words())
        left = [mistake for mistake in suspects if pair in mistakes.leaders(mistake.worth(words))]
        if not left or not pair:
            # A mistake in a program shows again at the next merge. One that does not was chance.
            return suspects[0].advice if index > fault.right + 1 else None
        suspects = left
        replay.merge(pair)
    return suspects[0].advice


def _skipped(fault: Fault) -> str | None:
    replay = fault.after(fault.right)
    pair = replay.find(fault.merges[fault.right])
    [missed] = replay.leading(1)
    replay.merge(missed)
    if not 0 < replay.count(pair) == replay.top_count():
        return None
    return f"A merge was skipped. This one would be right after {replay.name(missed)}."

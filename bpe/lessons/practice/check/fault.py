"""The first wrong merge of a list: what the corpus held at that step, and any one-off slip."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bpe.core.alphabet import raw_form
from bpe.core.readable import counted, visible
from bpe.errors import quoted
from bpe.lessons.practice.check.attempts import Attempt
from bpe.lessons.practice.check.literals import Listed
from bpe.lessons.practice.check.replay import Replay
from bpe.lessons.practice.check.tokens import symbols, written
from bpe.lessons.practice.check.verdict import Count

_PAIRS_SHOWN = 5
_TWO_WORDS = re.compile(r"\w{2,}\W? \w{2,}\W*")


@dataclass(frozen=True)
class Fault:
    attempt: Attempt  # it ends just before the wrong merge
    merges: Sequence[Listed]

    @property
    def merge(self) -> Listed:
        return self.merges[self.attempt.right]

    @cached_property
    def replay(self) -> Replay:
        """The corpus just before the wrong merge."""
        replay = Replay(self.attempt.words.counts, self.attempt.words.spelling)
        replay.repeat(step.pair for step in self.attempt.steps)
        return replay

    @cached_property
    def counts(self) -> tuple[Count, ...]:
        """The leading pairs, and the student's."""
        replay = self.replay
        yours, top = replay.find(self.merge), replay.leading(_PAIRS_SHOWN)
        rows = [Count(replay.name(pair), replay.count(pair), pair == yours) for pair in top]
        if yours not in top:
            as_written = " + ".join(visible(written(token)) for token in self.merge)
            name = replay.name(yours) if yours else as_written
            rows.append(Count(name, replay.count(yours), True))
        return tuple(rows)

    def comparison(self) -> str:
        right, best = self.attempt.right, self.counts[0]
        [yours] = (row for row in self.counts if row.yours)
        before = f"After {counted(right, 'right merge')}, the" if right else "The"
        beaten = best.occurrences > yours.occurrences
        rival = f", while {best.pair} has {best.occurrences:,}" if beaten else ""
        return f"{before} list has {yours.pair}, with a count of {yours.occurrences:,}{rival}."

    def slip(self) -> str:
        """A mistake at this one step, if the list is valid once that is mended."""
        replay, at, (left, right) = self.replay, self.attempt.right, self.merge
        before, after = self.merges[:at], self.merges[at + 1 :]
        if replay.top_count() < max(self.attempt.settings.min_frequency, 1):
            return ""
        if self.merge in before and self._is_valid(list(dict.fromkeys(self.merges))):
            return (
                f"Merge {before.index(self.merge) + 1:,} already joined this pair. A merge "
                "rewrites every occurrence, in every word, and the pairs are then counted again."
            )
        if not replay.count(replay.find(self.merge)):
            if self._is_valid([*before, (right, left), *after]):
                return "The two tokens are the wrong way round. The left one comes first."
            line = f"{written(left)} {written(right)}"
            is_unknown = not replay.meanings(left) and not replay.meanings(right)
            if is_unknown and _TWO_WORDS.fullmatch(line) and self._is_valid([*before, *after]):
                return f"The line {quoted(line)} was read as a merge. If it is a remark, delete it."
        return self._skipped()

    def absence(self) -> str:
        """Why the pair cannot be merged at all, if that is so. It is a fact, and not a guess."""
        replay, least = self.replay, self.attempt.settings.min_frequency
        if not replay.top_count():
            return "Training should have stopped: every word is one token, so no pair is left."
        if replay.top_count() < least:
            return f"Training should have stopped: no pair occurs {least:,} times."
        if not (pair := replay.find(self.merge)):
            return self._unknown(next(token for token in self.merge if not replay.meanings(token)))
        if replay.count(pair):
            return ""
        letters, words = "".join(replay.chain.symbols[id] for id in pair), self.attempt.words
        if any(letters in "".join(words.spelling.symbols(word)) for word in words.counts):
            return (
                "Wherever these letters meet, an earlier merge has taken some of them into another "
                "token."
            )
        return (
            "These two are not neighbours anywhere inside a word, and pairs are not counted across "
            "the gap between words."
        )

    def _skipped(self) -> str:
        replay, at = self.replay, self.attempt.right
        for pair in replay.leading(_PAIRS_SHOWN):
            if replay.count(pair) < replay.top_count():
                break
            left, right = (raw_form(replay.chain.symbols[id]) for id in pair)
            rest = [merge for merge in self.merges[at:] if replay.find(merge) != pair]
            if self._is_valid([*self.merges[:at], (left, right), *rest]):
                what = "was skipped" if at + len(rest) == len(self.merges) else "comes too late"
                return f"A merge {what}. This one would be right after {replay.name(pair)}."
        return ""

    def _is_valid(self, merges: Sequence[Listed]) -> bool:
        return 0 < len(self.attempt.words.trail.follow(merges)) == len(merges)

    def _unknown(self, token: str | bytes) -> str:
        spelling, name = self.attempt.words.spelling, quoted(written(token))
        forms = [spelling.read(symbol).bytes for symbol in symbols(token, spelling)]
        text = "".join(self.attempt.words.counts).encode()
        if written(token).startswith("##") and b"##" not in text:
            return f"{name} has WordPiece's ## in front. Only BPE's merges can be checked."
        if b" " in forms and b" " not in text:
            return "A space was merged, and these words have none."
        if not any(form in text for form in forms if form):
            return f"{name} is nowhere in the corpus. Check that this is the corpus you trained on."
        return f"No earlier merge made {name}."

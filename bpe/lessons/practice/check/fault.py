"""The first wrong merge of a list: what the corpus held at that step, and any one-off slip."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from bpe.core.alphabet import Spelling, raw_form
from bpe.errors import quoted
from bpe.lessons.practice.check.attempts import Attempt
from bpe.lessons.practice.check.replay import Replay
from bpe.lessons.practice.check.tokens import Listed, shown, symbols
from bpe.lessons.practice.check.verdict import Count
from bpe.messages import Message

_PAIRS_SHOWN, _MOST_LOOKED_UP = 5, 200


@dataclass(frozen=True)
class Fault:
    attempt: Attempt  # it ends just before the wrong merge

    @property
    def merges(self) -> Sequence[Listed]:
        return self.attempt.merges

    @property
    def merge(self) -> Listed:
        return self.merges[self.attempt.right]

    @cached_property
    def replay(self) -> Replay:
        """The corpus just before the wrong merge."""
        return self.attempt.replay()

    def is_understood(self) -> bool:
        """Whether the merge joins tokens of this corpus, and is not a remark or an unknown sign."""
        unmade = [token for token in self.merge if not self.replay.meanings(token)]
        if len(unmade) == 1:
            is_text = self._is_in_corpus(unmade[0]) and not shown(unmade[0]).isdigit()
            return is_text or _is_space(unmade[0])
        return not unmade

    def is_all_in_corpus(self) -> bool:
        """Whether every merge joins tokens that exist, into text of the corpus.

        A list that was misread, or read only in part, hardly ever does.
        """
        is_spelled = self.attempt.words.trail.spelled(self.merges) == len(self.merges)
        joined = map(self._joined, self.merges[self.attempt.right :][:_MOST_LOOKED_UP])
        return is_spelled and all(any(token in self._text for token in ways) for ways in joined)

    def departures(self, length: int) -> int:
        """How many of the first merges do not have the highest count."""
        replay, found = Replay(self.attempt.words.counts, self.attempt.words.spelling), 0
        for merge in self.merges[:length]:
            pair = replay.find(merge)
            found += replay.count(pair) < replay.top_count()
            if pair and replay.count(pair):
                replay.merge(pair)
        return found

    @cached_property
    def counts(self) -> tuple[Count, ...]:
        """The leading pairs, and the student's."""
        replay = self.replay
        yours, top = replay.find(self.merge), replay.leading(_PAIRS_SHOWN)
        rows = [Count(replay.name(pair), replay.count(pair), pair == yours) for pair in top]
        if yours not in top:
            as_written = " + ".join(shown(token) for token in self.merge)
            name = replay.name(yours) if yours else as_written
            rows.append(Count(name, replay.count(yours), True))
        return tuple(rows)

    def comparison(self) -> Message:
        right, best = self.attempt.right, self.counts[0]
        [yours] = (row for row in self.counts if row.yours)
        if best.occurrences > yours.occurrences:
            return Message(
                "{right, plural, =0 {The list has} one {After # right merge, the list has} other "
                "{After # right merges, the list has}} {pair}, with a count of {count}, while "
                "{best_pair} has {best_count}.",
                right=right,
                pair=yours.pair,
                count=yours.occurrences,
                best_pair=best.pair,
                best_count=best.occurrences,
            )
        return Message(
            "{right, plural, =0 {The list has} one {After # right merge, the list has} other "
            "{After # right merges, the list has}} {pair}, with a count of {count}.",
            right=right,
            pair=yours.pair,
            count=yours.occurrences,
        )

    def slip(self) -> Message | None:
        """A mistake at this one step, if the list is valid once that is mended."""
        replay, at, (left, right) = self.replay, self.attempt.right, self.merge
        before, after = self.merges[:at], self.merges[at + 1 :]
        if replay.top_count() < max(self.attempt.settings.min_frequency, 1):
            return None
        if self.merge in before and self._is_valid(list(dict.fromkeys(self.merges))):
            return Message(
                "Merge {number} already joined this pair. A merge rewrites every occurrence, in "
                "every word, and the pairs are then counted again.",
                number=before.index(self.merge) + 1,
            )
        if not replay.count(replay.find(self.merge)) and self._is_valid(
            [*before, (right, left), *after]
        ):
            return Message("The two tokens are the wrong way round. The left one comes first.")
        return self._skipped()

    def absence(self) -> Message | None:
        """Why the pair cannot be merged at all, if that is so. It is a fact, and not a guess."""
        replay, least = self.replay, self.attempt.settings.min_frequency
        if not replay.top_count():
            return Message(
                "Training should have stopped: every word is one token, so no pair is left."
            )
        if replay.top_count() < least:
            return Message(
                "Training should have stopped: no pair occurs {count} times.", count=least
            )
        if not (pair := replay.find(self.merge)):
            return self._unknown(next(token for token in self.merge if not replay.meanings(token)))
        if replay.count(pair):
            return None
        if any(token in self._text for token in self._joined(self.merge)):
            return Message(
                "Wherever these letters meet, an earlier merge has taken some of them into "
                "another token."
            )
        return Message(
            "These two are not neighbours anywhere inside a word, and pairs are not counted "
            "across the gap between words."
        )

    def _skipped(self) -> Message | None:
        replay, at = self.replay, self.attempt.right
        for pair in replay.leading(_PAIRS_SHOWN):
            if replay.count(pair) < replay.top_count():
                break
            left, right = (raw_form(replay.chain.symbols[id]) for id in pair)
            rest = [merge for merge in self.merges[at:] if replay.find(merge) != pair]
            if self._is_valid([*self.merges[:at], (left, right), *rest]):
                name = replay.name(pair)
                if at + len(rest) == len(self.merges):
                    return Message(
                        "A merge was skipped. This one would be right after {pair}.",
                        "right: correct",
                        pair=name,
                    )
                return Message(
                    "A merge comes too late. This one would be right after {pair}.",
                    "right: correct",
                    pair=name,
                )
        return None

    def _is_valid(self, merges: Sequence[Listed]) -> bool:
        return 0 < len(self.attempt.words.trail.follow(merges)) == len(merges)

    @cached_property
    def _text(self) -> str:
        """The words in their starting symbols, with a gap that no token holds between them."""
        words, spelling = self.attempt.words.counts, replace(self.attempt.words.spelling, prefix="")
        return "\ud802".join("".join(spelling.symbols(word)) for word in words)

    def _joined(self, merge: Listed) -> list[str]:
        """The text that a merge makes, in each way that it can be read."""
        spelling = self.attempt.words.spelling
        lefts, rights = (symbols(token, spelling) for token in merge)
        return [
            spelling.join(*pair).removeprefix(spelling.prefix) for pair in product(lefts, rights)
        ]

    def _is_in_corpus(self, token: str | bytes) -> bool:
        return any(text in self._text for text in self._joined((token, "")))

    def _unknown(self, token: str | bytes) -> Message:
        name = quoted(shown(token))
        if self._is_in_corpus(token):
            return Message("No earlier merge made {token}.", token=name)
        if _is_space(token):
            return Message("A space was merged, and these words have none.")
        return Message("{token} is nowhere in the corpus.", token=name)


def _is_space(token: str | bytes) -> bool:
    return any(map(str.isspace, symbols(token, Spelling())))

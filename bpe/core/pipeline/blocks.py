"""Cutting a text that arrives in chunks into blocks, which give the same words one by one.

    chunks   "the ca"  "t sat o"  "n it"       wherever the reader happened to stop
    blocks   "the cat"  " sat on"  " it"       where no stage of the pipeline can tell

Each likely place is put to the test: the text around it must give the same words whole as it does
in halves. That settles it for a stage that looks only at its neighbours. A pattern can look any
distance, so it must also be unable to reach across the place.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

import regex

from bpe.core.pipeline.added import AddedToken, Matched
from bpe.core.pipeline.normalizers import Prepend, Replace
from bpe.core.pipeline.operations import Aligned
from bpe.core.pipeline.reach import certain_sides, may_cross
from bpe.core.pipeline.splitters import Split, UserSymbols
from bpe.core.pipeline.stages import Pipeline, Stretch, WordFinder
from bpe.errors import TokenizerError
from bpe.messages import Message

# Before a space that follows something visible, and before punctuation that follows a word.
_LIKELY_PLACE = r"(?r)[\p{L}\p{M}\p{N}\p{P}\p{S}]\s|[\p{L}\p{M}\p{N}]\p{P}"
_MOST_TRIES = 100  # before more text is read
_NEIGHBOURHOOD = 32  # characters on each side of a place


class BlockCutter:
    """Finds the places where a pipeline's text can be cut."""

    def __init__(self, pipeline: Pipeline, match_special: Matched) -> None:
        self.finder = WordFinder(pipeline)
        self._match_special = match_special
        self._stages = pipeline.normalizers + pipeline.splitters
        self._margin = _NEIGHBOURHOOD + _longest_spelling(pipeline)
        # If a space is put in front of every text, the one at the cut must be left out.
        self._prepends = any(isinstance(stage, Prepend) for stage in pipeline.normalizers)

    def blocks(self, chunks: Iterable[str], size: int, limit: int) -> Iterator[str]:
        """Blocks of about `size` characters. Up to `limit` of them wait for a place to cut."""
        waiting: list[str] = []
        length, enough = 0, size
        for chunk in chunks:
            for start in range(0, len(chunk), size):
                waiting.append(chunk[start : start + size])
                length += len(waiting[-1])
                if length <= enough:
                    continue
                text = "".join(waiting)
                if cut := self._last_cut(text):
                    block_end, next_start = cut
                    yield text[:block_end]
                    text = text[next_start:]
                elif length > limit:
                    raise TokenizerError(
                        Message(
                            "The text runs for over {limit} characters with no place where this "
                            "split can safely cut it. Divide it into documents, or use another "
                            "split.",
                            limit=limit,
                        )
                    )
                waiting, length = [text], len(text)
                enough = min(max(size, 2 * length), limit)  # doubling keeps the search linear
        yield "".join(waiting)

    def _last_cut(self, text: str) -> tuple[int, int] | None:
        """Where a block can end, and where the next one then starts."""
        for place in islice(self._likely_places(text), _MOST_TRIES):
            before = text[max(place - self._margin, 0) : place]
            after = text[place : place + self._margin]
            for skipped in (0, 1) if self._prepends and after[0] == " " else (0,):
                if self._splits_alike(before, after, skipped) and self._out_of_reach(before, after):
                    return place, place + skipped
        return None

    def _likely_places(self, text: str) -> Iterator[int]:
        """Before the last added token, and then between words, from the end backwards."""
        settled = max(len(text) - self._margin, 0)  # later text may yet be part of an added token
        stretches = list(self.finder.stretches(text, self._match_special))
        tokens = [start for start, end, token in stretches if token and start and end <= settled]
        yield from tokens[-1:]
        for start, end, token in reversed(stretches):
            if not token and start < settled:
                pairs = regex.finditer(_LIKELY_PLACE, text, pos=start, endpos=min(end, settled))
                yield from (pair.start() + 1 for pair in pairs)

    def _splits_alike(self, before: str, after: str, skipped: int) -> bool:
        """A half with no word in it proves nothing: what matters may lie further off."""
        first, second = self._words(before), self._words(after[skipped:])
        return bool(first and second) and first + second == self._words(before + after)

    def _words(self, text: str) -> list[str | AddedToken]:
        words: list[str | AddedToken] = []
        for found in self.finder.words(text, self._match_special):
            words += [found] if isinstance(found, AddedToken) else found
        return words

    def _out_of_reach(self, before: str, after: str) -> bool:
        """Whether every pattern stops at the place, given the text as that pattern will see it."""
        if not any(isinstance(stage, Replace | Split) for stage in self._stages):
            return True
        whole = Aligned.of(before + after)
        stretches = self.finder.stretches(whole.text, self._match_special)
        first = [(whole.part(start, end), token) for start, end, token in stretches]
        inputs = [first, *self.finder.track(whole.text, self._match_special)]
        return all(
            _stops_between(stage, left, right)
            for stage, parts in zip(self._stages, inputs, strict=False)
            if isinstance(stage, Replace | Split)
            for left, right in _neighbours(parts, len(before))
        )


def _longest_spelling(pipeline: Pipeline) -> int:
    """The length of the longest added token or user-defined symbol."""
    spellings = [token.content for token in pipeline.added]
    for stage in pipeline.splitters:
        if isinstance(stage, UserSymbols):
            spellings += stage.symbols
    return max(map(len, spellings), default=0)


def _neighbours(parts: list[Stretch], place: int) -> Iterator[tuple[str, str]]:
    """The two characters at a place of the original text, unless they are already cut apart."""
    for (text, starts, _), _ in parts:
        for i in range(1, len(text)):
            if starts[i - 1] < place <= starts[i]:
                yield text[i - 1], text[i]


def _stops_between(stage: Replace | Split, left: str, right: str) -> bool:
    if may_cross(stage.pattern, left, right):
        return False
    if isinstance(stage, Replace) or not stage.pattern.is_regex:
        return True
    # Text beyond the neighbourhood must not decide whether a word ends here.
    sides = certain_sides(stage.pattern, left, right)
    ends_at_every_match = stage.behavior in ("Isolated", "Removed")
    return None not in sides or (ends_at_every_match and True in sides)

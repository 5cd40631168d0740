"""The two things that are ever done to text before a model sees it: rewrite it, and cut it.

Each can `run` on plain strings, which is quick, or `track` where every character came from.
"""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal, NamedTuple, Protocol

import regex

from bpe.messages import Message

Place = tuple[int, int]
Finder = Callable[[str], Iterable[Place]]
Behavior = Literal["Removed", "Isolated", "MergedWithPrevious", "MergedWithNext", "Contiguous"]

# Which two neighbouring stretches are joined into one word. True is a divider, and False is text.
_JOINED: dict[Behavior, list[tuple[bool, bool]]] = {
    "Isolated": [],
    "MergedWithPrevious": [(False, True)],
    "MergedWithNext": [(True, False)],
    "Contiguous": [(True, True), (False, False)],
}


class Aligned(NamedTuple):
    """A text whose character `i` came from `original[starts[i]:ends[i]]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def of(cls, original: str) -> "Aligned":
        return cls(original, range(len(original)), range(1, len(original) + 1))

    def part(self, start: int, end: int) -> "Aligned":
        return Aligned(self.text[start:end], self.starts[start:end], self.ends[start:end])

    def origin(self, start: int, end: int) -> Place:
        """Where `text[start:end]` came from."""
        if start < end:
            return self.starts[start], self.ends[end - 1]
        edge = self.starts[start] if start < len(self.text) else self.ends[-1]
        return edge, edge


class Operation(Protocol):
    """From a text that is not empty to the parts that are left of it, none of them empty."""

    def run(self, text: str) -> list[str]: ...

    def track(self, aligned: Aligned) -> Iterable[Aligned]: ...


def finder(pattern: re.Pattern[str] | regex.Pattern[str]) -> Finder:
    """The places where a pattern matches."""
    if isinstance(pattern, re.Pattern):
        return lambda text: [match.span() for match in pattern.finditer(text)]
    return lambda text: [match.span() for match in pattern.finditer(text, concurrent=False)]


@dataclass(frozen=True)
class Rewrite:
    """Replace each match by what `change` makes of it.

    >>> [part] = Rewrite(finder(re.compile("ß")), str.upper).track(Aligned.of("Maße"))
    >>> part.text, list(part.starts)
    ('MaSSe', [0, 1, 2, 2, 3])
    """

    find: Finder
    change: Callable[[str], str]

    def run(self, text: str) -> list[str]:
        parts, done = [], 0
        for start, end, new in self._edits(text):
            parts += [text[done:start], new]
            done = end
        changed = "".join(parts) + text[done:]
        return [changed] if changed else []

    def track(self, aligned: Aligned) -> list[Aligned]:
        text, starts, ends = aligned
        edits = self._edits(text)
        if not (first_edit := next(edits, None)):
            return [aligned]
        parts: list[str] = []
        new_starts, new_ends = array("q"), array("q")  # a list would take five times the memory
        done = 0
        for start, end, new in chain([first_edit], edits, [(len(text), len(text), "")]):
            first, last = aligned.origin(start, end)
            parts += [text[done:start], new]
            new_starts.extend(starts[done:start])
            new_starts.extend([first] * len(new))
            new_ends.extend(ends[done:start])
            new_ends.extend([last] * len(new))
            done = end
        return [Aligned("".join(parts), new_starts, new_ends)] if new_starts else []

    def _edits(self, text: str) -> Iterator[tuple[int, int, str]]:
        for start, end in self.find(text):
            if (new := self.change(old := text[start:end])) != old:
                yield start, end, new


@dataclass(frozen=True)
class Prefix:
    """Put something in front. It shares the place of the first character."""

    prefix: str
    unless_present: bool = False
    first_only: bool = False  # only where the original text begins, which `run` cannot know

    def run(self, text: str) -> list[str]:
        present = self.unless_present and text.startswith(self.prefix)
        return [text if present else self.prefix + text]

    def track(self, aligned: Aligned) -> list[Aligned]:
        text, starts, ends = aligned
        if self.first_only and starts[0] > 0:
            return [aligned]
        [longer] = self.run(text)
        added = len(longer) - len(text)
        new_starts = array("q", chain([starts[0]] * added, starts))
        return [Aligned(longer, new_starts, array("q", chain([ends[0]] * added, ends)))]


@dataclass(frozen=True)
class Keep:
    """Keep the words that a quick function finds. What it skips must be part of no word."""

    run: Callable[[str], list[str]]

    def track(self, aligned: Aligned) -> Iterator[Aligned]:
        end = 0
        for word in self.run(aligned.text):
            start = aligned.text.index(word, end)
            end = start + len(word)
            yield aligned.part(start, end)


@dataclass(frozen=True)
class Cut:
    """Cut at each match, or with `invert` at each gap. `behavior` says what becomes of it.

    >>> Cut(finder(re.compile("-")), "MergedWithNext").run("a--b")
    ['a', '-', '-b']
    """

    find: Finder
    behavior: Behavior
    invert: bool = False

    def run(self, text: str) -> list[str]:
        return [text[start:end] for start, end in self._places(text) if start < end]

    def track(self, aligned: Aligned) -> Iterator[Aligned]:
        places = self._places(aligned.text)
        return (aligned.part(start, end) for start, end in places if start < end)

    def _places(self, text: str) -> list[Place]:
        stretches = self._stretches(text)
        if self.behavior == "Removed":
            return [place for place, divides in stretches if not divides]
        places: list[Place] = []
        before = None
        for (start, end), divides in stretches:
            if (before, divides) in _JOINED[self.behavior]:
                start = places.pop()[0]
            places.append((start, end))
            before = divides
        return places

    def _stretches(self, text: str) -> Iterator[tuple[Place, bool]]:
        """The matches and the gaps between them, each with whether it divides."""
        done = 0
        for start, end in self.find(text):
            if done < start:
                yield (done, start), self.invert
            yield (start, end), not self.invert
            done = end
        if done < len(text):
            yield (done, len(text)), self.invert


class TextStage(Protocol):
    """A normalizer or a splitter. Its class and fields have the names that tokenizer.json uses."""

    @property
    def description(self) -> Message:
        """What it does, for a student."""

    def operations(self) -> Sequence[Operation]: ...

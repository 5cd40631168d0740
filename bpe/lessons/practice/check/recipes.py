"""The ways in which courses turn a corpus into words: our own settings, and some that they lack."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, product
from typing import NamedTuple

import regex

from bpe.algorithms.counting import corpus_words
from bpe.algorithms.settings import Settings
from bpe.core.alphabet import BYTE_ALPHABET, END_OF_WORD, Spelling
from bpe.core.pipeline.patterns import any_of
from bpe.core.pipeline.user_pattern import user_pattern
from bpe.core.split import split_words
from bpe.inputs.corpus import Corpus
from bpe.lessons.practice.check.spellings import Marked
from bpe.messages import Message

UNSEEN_START = "\ufdd1"  # a marker that no merge shows: a noncharacter, which is not for texts

# Each match is a word. The first is matched as students do, by `re`, whose \w lacks the accents
# that are characters of their own.
_BY_STUDENTS = r"\w+|[^\w\s]"
_WITHOUT_SPACES = (
    _BY_STUDENTS,
    r"\w+|[^\w\s]+",  # Whitespace() in `tokenizers`
    r"[^\s\p{P}$+<=>^`|~]+|\S",  # its BertPreTokenizer()
)
_AT_SPACES = "[^ ]+"  # text.split(" "), which leaves line ends in the words
_METASPACE = r" [^ ]*|[^ ]+"
_WITH_SPACES = (_METASPACE, r"\s*\S+|\s+", r" ?\w+| ?[^\w\s]+|\s+", r"\S+|\s+")
_SPACE_AFTER = r"\S+\s*|\s+"


class Parts(NamedTuple):
    """The texts that a program hands to its split."""

    label: Message | None
    of: Callable[[str], list[str]]


_WHOLE = Parts(None, lambda text: [text])
_BY_LINE = Parts(Message("Line by line"), lambda text: re.findall(r".*\n|.+", text))
_PARTS = (
    _WHOLE,
    Parts(
        Message("Without the spaces at its ends", "how a corpus is read"),
        lambda text: [text.strip()],
    ),
    Parts(Message("With the line ends of Windows"), lambda text: [text.replace("\n", "\r\n")]),
    _BY_LINE,
    Parts(Message("Line by line, without the line ends"), lambda text: text.split("\n")),
    Parts(
        Message("Line by line, without the spaces at their ends"),
        lambda text: [line.strip() for line in text.split("\n")],
    ),
)


@dataclass(frozen=True)
class Cut:
    """How a program finds its words, where no setting can say it."""

    matches: str = ""  # a pattern in place of the split. What it does not match is dropped.
    parts: Parts = _WHOLE
    space_first: bool = False  # in front of each part, as ByteLevel() and Metaspace() put one


@dataclass(frozen=True)
class Marks:
    """A program's own markers. The settings say whether the one at the end is fused."""

    start: str = ""
    fused_start: bool = False
    continues: str = ""  # on every symbol but the first, as "##" is
    end: str = END_OF_WORD


@dataclass(frozen=True)
class Recipe:
    """All that decides which pairs a program counts."""

    settings: Settings
    cut: Cut = Cut()
    marks: Marks = Marks()

    @property
    def is_ours(self) -> bool:
        """Whether `bpe.train` can follow it."""
        return self == Recipe(self.settings)

    @property
    def spelling(self) -> Marked:
        ours, marks = self.settings.spelling, self.marks
        start, end = (_in_alphabet(marker, ours) for marker in (marks.start, marks.end))
        own = replace(ours, prefix=marks.continues, suffix=ours.suffix and end)
        return Marked(**vars(own), start=start, fused_start=marks.fused_start)

    def words(self, corpus: Corpus) -> dict[str, int]:
        settings, cut = replace(self.settings, alphabet="chars"), self.cut
        if cut == Cut() or not isinstance(corpus, str):
            return corpus_words(corpus, settings)
        parts = cut.parts.of(corpus)
        if settings.match_special:
            parts = list(chain.from_iterable(map(any_of(settings.special_tokens).split, parts)))
        if cut.space_first:
            parts = [" " + part.removeprefix(" ") for part in parts if part]
        if settings.pattern is not None and not cut.matches:
            return corpus_words(parts, settings)
        return dict(Counter(chain.from_iterable(map(self._splitter(), parts))))

    def _splitter(self) -> Callable[[str], list[str]]:
        matches = self.cut.matches
        if not matches:
            return lambda text: split_words(text, self.settings.split)
        if matches == _BY_STUDENTS:
            return re.compile(matches).findall
        if matches != self.settings.pattern:
            return regex.compile(matches).findall
        find = user_pattern(matches).find  # which gives up on one that never finishes
        return lambda text: [text[start:end] for start, end in find(text)]


def _in_alphabet(marker: str, spelling: Spelling) -> str:
    is_spelled = marker == END_OF_WORD or set(marker) <= set(BYTE_ALPHABET)
    return marker if is_spelled else spelling.letters(marker)


def cuts_without_spaces(settings: Settings, is_open: bool) -> list[Cut]:
    """What a program may do in place of a split that drops the spaces, or with a pattern."""
    if settings.pattern is not None:
        return [Cut(matches, parts) for matches in ("", settings.pattern) for parts in _PARTS]
    if settings.split != "whitespace":
        return [Cut()] if not is_open else []
    others = [*map(Cut, _WITHOUT_SPACES), Cut(_AT_SPACES), Cut(_AT_SPACES, _BY_LINE)]
    return [Cut(), *others] if is_open else [Cut()]


def cuts_with_spaces(settings: Settings, is_open: bool, crosses: bool) -> Iterator[Cut]:
    """The same for a split that keeps the spaces, for which it matters where lines end.

    Unless a list `crosses` from a word into the space after it, a cut there only takes rivals
    away. So the long words of "none" are tried only if it does, and the others only if it does not.
    """
    if settings.pattern is not None or settings.split == "whitespace":
        return
    patterns = ["", *(_WITH_SPACES if is_open and settings.split == "gpt2" else ())]
    if is_open and crosses != (settings.split == "none"):
        patterns = []
    if is_open and settings.split == "none":
        patterns.append(_SPACE_AFTER)
    for matches, parts in product(patterns, _PARTS):
        yield Cut(matches, parts)
        if settings.split in ("gpt2", "none") and matches in ("", _METASPACE):
            yield Cut(matches, parts, space_first=True)

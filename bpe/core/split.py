"""Cutting text into words. Merges never cross the cuts."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Literal

import regex

from bpe.core.alphabet import LITERAL_SPACE_MARK, SPACE_MARK
from bpe.core.unicode import masked

SplitName = Literal["whitespace", "gpt2", "cl100k", "o200k", "none"]

_CONTRACTION = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)"
_UPPER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]"
_LOWER = r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_LEAD = r"[^\r\n\p{L}\p{N}]?"

# Each match is a word. These are the models' own rules, so they are facts and not ours to improve.
PATTERNS: dict[SplitName, str] = {
    "whitespace": r"\S+",
    "gpt2": r"'(?:[sdmt]|ll|ve|re)| ?[\p{L}]+| ?[\p{N}]+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+",
    "cl100k": (
        rf"{_CONTRACTION}|{_LEAD}[\p{{L}}]+|[\p{{N}}]{{1,3}}| ?[^\s\p{{L}}\p{{N}}]+[\r\n]*"
        r"|\s++\Z|\s*[\r\n]|\s+(?!\S)|\s"
    ),
    "o200k": (
        rf"{_LEAD}{_UPPER}*{_LOWER}+{_CONTRACTION}?|{_LEAD}{_UPPER}+{_LOWER}*{_CONTRACTION}?"
        r"|[\p{N}]{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+"
    ),
    "none": r"(?s:.+)",
}

_BLOCK = 1 << 16
# Every rule but "none" cuts between a visible character and the space after it.
_CERTAIN_CUT = regex.compile(r"\S ")
_ASCII, _BASIC_PLANE = 0x80, 0x10000
# Beyond the basic plane `re` is slow, and it takes U+001C to U+001F for spaces.
_UNUSUAL = re.compile(r"[\x1c-\x1f\U00010000-\U0010ffff]")


@cache
def _ranges(category: str, below: int) -> str:
    """The members of a class such as \\p{L}, as ranges for the standard library."""
    runs = regex.finditer(f"{category}+", masked("".join(map(chr, range(below)))))
    return "".join(rf"\u{run.start():04x}-\u{run.end() - 1:04x}" for run in runs)


@cache
def _quick_pattern(name: SplitName, below: int) -> re.Pattern[str]:
    """The same rule for characters below a limit, where the standard library is twice as fast."""
    pattern = re.sub(r"\\p\{\w+\}", lambda category: _ranges(category[0], below), PATTERNS[name])
    return re.compile(pattern, re.ASCII if below == _ASCII else 0)


def split_words(text: str, name: SplitName) -> list[str]:
    """Cut text by one of the named rules.

    >>> split_words("We'll  see", "gpt2")
    ['We', "'ll", ' ', ' see']
    """
    if text.isascii():
        return _quick_pattern(name, _ASCII).findall(text)
    if not _UNUSUAL.search(text):
        return _quick_pattern(name, _BASIC_PLANE).findall(text)
    plain = masked(text)
    if plain == text:
        return regex.findall(PATTERNS[name], text)
    return [text[match.start() : match.end()] for match in regex.finditer(PATTERNS[name], plain)]


def count_words(text: str, name: SplitName) -> Counter[str]:
    """Count a text's distinct words, in order of first appearance.

    >>> count_words("to be or not to be", "whitespace")
    Counter({'to': 2, 'be': 2, 'or': 1, 'not': 1})
    """
    counts: Counter[str] = Counter()
    for block in [text] if name == "none" else _blocks(text):
        counts.update(split_words(block, name))
    return counts


def sentencepiece_words(text: str) -> Counter[str]:
    """Count words as SentencePiece sees them: each begins with a space, written "▁".

    >>> sentencepiece_words("to be  to")
    Counter({'▁to': 2, '▁be': 1, '▁': 1})
    """
    words = text.replace(SPACE_MARK, LITERAL_SPACE_MARK).split(" ") if text else []
    return Counter({SPACE_MARK + word: count for word, count in Counter(words).items()})


def _blocks(text: str) -> Iterator[str]:
    """Parts that can be split one by one, so that a book's words are never all in memory."""
    start = 0
    while cut := _CERTAIN_CUT.search(text, start + _BLOCK):
        yield text[start : cut.start() + 1]
        start = cut.start() + 1
    yield text[start:]

"""Cutting text into words. Merges never cross the cuts."""

import re
from collections import Counter
from functools import cache
from itertools import chain
from typing import Literal

import regex

from bpe.core.alphabet import LITERAL_SPACE_MARK, SPACE_MARK
from bpe.core.fragments import RULES, blocks, fragments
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

_ASCII, _BASIC_PLANE = 0x80, 0x10000
_SEPARATORS = "\x1c\x1d\x1e\x1f"  # Python takes these for spaces, and Unicode does not
# A text with one of those, or beyond the basic plane, where `re` is slow, is left to `regex`.
_UNUSUAL = re.compile(f"[{_SEPARATORS}\\U00010000-\\U0010ffff]")


@cache
def _ranges(category: str, below: int) -> str:
    """The members of a class such as \\p{L}, as ranges for the standard library."""
    runs = regex.finditer(f"{category}+", masked("".join(map(chr, range(below)))))
    return "".join(rf"\u{run.start():04x}-\u{run.end() - 1:04x}" for run in runs)


@cache
def _pattern(name: SplitName) -> regex.Pattern[str]:
    return regex.compile(PATTERNS[name])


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
    if name == "whitespace" and not any(separator in text for separator in _SEPARATORS):
        return text.split()
    if text.isascii():
        return _quick_pattern(name, _ASCII).findall(text)
    if not _UNUSUAL.search(text):
        return _quick_pattern(name, _BASIC_PLANE).findall(text)
    plain = masked(text)
    if plain == text:
        return _pattern(name).findall(text, concurrent=False)
    matches = _pattern(name).finditer(plain, concurrent=False)
    return [text[match.start() : match.end()] for match in matches]


def count_words(text: str, name: SplitName) -> dict[str, int]:
    """Count a text's distinct words, in order of first appearance.

    >>> count_words("to be, or not to be", "gpt2")
    {'to': 1, ' be': 2, ',': 1, ' or': 1, ' not': 1, ' to': 1}
    """
    if name == "none":
        return dict.fromkeys(split_words(text, name), 1)
    if name not in RULES:
        words = chain.from_iterable(split_words(block, name) for block in blocks(text))
        return dict(Counter(words))
    counts: dict[str, int] = {}
    for fragment, count in Counter(fragments(text)).items():
        for word in split_words(fragment.decode(), name):
            counts[word] = counts.get(word, 0) + count
    return counts


def sentencepiece_words(text: str) -> Counter[str]:
    """Count words as SentencePiece sees them: each begins with a space, written "▁".

    >>> sentencepiece_words("to be  to")
    Counter({'▁to': 2, '▁be': 1, '▁': 1})
    """
    words = text.replace(SPACE_MARK, LITERAL_SPACE_MARK).split(" ") if text else []
    return Counter({SPACE_MARK + word: count for word, count in Counter(words).items()})

"""Cutting text into words. Merges never cross the cuts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal

import numpy as np
import regex

from bpe.core.alphabet import LITERAL_SPACE_MARK, SPACE_MARK
from bpe.core.unicode import WHITE_SPACE, masked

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
_CERTAIN_CUT = re.compile(f" (?<=[^{WHITE_SPACE}] )")
_SPACES = re.findall(f"[{WHITE_SPACE}]", "".join(map(chr, range(0x3001))))
_LAST_BYTES = {space.encode()[-1] for space in _SPACES}
_ENDS_NO_SPACE = bytes(byte not in _LAST_BYTES for byte in range(256))  # a table of 1s and 0s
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
    if name == "none":
        return Counter(split_words(text, name))
    # The pattern is slow, so it is spared the phrases that come again.
    phrases: Counter[bytes] = Counter()
    for block in _blocks(text):
        phrases.update(_phrases(block))
    counts = _count_once(phrases, name)  # which puts the words in order
    by_repeats = defaultdict(list)
    for phrase, count in phrases.items():
        if count > 1:
            by_repeats[count - 1].append(phrase)
    for repeats, alike in by_repeats.items():
        for word, count in _count_once(alike, name).items():
            counts[word] += count * repeats
    return counts


def _count_once(phrases: Iterable[bytes], name: SplitName) -> Counter[str]:
    """Phrases can be joined, as all but the first begin and all but the last end at a cut."""
    counts: Counter[str] = Counter()
    for block in _blocks(b"".join(phrases).decode()):
        counts.update(split_words(block, name))
    return counts


def _phrases(text: str) -> list[bytes]:
    """The text in UTF-8, cut where that is certain and can be seen from two bytes.

    >>> _phrases("Oh, it's  so")
    [b'Oh,', b" it's", b'  so']
    """
    data = text.encode()
    follows_visible = np.frombuffer(data.translate(_ENDS_NO_SPACE), np.bool_)[:-1]
    marked = np.frombuffer(bytearray(data), np.uint8)
    is_cut = follows_visible & (marked[1:] == ord(" "))
    marked[1:] |= is_cut * np.uint8(0xFF)  # UTF-8 never holds this byte, so it can mark the cuts
    return marked.tobytes().replace(b"\xff", b"\xff ").split(b"\xff")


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
        yield text[start : cut.start()]
        start = cut.start()
    yield text[start:]

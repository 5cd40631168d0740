"""Counting words with ICU, which finds them in scripts that have no spaces too."""

import regex
from icu4py.breakers import WordBreaker

from bpe.core.alphabet import well_formed

_WORDLIKE = regex.compile(r"[\p{L}\p{N}]")
# These put no space between words, and ICU has no dictionary for them. It finds whole phrases, or
# in Tibetan syllables. The names are those of `names.script_of`.
SCRIPTS_WITHOUT_WORDS = ("Balinese", "Javanese", "Lanna", "New Tai Lue", "Tibetan", "Yi")


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each word starts and ends. A word is a segment that holds a letter or a digit.

    >>> text = "It's 5 o'clock. 😀 我喜欢书。"
    >>> [text[start:end] for start, end in word_spans(text)]
    ["It's", '5', "o'clock", '我', '喜欢', '书']
    """
    spans, start = [], 0
    # ICU's own offsets are in UTF-16 units, so we add up the segments' lengths.
    for segment in WordBreaker(well_formed(text), "en"):
        if _WORDLIKE.search(segment, concurrent=False):
            spans.append((start, start + len(segment)))
        start += len(segment)
    return spans


def count_words(text: str) -> int:
    return len(word_spans(text))

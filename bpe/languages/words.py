"""Counting words with ICU, which finds them in scripts that have no spaces too."""

import regex
from icu4py.breakers import WordBreaker

from bpe.text.alphabet import well_formed

_WORDLIKE = regex.compile(r"[\p{L}\p{N}]")


def words(text: str) -> list[str]:
    """A text's words: ICU's segments that hold a letter or a digit.

    >>> words("It's 5 o'clock. 我喜欢书。")
    ["It's", '5', "o'clock", '我', '喜欢', '书']
    """
    return [part for part in WordBreaker(well_formed(text), "en") if _WORDLIKE.search(part)]


def count_words(text: str) -> int:
    return len(words(text))

"""Patterns that come from a tokenizer's file, and so may be wrong or never finish."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import regex

from bpe.core.pipeline.operations import Place
from bpe.core.unicode import masked
from bpe.errors import TokenizerError, quoted

_LONGEST = 20_000  # characters in a pattern, with its counted repeats written out
_SECONDS = 2.0  # for any text...
_SECONDS_PER_CHARACTER = 2e-5  # ...and some fifty times what a sound pattern needs

# Files are written for the Oniguruma library. These are the spellings that `regex` reads otherwise.
_DIALECT = {r"\h": r"\p{ASCII_Hex_Digit}", r"\z": r"\Z", r"\Z": r"(?=\n?\Z)", "(?m": "(?s"}
_CONSTRUCT = re.compile(r"\\x\{(?P<code>\w+)\}|\\[pP]\{.*?\}|\\.|\(\?m", re.DOTALL)
_RECURSION = re.compile(r"\(\?(?:[R&]|P[>&]|[+-]?\d)|\\g<")
_LEAST_REPEATS = re.compile(r"(?<!\\x)\{\s*(\d{1,9})")


@dataclass(frozen=True)
class Pattern:
    """A regular expression, or a string to be found as it is.

    >>> Pattern("a+", is_regex=True).find("baa+"), Pattern("a+").find("baa+")
    ([(1, 3)], [(2, 4)])
    """

    source: str
    is_regex: bool = False

    def __str__(self) -> str:
        return f"each {'match of ' if self.is_regex else ''}{quoted(self.source)}"

    def check(self) -> None:
        """Try it on the runs that most often make a regex backtrack without end."""
        self.find("!".join(character * 50 for character in "aA1 \n") + "!")

    def find(self, text: str) -> list[Place]:
        if not self.is_regex:
            return [match.span() for match in re.finditer(re.escape(self.source), text)]
        seconds = _SECONDS + _SECONDS_PER_CHARACTER * len(text)
        places: list[Place] = []
        try:
            for match in _compiled(self.source).finditer(masked(text), timeout=seconds):
                # The reference skips an empty match that touches the match before it.
                if not places or match.end() > places[-1][1]:
                    places.append(match.span())
        except (TimeoutError, MemoryError):
            raise _refusal(self.source, "never finishes") from None
        return places


def any_of(symbols: Iterable[str]) -> re.Pattern[str]:
    """A pattern that finds the leftmost of some strings, and of those there the longest.

    >>> any_of(["a", "ab"]).findall("aab")
    ['a', 'ab']
    """
    longest_first = sorted(filter(None, symbols), key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first)) or "(?!)")


@lru_cache(maxsize=64)
def _compiled(source: str) -> regex.Pattern[str]:
    # Compiling writes a{1000} out in full, and cannot be timed out.
    repeats = math.prod(max(int(least), 1) for least in _LEAST_REPEATS.findall(source[:_LONGEST]))
    if max(len(source), repeats) > _LONGEST:
        raise _refusal(source, "is too large")
    if _RECURSION.search(source):
        raise _refusal(source, "calls itself, and may never finish")
    try:
        return regex.compile(_CONSTRUCT.sub(_respelled, source), regex.V1 | regex.MULTILINE)
    except Exception as error:  # its parser lets out several kinds besides regex.error
        raise _refusal(source, f"is not valid ({quoted(str(error), 80)})") from None


def _respelled(construct: re.Match[str]) -> str:
    if code := construct["code"]:
        return rf"\U{code:0>8}"
    return _DIALECT.get(construct[0], construct[0])


def _refusal(source: str, problem: str) -> TokenizerError:
    return TokenizerError(f"The tokenizer's regex {quoted(source)} {problem}. Use a simpler one.")

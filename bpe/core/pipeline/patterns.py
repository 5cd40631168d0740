"""Patterns that come from a user or a tokenizer's file, and so may be wrong or never finish."""

import re
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import regex

from bpe.core.pipeline.oniguruma import translate
from bpe.core.pipeline.operations import Place
from bpe.core.unicode import masked
from bpe.errors import TokenizerError, quoted
from bpe.messages import Message, Wording, sentences

_SECONDS = 2.0  # for any text...
_SECONDS_PER_CHARACTER = 2e-5  # ...and some fifty times what a sound pattern needs

TOO_DEEP = Message("It is nested too deeply.", "about a pattern")
USE_SIMPLER = Message("Use a simpler one.", "about a pattern")


@dataclass(frozen=True)
class Pattern:
    """A regular expression in the dialect of tokenizer.json, or a string to be found as it is.

    >>> Pattern("a+", is_regex=True).find("baa+"), Pattern("a+").find("baa+")
    ([(1, 3)], [(2, 4)])
    """

    source: str
    is_regex: bool = False
    typed: str = field(default="", compare=False)  # as a user wrote it, before it was translated

    def check(self) -> None:
        """Try it on the runs that most often make a regex backtrack without end."""
        self.find("!".join(character * 50 for character in "aA1 \n") + "!")

    def find(self, text: str) -> list[Place]:
        if not self.is_regex:
            return [match.span() for match in re.finditer(re.escape(self.source), text)]
        seconds = _SECONDS + _SECONDS_PER_CHARACTER * len(text)
        places: list[Place] = []
        try:
            for start, end in _matches(_compiled(self.source), masked(text), seconds):
                # The reference skips an empty match that touches the match before it.
                if not places or end > places[-1][1]:
                    places.append((start, end))
        except (TimeoutError, MemoryError):
            raise self._refusal(Message("It never finishes.", "about a pattern")) from None
        except TokenizerError as problem:
            raise self._refusal(problem.message) from None
        return places

    def _refusal(self, problem: Wording) -> TokenizerError:
        if self.typed:
            return unusable(self.typed, problem, USE_SIMPLER)
        which = Message(
            "The tokenizer's pattern {pattern} cannot be used.", pattern=quoted(self.source)
        )
        return TokenizerError(sentences(which, problem, USE_SIMPLER))


def unusable(typed: str, *why: Wording) -> TokenizerError:
    """The refusal of a pattern that a user wrote."""
    which = Message("The pattern {pattern} cannot be used.", pattern=quoted(typed))
    return TokenizerError(sentences(which, *why))


def not_valid(error: Exception) -> Message:
    """What `regex` says of a pattern, which is always in English."""
    return Message("It is not valid: {error}.", "about a pattern", error=quoted(str(error), 80))


def _matches(compiled: regex.Pattern[str], text: str, seconds: float) -> Iterator[Place]:
    """After an empty match `regex` looks for a longer one there, but the reference moves on."""
    deadline, resume = time.monotonic() + seconds, 0
    while (left := deadline - time.monotonic()) > 0:
        empty_at = None
        for match in compiled.finditer(text, resume, timeout=left):
            start, end = match.span()
            if start == empty_at:
                resume = start + 1
                break
            yield start, end
            empty_at = end if start == end else None
        else:
            return
    raise TimeoutError


def any_of(symbols: Iterable[str]) -> re.Pattern[str]:
    """A pattern that finds the leftmost of some strings, and of those there the longest.

    >>> any_of(["a", "ab"]).findall("aab")
    ['a', 'ab']
    """
    longest_first = sorted(filter(None, symbols), key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first)) or "(?!)")


@lru_cache(maxsize=64)
def _compiled(source: str) -> regex.Pattern[str]:
    """A refusal does not name the pattern."""
    try:
        return regex.compile(translate(source), regex.V1)
    except TokenizerError:
        raise
    except RecursionError:
        raise TokenizerError(TOO_DEEP) from None
    except Exception as error:  # its parser lets out several kinds besides regex.error
        raise TokenizerError(not_valid(error)) from None

"""Added tokens: spellings that are found in the text whole, and never reach the model."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

import regex

from bpe.core.unicode import WHITE_SPACE

_SPACE = re.compile(f"[{WHITE_SPACE}]*")
_WORD_CHARACTER = regex.compile(r"\w")

# The special tokens that are looked for in a text: all of them, none, or those so spelled.
Matched = bool | frozenset[str]


@dataclass(frozen=True)
class AddedToken:
    """Its fields have the names that tokenizer.json uses."""

    id: int
    content: str
    single_word: bool = False  # not inside a longer word
    lstrip: bool = False  # it swallows the spaces on its left
    rstrip: bool = False
    normalized: bool = False  # it is looked for after normalizing, not before
    special: bool = True  # it is looked for only on request


class AddedTokens:
    """Finds the leftmost token, and of those that begin there the longest."""

    def __init__(self, by_spelling: Mapping[str, AddedToken]) -> None:
        self._tokens = by_spelling
        self._all_special = all(token.special for token in by_spelling.values())
        longest_first = sorted(by_spelling, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")
        self._only = lru_cache(maxsize=16)(self._without_others)

    def cut(
        self, text: str, match_special: Matched
    ) -> Iterator[tuple[int, int, AddedToken | None]]:
        """Each stretch of the text: its start, its end, and the token that it is, if any.

        >>> added = AddedTokens({"<s>": AddedToken(7, "<s>", lstrip=True)})
        >>> [(start, end, token and token.id) for start, end, token in added.cut("a <s>b", True)]
        [(0, 1, None), (1, 5, 7), (5, 6, None)]
        """
        if isinstance(match_special, frozenset):
            yield from self._only(match_special).cut(text, match_special=True)
            return
        done = 0
        for match in self._pattern.finditer(text) if match_special or not self._all_special else ():
            token, (start, end) = self._tokens[match[0]], match.span()
            if token.special and not match_special:
                continue
            if token.single_word and _WORD_CHARACTER.search(
                text[start - 1 : start] + text[end : end + 1]
            ):
                continue
            while token.lstrip and start > done and _SPACE.fullmatch(text[start - 1]):
                start -= 1
            if token.rstrip and (space := _SPACE.match(text, end)):
                end = space.end()
            if token.lstrip and (start := max(start, done)) >= end:
                continue  # it is white space that the token before it has swallowed
            if done < start:
                yield done, start, None
            yield start, end, token
            done = end
        if done < len(text):
            yield done, len(text), None

    def _without_others(self, special: frozenset[str]) -> "AddedTokens":
        tokens = self._tokens.items()
        return AddedTokens({text: t for text, t in tokens if t.content in special or not t.special})

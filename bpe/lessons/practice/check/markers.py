"""Finding a list's markers in the list itself, whatever their spelling.

A token that no earlier merge made is a starting symbol. If it is no letter of the corpus, then it
is a marker, or a letter with a marker on it. On the left of a pair that marker begins a word, and
on the right it ends one.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from bpe.core.alphabet import Spelling, spell_bytes
from bpe.errors import quoted
from bpe.lessons.practice.check.tokens import MARKER, Listed, plain, symbols, unsigned
from bpe.messages import Message

_LONGEST = 20  # characters of a marker
_MOST_SYMBOLS, _MOST_SIGNS = 300, 2


class Marker(NamedTuple):
    text: str
    is_fused: bool = False
    is_foreign: bool = True  # the corpus does not hold it


class Reading(NamedTuple):
    """A list, with its own marker perhaps rewritten, and the signs that it shows."""

    merges: Sequence[Listed]
    starts: list[Marker]
    ends: list[Marker]
    continues: str  # what every right token begins with, such as "##"
    has_space: bool
    crosses: bool  # some token has a space after a letter or a sign
    is_ascii: bool
    note: Message | None
    strays: Collection[int] = ()  # merges with a foreign symbol that no other has, as a remark does


class MarkerFinder:
    """Finds the markers of lists that were learned from one text.

    >>> MarkerFinder("tin pin").readings([("i", "n¤"), ("^", "p")])[0][1:3]
    ([Marker(text='^', is_fused=False, is_foreign=True)], \
[Marker(text='¤', is_fused=True, is_foreign=True)])
    """

    def __init__(self, text: str) -> None:
        self._text = text
        letters = "".join(set(text))
        self._letters = {*letters, *letters.lower(), *spell_bytes(letters.encode())}

    def readings(self, merges: Sequence[Listed]) -> list[Reading]:
        """The list as it is, and with a sign of its own read as our marker, or as a space."""
        found = [as_written := self._reading(merges)]
        for end in (marker.text for marker in as_written.ends if marker.text != MARKER):
            note = Message("{sign} was read as the marker at the end of a word.", sign=quoted(end))
            pattern = re.escape(end) + r"\Z"  # a left token never ends a word
            ours = [(left, _replaced(right, pattern, MARKER)) for left, right in merges]
            found.append(self._reading(ours, note))
        signs = (m for m in (*as_written.starts, *as_written.ends) if not m.is_fused)
        for sign in dict.fromkeys(m.text for m in signs if m.is_foreign and m.text != MARKER):
            note = Message("{sign} was read as a space.", sign=quoted(sign))
            pattern = re.escape(sign)
            spaced = [(_replaced(a, pattern, " "), _replaced(b, pattern, " ")) for a, b in merges]
            found.append(self._reading(spaced, note))
        strays = set()
        for marker in (*as_written.starts, *as_written.ends):
            holders = [
                n for n, m in enumerate(merges) if marker.text.encode() in b"".join(map(plain, m))
            ]
            if marker.is_foreign and marker.text != MARKER and len(holders) == 1:
                strays.update(holders)
        return [reading._replace(strays=strays) for reading in found]

    def _reading(self, merges: Sequence[Listed], note: Message | None = None) -> Reading:
        pairs = [(plain(left), plain(right)) for left, right in merges]
        signs = re.split(rb"[\w\x80-\xff]", pairs[0][1][:-1])[0]
        is_on_all = all(right.startswith(signs) for _, right in pairs)
        is_on_a_letter = (
            len({right for _, right in pairs}) > 1 or len(pairs[0][1]) == len(signs) + 1
        )
        continues = signs if is_on_all and is_on_a_letter else b""
        made, lefts, rights = set(), [], []
        for left, right in pairs:
            lefts += [] if left in made else [left.removeprefix(continues)]
            rights += [] if right in made else [right.removeprefix(continues)]
            made |= {left + right, left + right.removeprefix(continues)}
        starts, ends = (
            self._markers(lefts, made, at_end=False),
            self._markers(rights, made, at_end=True),
        )
        text = unsigned(b"\0".join(made).decode(errors="replace"))
        if "_" not in self._letters:
            text = text.replace("_", " ")
        has_space = re.search(r"\s", text) is not None
        crosses = re.search(r"[^\s\0] ", text) is not None
        is_ascii = text.isascii()
        return Reading(merges, starts, ends, continues.decode(), has_space, crosses, is_ascii, note)

    def _markers(self, starting: list[bytes], made: set[bytes], *, at_end: bool) -> list[Marker]:
        """Every word has the marker, so it is the first foreign symbol to be merged.

        Without one, it may be a sign that the corpus holds too, at the edge of many tokens.
        """
        earliest = list(dict.fromkeys(starting))[:_MOST_SYMBOLS]
        texts = [symbol.decode(errors="surrogateescape") for symbol in earliest]
        found = [markers for text in texts if (markers := list(self._held_by(text, at_end)))]
        if foreign := next((markers for markers in found if markers[0].is_foreign), None):
            return foreign

        def edges(marker: Marker) -> int:
            sign = marker.text.encode()
            at_edge = (t for t in made if (t.endswith(sign) if at_end else t.startswith(sign)))
            return sum(sign * 2 not in token for token in at_edge)

        return sorted((markers[0] for markers in found), key=edges, reverse=True)[:_MOST_SIGNS]

    def _held_by(self, symbol: str, at_end: bool) -> Iterator[Marker]:
        letter, rest = (symbol[:1], symbol[1:]) if at_end else (symbol[-1:], symbol[:-1])
        is_letter = letter in self._letters or not letter.isprintable()  # or a byte of one
        if is_letter and self._can_mark(rest):
            yield Marker(rest, is_fused=True)
            if letter.isalnum() and not rest.isalnum():
                return
        if self._can_mark(symbol):
            is_known = any(form in self._letters for form in symbols(symbol, Spelling()))
            yield Marker(symbol, is_foreign=not is_known)

    def _can_mark(self, text: str) -> bool:
        """Letters that the corpus holds are a token, and so is a count or a slip of one key."""
        if not 0 < len(text) <= _LONGEST or not text.isprintable() or text.isdigit():
            return False
        if len(text) > 1:
            return text == MARKER or text not in self._text
        is_letter = text.isascii() or text in self._letters
        return unsigned(text).isspace() or not (text.isalnum() and is_letter)


def _replaced(token: str | bytes, pattern: str, new: str) -> str | bytes:
    data = re.sub(pattern.encode(), new.encode(), plain(token))
    if data == plain(token):
        return token
    is_bytes = isinstance(token, bytes) or token.startswith(("b'", 'b"'))
    return data if is_bytes else data.decode(errors="replace")

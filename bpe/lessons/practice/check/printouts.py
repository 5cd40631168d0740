"""Finding the merges in a program's output: they are the series of pairs in brackets or quotes.

A series is one list of pairs, or the pairs of all the lines that begin with the same words. What
those words mean is never asked, so they may be in any language.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from bpe.errors import TokenizerError
from bpe.lessons.practice.check.literals import ITEM, Entry, Listing, from_python, spelled_out
from bpe.lessons.practice.check.tokens import Listed, plain, unsigned
from bpe.messages import Message, sentences

PRINT_LINE = Message(
    "Have the program print only this, once for each merge: {code}", code="print((left, right))"
)

_LONGEST_LINE = 2000
# As repr() quotes a token, or as f"'{token}'" does, which escapes nothing.
_QUOTED = r"""b?"(?:[^"\\]|\\.)+"|b?'(?:[^'\\]|\\.)+'|' ?\S{1,60}?'|" ?\S{1,60}?\""""
_BETWEEN = r"(?:\s*[+,&]\s*|\s+(?:[^\W\d]{1,5}\s+)?)"  # a sign, a space or one short word
_PAIRS = [
    re.compile(shape)
    for shape in (
        rf"[(\[]\s*({_QUOTED})\s*,\s*({_QUOTED})\s*(?:,\s*\d+\s*)?[)\]]",  # ('e', 's')
        r"[(\[]\s*(\d{1,9})\s*,\s*(\d{1,9})\s*(?=(?:,\s*\d+\s*)?[)\]])",  # (101, 115)
        rf"(?<![a-z'\"])({_QUOTED}){_BETWEEN}({_QUOTED})(?![a-z'\"])",  # 'e' + 's'
        r"\[(.{1,200}?)\]\s*\+?\s*\[(.{1,200}?)\](?=\s|$)",  # [e][s]
        r"[(\[](\S{1,200}), (\S{1,200}?)[)\]](?=[,;:]?(?:\s|$))",  # (e, s)
        r"(?<!\S)\((\S{1,200}?),(\S{1,200}?)\)(?=[,;:]?(?:\s|$))",  # (e,s)
        r"""(?<!\S)['"](\S+) (\S+?)['"](?!\S)""",  # 'e s'
    )
]
_LIST_GOES_ON = re.compile(r"\s*(?:,\s*(?:$|[(\[]|\.\.\.)|\]|:\s*\d+\s*[,}])")
_PAIR = rf"[(\[]\s*+{ITEM}\s*+,\s*+{ITEM}\s*+(?:,\s*+{ITEM}\s*+)?[)\]]"
_ENTRIES = (
    rf"{_PAIR}(?:\s*+:\s*+{ITEM})?",  # ('e', 's'): 256
    rf"{ITEM}\s*+:\s*+{_PAIR}",  # 256: ('e', 's')
    rf"[(\[]\s*+{_PAIR}\s*+,\s*+{ITEM}\s*+[)\]]",  # (('e', 's'), 9)
    r"\{[^{}]{1,400}+\}",  # {"pair": ["e", "s"]}
    r"""'[^'\s]++ [^'\s]++'|"[^"\s]++ [^"\s]++\"""",  # "e s"
)
_ENTRY = f"(?:{'|'.join(_ENTRIES)})"
_LIST = re.compile(rf"[\[{{]\s*+{_ENTRY}(?:\s*+,\s*+{_ENTRY})*+\s*+,?\s*+[\]}}]")


class _Series(NamedTuple):
    listing: Listing
    lines: Sequence[int]
    label: str = ""  # how each of its lines begins. A list has none.


def from_printout(text: str) -> Listing | None:
    """The merges in a program's output, if it holds any pairs.

    Of several series, the merges are the one in which pairs join what earlier pairs made.

    >>> from_printout("Treino\\nPar: ('e', 's')\\nPar: ('es', 't')\\nTokens: ['l', 'o']").merges
    (("'e'", "'s'"), ("'es'", "'t'"))
    """
    without_lists = _LIST.sub(lambda match: "…" + "\n" * match[0].count("\n"), text)
    numbered = enumerate(without_lists.split("\n"), 1)
    lines = {number: line.strip()[:_LONGEST_LINE] for number, line in numbered if line.strip()}
    for number, line in lines.items():
        if line.startswith("Traceback (most recent call last)"):
            raise TokenizerError(
                Message("Line {line}: the program crashed here. Mend that first.", line=number)
            )
    found = [*_lists(text), *_by_label(lines)]
    growing = [series for series in found if grows(series.listing.merges)]
    if not (likely := growing or [s for s in found if not begins_with_word(s.listing.merges)]):
        return None
    chosen = max(likely, key=lambda series: len(series.listing.merges))
    merges, first, last = chosen.listing.merges, chosen.lines[0], chosen.lines[-1]
    places = {_as_text(merge): place for place, merge in enumerate(merges)}
    if rival := next((s for s in likely if s is not chosen and not _is_part(s, places)), None):
        one, other = sorted([first, rival.lines[0]])
        problem = Message(
            "Line {one} and line {other} each begin a series of pairs, and the two differ.",
            one=one,
            other=other,
        )
        raise TokenizerError(sentences(problem, PRINT_LINE))
    _check_is_whole(chosen, lines)
    if lines.keys() <= set(chosen.lines):
        return chosen.listing._replace(is_literal=False)
    # Pairs that do not grow may be a table of counts, and other pairs may be merges too.
    is_all = bool(growing) and all(_is_part(series, places) for series in found)
    note = Message(
        "The merges were read from lines {first} to {last}, and the rest was passed over.",
        first=first,
        last=last,
    )
    return Listing(merges, (*chosen.listing.notes, note), is_literal=False, is_all=is_all)


def pair_of(line: str) -> re.Match[str] | None:
    """The pair that a line holds, unless it is part of some longer list."""
    if not (match := next(filter(None, (shape.search(line) for shape in _PAIRS)), None)):
        return None
    after = match.re.match(line, match.start(2))
    if after and plain(match[1]) == plain(after[1]) + plain(after[2]):  # 'es' from 'e' and 's'
        match = after
    list_began = line[: match.start()].rstrip().endswith(("[", "{", "',", '",'))
    is_ids = match.re is _PAIRS[1]
    return None if list_began or _LIST_GOES_ON.match(line, match.end() + is_ids) else match


def _lists(text: str) -> Iterator[_Series]:
    line, counted_to = 1, 0
    for match in _LIST.finditer(text):
        line += text.count("\n", counted_to, match.start())
        counted_to = match.start()
        with suppress(TokenizerError):
            yield _Series(from_python(match[0]), range(line, line + match[0].count("\n") + 1))


def _by_label(lines: dict[int, str]) -> Iterator[_Series]:
    labelled: dict[str, dict[int, Entry]] = {}
    for number, line in lines.items():
        if match := pair_of(line):
            left, right = map(int, match.groups()) if match.re is _PAIRS[1] else match.groups()
            opening = match[0][0] if match[0][0] in "([" else "'"
            label = _wording(line[: match.start()]) + opening
            labelled.setdefault(label, {})[number] = Entry((left, right), line[match.end() :])
    for label, entries in labelled.items():
        with suppress(TokenizerError):
            yield _Series(spelled_out(list(entries.values())), list(entries), label)


def _wording(text: str) -> str:
    """A text without what changes from line to line: numbers, padding and what is in quotes."""
    return re.sub(r"[\d\s]+", "", re.sub(_QUOTED, "'", text))


def _check_is_whole(series: _Series, lines: dict[int, str]) -> None:
    """Refuse a series with a line that could not be read, or with a second run in it."""
    if not series.label:
        return
    for number in sorted(lines.keys() - series.lines):
        has_words = any(map(str.isalpha, series.label))
        line = lines[number]
        if _wording(line).startswith(series.label) and (has_words or line.count(",") == 1):
            problem = Message(
                "Line {line} begins as the merges do, but holds no clear pair.", line=number
            )
            raise TokenizerError(sentences(problem, PRINT_LINE))
    seen = set()
    for number, merge in zip(series.lines, series.listing.merges, strict=True):
        if merge in seen:
            problem = Message("Line {line} repeats an earlier pair.", line=number)
            raise TokenizerError(sentences(problem, PRINT_LINE))
        seen.add(merge)


def begins_with_word(merges: Sequence[Listed]) -> bool:
    """No merges do, since the first joins single symbols."""
    first = plain(merges[0][0]).decode(errors="replace") if merges else ""
    return re.search(r"[^\W\d]{2}", first.removeprefix("Ġ")) is not None


def grows(merges: Sequence[Listed]) -> bool:
    """Whether some pair joins a token that an earlier one made, and no pair comes twice."""
    made: set[bytes] = set()
    is_built_on = False
    for left, right in merges:
        is_built_on = is_built_on or plain(left) in made or plain(right) in made
        made.add(plain(left) + plain(right))
    return is_built_on and len(set(merges)) == len(merges)


def _is_part(series: _Series, places: dict[tuple[str, ...], int]) -> bool:
    """Whether all its pairs have a place among the merges, and come in that order."""
    found = [places.get(_as_text(merge), -1) for merge in series.listing.merges]
    return -1 not in found and found == sorted(found)


def _as_text(merge: Listed) -> tuple[str, ...]:
    return tuple(unsigned(plain(token).decode(errors="backslashreplace")) for token in merge)

"""Finding the merges among all else that a program printed.

A program prints each merge with one format string. A first merge joins two letters, which makes
its line easy to tell. That line then serves as the template for the others.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from bpe.errors import TokenizerError, quoted
from bpe.lessons.practice.check.literals import ITEM, Listed, Written, from_ids, from_python
from bpe.lessons.practice.check.tokens import is_letter, meanings

ARROW = r"(?:-+>|=>|→|⇒|⟶)"

_LONGEST_LINE, _LONGEST_LABEL, _MOST_TEMPLATES = 2000, 120, 20
# As repr() quotes a token, or as f"'{token}'" does, which escapes nothing.
_QUOTED = r"""b?"(?:[^"\\]|\\.)+"|b?'(?:[^'\\]|\\.)+'|' ?\S{1,60}?'|" ?\S{1,60}?\""""
_VALUE = rf"({_QUOTED}|\d{{1,9}})"
_END = r"(?=[,;:]?(?:\s|$))"
_AFTER_LABEL = r"(?:(?<=[\d:.)\]=] )|(?<=erge |rged |ging |pair ))"
_ASIDE = rf"(?=$|\s*{ARROW}|\s+[=(\[|\d]|,?\s+(?:into|to|as|with|count|freq))"
# The ways to print a pair, the least doubtful first.
_PAIRS = [
    re.compile(shape)
    for shape in (
        rf"[(\[]\s*{_VALUE}\s*,\s*{_VALUE}\s*(?:,\s*{ITEM}\s*)?[)\]]",  # ('e', 's')
        rf"(?<![\w'\"])({_QUOTED})(?:\s*[+,&]\s*|\s+(?:and\s+|with\s+)?)({_QUOTED})(?![\w'\"])",
        rf"\[(.{{1,200}}?)\]\s*\+?\s*\[(.{{1,200}}?)\](?=\s*{ARROW}|$)",  # [e][s] -> [es]
        rf"[(\[](\S+), (\S+?)[)\]]{_END}",  # (e, s)
        rf"(?<!\S)\((\S+?),(\S+?)\){_END}",  # (e,s)
        r"(?<!\S)(\S+) \+ (\S+?)(?=$|\s|[,;] [a-z]{3})",  # e + s
        r"^(\d+)\s+(\d+)(?=\s+\d+$)",  # 101 115 256
        r"(?<!\S)(\S+) (?:and|with) (\S+)",  # e and s
        rf"{_AFTER_LABEL}(\S+?)(?:\+|, )(\S+){_ASIDE}",  # Best: e+s
        rf"{_AFTER_LABEL}(\S+)\s+(\S+){_ASIDE}",  # Best: e s
    )
]
_IN_A_LIST = re.compile(r"\s*(?:,\s*(?:$|[(\[]|\.\.\.)|\]|:\s*\d+\s*[,}])")
_COUNT = re.compile(r"\s*:?\s*\d+$")
_NEW_ID = re.compile(rf"(?:{ARROW}|into|token|id|as)\W{{0,3}}(\d{{3,9}})\b", re.IGNORECASE)
_CHOSEN = re.compile(r"merg|best|most|max|chos|select|winn|rule", re.IGNORECASE)
_STEP = re.compile(r"step|iter|epoch|round", re.IGNORECASE)
_TRACEBACK = "Traceback (most recent call last)"
_SOMETHING_ELSE = re.compile(
    r"tokens|tokeni[sz]|vocab|[ed][ne]cod|corpus|word|counts|counter|frequencies|pairs|stats"
    r"|top|candidate|split|shape",
    re.IGNORECASE,
)
_PAIR = rf"[(\[]\s*+{ITEM}\s*+,\s*+{ITEM}\s*+(?:,\s*+{ITEM}\s*+)?[)\]]"
_ENTRIES = (
    rf"{_PAIR}(?:\s*+:\s*+{ITEM})?",  # ('e', 's'): 256
    rf"{ITEM}\s*+:\s*+{_PAIR}",  # 256: ('e', 's')
    rf"[(\[]\s*+{_PAIR}\s*+,\s*+{ITEM}\s*+[)\]]",  # (('e', 's'), 9)
    r"""\{[^{}]{0,200}["'](?:pair|left)["'][^{}]{0,200}\}""",  # {"pair": ["e", "s"]}
    r"""'[^'\s]++ [^'\s]++'|"[^"\s]++ [^"\s]++\"""",  # "e s"
)
_ENTRY = f"(?:{'|'.join(_ENTRIES)})"
_LIST = re.compile(rf"[\[{{]\s*+{_ENTRY}(?:\s*+,\s*+{_ENTRY})*+\s*+,?\s*+[\]}}]")


class Found(NamedTuple):
    """Merges that were printed in one way."""

    merges: list[Listed]
    lines: Sequence[int]
    is_named: bool  # its label says that these are the merges
    damage: TokenizerError | None = None  # it counts only if these are the merges


class _Template(NamedTuple):
    label: re.Pattern[str]  # all that comes before the pair
    pair: re.Pattern[str]
    has_words: bool  # in its label
    has_count: bool  # and nothing else, after the pair
    is_named: bool


def from_printout(text: str) -> Found | None:
    """The merges in a program's output, if there are any.

    >>> from_printout("Training...\\nBest pair: ('e', 's')\\nBest pair: ('es', 't')\\nDone").lines
    [2, 3]
    """
    without_lists = _LIST.sub(lambda match: "[…]" + "\n" * match[0].count("\n"), text)
    numbered = enumerate(without_lists.split("\n"), 1)
    lines = {n: line.strip() for n, line in numbered if line.strip() and len(line) <= _LONGEST_LINE}
    for number, line in lines.items():
        if line.startswith(_TRACEBACK):
            raise TokenizerError(f"Line {number}: the program crashed here. Mend that first.")
    found = [*_lists(text), *(_follow(template, lines) for template in _templates(lines))]
    found = [each for each in found if each.is_named] or found
    if not found:
        return None
    longest = max(found, key=lambda each: len(each.lines) if each.damage else len(each.merges))
    if longest.damage:
        raise longest.damage
    for other in found:
        if not other.damage and not _is_part(other.merges, longest.merges):
            first, second = sorted([other.lines[0], longest.lines[0]])
            raise TokenizerError(
                f"Line {first} and line {second} each begin a list of pairs, and the two differ. "
                "Keep only the merges."
            )
    return longest


def holds_a_merge(line: str) -> bool:
    if len(line) > _LONGEST_LINE:
        return True
    has_pair = _PAIRS[0].search(line) and not _SOMETHING_ELSE.search(line)
    return bool(has_pair or any(_lists(line)) or _template(line, above=""))


def _lists(text: str) -> Iterator[Found]:
    """Whole lists, as `print("Merges:", merges)` gives."""
    line, counted_to = 1, 0
    for match in _LIST.finditer(text):
        line += text.count("\n", counted_to, match.start())
        before = text[max(counted_to, match.start() - _LONGEST_LABEL) : match.start()]
        counted_to = match.start()
        label = re.split(r"[\n\]}]", before.rstrip())[-1]
        is_named = bool(re.search("merges|merge.(?:list|rule|table)|rules", label, re.IGNORECASE))
        is_named = is_named and not re.search(r"(?i)(?:after|with|using)\W[\d\s]*merges", label)
        if is_named or not _SOMETHING_ELSE.search(label):
            with suppress(TokenizerError):
                merges = from_python(match[0])
                if is_named or "pair" in match[0] or all(map(is_letter, merges[0])):
                    yield Found(merges, range(line, line + match[0].count("\n") + 1), is_named)


def _templates(lines: Mapping[int, str]) -> list[_Template]:
    found: list[_Template] = []
    above = ""
    for line in lines.values():
        is_new = not any(_match(template, line) for template in found)
        if is_new and (template := _template(line, above)):
            found.append(template)
            if len(found) == _MOST_TEMPLATES:
                break
        if not _PAIRS[0].match(line):
            above = line if line.endswith(":") else ""
    return found


def _template(line: str, above: str) -> _Template | None:
    """The form of a line, if it could be that of a first merge. `above` is its title."""
    for shape in _PAIRS:
        if not (match := _first_merge_in(line, shape)):
            continue
        label, rest = line[: match.start()], line[match.end() :]
        is_in_a_list = label.rstrip().endswith(("[", "{", "',", '",')) or _IN_A_LIST.match(rest)
        if is_in_a_list:
            return None
        has_words = bool(re.search(r"[^\W\d]{3}", label))
        title = label if has_words else above
        is_named = bool(_CHOSEN.search(title))
        if not is_named and _SOMETHING_ELSE.search(title):
            return None
        if shape in _PAIRS[-3:] and not is_named and not re.search(r"\d\W* $", label):
            continue  # any sentence has two words side by side
        is_named = is_named or bool(_STEP.search(label))
        general = _generalized(label, match[1] + match[2])
        return _Template(general, shape, has_words, bool(_COUNT.match(rest)), is_named)
    return None


def _first_merge_in(line: str, shape: re.Pattern[str]) -> re.Match[str] | None:
    match = shape.search(line)
    while match and match.start() <= _LONGEST_LABEL:
        if all(map(_can_be_first, match.groups())):
            return match
        match = shape.search(line, match.start() + 1)
    return None


def _can_be_first(token: str) -> bool:
    return is_letter(token) or (token.isdecimal() and len(token) <= 3 and int(token) < 256)


def _generalized(label: str, merged: str) -> re.Pattern[str]:
    """A pattern for a label, whatever its numbers, its padding and the token that it names."""
    parts = []
    for part in re.findall(rf"{ITEM}|\s+|[^\W\d]+|.", label):
        if part.isspace():
            parts.append(r"\s*+")
        elif part.isdecimal():
            parts.append(r"\s*+\d++")
        elif part == merged:
            parts.append(r"\S+?")
        else:
            names_token = len(part) > 2 and part[-1] in "'\"" and len(part.lstrip("b")) <= 4
            parts.append(f"(?:{_QUOTED})" if names_token else re.escape(part))
    return re.compile("".join(parts))


def _match(template: _Template, line: str) -> re.Match[str] | None:
    label = template.label.match(line)
    match = label and template.pair.match(line, label.end())
    if match and not template.has_words:  # a table of counts may stand among bare pairs
        return match if bool(_COUNT.match(line, match.end())) == template.has_count else None
    return match


def _follow(template: _Template, lines: Mapping[int, str]) -> Found:
    matches = {n: match for n, line in lines.items() if (match := _match(template, line))}
    try:
        _check_one_whole_run(template, lines, matches)
        pairs = [_written(match) for match in matches.values()]
        new_ids = (_NEW_ID.search(match.string, match.end()) for match in matches.values())
        merges = from_ids(pairs, [int(id[1]) if id else None for id in new_ids])
    except TokenizerError as damage:
        return Found([], list(matches), template.is_named, damage)
    return Found(merges, list(matches), template.is_named)


def _check_one_whole_run(
    template: _Template, lines: Mapping[int, str], matches: Mapping[int, re.Match[str]]
) -> None:
    labels = {n: match.string[: match.start()] for n, match in matches.items()}
    distinct = set(labels.values())
    is_numbered = len(distinct) > 1
    for number, line in lines.items():
        if number in matches:
            continue
        label = template.label.match(line)
        if label and label[0]:
            is_like = not (is_numbered and label[0] in distinct) and label.end() < len(line)
            is_like = is_like and (label[0].rstrip()[-1:] in ":=" or number < max(matches))
        else:
            opening = next(iter(matches.values()))[0][:2]
            is_like = bool(label) and line.startswith(opening) and not template.pair.match(line)
            is_like = is_like and line.count(",") < 2
        if is_like:
            raise TokenizerError(
                f"Line {number}: {quoted(line)} begins as the merges do, but its two tokens cannot "
                "be told apart. Print them with repr(), so that a space shows."
            )
    first, *later = matches
    for number in later if is_numbered else ():
        if (labels[number], matches[number][0]) == (labels[first], matches[first][0]):
            raise TokenizerError(f"Line {number} begins the merges again. Keep only one run.")


def _written(match: re.Match[str]) -> Written:
    """In a tuple, a number without quotes is an ID."""
    if match.re is _PAIRS[0] and match[1].isdecimal() and match[2].isdecimal():
        return int(match[1]), int(match[2])
    return match[1], match[2]


def _is_part(some: Sequence[Listed], whole: Sequence[Listed]) -> bool:
    """Whether the merges all come in the whole list, in order, however they are spelled."""
    rest = iter(whole)
    return all(any(_is_same(merge, other) for other in rest) for merge in some)


def _is_same(merge: Listed, other: Listed) -> bool:
    return all(a == b or meanings(a) & meanings(b) for a, b in zip(merge, other, strict=True))

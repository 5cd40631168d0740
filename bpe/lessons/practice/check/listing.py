"""Reading a list of merges as people have it: from a file, a notebook, a spreadsheet or a pen."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import chain, takewhile

from bpe import limits
from bpe.core.alphabet import well_formed
from bpe.core.readable import counted
from bpe.errors import TokenizerError, quoted
from bpe.inputs.files import unify_line_ends
from bpe.lessons.practice.check.literals import Listed, from_ids, from_python, is_python, pair_in
from bpe.lessons.practice.check.printouts import ARROW, from_printout, holds_a_merge
from bpe.lessons.practice.check.tokens import is_letter, written

_LONGEST_LINE, _LONGEST_TITLE = 5000, 500
_QUOTED = r"""b?"(?:[^"\\]|\\.)+"|b?'(?:[^'\\]|\\.)+'"""
_TOKEN = rf"({_QUOTED}|\S+)"
# What may follow a pair: the token that it makes, or its count. Neither is needed.
_REST = rf"(?:\s*{ARROW}.*|\s+=\s.*|\s*[:,]?\s+[(\[]?(?:(?:count|freq)\w*\W*)?\d[\d,.]*[)\]]?)?"
_SHAPES = [
    re.compile(shape, re.IGNORECASE)
    for shape in (
        rf"\(\s*{_TOKEN}\s*,\s*{_TOKEN}\s*\){_REST}",  # (a, b)
        rf"({_QUOTED})\s*[+,]\s*({_QUOTED}){_REST}",  # "a"+"b"
        rf"{_TOKEN}\s+\+\s+{_TOKEN}{_REST}",  # a + b
        rf"{_TOKEN}\s+{_TOKEN}{_REST}",  # a b
    )
]
# "a+b 14" and "a, b" are also two tokens, so these count only when every line is written so.
_TIGHT = re.compile(rf"(\S+?)(?:\+|[,;]\s*)(\S+?)(?:=\S+|{_REST})", re.IGNORECASE)
_NUMBER = re.compile(
    r"(?:(?:merge|step|rule)\s*#?\d+(?:/\d+)?[.):]?|\(?\d+[.):]|\d+(?=\s+\S+\s)(?!\s+\+)|[-*•])\s+",
    re.IGNORECASE,
)
_TITLE = re.compile(r"#\s*(?:version.*|\w\w.*)|// \w\w.* .*|\w\w.*:", re.IGNORECASE)
_FENCED = re.compile(r"\s*```\w*(\n.*)```\s*", re.DOTALL)  # as pasted from a chat or a README
_HEADER = re.compile(r"(?im)^(?=.*\bleft\b)(?=.*\bright\b).*?([,;\t|])")
# "Total: 4", "Learned 4 merges", "Done." or a rule
_REMARK = re.compile(r"[^\W\d]{3,}[\w ]*:.*|[A-Z][a-z]{2,}(?:(?: \S+){2,}|.*[.!…])|[-=*#]{3,}.*")
_MINBPE = re.compile(r"\s*minbpe v1\s*?\n.*\n\s*(\d{1,4})[ \t]*\n")  # then its special tokens
_IDS = re.compile(r"([0-9]{1,9})\s+([0-9]{1,9})")

Note = Callable[[str], object]


def read_merges(listing: str, note: Note = lambda _: None) -> list[Listed]:
    """The pairs of a list, in order, with each token as it was written.

    If some lines were passed over, `note` is told.

    >>> read_merges("1. a + n -> an\\n2. b + an -> ban")
    [('a', 'n'), ('b', 'an')]
    >>> read_merges("{(97, 97): 256, (256, 98): 257}")
    [(b'a', b'a'), (b'aa', b'b')]
    """
    limits.check_size("The list of merges", len(listing), limits.TEXT_BYTES)
    text = unify_line_ends(well_formed(listing)).lstrip("\ufeff")
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    merges = _from_minbpe(text) if _MINBPE.match(text) else _from_list_or_printout(text, note)
    if not merges:
        raise TokenizerError('There are no merges to check. Write one a line, as in "e + s".')
    if len(merges) > limits.MERGES:
        raise TokenizerError(
            f"The list has {len(merges):,} merges, and the limit is {limits.MERGES:,}. "
            "Check the first ones."
        )
    return merges


def _from_list_or_printout(text: str, note: Note) -> list[Listed]:
    """A bare list is taken at its word, if it begins as one must: with a pair of letters."""
    remarks: list[str] = []
    try:
        merges, refusal = _from_list(text, remarks.append), None
    except TokenizerError as error:
        merges, refusal = [], error
    begins_well = merges and all(map(is_letter, merges[0]))
    if not begins_well and (found := from_printout(text)):
        if sum(bool(line.strip()) for line in text.split("\n")) > len(found.lines):
            first, last = found.lines[0], found.lines[-1]
            where = f"line {first}" if first == last else f"lines {first} to {last}"
            note(f"The merges were found in {where}. The rest of the output was not checked.")
        return found.merges
    if refusal:
        raise refusal
    for remark in remarks:
        note(remark)
    return merges


def _from_list(text: str, note: Note) -> list[Listed]:
    if is_python(text):
        return from_python(text)
    if header := _HEADER.search(text, 0, _LONGEST_TITLE):
        return list(_from_table(text, header.start(), header[1]))
    return _from_lines(text, note)


def _from_minbpe(text: str) -> list[Listed]:
    """Only the merges of a .model file are read. Unlike `bpe.load`, this takes wrong ones too."""
    header = _MINBPE.match(text)
    assert header
    start = header[0].count("\n")
    lines = [(n, line) for n, line in _numbered(text).items() if n > start]
    pairs = []
    for number, line in lines[int(header[1]) :]:
        if not (ids := _IDS.fullmatch(line)):
            raise TokenizerError(f"Line {number}: {quoted(line)} is not two IDs. Save it again.")
        pairs.append((int(ids[1]), int(ids[2])))
    return from_ids(pairs)


def _numbered(text: str) -> dict[int, str]:
    return {n: line.strip() for n, line in enumerate(text.split("\n"), 1) if line.strip()}


def _from_table(text: str, start: int, delimiter: str) -> Iterator[Listed]:
    """A table with the columns `left` and `right`, such as the Train page's CSV."""
    above = text.count("\n", 0, start)
    reader = csv.reader(io.StringIO(text[start:]), delimiter=delimiter)
    try:
        names = [name.strip().lower() for name in next(reader)]
        columns = names.index("left"), names.index("right")
        rows = [(above + reader.line_num, row) for row in reader if "".join(row).strip()]
    except (csv.Error, ValueError):
        raise TokenizerError(
            f'Line {above + reader.line_num}: this is not a table with columns "left" and "right". '
            "Save it as CSV again."
        ) from None
    cells = [(line, [row[i] for i in columns if i < len(row) and row[i]]) for line, row in rows]
    # A token can only hold a space if a lone space was merged before. Otherwise it is padding.
    padded = not any(cell.isspace() for _, pair in cells for cell in pair)
    for line, pair in cells:
        if len(pair) < 2:
            raise TokenizerError(f"Line {line}: a merge needs a left and a right token. Add both.")
        left, right = (cell.strip() if padded else cell for cell in pair)
        yield left, right


def _from_lines(text: str, note: Note) -> list[Listed]:
    lines = _numbered(text)
    for number, line in list(lines.items()):
        if not _TITLE.fullmatch(line) or ":" in line.split():
            break
        del lines[number]
    for number, line in lines.items():
        if len(line) > _LONGEST_LINE:
            raise _not_a_merge(number, line)
    bare = {number: _unnumbered(line) for number, line in lines.items()}
    if remarks := _remarks(bare):
        first = quoted(lines[remarks[0]])
        note(f"Not read as merges: {counted(len(remarks), 'line')}, starting with {first}.")
        kept = sorted(lines.keys() - remarks)
        lines, bare = {n: lines[n] for n in kept}, {n: bare[n] for n in kept}
    numbered = sum(bare[n] != lines[n] for n in bare) > len(bare) / 2
    lines = bare if numbered else lines
    tight = all(_TIGHT.fullmatch(line) and line[0] not in "(\"'" for line in lines.values())
    pairs = []
    for number, line in lines.items():
        if not (pair := pair_in(line) or _pair(line, [_TIGHT] if tight else _SHAPES)):
            raise _not_a_merge(number, line)
        pairs.append(pair)
    _note_a_lone_plus(lines, note)
    return from_ids(pairs)


def _note_a_lone_plus(lines: dict[int, str], note: Note) -> None:
    """Among lines such as "e + s", one such as "+ t" is likely to have lost a space."""
    fields = {n: re.split(ARROW, line)[0].split() for n, line in lines.items() if "+" in line}
    lone = [n for n, parts in fields.items() if len(parts) == 2 and "+" in parts]
    if lone and any(parts[1:2] == ["+"] for parts in fields.values() if len(parts) > 2):
        note(
            f"Line {lone[0]}: the + in {quoted(lines[lone[0]])} was read as a token. If a space "
            "was merged, print the tokens with repr(), so that it shows."
        )


def _remarks(lines: dict[int, str]) -> list[int]:
    """The sentences above and below a list. A line that starts with a token is never one."""
    if not any(map(_REMARK.fullmatch, lines.values())):
        return []
    pairs = (_pair(line, _SHAPES) for line in lines.values())
    tight = (_pair(line, [_TIGHT]) for line in lines.values())
    found = [pair for pair in chain(pairs, tight) if pair]
    made = {"".join(map(spell, pair)) for pair in found for spell in (str, written)}

    def is_remark(number: int) -> bool:
        line = lines[number]
        first = line.split()[0]
        starts_with_token = any(first[:end] in made for end in _ends(first))
        return bool(_REMARK.fullmatch(line)) and not starts_with_token and not holds_a_merge(line)

    above = list(takewhile(is_remark, lines))
    below = list(takewhile(is_remark, reversed(lines)))
    return above + below[::-1] if len(above) < len(lines) else []


def _ends(word: str) -> list[int]:
    """Where a line's first token may end: with its first word, or at a separator in that."""
    return [len(word), *(match.start() for match in re.finditer("[+,;]", word))]


def _unnumbered(line: str) -> str:
    """A line without its number or bullet, if a merge is left.

    >>> _unnumbered("Step 1: a n"), _unnumbered("1. 5")
    ('a n', '1. 5')
    """
    rest = line[number.end() :] if (number := _NUMBER.match(line)) else ""
    return rest if pair_in(rest) or _pair(rest, [*_SHAPES, _TIGHT]) else line


def _pair(line: str, shapes: list[re.Pattern[str]]) -> Listed | None:
    match = next(filter(None, (shape.fullmatch(line) for shape in shapes)), None)
    return (match[1], match[2]) if match else None


def _not_a_merge(number: int, line: str) -> TokenizerError:
    return TokenizerError(
        f'Line {number}: {quoted(line)} is not a merge. Write two tokens a line, as in "e + s", '
        'and a space as Ġ or " ".'
    )

"""Reading a list of merges as people have it: from a file, a notebook, a spreadsheet or a pen."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from bpe import limits
from bpe.core.alphabet import well_formed
from bpe.errors import TokenizerError, quoted
from bpe.inputs.files import unify_line_ends
from bpe.lessons.practice.check.literals import (
    Entry,
    Listing,
    from_python,
    is_python,
    spelled_out,
    tuple_in,
)
from bpe.lessons.practice.check.printouts import (
    PRINT_LINE,
    begins_with_word,
    from_printout,
    pair_of,
)
from bpe.lessons.practice.check.tokens import plain
from bpe.messages import Message, sentences

_LONGEST_LINE, _LONGEST_TITLE = 5000, 500
_ARROW = r"(?:-+>|=>|→|⇒|⟶)"
_QUOTED = r"""b?"(?:[^"\\]|\\.)+"|b?'(?:[^'\\]|\\.)+'"""
_TOKEN = rf"({_QUOTED}|\S+)"
# What may follow a pair: the token that it makes, or its count. Neither is needed.
_REST = rf"(?:\s*{_ARROW}.*|\s+=\s.*|\s*[:,]?\s+[(\[]?(?:[^\W\d]{{4,}}+\W*)?\d[\d,.]*[)\]]?)?"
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
_NUMBER = re.compile(  # "Step 1:", "1." or a bullet
    r"(?:[^\W\d]{2,}\s*#?\d+(?:/\d+)?[.):]?|\(?\d+[.):]|\d+(?=\s+\S+\s)(?!\s+\+)|[-*•])\s+"
)
_TITLE = re.compile(r"#\s*(?:version.*|\w\w.*)|// \w\w.* .*|\w\w.*:|\w\w\S*：", re.IGNORECASE)
_FENCED = re.compile(r"\s*```\w*(\n.*)```\s*", re.DOTALL)  # as pasted from a chat or a README
# A table's headings. A lone 左 or 右 is not among them, since 左 + 右 is a common merge.
_LEFT = "left|esquerd[ao]|izquierd[ao]|左(?:侧|边|词元)"
_RIGHT = "right|direit[ao]|derech[ao]|右(?:侧|边|词元)"
_HEADER = re.compile(rf"(?im)^(?=.*\b(?:{_LEFT})\b)(?=.*\b(?:{_RIGHT})\b).*?([,;\t|])")
# "Total: 4", "Learned 4 merges", "Done." or a rule
_REMARK = re.compile(r"[^\W\d]{3,}[\w ]*:.*|[A-Z][a-z]{2,}(?:(?: \S+){2,}|.*[.!…])|[-=*#]{3,}.*")
_MINBPE = re.compile(r"\s*minbpe v1\s*?\n.*\n\s*(\d{1,4})[ \t]*\n")  # then its special tokens
_PIECE_OF_PYTHON = re.compile(rb""".+,|[(\[]b?['"].+""")
_IDS = re.compile(r"([0-9]{1,9})\s+([0-9]{1,9})")


def read_merges(listing: str) -> Listing:
    """The pairs of a list, or of a program's output, with each token as it was written.

    >>> read_merges("1. a + n -> an\\n2. b + an -> ban").merges
    (('a', 'n'), ('b', 'an'))
    >>> read_merges("{(97, 97): 256, (256, 98): 257}").merges
    ((b'a', b'a'), (b'aa', b'b'))
    """
    limits.check_size(Message("The list of merges"), len(listing), limits.TEXT_BYTES)
    text = unify_line_ends(well_formed(listing)).lstrip("\ufeff")
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    read = _from_list_or_printout(text)
    if not read.merges:
        raise TokenizerError(
            Message('There are no merges to check. Write one a line, as in "e + s".')
        )
    if len(read.merges) > limits.MERGES:
        raise TokenizerError(
            Message(
                "The list has {count} merges, and the limit is {limit}. Check the first ones.",
                count=len(read.merges),
                limit=limits.MERGES,
            )
        )
    start, again = read.merges[:2], list(pairwise(read.merges))[2:]
    if len(set(start)) == 2 and start in again:
        number = again.index(start) + 3
        raise TokenizerError(
            Message("Merge {number} begins the merges again. Keep only one run.", number=number)
        )
    return read


def _from_list_or_printout(text: str) -> Listing:
    if header := _MINBPE.match(text):
        return _from_minbpe(text, header)
    try:
        listing = _from_list(text)
    except TokenizerError:
        found = from_printout(text)
        if found and (found.is_all or not is_python(text)):
            return found
        raise
    # A heading such as "Step 1" looks like two tokens too, and so does "['e', 's']".
    is_piece = listing.merges and _PIECE_OF_PYTHON.fullmatch(plain(listing.merges[0][0]))
    may_be_output = is_piece or begins_with_word(listing.merges)
    if may_be_output and (found := from_printout(text)):
        return found
    is_heading = listing.merges and re.fullmatch(r"[^\W\d]{3,}:?", str(listing.merges[0][0]))
    return listing._replace(is_all=False) if is_heading else listing


def _from_list(text: str) -> Listing:
    if is_python(text):
        return from_python(text)
    if header := _HEADER.search(text, 0, _LONGEST_TITLE):
        return spelled_out(list(_from_table(text, header.start(), header[1])))
    return _from_lines(text)


def _from_minbpe(text: str, header: re.Match[str]) -> Listing:
    """Only the merges of a .model file are read. Unlike `bpe.load`, this takes wrong ones too."""
    start = header[0].count("\n")
    lines = [(n, line) for n, line in _numbered(text).items() if n > start]
    entries = []
    for number, line in lines[int(header[1]) :]:
        if not (ids := _IDS.fullmatch(line)):
            raise TokenizerError(
                Message(
                    "Line {line}: {text} is not two IDs. Save it again.",
                    line=number,
                    text=quoted(line),
                )
            )
        entries.append(Entry((int(ids[1]), int(ids[2]))))
    return Listing(spelled_out(entries).merges)


def _numbered(text: str) -> dict[int, str]:
    return {n: line.strip() for n, line in enumerate(text.split("\n"), 1) if line.strip()}


def _from_table(text: str, start: int, delimiter: str) -> Iterator[Entry]:
    """A table with the columns `left` and `right`, such as the Train page's CSV."""
    above = text.count("\n", 0, start)
    reader = csv.reader(io.StringIO(text[start:]), delimiter=delimiter)
    try:
        names = [name.strip().lower() for name in next(reader)]
        columns = _column(names, _LEFT), _column(names, _RIGHT)
        rows = [(above + reader.line_num, row) for row in reader if "".join(row).strip()]
    except (csv.Error, ValueError):
        raise TokenizerError(
            Message(
                'Line {line}: this is not a table with columns "left" and "right". Save it as CSV '
                "again.",
                line=above + reader.line_num,
            )
        ) from None
    cells = [(line, [row[i] for i in columns if i < len(row) and row[i]]) for line, row in rows]
    # A token can only hold a space if a lone space was merged before. Otherwise it is padding.
    padded = not any(cell.isspace() for _, pair in cells for cell in pair)
    for line, pair in cells:
        if len(pair) < 2:
            raise TokenizerError(
                Message("Line {line}: a merge needs a left and a right token. Add both.", line=line)
            )
        left, right = (cell.strip() if padded else cell for cell in pair)
        yield Entry((left, right))


def _column(names: list[str], heading: str) -> int:
    """Its place, or else a ValueError."""
    return [bool(re.fullmatch(heading, name)) for name in names].index(True)


def _from_lines(text: str) -> Listing:
    lines = _numbered(text)
    for number, line in list(lines.items()):
        if not _TITLE.fullmatch(line) or ":" in line.split():
            break
        del lines[number]
    for number, line in lines.items():
        if len(line) > _LONGEST_LINE:
            raise _not_a_merge(number, line)
    remarks = _remarks(lines)
    lines = {number: line for number, line in lines.items() if number not in remarks}
    bare = {number: _unnumbered(line) for number, line in lines.items()}
    numbered = [line for number, line in lines.items() if bare[number] != line]
    if len(numbered) > len(lines) / 2 and not re.match(r"(?![01]\s)\d+\s", numbered[0]):  # a token
        if all(line[0].isalpha() and pair_of(line) for line in numbered):
            raise _not_a_merge(*min(lines.items()))  # it is a program's output
        lines = bare
    tight = all(_TIGHT.fullmatch(line) and line[0] not in "(\"'" for line in lines.values())
    has_plus = sum(line.split()[1:2] == ["+"] for line in lines.values()) > len(lines) / 2
    entries = []
    for number, line in lines.items():
        entry = tuple_in(line) or _entry(line, [_TIGHT] if tight else _SHAPES)
        # Among lines such as "e + s", one such as "+ t" has lost a space that was printed bare.
        if not entry or (
            has_plus and len(lines) > 1 and line.count("+") == entry.pair.count("+") == 1
        ):
            raise _not_a_merge(number, line)
        entries.append(entry)
    listing = spelled_out(entries)
    if not remarks:
        has_lone_plus = any("+" in entry.pair for entry in entries)
        return listing._replace(is_literal=False) if has_lone_plus else listing
    if not entries:
        raise _not_a_merge(*min(remarks.items()))
    note = Message(
        "These lines were not read as merges: {line_numbers}.",
        line_numbers=", ".join(map(str, remarks)),
    )
    return Listing(listing.merges, (*listing.notes, note), is_literal=False)


def _remarks(lines: dict[int, str]) -> dict[int, str]:
    """The sentences above and below a list. A line that starts with a token is never one."""
    if not any(map(_REMARK.fullmatch, lines.values())):
        return {}
    found = (_entry(line, shapes) for line in lines.values() for shapes in (_SHAPES, [_TIGHT]))
    made = {b"".join(plain(str(token)) for token in entry.pair) for entry in found if entry}

    def is_remark(item: tuple[int, str]) -> bool:
        line = item[1]
        starts_with_token = {line.split()[0].encode(), re.split("[+,;]", line)[0].encode()} & made
        may_be_merge = (
            starts_with_token or re.match(r"\w+ ?\d+[.):]", line) or pair_of(line) or "[(" in line
        )
        return bool(_REMARK.fullmatch(line)) and not may_be_merge

    above, below = (
        takewhile(is_remark, lines.items()),
        takewhile(is_remark, reversed(lines.items())),
    )
    return dict(sorted([*above, *below]))


def _unnumbered(line: str) -> str:
    """A line without its number or bullet, if a merge is left.

    >>> _unnumbered("Step 1: a n"), _unnumbered("1. 5")
    ('a n', '1. 5')
    """
    rest = line[number.end() :] if (number := _NUMBER.match(line)) else ""
    return rest if tuple_in(rest) or _entry(rest, [*_SHAPES, _TIGHT]) else line


def _entry(line: str, shapes: list[re.Pattern[str]]) -> Entry | None:
    match = next(filter(None, (shape.fullmatch(line) for shape in shapes)), None)
    return Entry((match[1], match[2]), line[match.end(2) :]) if match else None


def _not_a_merge(number: int, line: str) -> TokenizerError:
    problem = Message(
        'Line {line}: {text} is not a merge, such as "e + s".', line=number, text=quoted(line)
    )
    return TokenizerError(sentences(problem, PRINT_LINE))

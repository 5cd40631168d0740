"""Reading a list of merges as people have it: from a file, a notebook, a spreadsheet or a pen."""

import csv
import io
import re
from collections.abc import Iterator

from bpe import limits
from bpe.core.alphabet import well_formed
from bpe.errors import TokenizerError, quoted
from bpe.inputs.files import unify_line_ends
from bpe.lessons.practice.check.literals import Listed, from_ids, from_python, is_python, pair_in

_LONGEST_LINE, _LONGEST_TITLE = 5000, 500
_QUOTED = r"""b?"(?:[^"\\]|\\.)+"|b?'(?:[^'\\]|\\.)+'"""
_TOKEN = rf"({_QUOTED}|\S+)"
_ARROW = r"(?:-+>|=>|→|⇒|⟶)"
# What may follow a pair: the token that it makes, or its count. Neither is needed.
_REST = rf"(?:\s*{_ARROW}.*|\s+=\s.*|\s*[:,]?\s+[(\[]?(?:(?:count|freq)\w*\W*)?\d[\d,.]*[)\]]?)?"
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


def read_merges(listing: str) -> list[Listed]:
    """The pairs of a list, in order, with each token as it was written.

    >>> read_merges("1. a + n -> an\\n2. b + an -> ban")
    [('a', 'n'), ('b', 'an')]
    >>> read_merges("{(97, 97): 256, (256, 98): 257}")
    [(b'a', b'a'), (b'aa', b'b')]
    """
    limits.check_size("The list of merges", len(listing), limits.TEXT_BYTES)
    text = unify_line_ends(well_formed(listing)).lstrip("\ufeff")
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    if is_python(text):
        merges = from_python(text)
    elif header := _HEADER.search(text, 0, _LONGEST_TITLE):
        merges = list(_from_table(text, header.start(), header[1]))
    else:
        merges = _from_lines(text)
    if not merges:
        raise TokenizerError('There are no merges to check. Write one a line, as in "e + s".')
    if len(merges) > limits.MERGES:
        raise TokenizerError(
            f"The list has {len(merges):,} merges, and the limit is {limits.MERGES:,}. "
            "Check the first ones."
        )
    return merges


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


def _from_lines(text: str) -> list[Listed]:
    lines = {n: line.strip() for n, line in enumerate(text.split("\n"), 1) if line.strip()}
    for number, line in list(lines.items()):
        if not _TITLE.fullmatch(line) or ":" in line.split():
            break
        del lines[number]
    for number, line in lines.items():
        if len(line) > _LONGEST_LINE:
            raise _not_a_merge(number, line)
    bare = {number: _unnumbered(line) for number, line in lines.items()}
    numbered = sum(bare[n] != lines[n] for n in bare) > len(bare) / 2
    lines = bare if numbered else lines
    tight = all(_TIGHT.fullmatch(line) and line[0] not in "(\"'" for line in lines.values())
    pairs = []
    for number, line in lines.items():
        if not (pair := pair_in(line) or _pair(line, [_TIGHT] if tight else _SHAPES)):
            raise _not_a_merge(number, line)
        pairs.append(pair)
    return from_ids(pairs)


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

"""Rows of strings from CSV, TSV, xlsx, or cells pasted from a spreadsheet."""

import io
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import islice

import regex

from bpe.errors import TokenizerError, quoted
from bpe.inputs.files import File, check_zip, decode, ending_of, refusing_damage
from bpe.messages import Message, Wording, listed

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
FEW = 5  # items of a list that a message names

# Empty cells count too: a small file can name a cell a million rows down.
_MAX_CELLS = 10_000_000

_OPENING = 250_000  # characters, which are plenty to tell the separator by
_SEPARATORS = "\t;,"  # on a tie the first wins, being the least likely inside a cell
_SEPARATOR_LINE = regex.compile(r'"?sep=([\t;,|])"?[ \t;,]*(?=\n)', regex.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Row:
    """A row's cells, and its number as an editor or a spreadsheet shows it."""

    line: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> int:
        """How many cells are not empty."""
        return len(self.cells) - self.cells.count("")

    def quoted(self) -> str:
        """The row as a message quotes it."""
        return quoted(" | ".join(filter(None, self.cells)))


@dataclass(frozen=True)
class Table:
    """Rows of one width, with no empty row or column, and notes on how they were read."""

    rows: list[Row]
    notes: tuple[Message, ...] = ()
    separator: str = ""  # a workbook has none


def read_table(
    file: File, encoding: str | None = None, is_header: Callable[[Row], bool] = lambda _: False
) -> Table:
    """Read a workbook or a text table. Among sheets, `is_header` tells the one that is wanted."""
    if is_workbook(file):
        return _read_workbook(file, is_header)
    return parse_table(decode(file, encoding))


def parse_table(text: str, separators: str = _SEPARATORS) -> Table:
    separator = separator_of(text, separators)
    return Table(parse_rows(text, separator), separator=separator)


def is_formula(cell: str) -> bool:
    """Whether a spreadsheet would take a cell's text for a formula."""
    return cell.lstrip().startswith(tuple("=+-@＝＋－＠"))


def is_workbook(file: File) -> bool:
    return ending_of(file.name) == ".xlsx"


def left_out_note(name: str, rows: Sequence[Row]) -> tuple[Message, ...]:
    """Tell the user which rows of the file called `name` were not read as data."""
    if not rows:
        return ()
    shown = [
        Message("line {line} ({row})", "in a list", line=str(row.line), row=row.quoted())
        for row in rows
    ]
    return (
        Message(
            "{file}: rows above the table, or with its total, are left out: {lines}.",
            file=name,
            lines=first_few(shown),
        ),
    )


def first_few(items: Sequence[Wording], *, semicolons: bool = False) -> Wording:
    """The start of a list that may be long. `semicolons` are for items that may hold commas.

    >>> print(first_few("abcdefg"), "/", first_few(["a, b", "c"], semicolons=True))
    a, b, c, d, e and 2 more / a, b; c
    """
    shown = list(items[:FEW])
    if len(items) > FEW:
        shown.append(
            Message("{count} more", "ends a list: a, b and 3 more", count=len(items) - FEW)
        )
    return reduce(_with_semicolon, shown) if semicolons else listed(shown)


def _with_semicolon(first: Wording, second: Wording) -> Wording:
    return Message("{first}; {second}", "two items of a list", first=first, second=second)


def parse_rows(text: str, separator: str = "") -> list[Row]:
    """Split text at its tabs, semicolons or commas, and drop padding and what is empty.

    >>> parse_rows('low ;; 5\\n\\n"a;b";;1,200')
    [Row(line=1, cells=('low', '5')), Row(line=3, cells=('a;b', '1,200'))]
    """
    declared, separator = _SEPARATOR_LINE.match(text), separator or separator_of(text)
    check_cells(_cell_ends(text, separator))
    return tidy(_split(text[declared.end() :] if declared else text, separator))


def _cell_ends(text: str, separator: str) -> int:
    """How many separators and line ends stand outside quotes. It makes no cell, so it is quick.

    >>> _cell_ends('low,5\\n"a,b",2\\n', ",")
    4
    """
    unquoted = "".join(text.split('"')[::2])
    return unquoted.count(separator) + unquoted.count("\n")


def separator_of(text: str, among: str = _SEPARATORS) -> str:
    """The separator that a table declares, or else the one that gives it the most regular rows."""
    if declared := _SEPARATOR_LINE.match(text):
        return declared[1]
    return max(among, key=lambda each: _regular_rows(text[:_OPENING], each))


def _regular_rows(text: str, separator: str) -> int:
    """How many of the first rows this separator cuts into the same number of cells."""
    rows = islice(_split(text, separator), 100)
    widths = Counter(len(row.cells) for row in rows if row.filled > 1)
    return max(widths.values(), default=0)


def _split(text: str, separator: str) -> Iterator[Row]:
    """Cut text into cells. Quotes count only when they wrap a whole cell.

    The `csv` module cannot do this. It lets a word that is just a quote swallow the rows below
    it, drops the quotes of `"Hi," I said`, and does not tell padding from spaces inside quotes.
    """
    ends = regex.escape(separator) + r"\n"
    inside = _inside_tsv_quotes(text) if separator == "\t" else r'(?:[^"]++|"")*+'
    cell = regex.compile(rf'(?: *+"({inside})" *+|([^{ends}]*+))([{ends}]|\Z)')
    line = 1
    cells: list[str] = []
    for match in cell.finditer(text):
        in_quotes, bare, end = match.groups()
        cells.append(bare.strip() if in_quotes is None else in_quotes.replace('""', '"'))
        if end != separator:
            yield Row(line, tuple(cells))
            line += 1 + "".join(cells).count("\n")
            cells = []


def _inside_tsv_quotes(text: str) -> str:
    """Most TSV files quote nothing, so a quotation may open in one cell and close in a later one.

    A quoted cell therefore holds line ends or tabs but not both, and no tabs if the lines are even.
    """
    without_tabs = r'(?:[^"\t]++|"")*+'
    if len({line.count("\t") for line in text.split("\n") if line}) == 1:
        return without_tabs
    return without_tabs + r'|(?:[^"\n]++|"")*+'


def tidy(rows: Iterable[Row]) -> list[Row]:
    """Drop the empty rows and columns, and give all rows one width."""
    kept = []
    used: set[int] = set()
    cells_seen = 0
    for row in rows:
        cells_seen += len(row.cells) or 1
        if row.filled:
            kept.append(row)
            used.update(i for i, cell in enumerate(row.cells) if cell)
        check_cells(max(cells_seen, len(kept) * len(used)))
    columns = sorted(used)
    return [Row(row.line, _cells_in(row, columns)) for row in kept]


def _cells_in(row: Row, columns: Sequence[int]) -> tuple[str, ...]:
    return tuple(row.cells[i] if i < len(row.cells) else "" for i in columns)


def check_cells(cells: int) -> None:
    """Refuse a table of too many cells, before they are made."""
    if cells > _MAX_CELLS:
        raise TokenizerError(
            Message(
                "The table spans more than {most} cells. Copy the rows and columns that you need "
                "into a new file.",
                most=_MAX_CELLS,
            )
        )


def _read_workbook(file: File, is_header: Callable[[Row], bool]) -> Table:
    """Read the one visible sheet that holds a table, or else the one with the wanted header."""
    with refusing_damage(file.name), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles, which we skip
        check_zip(file)
        sheets = {title: rows for title, rows in _read_sheets(file) if rows}
    if len(sheets) < 2:
        return Table(next(iter(sheets.values()), []))
    tables = [title for title, rows in sheets.items() if sum(row.filled > 1 for row in rows) > 1]
    headed = [title for title in tables if any(map(is_header, sheets[title][:20]))]
    candidates = headed or tables or list(sheets)
    if len(candidates) > 1:
        raise TokenizerError(
            Message(
                "{file} has several sheets that could be meant: {sheets}. Hide or delete all but "
                "one.",
                file=file.name,
                sheets=first_few([quoted(title) for title in candidates]),
            )
        )
    [title] = candidates
    note = Message("{file}: only the sheet {sheet} was read.", file=file.name, sheet=quoted(title))
    return Table(sheets[title], (note,))


def _read_sheets(file: File) -> Iterator[tuple[str, list[Row]]]:
    import openpyxl  # slow to import, and seldom needed

    book = openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, data_only=True)
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        # Some programs record a wrong size, and openpyxl would stop reading there.
        sheet.reset_dimensions()
        numbered = enumerate(sheet.iter_rows(values_only=True), start=1)
        rows = (Row(line, tuple(map(cell_text, values))) for line, values in numbered)
        yield sheet.title, tidy(rows)


def cell_text(value: object) -> str:
    """A cell as text. Excel spells the CR of a line break as _x000D_."""
    return "" if value is None else str(value).replace("_x000D_", "").strip()

"""Word counts in the rows of a table: which rows hold them, and which two columns."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from bpe.errors import quoted
from bpe.inputs import headings
from bpe.inputs.entries import CountEntry, add_up, count_of
from bpe.inputs.other_tables import is_numbering, refuse_other_entries, refuse_other_headings
from bpe.inputs.places import ProblemAt
from bpe.inputs.tables import Row
from bpe.messages import Message

_NUMERIC = regex.compile(r"[-−+×x(]?\d[\d\s.,，'’eE+]*+\)?")

# A number that shows which mark is the decimal one: 5,0 or 1.234.567, and 5.0 or 1,234,567.
_SHOWS_DECIMAL_COMMA = regex.compile(r"[\d.\s]+,\d\d?|\d+\.\d{3}[.,][\d.,]+")
_SHOWS_DECIMAL_POINT = regex.compile(r"[\d,\s]+\.\d\d?|\d+,\d{3}[.,][\d.,]+")
_ONE_COMMA = regex.compile(r"[1-9]\d{0,2},\d{3}")


@dataclass(frozen=True)
class CountTable:
    """The counts in a table, and the rows that are no part of them."""

    counts: dict[str, int]
    left_out: list[Row]  # those above the first count, and one that holds the total


def count_rows(rows: Sequence[Row], separator: str = "") -> CountTable:
    """Read the rows of a table whose cells had `separator` between them.

    >>> table = count_rows([Row(1, ("Wort", "Anzahl")), Row(2, ("tief", "5"))])
    >>> table.counts, table.left_out
    ({'tief': 5}, [Row(line=1, cells=('Wort', 'Anzahl'))])
    """
    if header := _find_header(rows):
        titles, body = [], [row for row in rows if row.line > header.line]
    else:
        start = next((i for i, row in enumerate(rows) if _has_number(row)), 0)
        titles, body = list(rows[:start]), list(rows[start:])
    if not body:
        return CountTable({}, titles)
    if not header:
        numeric = [i for i, cells in enumerate(_first_cells(body)) if _is_numeric(cells)]
        top = titles[-1] if titles else body[0]
        if top.filled > 1 and not _has_number(top):
            refuse_other_headings(top, numeric)
    word, count = _find_columns(header, body)
    mark = _decimal_mark([row.cells[count] for row in body])
    entries = [CountEntry(row.cells[word], row.cells[count], row.line, mark == ",") for row in body]
    if not header:
        refuse_other_entries(entries)
    _refuse_stray_cells(header, body, word, count)
    if separator == ";" and not mark:  # spreadsheets use semicolons where the comma is decimal
        for entry in entries:
            if _ONE_COMMA.fullmatch(entry.count):
                raise entry.refusal(
                    Message(
                        "{number} may be thousands or a decimal. Write it without the comma.",
                        number=quoted(entry.count),
                    )
                )
    if _ends_in_a_total(entries):
        return CountTable(add_up(entries[:-1]), [*titles, body[-1]])
    return CountTable(add_up(entries), titles)


def is_count_heading(cell: str) -> bool:
    return headings.means(headings.COUNT, cell)


def names_counts(row: Row) -> bool:
    """Whether a row heads a column of counts. With a number in it, "count" is just a word."""
    return any(map(is_count_heading, row.cells)) and not _has_number(row)


def _has_number(row: Row) -> bool:
    return row.filled > 1 and any(_NUMERIC.fullmatch(cell) for cell in row.cells)


def _find_header(rows: Sequence[Row]) -> Row | None:
    """The row that names a column of counts."""
    for row in rows[:20]:
        if names_counts(row) and (row is rows[0] or _headed(row, headings.WORD)):
            return row
    return None


def _find_columns(header: Row | None, body: Sequence[Row]) -> tuple[int, int]:
    """Which column holds the words and which the counts: by heading, or else by content."""
    columns = _first_cells(body)
    filled = [i for i, cells in enumerate(columns) if cells.count("") <= len(cells) / 2]
    if len(filled) > 2 and is_numbering(columns[filled[0]]):
        del filled[0]
    numeric = [i for i in filled if _is_numeric(columns[i])]
    if len(filled) == 2 and len(numeric) != 1:
        numeric = filled[1:]  # when the content does not tell, the word comes first
    counts = _headed(header, headings.COUNT) or numeric
    words = _headed(header, headings.WORD) or [i for i in filled if i not in counts]
    if len(words) != 1 or len(counts) != 1:
        raise ProblemAt(
            body[0].line,
            Message(
                "it is not clear where the word and the count are in {row}. Head one column "
                '"word" and another "count".',
                "follows a place and a colon",
                row=body[0].quoted(),
            ),
        )
    return words[0], counts[0]


def _first_cells(body: Sequence[Row]) -> list[list[str]]:
    """Enough of each column to tell what it holds."""
    return [[row.cells[i] for row in body[:100]] for i in range(len(body[0].cells))]


def _headed(header: Row | None, heading: regex.Pattern[str]) -> list[int]:
    cells = header.cells if header else ()
    return [i for i, cell in enumerate(cells) if headings.means(heading, cell)]


def _is_numeric(cells: Sequence[str]) -> bool:
    numbers = [cell for cell in cells if _NUMERIC.fullmatch(cell)]
    return len(numbers) > len(cells) / 2


def _decimal_mark(numbers: Sequence[str]) -> str | None:
    """The decimal mark of a column, if some of its numbers show it and none disagrees.

    >>> _decimal_mark(["1.200", "1.234.567"]), _decimal_mark(["1.200", "5"])
    (',', None)
    """
    marked = [number for number in numbers if not number.isdigit()]
    comma = any(_SHOWS_DECIMAL_COMMA.fullmatch(number) for number in marked)
    point = any(_SHOWS_DECIMAL_POINT.fullmatch(number) for number in marked)
    if comma == point:
        return None
    return "," if comma else "."


def _refuse_stray_cells(header: Row | None, body: Sequence[Row], word: int, count: int) -> None:
    """Catch a comma that cut a cell in two, as in `low,1,200`, and a quote left open."""
    beyond = range(max(word, count) + 1, len(body[0].cells))
    unnamed = [i for i in beyond if not (header and header.cells[i])]
    for row in body:
        if any(row.cells[i] for i in unnamed) or "\n" in row.cells[word].strip():
            raise ProblemAt(
                row.line,
                Message(
                    "{row} is more than a word and its count. Put double quotes around a cell "
                    "that holds a comma, and write a quote as {quotes}.",
                    row=row.quoted(),
                    quotes='""""',
                ),
            )


def _ends_in_a_total(entries: Sequence[CountEntry]) -> bool:
    *others, last = entries
    is_named = not last.word.rstrip(":") or headings.means(headings.TOTAL, last.word)
    return is_named and len(others) > 1 and count_of(last) == sum(map(count_of, others))

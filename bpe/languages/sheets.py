"""Translations in a table, which has a column for each language or a row for each."""

import re
from collections.abc import Sequence

from bpe.errors import TokenizerError, quoted
from bpe.inputs.tables import Row, left_out_note
from bpe.languages.names import find_tag, is_remark

Labelled = list[tuple[str, list[str]]]  # each language as the file names it, with its passages

_IDENTIFIER = re.compile(r"[A-Za-z_#-]*\d[\d.:_-]*")
_WORDS_THAT_ARE_TAGS = ("Hi", "No", "Ja")  # in a row of passages, as in "English, Hi, Bye"


def read_sheet(name: str, rows: Sequence[Row]) -> tuple[Labelled, list[str]]:
    """The languages in the table called `name`, and notes on what was left out or guessed.

    >>> read_sheet("a.csv", [Row(1, ("English", "Hello")), Row(2, ("pt", "Olá"))])[0]
    [('English', ['Hello']), ('pt', ['Olá'])]
    """
    start = _header_index(rows)
    if naming := _columns_that_name_languages(rows, start):
        return _read_rows(name, rows, naming)
    return _read_columns(name, rows, start)


def _header_index(rows: Sequence[Row]) -> int | None:
    """Where the row that names the languages is. One name is enough only in the first full row."""
    needed = 1
    for index, row in enumerate(rows[:20]):
        cells = [cell.strip() for cell in row.cells if cell]
        # "No" is more often an answer, or the heading of a number, than Norwegian.
        languages = {find_tag(cell) for cell in cells if cell.lower() != "no"} - {None}
        if len(languages) >= needed and (len(cells) > 1 or len(row.cells) == 1):
            return index
        if len(cells) == len(row.cells):
            needed = 2
    return None


def _columns_that_name_languages(rows: Sequence[Row], start: int | None) -> list[int]:
    """The columns that are mostly names of languages, and more so than the header is."""
    across = 0.0
    if start is not None:
        headings = [cell.strip() for cell in rows[start].cells if cell]
        tags = [find_tag(cell) for cell in headings if cell not in _WORDS_THAT_ARE_TAGS]
        across = len(set(tags) - {None}) / len(headings)
    first_rows = [row.cells for row in rows[:20] if row.filled > 1]
    naming = []
    for column, cells in enumerate(zip(*first_rows, strict=True)):
        named = [tag for cell in cells if (tag := find_tag(cell.strip()))]
        if len(set(named)) > 1 and len(named) / len(cells) > max(across, 0.5):
            naming.append(column)
    return naming


def _read_columns(name: str, rows: Sequence[Row], start: int | None) -> tuple[Labelled, list[str]]:
    body = rows if start is None else rows[start + 1 :]
    notes = [*left_out_note(name, rows[: start or 0])]
    if start is None:
        notes.append(f"{name} has no heading that names a language, so every row was read.")
    languages = []
    for column, cells in enumerate(zip(*(row.cells for row in body), strict=True)):
        heading = "" if start is None else rows[start].cells[column].strip()
        label = heading or f"Column {column + 1}"
        passages = [cell.strip() for cell in cells]
        if _holds_no_sentences(passages):
            if heading or any(passages):
                notes.append(f"{name}: {quoted(label)} holds no sentences, and was left out.")
            continue
        if not heading:
            _refuse_stray_cells(name, body, column)
        languages.append((label, passages))
    return languages, notes


def _read_rows(name: str, rows: Sequence[Row], naming: list[int]) -> tuple[Labelled, list[str]]:
    """The first of the columns `naming` gives each row its language."""
    labels = [row.cells[naming[0]].strip() for row in rows]
    start = next(i for i, row in enumerate(rows) if row.filled > 1 and find_tag(labels[i]))
    titles, body = rows[:start], rows[start:]
    header = titles[-1] if titles and titles[-1].filled > 1 else None
    notes = [f"{name} was read with a row for each language.", *left_out_note(name, titles)]
    kept = []
    for column in range(len(body[0].cells)):
        heading = header.cells[column] if header else ""
        if column in naming:
            continue
        if is_remark(heading) or _holds_no_sentences([row.cells[column] for row in body]):
            label = heading or f"Column {column + 1}"
            notes.append(f"{name}: {quoted(label)} holds no passages, and was left out.")
            continue
        if header and not heading:
            _refuse_stray_cells(name, body, column)
        kept.append(column)
    languages = [
        (label or f"Row {row.line}", [row.cells[column].strip() for column in kept])
        for label, row in zip(labels[start:], body, strict=True)
    ]
    return languages, notes


def _holds_no_sentences(cells: Sequence[str]) -> bool:
    """Whether a column is empty or mostly numbers. Its heading cannot tell: "id" is Indonesian."""
    filled = [cell for cell in cells if cell]
    return 3 * sum(bool(_IDENTIFIER.fullmatch(cell)) for cell in filled) >= 2 * len(filled)


def _refuse_stray_cells(name: str, body: Sequence[Row], column: int) -> None:
    """A column with no heading and few cells is what an unquoted comma leaves behind."""
    filled = [row for row in body if row.cells[column]]
    if 2 * len(filled) <= len(body):
        raise TokenizerError(
            f"{name}, line {filled[0].line}: {quoted(filled[0].cells[column])} is in no language's "
            "column. Put double quotes around a passage that holds a comma, or head the column."
        )

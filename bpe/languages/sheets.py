"""Translations in a table, which has a column for each language or a row for each."""

import re
from collections.abc import Sequence

from bpe.errors import TokenizerError, quoted
from bpe.inputs.tables import Row, first_few, left_out_note
from bpe.languages.names import UNNAMED, find_english, find_tag, is_heading, is_remark
from bpe.languages.shown_names import shown_language
from bpe.messages import Message

Labelled = list[tuple[str, list[str]]]  # each language as the file names it, with its passages

_IDENTIFIER = re.compile(r"[A-Za-z_#-]*\d[\d.:_-]*")
_SHORT_WORD = re.compile(r"[A-Z][a-z]{1,2}|[a-z]{3}")
_WORDS_THAT_ARE_TAGS = ("Hi", "No", "Ja")  # in a row of passages, as in "English, Hi, Bye"


def read_sheet(name: str, rows: Sequence[Row]) -> tuple[Labelled, list[Message]]:
    """The languages in the table called `name`, and notes on what was left out.

    >>> read_sheet("a.csv", [Row(1, ("English", "Hello")), Row(2, ("pt", "Olá"))])[0]
    [('English', ['Hello']), ('pt', ['Olá'])]
    """
    _refuse_list_of_sentences(name, rows)
    start = _header_index(rows)
    if naming := _columns_that_name_languages(rows, start):
        return _read_rows(name, rows, naming)
    return _read_columns(name, rows, start)


def names_languages(row: Row) -> bool:
    """Whether a row names two languages or more."""
    return len({find_tag(cell.strip()) for cell in row.cells} - {None}) > 1


def _refuse_list_of_sentences(name: str, rows: Sequence[Row]) -> None:
    """A column that repeats one tag labels sentences. Nothing aligns them with another list."""
    if len(rows) < 2 or any(map(names_languages, rows[:1])):
        return
    body = rows[1:20] if len(rows) > 2 else rows
    for cells in zip(*(row.cells for row in body), strict=True):
        if len(set(cells)) == 1 and find_tag(cells[0]) and cells[0].lower() != "no":
            raise TokenizerError(
                Message(
                    "{file} lists sentences in one language, {label}, without their translations. "
                    "Use a table with a column for each language.",
                    file=name,
                    label=quoted(cells[0]),
                )
            )


def _header_index(rows: Sequence[Row]) -> int | None:
    """Where the row that names the languages is. One name is enough only in the first full row."""
    needed = 1
    for index, row in enumerate(rows[:20]):
        cells = [cell.strip() for cell in row.cells if cell]
        # "No" is more often an answer, or the heading of a number, than Norwegian.
        languages = {find_tag(cell) for cell in cells if cell.lower() != "no"} - {None}
        if len(languages) == 1 and not any(map(_is_plainly_a_language, cells)):
            languages = set()
        named = len(languages) >= needed or sum(map(is_heading, cells)) + len(languages) > 1
        if named and (len(cells) > 1 or len(row.cells) == 1):
            return index
        if len(cells) == len(row.cells):
            needed = 2
    return None


def _is_plainly_a_language(cell: str) -> bool:
    """Alone in its row, "Hi" or "cat" is a word, and not the tag of Hindi or Catalan."""
    return bool(find_english([cell]) or (find_tag(cell) and not _SHORT_WORD.fullmatch(cell)))


def _columns_that_name_languages(rows: Sequence[Row], start: int | None) -> list[int]:
    """The columns that are mostly names of languages, unless a header names two or more."""
    if start is not None:
        headings = [cell.strip() for cell in rows[start].cells if cell not in _WORDS_THAT_ARE_TAGS]
        if len(set(map(find_tag, headings)) - {None}) > 1:
            return []  # words such as "cat" and "sun" are tags too, and may fill a column
    first_rows = [row.cells for row in rows[:20] if row.filled > 1]
    naming = []
    for column, cells in enumerate(zip(*first_rows, strict=True)):
        named = [tag for cell in cells if (tag := find_tag(cell.strip()))]
        if len(set(named)) > 1 and 2 * len(named) > len(cells):
            naming.append(column)
    return naming


def _read_columns(
    name: str, rows: Sequence[Row], start: int | None
) -> tuple[Labelled, list[Message]]:
    body = rows if start is None else rows[start + 1 :]
    notes = [*left_out_note(name, rows[: start or 0])]
    if start is None:
        notes.append(
            Message(
                "{file} has no heading that names a language, so every row was read.", file=name
            )
        )
    languages, left_out = [], []
    for column, cells in enumerate(zip(*(row.cells for row in body), strict=True)):
        heading = "" if start is None else rows[start].cells[column].strip()
        label = heading or f"Column {column + 1}"
        passages = [cell.strip() for cell in cells]
        if _holds_no_sentences(passages):
            if heading or any(passages):
                left_out.append(label)
            continue
        if not heading:
            _refuse_stray_cells(name, body, column)
        languages.append((label, passages))
    return languages, notes + _columns_note(name, left_out)


def _read_rows(name: str, rows: Sequence[Row], naming: list[int]) -> tuple[Labelled, list[Message]]:
    """The first of the columns `naming` gives each row its language."""
    labels = [row.cells[naming[0]].strip() for row in rows]
    start = next(i for i, row in enumerate(rows) if row.filled > 1 and find_tag(labels[i]))
    titles, body = rows[:start], rows[start:]
    header = titles[-1] if titles and titles[-1].filled > 1 else None
    notes = [
        Message("{file} was read with a row for each language.", file=name),
        *left_out_note(name, titles),
    ]
    kept, left_out = [], []
    for column in range(len(body[0].cells)):
        heading = header.cells[column] if header else ""
        if column in naming:
            continue
        if is_remark(heading) or _holds_no_sentences([row.cells[column] for row in body]):
            left_out.append(heading or f"Column {column + 1}")
            continue
        if header and not heading:
            _refuse_stray_cells(name, body, column)
        kept.append(column)
    languages = [
        (label or f"Row {row.line}", [row.cells[column].strip() for column in kept])
        for label, row in zip(labels[start:], body, strict=True)
    ]
    return languages, notes + _columns_note(name, left_out)


def _columns_note(name: str, labels: Sequence[str]) -> list[Message]:
    if not labels:
        return []
    shown = [
        shown_language(label) if UNNAMED.fullmatch(label) else quoted(label) for label in labels
    ]
    return [
        Message(
            "{file}: these columns hold no passages, so are left out: {columns}.",
            file=name,
            columns=first_few(shown),
        )
    ]


def _holds_no_sentences(cells: Sequence[str]) -> bool:
    """Whether a column is empty or mostly numbers. Its heading cannot tell: "id" is Indonesian."""
    filled = [cell for cell in cells if cell]
    return 3 * sum(bool(_IDENTIFIER.fullmatch(cell)) for cell in filled) >= 2 * len(filled)


def _refuse_stray_cells(name: str, body: Sequence[Row], column: int) -> None:
    """A column with no heading and few cells is what an unquoted comma leaves behind."""
    filled = [row for row in body if row.cells[column]]
    if 2 * len(filled) <= len(body):
        raise TokenizerError(
            Message(
                "{file}, line {line}: {text} is in no language's column. Put double quotes around "
                "a passage that holds a comma, or head the column.",
                file=name,
                line=str(filled[0].line),
                text=quoted(filled[0].cells[column]),
            )
        )

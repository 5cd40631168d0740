"""The same passages in several languages, from a table or from a text file for each language."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bpe.errors import TokenizerError, quoted
from bpe.inputs.files import File, decode
from bpe.inputs.tables import TABLE_SUFFIXES, Row, is_workbook, left_out_note, read_table
from bpe.languages.names import find_tag
from bpe.limits import CORPUS_BYTES, check_size

# FLORES-200 takes about 40 MB for the 204 files of one split.
MAX_BYTES = 2 * CORPUS_BYTES

_TEXT_SUFFIXES = re.compile(r"(\.(txt|dev|devtest|test))+\Z", re.IGNORECASE)
_IDENTIFIER = re.compile(r"[A-Za-z_#-]*\d[\d.:_-]*")


@dataclass(frozen=True)
class Parallel:
    """Passages by language tag, in lists of one length, with "" where a passage is missing."""

    texts: dict[str, list[str]]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class _Translation:
    """One language's passages, and the name of the file that they came from."""

    source: str
    tag: str
    passages: list[str]


def read_parallel(files: Sequence[File], *, encoding: str | None = None) -> Parallel:
    """Read tables with a column per language, or text files with a line per passage.

    >>> read_parallel([File("hello.csv", "English;PT\\nHello;Olá\\nBye;".encode())]).texts
    {'en': ['Hello', 'Bye'], 'pt': ['Olá', '']}
    """
    check_size("The parallel text", sum(len(file.data) for file in files), MAX_BYTES)
    translations: list[_Translation] = []
    notes: list[str] = []
    for file in files:
        is_table = is_workbook(file) or file.name.lower().endswith(TABLE_SUFFIXES)
        found, file_notes = (_read_columns if is_table else _read_lines)(file, encoding)
        if not any(any(each.passages) for each in found):
            raise TokenizerError(f"{file.name} has no passages. Put one on each line or row.")
        translations += found
        notes += file_notes
    _check_languages(translations)
    length = _common_length(translations)
    return Parallel({each.tag: each.passages[:length] for each in translations}, tuple(notes))


def complete(
    texts: Mapping[str, Sequence[str]], languages: Iterable[str]
) -> tuple[dict[str, list[str]], list[int]]:
    """The passages that all of `languages` have, and the numbers, from 1, of those left out.

    >>> complete({"en": ["Hello", "Bye"], "pt": ["Olá", ""], "de": ["", ""]}, ["en", "pt"])
    ({'en': ['Hello'], 'pt': ['Olá']}, [2])
    """
    kept: dict[str, list[str]] = {tag: [] for tag in languages}
    if missing := [tag for tag in kept if tag not in texts]:
        raise TokenizerError(f"There is no text in {quoted(missing[0])}. Choose another language.")
    if len({len(texts[tag]) for tag in kept}) > 1:
        raise _unequal({tag: len(texts[tag]) for tag in kept})
    left_out = []
    for number, passages in enumerate(zip(*(texts[tag] for tag in kept), strict=True), start=1):
        if all(passage.strip() for passage in passages):
            for tag, passage in zip(kept, passages, strict=True):
                kept[tag].append(passage)
        else:
            left_out.append(number)
    return kept, left_out


def _check_languages(translations: Sequence[_Translation]) -> None:
    if len(translations) < 2:
        found = f"{translations[0].source} holds one language" if translations else "No file given"
        raise TokenizerError(
            f"{found}, and a comparison needs two. "
            "Use a table with a column per language, or a text file for each."
        )
    seen: dict[str, _Translation] = {}
    for each in translations:
        first = seen.setdefault(each.tag, each)
        if first is not each:
            where = " and ".join(dict.fromkeys([first.source, each.source]))
            raise TokenizerError(
                f"{quoted(each.tag)} appears twice, in {where}. Leave one out, or rename it."
            )


def _common_length(translations: Sequence[_Translation]) -> int:
    """How many passages there are. Files may differ only in the blank lines at their ends."""
    lengths = {each.source: len(each.passages) for each in translations}
    filled = dict.fromkeys(lengths, 0)
    for each in translations:
        last = max((n for n, passage in enumerate(each.passages, start=1) if passage), default=0)
        filled[each.source] = max(filled[each.source], last)
    if len(set(lengths.values())) > 1 and len(set(filled.values())) > 1:
        raise _unequal(filled)
    return max(filled.values())


def _unequal(lengths: Mapping[str, int]) -> TokenizerError:
    """Name the odd ones out first: among 200 files, they are the ones to mend."""
    names: dict[int, list[str]] = {}
    for name, length in lengths.items():
        names.setdefault(length, []).append(name)
    rarest_first = sorted(names, key=lambda length: len(names[length]))
    groups = [f"{length:,} in {some(names[length], ', ')}" for length in rarest_first]
    return TokenizerError(
        f"The numbers of passages differ: {some(groups, '; ')}. "
        "Give each a line per passage, with an empty line where one is missing."
    )


def some(items: Sequence[str], separator: str) -> str:
    """The first few of a list that may be long, for a message."""
    more = f" and {len(items) - 5} more" if len(items) > 5 else ""
    return separator.join(items[:5]) + more


# A text file for each language


def _read_lines(file: File, encoding: str | None) -> tuple[list[_Translation], tuple[str, ...]]:
    decoded = decode(file, encoding)
    passages = [line.strip() for line in decoded.text.removesuffix("\n").split("\n")]
    return [_Translation(file.name, tag_in_name(file.name), passages)], decoded.notes(file.name)


def tag_in_name(name: str) -> str:
    """The language that a file is named after, or else its name.

    >>> [tag_in_name(name) for name in ("por_Latn.dev", "news.pt", "Greek.txt", "mine.txt")]
    ['por_Latn', 'pt', 'el', 'mine']
    """
    stem = _TEXT_SUFFIXES.sub("", name) or name
    return next(filter(None, map(find_tag, reversed(stem.split(".")))), stem)


# A table with a column for each language


def _read_columns(file: File, encoding: str | None) -> tuple[list[_Translation], tuple[str, ...]]:
    table = read_table(file, encoding)
    start = _header_index(table.rows)
    body = table.rows if start is None else table.rows[start + 1 :]
    notes = [*table.notes, *left_out_note(file.name, table.rows[: start or 0])]
    if start is None:
        notes.append(f"{file.name} has no heading that names a language, so every row was read.")
    translations = []
    for column, cells in enumerate(zip(*(row.cells for row in body), strict=True)):
        heading = "" if start is None else table.rows[start].cells[column].strip()
        label = heading or f"Column {column + 1}"
        passages = [cell.strip() for cell in cells]
        if _holds_no_sentences(passages):
            if heading or any(passages):
                notes.append(f"{file.name}: {quoted(label)} holds no sentences, and was left out.")
            continue
        if not heading:
            _refuse_stray_cells(file.name, body, column)
        elif not find_tag(heading):
            notes.append(f"{file.name}: {quoted(heading)} was taken for the name of a language.")
        translations.append(_Translation(file.name, find_tag(label) or label, passages))
    return translations, tuple(notes)


def _holds_no_sentences(cells: Sequence[str]) -> bool:
    """Whether a column is empty or mostly numbers. Its heading cannot tell: "id" is Indonesian."""
    filled = [cell for cell in cells if cell]
    return 3 * sum(bool(_IDENTIFIER.fullmatch(cell)) for cell in filled) >= 2 * len(filled)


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


def _refuse_stray_cells(name: str, body: Sequence[Row], column: int) -> None:
    """A column with no heading and few cells is what an unquoted comma leaves behind."""
    filled = [row for row in body if row.cells[column]]
    if 2 * len(filled) <= len(body):
        raise TokenizerError(
            f"{name}, line {filled[0].line}: {quoted(filled[0].cells[column])} is in no language's "
            "column. Put double quotes around a passage that holds a comma, or head the column."
        )

"""A corpus from one file or several: running text, or words with their counts."""

import os
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from bpe.errors import TokenizerError, quoted
from bpe.inputs.count_dictionaries import is_dictionary
from bpe.inputs.count_tables import count_rows
from bpe.inputs.counts import is_table, parse_counts
from bpe.inputs.files import File, decode, read_file
from bpe.inputs.tables import TABLE_SUFFIXES, is_workbook, left_out_note, read_table
from bpe.limits import CORPUS_BYTES, WORD_COUNT, check_size

Corpus = str | Mapping[str, int]
Kind = Literal["text", "counts"]
FilePath = str | os.PathLike[str]


@dataclass(frozen=True)
class Reading:
    """A corpus, and a note for the user on each guess that was made in reading it."""

    corpus: str | dict[str, int]
    notes: tuple[str, ...]


def read_corpus(
    path: FilePath | Sequence[FilePath], *, kind: Kind | None = None, encoding: str | None = None
) -> str | dict[str, int]:
    """Read a file, or several, as a text or as {word: count}. Each guess gives a warning.

    Without `kind`, the extension decides: see `kind_of`.
    """
    paths = [path] if isinstance(path, str | os.PathLike) else path
    files: list[File] = []
    size = 0
    for each in paths:
        files.append(read_file(each, CORPUS_BYTES))
        size += len(files[-1].data)
        check_size("The corpus", size, CORPUS_BYTES)
    reading = read_files(files, kind=kind, encoding=encoding)
    for note in reading.notes:
        warnings.warn(note, stacklevel=2)
    return reading.corpus


def kind_of(name: str) -> Kind:
    """What a file holds, going by its extension alone.

    >>> kind_of("book.txt"), kind_of("WORDS.CSV")
    ('text', 'counts')
    """
    return "counts" if name.lower().endswith((*TABLE_SUFFIXES, ".json")) else "text"


def read_files(
    files: Sequence[File], *, kind: Kind | None = None, encoding: str | None = None
) -> Reading:
    """Join the files' texts, or add up their counts.

    >>> read_files([File("a.csv", b"low,5"), File("b.txt", b"low x1, new x2")], kind="counts")
    Reading(corpus={'low': 6, 'new': 2}, notes=())
    """
    if not files:
        raise TokenizerError("There is no file to read. Choose at least one.")
    check_size("The corpus", sum(len(file.data) for file in files), CORPUS_BYTES)
    kind = kind or _common_kind(files)
    if kind == "text":
        return _join_texts(files, encoding)
    if kind == "counts":
        return _add_counts(files, encoding)
    raise TokenizerError(f'{quoted(str(kind))} is not a kind of corpus. Use "text" or "counts".')


def _common_kind(files: Sequence[File]) -> Kind:
    names = {kind_of(file.name): file.name for file in files}
    if len(names) > 1:
        raise TokenizerError(
            f"{names['text']} is named like a text, and {names['counts']} like word counts. "
            "Use files of one kind, or say which kind they all are."
        )
    return "counts" if "counts" in names else "text"


def _join_texts(files: Sequence[File], encoding: str | None) -> Reading:
    parts: list[str] = []
    notes: list[str] = []
    for file in files:
        decoded = decode(file, encoding)
        if not decoded.text:
            raise TokenizerError(f"{file.name} is empty. Choose a file with some text in it.")
        if parts and not parts[-1].endswith("\n"):
            parts.append("\n")  # or one file's last word would run into the next one's first
        parts.append(decoded.text)
        notes += decoded.notes(file.name)
    return Reading("".join(parts), tuple(notes))


def _add_counts(files: Sequence[File], encoding: str | None) -> Reading:
    total: Counter[str] = Counter()
    notes: list[str] = []
    for file in files:
        counts, file_notes = _read_counts(file, encoding)
        if not counts:
            raise TokenizerError(f'{file.name} has no word counts. Write them as in "low 5".')
        total.update(counts)
        notes += file_notes
    [(word, count)] = total.most_common(1)
    if count > WORD_COUNT:
        raise TokenizerError(
            f"The counts of {quoted(word)} add up to more than {WORD_COUNT:,}. Use smaller ones."
        )
    return Reading(dict(total), tuple(notes))


def _read_counts(file: File, encoding: str | None) -> tuple[dict[str, int], tuple[str, ...]]:
    if not is_workbook(file):
        decoded = decode(file, encoding)
        if not _holds_table(file.name, decoded.text):
            with _naming(file):
                return parse_counts(decoded.text), decoded.notes(file.name)
    table = read_table(file, encoding)
    with _naming(file):
        counts, left_out = count_rows(table.rows)
    return counts, table.notes + left_out_note(file.name, left_out)


def _holds_table(name: str, text: str) -> bool:
    if is_dictionary(text):
        return False
    if name.lower().endswith(".json"):
        raise TokenizerError(f'{name} is not a JSON object. Write it as in {{"low": 5, "new": 2}}.')
    return is_table(text, expected=name.lower().endswith(TABLE_SUFFIXES))


@contextmanager
def _naming(file: File) -> Iterator[None]:
    """Turn "Line 3: ..." into "words.csv, line 3: ...", since there may be several files."""
    try:
        yield
    except TokenizerError as error:
        message = str(error)
        raise TokenizerError(f"{file.name}, {message[0].lower()}{message[1:]}") from None

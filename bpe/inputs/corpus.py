"""A corpus from one file or several: running text, or words with their counts."""

import json
import os
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from bpe.errors import OpenSetting, TokenizerError, quoted
from bpe.inputs.count_dictionaries import is_dictionary
from bpe.inputs.count_tables import count_rows, names_counts
from bpe.inputs.counts import SEPARATORS, is_spaced, is_table, parse_counts, spaced_rows
from bpe.inputs.documents import is_document, passages_in
from bpe.inputs.files import File, decode, empty, ending_of, is_plain, read_file, refuse_by_ending
from bpe.inputs.json_lines import holds_records, looks_like_records, records_in, text_of
from bpe.inputs.other_tables import is_numbering
from bpe.inputs.parquet import Parquet, is_parquet
from bpe.inputs.places import within
from bpe.inputs.tables import (
    TABLE_SUFFIXES,
    Table,
    is_workbook,
    left_out_note,
    parse_table,
    read_table,
)
from bpe.limits import CORPUS_BYTES, WORD_COUNT, check_size, check_unpacked
from bpe.messages import Message, untranslated

Corpus = str | Mapping[str, int]
Kind = Literal["text", "counts"]
FilePath = str | os.PathLike[str]

OPENING = 20_000  # bytes, which are plenty to tell a file's kind by
TEXT_ADVICE = Message("Use plain text, a Word document (.docx), a PDF, HTML, subtitles or Parquet.")


@dataclass(frozen=True)
class Reading:
    """A corpus, and notes that name the rows and sheets that are no part of it."""

    corpus: str | dict[str, int]
    notes: tuple[Message, ...]


def read_corpus(
    path: FilePath | Sequence[FilePath], *, kind: Kind | None = None, encoding: str | None = None
) -> str | dict[str, int]:
    """Read a file, or several, as a text or as {word: count}.

    Without `kind`, the files tell (see `kind_of`). Rows that are left out give a warning.
    """
    paths = [path] if isinstance(path, str | os.PathLike) else path
    files: list[File] = []
    size = 0
    for each in paths:
        files.append(read_file(each, CORPUS_BYTES))
        size += len(files[-1].data)
        check_size(Message("The corpus"), size, CORPUS_BYTES)
    reading = read_files(files, kind=kind, encoding=encoding)
    for note in reading.notes:
        warnings.warn(str(note), stacklevel=2)
    return reading.corpus


def kind_of(file: File) -> Kind:
    """What a file holds, going by its ending and its first lines.

    >>> kind_of(File("a.txt", b"I am 5.")), kind_of(File("a.txt", b"the 12\\nof 7\\n"))
    ('text', 'counts')
    """
    if is_parquet(file.name):
        return "counts" if Parquet(file).holds_counts else "text"
    if ending_of(file.name) in TABLE_SUFFIXES:
        return "counts"
    if is_document(file.name) or not is_plain(file.name):
        return "text"
    # Only the layout matters here, so the encoding need not be known yet.
    opening = file.data[:OPENING].decode(json.detect_encoding(file.data), "backslashreplace")
    if ending_of(file.name) == ".json":
        return "text" if looks_like_records(opening) else "counts"
    lines = opening.splitlines()
    whole_lines = lines if len(file.data) <= OPENING else lines[:-1]
    return "counts" if _is_frequency_list(whole_lines[:100]) else "text"


def _is_frequency_list(lines: Sequence[str]) -> bool:
    """Whether nearly every line brings a new word and its count."""
    text = "\n".join(lines)
    if is_dictionary(text):
        return False
    # One odd line does not make it prose: reading it as counts will name that line.
    counts = _counts_if_any(text) or {
        word: count for line in lines for word, count in _counts_if_any(line).items()
    }
    words = [word for word in counts if " " not in word and any(map(str.isalpha, word))]
    entries = sum(bool(line.strip()) for line in lines) - 1  # one may be a heading
    numbers = [str(count) for count in counts.values()]
    return len(words) >= max(2, 0.7 * entries) and not is_numbering(numbers)


def _counts_if_any(text: str) -> dict[str, int]:
    try:
        return _counts_in_text("", text)[0]
    except TokenizerError:
        return {}


def read_files(
    files: Sequence[File], *, kind: Kind | None = None, encoding: str | None = None
) -> Reading:
    """Join the files' texts, or add up their counts.

    >>> read_files([File("a.csv", b"low,5"), File("b.txt", b"low x1, new x2")], kind="counts")
    Reading(corpus={'low': 6, 'new': 2}, notes=())
    """
    if not files:
        raise TokenizerError(Message("There is no file to read. Choose at least one."))
    check_size(Message("The corpus"), sum(len(file.data) for file in files), CORPUS_BYTES)
    kind = kind or _common_kind(files)
    if kind == "text":
        return Reading(_join_texts(files, encoding), ())
    if kind == "counts":
        return _add_counts(files, encoding)
    raise TokenizerError(
        untranslated(f'{quoted(str(kind))} is not a kind of corpus. Use "text" or "counts".')
    )


def _common_kind(files: Sequence[File]) -> Kind:
    names = {kind_of(file): file.name for file in files}
    if len(names) > 1:
        problem = Message(
            "{text_file} is a text, and {counts_file} holds word counts. Use files of one kind, "
            "or say which kind they all are.",
            text_file=names["text"],
            counts_file=names["counts"],
        )
        raise OpenSetting(problem, "kind", ["text", "counts"])
    return "counts" if "counts" in names else "text"


def read_text(file: File, encoding: str | None = None) -> str:
    """The text that one file holds. Its ending picks the reader."""
    if is_document(file.name):
        return "\n".join(passages_in(file, encoding))
    if is_parquet(file.name):
        return _joined(map(text_of, Parquet(file).records()))
    refuse_by_ending(file.name, TEXT_ADVICE)
    text = decode(file, encoding)
    if holds_records(file.name, text):
        return _joined(map(text_of, records_in(text, file.name)))
    return text


def _join_texts(files: Sequence[File], encoding: str | None) -> str:
    texts: list[str] = []
    size = 0
    for file in files:
        if not (text := read_text(file, encoding)):
            raise empty(file.name)
        texts.append(text)
        size += len(text)
        check_unpacked(Message("The corpus"), size)
    return _joined(texts)


def _joined(texts: Iterable[str]) -> str:
    parts: list[str] = []
    for text in filter(None, texts):
        if parts and not parts[-1].endswith("\n"):
            parts.append("\n")  # or one text's last word would run into the next one's first
        parts.append(text)
    return "".join(parts)


def _add_counts(files: Sequence[File], encoding: str | None) -> Reading:
    total: Counter[str] = Counter()
    notes: list[Message] = []
    for file in files:
        counts, file_notes = _read_counts(file, encoding)
        if not counts:
            raise TokenizerError(
                Message('{file} has no word counts. Write them as in "low 5".', file=file.name)
            )
        total.update(counts)
        notes += file_notes
    [(word, count)] = total.most_common(1)
    if count > WORD_COUNT:
        raise TokenizerError(
            Message(
                "The counts of {word} add up to more than {limit}. Use smaller ones.",
                word=quoted(word),
                limit=WORD_COUNT,
            )
        )
    return Reading(dict(total), tuple(notes))


def _read_counts(file: File, encoding: str | None) -> tuple[dict[str, int], tuple[Message, ...]]:
    if is_parquet(file.name):
        return _counts_in_table(file.name, Parquet(file).table())
    if is_workbook(file):
        return _counts_in_table(file.name, read_table(file, is_header=names_counts))
    if is_document(file.name):
        return _counts_in_text(file.name, read_text(file, encoding))
    refuse_by_ending(file.name, Message("Save the word counts as CSV or .xlsx."))
    return _counts_in_text(file.name, decode(file, encoding))


def _counts_in_text(name: str, text: str) -> tuple[dict[str, int], tuple[Message, ...]]:
    if _holds_table(name, text):
        return _counts_in_table(name, parse_table(text, SEPARATORS))
    try:
        with within(name):
            return parse_counts(text), ()
    except TokenizerError:
        if not is_spaced(text):
            raise
    return _counts_in_table(name, Table(spaced_rows(text)))


def _counts_in_table(name: str, table: Table) -> tuple[dict[str, int], tuple[Message, ...]]:
    with within(name):
        counted = count_rows(table.rows, table.separator)
    return counted.counts, table.notes + left_out_note(name, counted.left_out)


def _holds_table(name: str, text: str) -> bool:
    if looks_like_records(text):
        raise TokenizerError(
            Message("{file} holds JSON records, not word counts. Read it as text.", file=name)
        )
    if is_dictionary(text):
        return False
    if name.lower().endswith(".json"):
        raise TokenizerError(
            Message(
                "{file} is not a JSON object. Write word counts as in {counts}, or texts as in "
                "{texts}.",
                file=name,
                counts='{"low": 5, "new": 2}',
                texts='[{"text": "Hello"}]',
            )
        )
    return is_table(text, expected=name.lower().endswith(TABLE_SUFFIXES))

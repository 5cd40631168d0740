"""A corpus of any size. Past the limit of `read_corpus`, its text is read a chunk at a time."""

import io
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from bpe import limits
from bpe.algorithms.counting import ChunkedText
from bpe.algorithms.settings import Progress
from bpe.inputs.corpus import TEXT_ADVICE, FilePath, Kind, kind_of, read_corpus
from bpe.inputs.documents import is_document
from bpe.inputs.encodings import encoding_of
from bpe.inputs.files import File, refuse_by_ending, undecodable, unreadable
from bpe.inputs.json_lines import holds_records, text_of, texts_of
from bpe.inputs.parquet import Parquet, is_parquet

_CHUNK = 1 << 16  # characters
_SAMPLE = 1 << 20  # bytes


def open_corpus(
    paths: Sequence[FilePath],
    *,
    kind: Kind | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> str | dict[str, int] | ChunkedText:
    """What `read_corpus` gives, or else the chunks of the text that it would give with no limit.

    `progress` is told the share of the bytes that have been read.
    """
    files = [Path(path) for path in paths]
    if sum(map(_size, files)) <= limits.CORPUS_BYTES:
        return read_corpus(paths, kind=kind, encoding=encoding)
    for file in files:
        if not os.path.exists(file):  # noqa: PTH110 (it never raises)
            read_corpus(file)  # it refuses, and does so before the long work begins
    if any((kind or _kind(file)) != "text" for file in files):
        return read_corpus(paths, kind=kind, encoding=encoding)
    return ChunkedText(_joined(_files(files, encoding, progress)))


def _size(file: Path) -> int:
    """`read_corpus` says what is wrong with a file that has no size."""
    with suppress(OSError, ValueError):
        return Parquet(file).size if is_parquet(file.name) else file.stat().st_size
    return 0


def _kind(file: Path) -> Kind:
    if not _size(file):
        return "text"  # a pipe can be read only once
    if is_parquet(file.name):
        return "counts" if Parquet(file).holds_counts else "text"
    with _opened(file) as data:
        return kind_of(File(file.name, data.read(_SAMPLE)))


def _files(
    files: Sequence[Path], encoding: str | None, progress: Progress | None
) -> Iterator[Iterable[str]]:
    """The chunks of each file."""
    total, done = sum(map(_size, files)), 0

    def report(position: int) -> None:
        if progress:
            progress((done + position) / total)

    for file in files:
        size = _size(file)
        if size <= limits.CORPUS_BYTES or is_document(file.name):
            yield [str(read_corpus(file, kind="text", encoding=encoding))]
        elif is_parquet(file.name):
            yield _joined(_large_parquet(Parquet(file), report))
        else:
            yield _large_file(file, encoding, report)
        report(size)
        done += size


def _joined(texts: Iterable[Iterable[str]]) -> Iterator[str]:
    """The chunks of all the texts. Each text begins on a new line, as in `read_corpus`.

    >>> "".join(_joined([["a", "b"], [""], ["c\\n"], ["d"]]))
    'ab\\nc\\nd'
    """
    last = "\n"
    for text in texts:
        for number, chunk in enumerate(filter(None, text)):
            if number == 0 and not last.endswith("\n"):
                yield "\n"
            yield (last := chunk)


def _large_parquet(parquet: Parquet, report: Callable[[int], None]) -> Iterator[list[str]]:
    size = parquet.size
    for number, record in enumerate(parquet.records()):
        report(size * number // parquet.length)
        yield [text_of(record)]


def _large_file(file: Path, given: str | None, report: Callable[[int], None]) -> Iterator[str]:
    refuse_by_ending(file.name, TEXT_ADVICE)
    with _opened(file) as data:
        encoding = encoding_of(file.name, _telling_part(data), given)
        data.seek(0)
        with io.TextIOWrapper(data, encoding) as text:  # it turns every line end into LF
            try:
                for chunk in _chunks(text, file.name):
                    report(data.tell())
                    yield chunk
            except UnicodeError as error:
                raise undecodable(file.name, _line_of(error, data), encoding) from None


@contextmanager
def _opened(file: Path) -> Iterator[io.BufferedReader]:
    try:
        with file.open("rb") as data:
            yield data
    except OSError as error:
        raise unreadable(file, error) from None


def _telling_part(data: io.BufferedReader) -> bytes:
    """The first part of a file that is more than ASCII, to tell its encoding by."""
    first = part = data.read(_SAMPLE)
    while part:
        if not part.isascii() or b"\0" in part:
            return part + data.read(_SAMPLE)
        part = data.read(_SAMPLE)
    return first


def _chunks(text: io.TextIOWrapper, name: str) -> Iterator[str]:
    opening = text.read(_CHUNK).lstrip("\ufeff")
    if holds_records(name, opening):
        text.seek(0)
        lines = iter(partial(text.readline, limits.CORPUS_BYTES), "")
        yield from _joined([record] for record in texts_of(lines, name))
        return
    yield opening
    yield from iter(partial(text.read, _CHUNK), "")


def _line_of(error: UnicodeError, data: io.BufferedReader) -> int:
    """The line of the byte that could not be decoded."""
    position = data.tell()
    if isinstance(error, UnicodeDecodeError):  # it holds the bytes that were read last
        position += error.start - len(error.object)
    data.seek(0)
    sizes = (min(_SAMPLE, position - start) for start in range(0, position, _SAMPLE))
    return 1 + sum(data.read(size).count(b"\n") for size in sizes)

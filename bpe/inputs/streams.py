"""A corpus of any size. Past the limit of `read_corpus`, its text is read a chunk at a time."""

import io
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from bpe import limits
from bpe.algorithms.counting import ChunkedText
from bpe.algorithms.settings import Progress
from bpe.errors import TokenizerError, quoted
from bpe.inputs.corpus import FilePath, Kind, kind_of, read_corpus
from bpe.inputs.json_lines import holds_records, texts_of
from bpe.inputs.markup import markup_note

_CHUNK = 1 << 16  # characters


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
    is_text = all((kind or kind_of(file.name)) == "text" for file in files)
    if not is_text or sum(map(_size, files)) <= limits.CORPUS_BYTES:
        return read_corpus(paths, kind=kind, encoding=encoding)
    for file in files:
        if not os.path.exists(file):  # noqa: PTH110 (it never raises)
            read_corpus(file)  # it refuses, and does so before the long work begins
    return ChunkedText(_joined(_files(files, encoding, progress)))


def _size(file: Path) -> int:
    """`read_corpus` says what is wrong with a file that has no size."""
    with suppress(OSError, ValueError):
        return file.stat().st_size
    return 0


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
        if size <= limits.CORPUS_BYTES:
            yield [str(read_corpus(file, kind="text", encoding=encoding))]
        else:
            yield _large_file(file, encoding or "utf-8", report)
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


def _large_file(file: Path, encoding: str, report: Callable[[int], None]) -> Iterator[str]:
    """Guessing its encoding would need the whole file, so nothing is guessed."""
    try:
        with file.open("rb") as data, _as_text(data, encoding) as text:
            try:
                for chunk in _chunks(text, file.name):
                    report(data.tell())
                    yield chunk
            except UnicodeError as error:
                raise _undecodable(file.name, encoding, error, data.tell()) from None
    except OSError as error:
        raise TokenizerError(
            f"{quoted(str(file), limit=200)} cannot be read: {error.strerror}. "
            "Check its name and permissions."
        ) from None


def _as_text(data: io.BufferedReader, encoding: str) -> io.TextIOWrapper:
    try:
        return io.TextIOWrapper(data, encoding)  # it turns every line end into LF
    except (LookupError, ValueError):
        raise TokenizerError(
            f"{quoted(encoding)} is not a text encoding. Use a name such as utf-8 or cp1252."
        ) from None


def _chunks(text: io.TextIOWrapper, name: str) -> Iterator[str]:
    opening = text.read(_CHUNK).lstrip("\ufeff")
    if opening.count("\0") > 1:
        raise TokenizerError(
            f"{name} is binary data, or text in UTF-16. Use plain text, or give its encoding."
        )
    if holds_records(name, opening):
        text.seek(0)
        lines = iter(partial(text.readline, limits.CORPUS_BYTES), "")
        yield from _joined([record] for record in texts_of(lines, name))
        return
    for note in markup_note(name, opening):
        warnings.warn(note, stacklevel=2)
    yield opening
    yield from iter(partial(text.read, _CHUNK), "")


def _undecodable(name: str, encoding: str, error: UnicodeError, position: int) -> TokenizerError:
    if isinstance(error, UnicodeDecodeError):  # it holds the bytes that were read last
        position += error.start - len(error.object) + 1
    return TokenizerError(
        f"{name}, byte {position:,}: this is not valid {encoding.upper()}. The encoding of a file "
        f"past {limits.CORPUS_BYTES // limits.MB} MB is not guessed, so give it with --encoding."
    )

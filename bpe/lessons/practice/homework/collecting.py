"""The files that a class handed in, out of their folders and zip archives."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from bpe.errors import TokenizerError, quoted
from bpe.inputs.files import File
from bpe.lessons.practice.homework.documents import MOST_BYTES
from bpe.limits import MB
from bpe.messages import Message, sentences, untranslated

MOST_FILES = 5000
UPLOAD_BYTES = 64 * MB  # of one upload, and of a zip in a zip
_MOST_UNPACKED = 512 * MB
_DEEPEST = 3  # zips within zips
_CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}
_MARKS_HEADING = re.compile(rb"student\W+(score\W+q1|question\W+topic)")  # of a CSV of tables.py
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}  # a Word file is a zip too
_USUAL_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # others may unpack without bound
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
_UNPACK_IT = Message("Unpack it, and mark the files inside.", "a zip file")


class Unopened(NamedTuple):
    name: str
    why: Message


HandedIn = File | Unopened


def from_uploads(files: Iterable[File]) -> list[HandedIn]:
    pile = _Pile()
    for file in files:
        pile.add(file.name, partial(io.BytesIO, file.data))
    return pile.finished()


def from_paths(files: Iterable[Path]) -> list[HandedIn]:
    pile = _Pile()
    for file in files:
        pile.add(file.as_posix(), partial(_opened, file))
    return pile.finished()


def files_in(paths: Iterable[Path], but: Path) -> list[Path]:
    """Those in folders too, apart from the assignment's own file and the marks of earlier runs."""
    files = (file for path in paths for file in _files_under(path))
    handed_in = (file for file in files if not file.samefile(but) and not _holds_marks(file))
    return list(islice(handed_in, MOST_FILES + 1))  # enough to be refused


def _files_under(path: Path) -> Iterator[Path]:
    if not path.exists():
        shown = quoted(str(path), limit=200)
        raise TokenizerError(untranslated(f"There is no file or folder {shown}. Check its name."))
    for each in path.rglob("*") if path.is_dir() else [path]:
        if each.is_file() and not _is_clutter(each.relative_to(path).as_posix()):
            yield each


def _holds_marks(file: Path) -> bool:
    with suppress(OSError), _opened(file) as stream:
        return bool(_MARKS_HEADING.search(stream.read(40)))
    return False  # its row will say why it cannot be read


@dataclass
class _Pile:
    """What has been found so far. Of a large file only the start is read, which rules it out."""

    found: list[HandedIn] = field(default_factory=list)
    opened: int = 0
    unpacked: int = 0  # bytes

    def add(self, name: str, open: Callable[[], IO[bytes]], depth: int = 0) -> None:
        self._check_limits()
        self.opened += 1
        try:
            with open() as stream:
                start = self._read(stream, MOST_BYTES + 1)
                if not start.startswith(b"PK\x03\x04"):
                    self.found.append(File(name, start))
                elif depth == 0:
                    self._add_zip(name, stream, depth)
                else:
                    self._add_inner_zip(name, start + self._read(stream, UPLOAD_BYTES), depth)
        except TokenizerError:
            raise
        except OSError as error:
            reason = error.strerror or str(error)
            self._leave(name, Message("It cannot be read: {reason}.", "of a file", reason=reason))
        except _BROKEN:
            self._leave(name, Message("The zip was cut short or damaged. Download it again."))

    def finished(self) -> list[HandedIn]:
        self._check_limits()
        if not self.found:
            raise TokenizerError(
                Message("There is no file to mark. Give the students' files, or a zip.")
            )
        return sorted(self.found, key=lambda each: each.name)

    def _add_inner_zip(self, name: str, data: bytes, depth: int) -> None:
        if len(data) > UPLOAD_BYTES:
            why = Message("It is a zip of over {size} MB.", size=UPLOAD_BYTES // MB)
            self._leave(name, sentences(why, _UNPACK_IT))
        elif depth >= _DEEPEST:
            why = Message("It is a zip inside {depth} others.", depth=depth)
            self._leave(name, sentences(why, _UNPACK_IT))
        else:
            self._add_zip(name, io.BytesIO(data), depth)

    def _add_zip(self, name: str, stream: IO[bytes], depth: int) -> None:
        with zipfile.ZipFile(stream) as archive:
            if _OFFICE_PARTS & set(archive.namelist()):
                self.found.append(File(name, b"PK\x03\x04"))
                return
            members = [each for each in archive.infolist() if not each.filename.endswith("/")]
            members = [each for each in members if not _is_clutter(each.filename)]
            if len(members) > MOST_FILES:
                why = Message(
                    "It holds {count} files. The limit is {limit}.",
                    "of a zip file",
                    count=len(members),
                    limit=MOST_FILES,
                )
                self._leave(name, why)
                return
            if not members:
                self._leave(name, Message("The zip is empty. Ask for a new copy."))
            for member in members:
                inner = f"{name}/{member.filename}"
                if member.flag_bits & 1:
                    self._leave(inner, sentences(Message("The zip has a password."), _UNPACK_IT))
                elif member.compress_type not in _USUAL_METHODS:
                    why = Message("The zip is packed in an unusual way.")
                    self._leave(inner, sentences(why, _UNPACK_IT))
                else:
                    self.add(inner, partial(archive.open, member), depth + 1)

    def _read(self, stream: IO[bytes], most: int) -> bytes:
        data = stream.read(most)
        self.unpacked += len(data)
        return data

    def _leave(self, name: str, why: Message) -> None:
        self.found.append(Unopened(name, why))

    def _check_limits(self) -> None:
        if len(self.found) > MOST_FILES or self.opened > 2 * MOST_FILES:  # the zips count too
            raise TokenizerError(
                Message("There are over {limit} files. Mark fewer at a time.", limit=MOST_FILES)
            )
        if self.unpacked > _MOST_UNPACKED:
            raise TokenizerError(
                Message(
                    "The files unpack to over {size} MB. Mark fewer at a time.",
                    size=_MOST_UNPACKED // MB,
                )
            )


def _opened(path: Path) -> IO[bytes]:
    return path.open("rb")


def _is_clutter(path: str) -> bool:
    """Whether a system left it there, and no student."""
    parts = [part for part in path.replace("\\", "/").split("/") if part not in (".", "..")]
    return any(part in _CLUTTER or part.startswith(".") for part in parts)

"""From a file as someone saved it to its text, or to a message that says why there is none."""

import codecs
import json
import os
from dataclasses import dataclass, field
from pathlib import Path

import regex

from bpe.errors import TokenizerError, quoted
from bpe.limits import check_size

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "cp1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp874": "Windows-874 (Thai)",
    "gb18030": "GB 18030 (Simplified Chinese)",
    "cp950": "Big5 (Traditional Chinese)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "EUC-KR (Korean)",
}

_MARKED = {"utf-16", "utf-32"}  # chardet's names for files with a byte-order mark
# With more to choose from, Mac Roman above all, chardet misreads more files in Windows-1252.
_DETECTABLE = {*ENCODINGS, *_MARKED} - {"mac-roman", "utf-16-le", "utf-16-be"}

# With less to go on, chardet takes "niño" for Polish, "nińo". Windows-1252 is then the best bet.
_ENOUGH_BYTES = 8  # that are not UTF-8
_ENOUGH_CONFIDENCE = 0.03

_SAVE_AS_TEXT = "Open it and save it as plain text (.txt)."

# What a file is and what to do, by a pattern for chardet's MIME type. The first match wins.
_OTHER_FORMATS = {
    "wordprocessingml": ("a Word document", _SAVE_AS_TEXT),
    "opendocument.text": ("an OpenDocument text", _SAVE_AS_TEXT),
    "opendocument.spreadsheet": ("an OpenDocument spreadsheet", "Save it as .xlsx or CSV."),
    "spreadsheetml": ("an Excel workbook", "Load it as word counts, or save it as plain text."),
    "epub": ("an EPUB book", "Convert it to plain text (.txt)."),
    "/zip": ("a zip archive", "Unpack it and use the files inside."),
    "zip|xz|7z|rar|tar|zstd": ("an archive", "Unpack it and use the files inside."),
    "image/": ("an image", "Type or paste the text that it shows."),
}

# The same, by how the file begins, for formats that chardet does not know or that are valid UTF-8.
_OTHER_BEGINNINGS = {
    b"\xd0\xcf\x11\xe0": (
        "an old or password-protected Word or Excel file (.doc, .xls)",
        "Open it and save it as plain text (.txt) or CSV.",
    ),
    b"{\\rtf1": ("a rich text (RTF) document", _SAVE_AS_TEXT),
    b"%PDF-": ("a PDF", "Copy its text into a plain text (.txt) file."),
    b"version https://git-lfs.github.com/spec/": (
        "a Git LFS pointer that stands in for the real file",
        'Run "git lfs pull", or download the file itself.',
    ),
}

_SAMPLE = 4096  # bytes or characters: enough to tell what a file is
_NO_CHARACTER = regex.compile(r"[\p{Unassigned}\p{Private_Use}]")
_CONTROL = regex.compile(r"[\0-\x08\x0e-\x19]")  # those that no editor or terminal writes


@dataclass(frozen=True)
class File:
    """A file from a disk or an upload. Messages call it by its name."""

    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class Decoded:
    """A file's text, the codec that read it, and whether that codec was a guess."""

    text: str
    encoding: str
    guessed: bool

    def notes(self, name: str) -> tuple[str, ...]:
        """What to tell the user about how the file called `name` was read."""
        if not self.guessed:
            return ()
        label = ENCODINGS.get(self.encoding, self.encoding.upper())
        return (f"{name} is not UTF-8; it was read as {label}.",)


def read_file(path: str | os.PathLike[str], limit: int) -> File:
    """Read a file of at most `limit` bytes."""
    path = Path(path)
    shown = quoted(str(path), limit=200)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises when the name is too long)
        raise TokenizerError(f"{shown} is a folder. Name a file inside it.")
    try:
        size = path.stat().st_size
        with path.open("rb") as stream:
            data = stream.read(limit + 1)  # a pipe does not tell its size beforehand
    except (FileNotFoundError, ValueError):  # ValueError: a name that no file can have
        raise TokenizerError(f"There is no file {shown}. Check its name and folder.") from None
    except OSError as error:
        raise TokenizerError(
            f"{shown} cannot be read: {error.strerror}. Check its name and permissions."
        ) from None
    check_size(path.name, max(size, len(data)), limit)
    return File(path.name, data)


def decode(file: File, encoding: str | None = None) -> Decoded:
    """Read a file as text, with every line end turned into LF.

    `encoding` takes the place of a guess. A file that shows what it is, by a byte-order mark or
    by characters in valid UTF-8, is read as that, so one choice can serve a mix of files.

    >>> decode(File("menu.txt", b"caf\\xe9\\r\\n"))
    Decoded(text='café\\n', encoding='cp1252', guessed=True)
    """
    for beginning, (what, advice) in _OTHER_BEGINNINGS.items():
        if file.data.startswith(beginning):
            raise TokenizerError(f"{file.name} is {what}, not plain text. {advice}")
    codec, guessed = _choose_codec(file, encoding)
    text = _decode_strictly(file, codec)
    _refuse_binary(file, text)
    return Decoded(unify_line_ends(text.lstrip("\ufeff")), codec, guessed)


def unify_line_ends(text: str) -> str:
    """Turn CRLF and CR into LF. Unlike `str.splitlines`, take nothing else for a line end."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _choose_codec(file: File, chosen: str | None) -> tuple[str, bool]:
    """The codec to read a file with, and whether it is a guess."""
    data = file.data
    readable = data.decode("utf-8", "ignore")
    good = len(readable) - len(readable.encode("ascii", "ignore"))  # UTF-8 characters beyond ASCII
    bad = len(data.decode("utf-8", "replace")) - len(readable)  # spots that are not UTF-8
    is_utf8 = not bad and b"\0" not in data  # UTF-16 can be valid UTF-8, but it has zeros
    if is_utf8 and chosen and data.isascii():
        return chosen, False
    if is_utf8 or data.startswith(codecs.BOM_UTF8):
        return "utf-8", False
    detected = _detect(file)
    if detected in _MARKED:
        return detected, False
    if chosen:
        return chosen, False
    if utf16 := _unmarked_utf16(data[:_SAMPLE]):
        return utf16, True
    if good >= bad:  # other encodings form UTF-8 only by accident, so this is UTF-8, if damaged
        return "utf-8", False
    if not detected or bad < _ENOUGH_BYTES:
        return "cp1252", True
    return detected, True


def _detect(file: File) -> str | None:
    """The encoding that chardet finds, if any. A file in another format is refused."""
    import chardet  # slow to import, and not needed for UTF-8

    found = chardet.detect(
        file.data, max_bytes=len(file.data), include_encodings=_DETECTABLE, compat_names=False
    )
    mime_type = found["mime_type"] or ""
    if mime_type == "image/bmp" and b"\0" not in file.data:  # a text that begins like "BMW"
        return None
    for pattern, (what, advice) in _OTHER_FORMATS.items():
        if regex.search(pattern, mime_type):
            raise TokenizerError(f"{file.name} is {what}, not plain text. {advice}")
    return found["encoding"] if found["confidence"] >= _ENOUGH_CONFIDENCE else None


def _unmarked_utf16(sample: bytes) -> str | None:
    """UTF-16 gives itself away by the zero byte in each space and line end.

    chardet is not asked: it reverses Hindi and Thai, misses Chinese, and finds UTF-16 in images.
    """
    zero_comes_first = sample[0::2].count(0) > sample[1::2].count(0)
    codec = "utf-16-be" if zero_comes_first else "utf-16-le"
    text = sample.decode(codec, "ignore")
    blanks = sum(text.count(blank) for blank in " \n\r")
    is_accident = blanks <= sample.count(b" ") / 10
    return None if is_accident or _NO_CHARACTER.search(text) else codec


def _decode_strictly(file: File, codec: str) -> str:
    try:
        return file.data.decode(codec)
    except UnicodeDecodeError as error:
        raise _undecodable(file, codec, error) from None
    except (LookupError, ValueError):
        raise TokenizerError(
            f"{quoted(codec)} is not a text encoding. Use a name such as utf-8 or cp1252."
        ) from None


def _undecodable(file: File, codec: str, error: UnicodeDecodeError) -> TokenizerError:
    _refuse_binary(file, file.data.decode(codec, "replace"))
    before = unify_line_ends(file.data[: error.start].decode(codec, "replace"))
    line = before.count("\n") + 1
    where = f"{file.name}, line {line}"
    if error.reason in ("unexpected end of data", "truncated data"):
        return TokenizerError(
            f"{where}: the file is cut short in the middle of a character. Get a complete copy."
        )
    return TokenizerError(
        f"{where}: the byte 0x{file.data[error.start]:02X} is not valid "
        f"{ENCODINGS.get(codec, codec)}. Mend that line, or choose the file's encoding."
    )


def _refuse_binary(file: File, text: str) -> None:
    """A tenth of random bytes are control characters. A text may hold a stray one."""
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > 1 + len(sample) // 20:
        raise TokenizerError(
            f"{file.name} holds binary data, not text. Use a plain text file, saved as UTF-8."
        )


def parse_json(text: str, name: str) -> object:
    """Parse the JSON of the file called `name`."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise TokenizerError(
            f"{name} is not valid JSON ({error}). Correct it, or get a complete copy."
        ) from None

"""From a file as someone saved it to its text, or to a message that says why there is none."""

import codecs
import json
import os
import re
import sys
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

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}

_SAVE_AS_TEXT = "Open it and save it as plain text (.txt)."
_SAVE_AS_TABLE = "Open it and save it as .xlsx or CSV."
_UNPACK = "Unpack it and use the files inside."

# How a file that is not plain text begins, what it is, and what to do. The first match wins.
_OTHER_FORMATS = (
    (rb"PK\x03\x04.*word/", "a Word document", _SAVE_AS_TEXT),
    (rb"PK\x03\x04.*opendocument\.text", "an OpenDocument text", _SAVE_AS_TEXT),
    (rb"PK\x03\x04.*opendocument\.spreadsheet", "an OpenDocument spreadsheet", _SAVE_AS_TABLE),
    (rb"PK\x03\x04.*xl/", "an Excel workbook", "Load it as word counts, or save it as plain text."),
    (rb"PK\x03\x04.*epub\+zip", "an EPUB book", "Convert it to plain text (.txt)."),
    (rb"PK\x03\x04|PK\x05\x06", "a zip archive", _UNPACK),
    (rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|.{257}ustar *\0", "an archive", _UNPACK),
    (
        rb"\xd0\xcf\x11\xe0",
        "an old or password-protected Word or Excel file (.doc, .xls)",
        "Open it and save it as plain text (.txt) or CSV.",
    ),
    (rb"\{\\rtf\d", "a rich text (RTF) document", _SAVE_AS_TEXT),
    (rb"%PDF-\d", "a PDF", "Copy its text into a plain text (.txt) file."),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP|.{4}ftyp(hei|avif)",
        "an image",
        "Type or paste the text that it shows.",
    ),
    (
        rb"version https://git-lfs\.github\.com/spec/",
        "a Git LFS pointer that stands in for the real file",
        'Run "git lfs pull", or download the file itself.',
    ),
)

_SAMPLE = 4096  # bytes or characters: enough to tell what a file is
_CONTROL = re.compile(r"[\0-\x08\x0e-\x19]")  # those that no editor or terminal writes
_NO_CHARACTER = regex.compile(r"[\p{Unassigned}\p{Private_Use}]")
_JSON_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]')
_JSON_DEPTH = 100  # far more than any real file has, and less than Python can parse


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
        return (f"{name} is not UTF-8; it was read as {ENCODINGS[self.encoding]}.",)


def read_file(path: str | os.PathLike[str], limit: int) -> File:
    """Read a file of at most `limit` bytes."""
    path = Path(path)
    shown = quoted(str(path), limit=200)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises when the name is too long)
        raise TokenizerError(f"{shown} is a folder. Name a file inside it.")
    try:
        check_size(path.name, path.stat().st_size, limit)
        with path.open("rb") as stream:
            data = stream.read(limit + 1)  # a pipe does not tell its size beforehand
    except TokenizerError:
        raise
    except (FileNotFoundError, ValueError):  # ValueError: a name that no file can have
        raise TokenizerError(f"There is no file {shown}. Check its name and folder.") from None
    except OSError as error:
        raise TokenizerError(
            f"{shown} cannot be read: {error.strerror}. Check its name and permissions."
        ) from None
    check_size(path.name, len(data), limit)
    return File(path.name, data)


def decode(file: File, encoding: str | None = None) -> Decoded:
    """Read a file as text, with every line end turned into LF.

    `encoding` takes the place of a guess. A file that shows what it is, by a byte-order mark or
    by characters in valid UTF-8, is read as that, so one choice can serve a mix of files.

    >>> decode(File("menu.txt", b"caf\\xe9\\r\\n"))
    Decoded(text='café\\n', encoding='cp1252', guessed=True)
    """
    _refuse_other_formats(file)
    known = _evident_encoding(file.data) or encoding
    codec = known or _guess_encoding(file.data)
    guessed = not known and codec != "utf-8"
    text = _decode_strictly(file, codec)
    if _is_binary(text):
        raise _not_text(file)
    return Decoded(unify_line_ends(text.lstrip("\ufeff")), codec, guessed)


def unify_line_ends(text: str) -> str:
    """Turn CRLF and CR into LF. Unlike `str.splitlines`, take nothing else for a line end."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def line_at(text: str, index: int) -> int:
    """The number of the line that holds `text[index]`, counted from 1."""
    return text.count("\n", 0, index) + 1


def _refuse_other_formats(file: File) -> None:
    # A zip file lists its contents at its end.
    ends = file.data[:_SAMPLE] + file.data[-_SAMPLE:]
    for signature, what, advice in _OTHER_FORMATS:
        if re.match(signature, ends, re.DOTALL):
            raise TokenizerError(f"{file.name} is {what}, not plain text. {advice}")


def _evident_encoding(data: bytes) -> str | None:
    for mark, codec in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return codec
    if not data.isascii() and b"\0" not in data and _count_utf8(data)[1] == 0:
        return "utf-8"
    return None


def _guess_encoding(data: bytes) -> str:
    good, bad = _count_utf8(data)
    sample = data[:_SAMPLE]
    # UTF-16 can be valid UTF-8 too. It has a zero for every space; other text has a stray one.
    few_zeros = 2 * sample.count(0) <= sample.count(b" ") + sample.count(b"\n")
    is_plain_utf8 = not bad and few_zeros and not _is_binary(sample.decode("utf-8", "ignore"))
    if not is_plain_utf8 and (utf16 := _unmarked_utf16(sample)):
        return utf16
    # Other encodings form UTF-8 characters only by accident. So a file with no more bad bytes
    # than good characters is UTF-8, if damaged, and Windows-1252 would garble all of it.
    return "utf-8" if good >= bad else "cp1252"


def _count_utf8(data: bytes) -> tuple[int, int]:
    """How many UTF-8 characters beyond ASCII there are, and how many spots that are not UTF-8.

    >>> _count_utf8("ação".encode() + b"\\xff")
    (2, 1)
    """
    readable = data.decode("utf-8", "ignore")
    good = len(readable) - len(readable.encode("ascii", "ignore"))
    bad = len(data.decode("utf-8", "replace")) - len(readable)
    return good, bad


def _unmarked_utf16(sample: bytes) -> str | None:
    """UTF-16 gives itself away by the zero byte in each space, line end and ASCII letter."""
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if even == odd:
        return None
    codec = "utf-16-be" if even > odd else "utf-16-le"
    text = sample.decode(codec, "ignore")
    return None if _CONTROL.search(text) or _NO_CHARACTER.search(text) else codec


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
    if _is_binary(file.data[:_SAMPLE].decode(codec, "replace")):
        return _not_text(file)
    before = unify_line_ends(file.data[: error.start].decode(codec, "replace"))
    where = f"{file.name}, line {line_at(before, len(before))}"
    if error.reason in ("unexpected end of data", "truncated data"):
        return TokenizerError(
            f"{where}: the file is cut short in the middle of a character. Get a complete copy."
        )
    return TokenizerError(
        f"{where}: the byte 0x{file.data[error.start]:02X} is not valid "
        f"{ENCODINGS.get(codec, codec)}. Mend that line, or choose the file's encoding."
    )


def _is_binary(text: str) -> bool:
    """A tenth of random bytes are control characters. A text may hold a stray one."""
    sample = text[:_SAMPLE]
    return len(_CONTROL.findall(sample)) > 1 + len(sample) // 20


def _not_text(file: File) -> TokenizerError:
    return TokenizerError(
        f"{file.name} holds binary data, not text. Use a plain text file, saved as UTF-8."
    )


def parse_json(text: str, name: str) -> object:
    """Parse the JSON of the file called `name`.

    >>> parse_json('{"low": 5,\\n"lower"', "counts.json")
    Traceback (most recent call last):
    bpe.errors.TokenizerError: counts.json, line 2: the JSON is cut short. Get a complete copy.
    """
    if not text.strip():
        raise TokenizerError(f"{name} is empty. Get a complete copy.")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        index, problem = error.pos, _json_problem(error)
    except RecursionError:
        index, problem = _too_deep_at(text), "the JSON is nested too deeply. Use the original file."
    except ValueError:
        digits = re.search(rf"(?<!\d)\d{{{sys.get_int_max_str_digits()}}}", text)
        index, problem = digits.start() if digits else 0, "a number is far too long. Correct it."
    raise TokenizerError(f"{name}, line {line_at(text, index)}: {problem}")


def _json_problem(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].rstrip()
    # When a file stops inside a value, the parser points at that value, with nothing after it.
    stops_in_a_value = error.pos > 0 and re.fullmatch(r"[\w.+\\-]{1,11}", rest)
    if not rest or stops_in_a_value or error.msg.startswith("Unterminated string"):
        return "the JSON is cut short. Get a complete copy."
    cause = error.msg.removesuffix(" at")
    return f"this is not valid JSON at {quoted(rest, limit=20)} ({cause}). Correct it there."


def _too_deep_at(text: str) -> int:
    depth = 0
    for match in _JSON_STRING_OR_BRACKET.finditer(text):
        depth += (match[0] in "[{") - (match[0] in "]}")
        if depth > _JSON_DEPTH:
            return match.start()
    return 0

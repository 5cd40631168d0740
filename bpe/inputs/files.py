"""From a file as someone saved it to its text, or to a message that says why there is none."""

import io
import json
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from bpe.errors import TokenizerError, quoted
from bpe.inputs.encodings import encoding_of, label_of
from bpe.limits import check_size, check_unpacked
from bpe.messages import Message, Wording, sentences, untranslated

_ARCHIVES = (".zip", ".gz", ".tgz", ".tar", ".bz2", ".xz", ".zst", ".7z", ".rar")
# No ending here is a language's two letters: news.pt is Portuguese, not PyTorch.
_NOT_PLAIN_TEXT = {
    Message("a Word document", "what a file is"): (".docx",),
    Message("an old Word document", "what a file is"): (".doc",),
    Message("an OpenDocument text", "what a file is"): (".odt",),
    Message("a rich text (RTF) document", "what a file is"): (".rtf",),
    Message("a Pages document", "what a file is"): (".pages",),
    Message("a PDF", "what a file is"): (".pdf",),
    Message("an e-book", "what a file is"): (".epub", ".mobi", ".azw3"),
    Message("a presentation", "what a file is"): (".pptx", ".ppt", ".odp"),
    Message("an Excel workbook", "what a file is"): (".xlsx",),
    Message("an old Excel workbook", "what a file is"): (".xls",),
    Message("an OpenDocument spreadsheet", "what a file is"): (".ods",),
    Message("a Numbers spreadsheet", "what a file is"): (".numbers",),
    Message("a Parquet table", "what a file is"): (".parquet",),
    Message("an Arrow table", "what a file is"): (".arrow", ".feather"),
    Message("a database", "what a file is"): (".db", ".sqlite"),
    Message("a Python pickle", "what a file is"): (".pkl", ".pickle", ".joblib"),
    Message("a NumPy array", "what a file is"): (".npy", ".npz"),
    Message("a GGUF model", "what a file is"): (".gguf",),
    Message("a model's weights", "what a file is"): (
        ".safetensors",
        ".pth",
        ".ckpt",
        ".onnx",
        ".h5",
    ),
    Message("an image", "what a file is"): (
        ".png",
        ".jpg",
        ".jpeg",
        ".gif",
        ".webp",
        ".heic",
        ".bmp",
        ".tif",
        ".tiff",
    ),
    Message("a recording", "what a file is"): (".mp3", ".m4a", ".wav", ".mp4", ".mov", ".mkv"),
}


@dataclass(frozen=True)
class File:
    """A file from a disk or an upload. Messages call it by its name."""

    name: str
    data: bytes = field(repr=False)


def read_file(path: str | os.PathLike[str], limit: int) -> File:
    """Read a file of at most `limit` bytes."""
    path = Path(path)
    shown = quoted(str(path), limit=200)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises when the name is too long)
        raise TokenizerError(untranslated(f"{shown} is a folder. Name a file inside it."))
    try:
        size = path.stat().st_size
        with path.open("rb") as stream:
            data = stream.read(limit + 1)  # a pipe does not tell its size beforehand
    except (FileNotFoundError, ValueError):  # ValueError: a name that no file can have
        raise TokenizerError(
            Message("There is no file {file}. Check its name and folder.", file=shown)
        ) from None
    except OSError as error:
        raise unreadable(path, error) from None
    check_size(path.name, max(size, len(data)), limit)
    return File(path.name, data)


def unreadable(path: Path, error: OSError) -> TokenizerError:
    return TokenizerError(
        Message(
            "{file} cannot be read: {reason}. Check its name and permissions.",
            file=quoted(str(path), limit=200),
            reason=error.strerror,
        )
    )


def refuse_by_ending(name: str, advice: Wording) -> None:
    """Refuse a file whose ending says that it is not plain text. `advice` says what would do.

    >>> refuse_by_ending("vocab.PKL", "Use a tokenizer.json.")
    Traceback (most recent call last):
    bpe.errors.TokenizerError: vocab.PKL is a Python pickle. Use a tokenizer.json.
    """
    if ending_of(name) in _ARCHIVES:
        raise TokenizerError(
            Message("{file} is an archive. Unpack it and use the files inside.", file=name)
        )
    for kind, endings in _NOT_PLAIN_TEXT.items():
        if ending_of(name) in endings:
            problem = Message(
                "{file} is {kind}.", "the kind has its article, as in: a PDF", file=name, kind=kind
            )
            raise TokenizerError(sentences(problem, advice))


def ending_of(name: str) -> str:
    """A file's extension, in lower case and with its dot."""
    return PurePath(name).suffix.lower()


def is_plain(name: str) -> bool:
    """Whether a file is made of characters, so that it has an encoding."""
    others = [_ARCHIVES, *_NOT_PLAIN_TEXT.values()]
    return not any(ending_of(name) in endings for endings in others)


def check_zip(file: File) -> None:
    """Refuse a workbook or a Word document that would unpack past the limit."""
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
    check_unpacked(file.name, unpacked)


def empty(name: str) -> TokenizerError:
    return TokenizerError(
        Message("{file} is empty. Choose a file with some text in it.", file=name)
    )


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    """Around a library that reads the file called `name`. Each fails in its own ways."""
    try:
        yield
    except (TokenizerError, ImportError):
        raise
    except Exception:
        raise TokenizerError(
            Message(
                "{file} cannot be read: it is damaged, has a password, or is not what its ending "
                "says. Open it and save it again, with no password.",
                file=name,
            )
        ) from None


def decode(file: File, encoding: str | None = None) -> str:
    """Read a file as text, with every line end turned into LF.

    >>> decode(File("menu.txt", b"caf\\xe9\\r\\n"), "cp1252")
    'café\\n'
    """
    return unify_line_ends(decode_verbatim(file, encoding))


def decode_verbatim(file: File, encoding: str | None = None) -> str:
    """Read a file as text, with its line ends as they are."""
    refuse_by_ending(file.name, Message("Use a plain text file."))
    if file.data.startswith(b"version https://git-lfs"):
        raise TokenizerError(
            Message(
                '{file} is a Git LFS pointer. Run "git lfs pull" to get the real file.',
                file=file.name,
            )
        )
    encoding = encoding_of(file.name, file.data, encoding)
    try:
        return file.data.decode(encoding).lstrip("\ufeff")
    except UnicodeError as error:
        before = file.data[: getattr(error, "start", 0)].decode(encoding, "ignore")
        raise undecodable(file.name, unify_line_ends(before).count("\n") + 1, encoding) from None


def undecodable(name: str, line: int, encoding: str) -> TokenizerError:
    return TokenizerError(
        Message(
            "{file}, line {line}: this is not valid {encoding}. Mend that line, get a complete "
            "copy, or save the file as UTF-8.",
            file=name,
            line=line,
            encoding=label_of(encoding),
        )
    )


def unify_line_ends(text: str) -> str:
    """Turn CRLF and CR into LF. Unlike `str.splitlines`, take nothing else for a line end."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_json(text: str, name: Wording) -> object:
    """Parse the JSON of the file called `name`."""
    try:
        return json.loads(text)
    except RecursionError:
        raise TokenizerError(
            Message(
                "{file} is not valid JSON (it is nested too deeply). Get a complete copy.",
                file=name,
            )
        ) from None
    except ValueError as error:
        raise TokenizerError(
            Message(
                "{file} is not valid JSON ({reason}). Correct it, or get a complete copy.",
                file=name,
                reason=str(error),
            )
        ) from None

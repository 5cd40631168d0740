"""Saving a tokenizer, as bytes for a download or as files on a disk."""

import os
import uuid
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from bpe.core.tokenizer import Tokenizer
from bpe.core.unspelled import check_spelled
from bpe.errors import TokenizerError, quoted
from bpe.formats.table import WRITABLE
from bpe.messages import Message, untranslated


def export(tokenizer: Tokenizer, format: str = "tokenizer.json") -> dict[str, bytes]:
    """A tokenizer's files by name. A setting that the format cannot hold is refused."""
    writers = {name: known.write for name, known in WRITABLE.items()}
    if not (write := writers.get(str(format))):
        raise TokenizerError(
            untranslated(
                f"There is no format {quoted(str(format))}. Choose from {', '.join(WRITABLE)}."
            )
        )
    if not tokenizer.model.vocab:
        raise TokenizerError(Message("The vocabulary is empty. Train on some text before saving."))
    check_spelled(tokenizer.model.vocab)
    return write(tokenizer)


def save(
    tokenizer: Tokenizer, path: str | os.PathLike[str], format: str = "tokenizer.json"
) -> None:
    """Write to the file `path`, or into it if it is a folder or the format has two files."""
    files = export(tokenizer, format)
    if len(files) > 1 or os.path.isdir(path):  # noqa: PTH112 (it never raises)
        write_whole({Path(path, name): data for name, data in files.items()})
    else:
        write_whole({Path(path): data for data in files.values()})


def write_whole(files: Mapping[Path, bytes]) -> None:
    """Write each file beside its place, and move them in only when all are written."""
    drafts = {path: path.parent / f".{uuid.uuid4().hex}.part" for path in files}
    try:
        for path, draft in drafts.items():
            if path.is_dir():
                raise IsADirectoryError(0, "it is a folder")
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(files[path])
        for path, draft in drafts.items():
            draft.replace(path)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise TokenizerError(
            untranslated(
                f"{quoted(str(path), limit=200)} cannot be written: {cause}. Choose another place."
            )
        ) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError, ValueError):
                draft.unlink()

"""Uploads as plain files that hold only what was read from them, which is what Share gives.

A workbook also holds hidden sheets and its author's name, and a table may have other columns.
"""

import json
from collections.abc import Sequence
from pathlib import PurePath

from bpe.errors import OpenSetting, TokenizerError
from bpe.inputs.corpus import read_files, read_text
from bpe.inputs.files import File, ending_of


def corpus(files: Sequence[File], encoding: str | None, kind: str | None) -> tuple[File, ...]:
    """Texts stay apart. Word counts are added up, in one file.

    >>> corpus([File("a.csv", b"word,count,who\\nlow,5,Ana")], None, "counts")[0].data
    b'{"low": 5}'
    """
    if kind != "counts":
        return tuple(_as_text(file, encoding) for file in files)
    counts = read_files(files, kind="counts", encoding=encoding).corpus
    name = f"{PurePath(files[0].name).stem}.json"
    return (File(name, json.dumps(counts, ensure_ascii=False).encode()),)


def documents(files: Sequence[File], encoding: str | None, kind: str | None) -> tuple[File, ...]:
    """Those that can be read. As on their page, an unclear encoding holds up all of them."""
    texts = []
    for file in files:
        try:
            texts.append(_as_text(file, encoding))
        except OpenSetting:
            raise
        except TokenizerError:
            continue
    return tuple(texts)


def _as_text(file: File, encoding: str | None) -> File:
    name = file.name if ending_of(file.name) == ".txt" else f"{file.name}.txt"
    return File(name, read_text(file, encoding).encode())

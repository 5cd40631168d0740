"""A tokenizer from any Hugging Face repository, fetched once from its main branch."""

import re
from contextlib import suppress
from pathlib import Path

from bpe import limits
from bpe.catalog.download import (
    DownloadError,
    NoSuchFile,
    cache_folder,
    download_from_hub,
    hub_copy,
    hub_url,
)
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError
from bpe.formats import detect
from bpe.formats.format import LoadOptions
from bpe.formats.save import write_whole
from bpe.formats.table import BEST_FIRST
from bpe.inputs.files import File, read_file

# An owner or a name: up to 96 letters and digits, with single dots or hyphens among them.
_PART = r"(?=.{1,96}?(/|$))\w+([.-]\w+)*"
REPOSITORY = re.compile(f"{_PART}/{_PART}", re.ASCII)
_LAYOUTS = [names for format in BEST_FIRST for names in format.hub_names]


def folder_of(repository: str) -> Path:
    return cache_folder() / repository.replace("/", "--")


def is_cached(repository: str) -> bool:
    return bool(_cached(repository))


def load_repository(repository: str, options: LoadOptions) -> Tokenizer:
    folder, cached = folder_of(repository), _cached(repository)
    if cached:
        try:
            tokenizer = detect.read(cached, options)
            return tokenizer.renamed(repository, tokenizer.notes)
        except TokenizerError:
            if _can_be_read(cached):  # so it is the options that are wrong
                raise
    try:
        files = _downloaded(repository)
    except DownloadError as cause:
        problem = "has a damaged copy in the cache" if cached else "is not on this machine"
        raise TokenizerError(
            f"{repository} {problem}, and could not be downloaded: {cause}. Check the name, "
            f"or get {hub_url(repository, 'main', 'tokenizer.json')} and load that."
        ) from None
    tokenizer = detect.read(files, options)
    with suppress(TokenizerError):  # a cache that cannot be written only costs time
        write_whole({folder / file.name: file.data for file in files})
    return tokenizer.renamed(repository, tokenizer.notes)


def _can_be_read(files: list[File]) -> bool:
    try:
        detect.read(files, LoadOptions())
    except TokenizerError:
        return False
    return True


def _cached(repository: str) -> list[File]:
    folder = folder_of(repository)
    for names in _LAYOUTS:
        with suppress(TokenizerError):
            return [read_file(folder / name, limits.TOKENIZER_FILE_BYTES) for name in names]
    theirs = hub_copy(repository, "main", "tokenizer.json")
    return [read_file(theirs, limits.TOKENIZER_FILE_BYTES)] if theirs else []


def _downloaded(repository: str) -> list[File]:
    for names in _LAYOUTS:
        with suppress(NoSuchFile):
            return [File(n, download_from_hub(repository, "main", n, log_in=True)) for n in names]
    *others, last = [names[0] for names in _LAYOUTS]
    raise DownloadError(f"it has no {', '.join(others)} or {last}")

"""The real tokenizers that have a name: where each comes from, and how a copy is checked."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from bpe import limits
from bpe.algorithms.settings import Progress
from bpe.catalog.download import (
    DownloadError,
    cache_folder,
    download,
    download_from_hub,
    hub_copy,
    hub_url,
)
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError, quoted
from bpe.formats import detect
from bpe.formats.format import LoadOptions, TextFile
from bpe.formats.gpt2_pipelines import GPT1_NOTE, GPT1_SIZE
from bpe.formats.save import export, write_whole
from bpe.inputs.files import File, read_file


@dataclass(frozen=True)
class CatalogEntry:
    """A file in a Hugging Face repository, or at an address of its own."""

    label: str
    repository: str = ""
    revision: str = "main"
    sha256: str = ""
    address: str = ""
    vocab_size: int = 0  # the check on a file that has no known hash
    notes: tuple[str, ...] = ()

    @property
    def file_name(self) -> str:
        return self.url.rpartition("/")[2]

    @property
    def url(self) -> str:
        return self.address or hub_url(self.repository, self.revision, "tokenizer.json")


_OPENAI = "https://openaipublic.blob.core.windows.net/encodings"
_RECOVERED = "Its file lists only ranked tokens; the merges were recovered from them."

CATALOG: dict[str, CatalogEntry] = {
    "gpt2": CatalogEntry(
        "GPT-2",
        "openai-community/gpt2",
        "607a30d783dfa663caf39e06633721c8d4cfcd7e",
        "8414cab924d8b9b33013f0d221c5862f365ee9be39c5c2bfae8a5a9e970478a6",
    ),
    "roberta": CatalogEntry(
        "RoBERTa",
        "FacebookAI/roberta-base",
        "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
        "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
    ),
    "gpt1": CatalogEntry(
        "GPT-1", "openai-community/openai-gpt", vocab_size=GPT1_SIZE, notes=(GPT1_NOTE,)
    ),
    "bert": CatalogEntry(
        "BERT",
        "google-bert/bert-base-uncased",
        "86b5e0934494bd15c9632b12f734a8a67f723594",
        "ce64fce797c24f68df90b40a3f74f579b336a493db14bd583fd520ea0d8c9a98",
    ),
    "mbert": CatalogEntry(
        "Multilingual BERT",
        "google-bert/bert-base-multilingual-cased",
        "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
        "f4a4d5bf7301717e261fafbe26e1eb967f6ba4cb3ae0ab7a29f4642ec229f386",
    ),
    "t5": CatalogEntry(
        "T5",
        "google-t5/t5-small",
        "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
        "d2acde0d8d71dd30a711834b07781b9c89feaac33fd332f60507699282740066",
    ),
    "xlm-roberta": CatalogEntry(
        "XLM-RoBERTa",
        "FacebookAI/xlm-roberta-base",
        "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
        "a898ea75433890f6610f4e470b8ebeb0c21dce5c8dd61f892eb09eb5919d2e2c",
    ),
    "smollm2": CatalogEntry(
        "SmolLM2",
        "HuggingFaceTB/SmolLM2-135M-Instruct",
        "12fd25f77366fa6b3b4b768ec3050bf629380bac",
        "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
        notes=("21 bytes have no token, and there is no unknown token: they are dropped.",),
    ),
    "cl100k": CatalogEntry(
        "GPT-4 (cl100k)",
        address=f"{_OPENAI}/cl100k_base.tiktoken",
        sha256="223921b76ee99bde995b7ff738513eef100fb51d18c93597a113bcffe865b2a7",
        notes=(_RECOVERED,),
    ),
    "o200k": CatalogEntry(
        "GPT-4o (o200k)",
        address=f"{_OPENAI}/o200k_base.tiktoken",
        sha256="446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d",
        notes=(_RECOVERED,),
    ),
}


def is_cached(name: str) -> bool:
    """Whether there is a sound copy on this computer. It never uses the network."""
    for path in _cached_paths(name):
        with suppress(OSError):
            status = path.stat()
            if _is_sound(name, path, (status.st_ino, status.st_size, status.st_mtime_ns)):
                return True
    return False


def fetch(name: str, progress: Progress | None = None) -> None:
    """Download a tokenizer into the cache, unless a sound copy is there."""
    if not is_cached(name):
        _store(name, _downloaded(name, progress))
    if progress:
        progress(1.0)


def load_catalog(name: str) -> Tokenizer:
    """A tokenizer from the cache, or else from the network."""
    if not (file := cached_file(name)):
        file = _downloaded(name, progress=None)
        with suppress(TokenizerError):  # a cache that cannot be written only costs time
            _store(name, file)
    return _labelled(name, file)


def load_as(name: str, files: Sequence[File]) -> Tokenizer:
    """A tokenizer of the catalog, from a copy that someone brought."""
    return _labelled(name, _checked(name, files))


def install(name: str, files: Sequence[File]) -> None:
    """Check a copy that someone brought, and put it in the cache."""
    _store(name, _checked(name, files))


def _entry(name: str) -> CatalogEntry:
    if name not in CATALOG:
        raise TokenizerError(
            f"{quoted(str(name))} is not in the catalog. Choose from {', '.join(CATALOG)}."
        )
    return CATALOG[name]


def _labelled(name: str, file: File) -> Tokenizer:
    return detect.read([file], LoadOptions()).renamed(CATALOG[name].label, CATALOG[name].notes)


def _checked(name: str, files: Sequence[File]) -> File:
    """The entry's file, if these files are a true copy of it."""
    entry = _entry(name)
    if entry.sha256:
        for data in _as_published(files):
            if hashlib.sha256(data).hexdigest() == entry.sha256:
                return File(entry.file_name, data)
    else:
        tokenizer = detect.read(files, LoadOptions())
        if tokenizer.vocab_size == entry.vocab_size:
            return File(entry.file_name, export(tokenizer)["tokenizer.json"])
    given = " with ".join(file.name for file in files) or "Nothing"
    raise TokenizerError(
        f"{given} is not a true copy of {entry.label}'s file. Get it from {entry.url}"
    )


def _as_published(files: Sequence[File]) -> Iterator[bytes]:
    """Each file as it is, and as it was before an editor changed its encoding or line ends."""
    for file in files:
        limits.check_size(file.name, len(file.data), limits.TOKENIZER_FILE_BYTES)
        yield file.data
        with suppress(TokenizerError):
            text = TextFile(file).text.rstrip("\n").encode()
            yield from (text, text + b"\n")


def _own_path(name: str) -> Path:
    return cache_folder() / name / _entry(name).file_name


def _cached_paths(name: str) -> Iterator[Path]:
    """The copies in our cache and in Hugging Face's, sound or not."""
    if os.path.isfile(path := _own_path(name)):  # noqa: PTH113 (it never raises)
        yield path
    entry = CATALOG[name]
    if entry.repository and (theirs := hub_copy(entry.repository, entry.revision, entry.file_name)):
        yield theirs


@lru_cache(maxsize=64)
def _is_sound(name: str, path: Path, version: tuple[int, ...]) -> bool:
    """A page asks on every run, so a file is read again only when its `version` has changed."""
    return _sound_file(name, path) is not None


def _sound_file(name: str, path: Path) -> File | None:
    with suppress(TokenizerError):
        return _checked(name, [read_file(path, limits.TOKENIZER_FILE_BYTES)])
    return None


def cached_file(name: str) -> File | None:
    """The copy on this computer. A damaged one counts as none, and so is fetched again."""
    return next(filter(None, (_sound_file(name, path) for path in _cached_paths(name))), None)


def _store(name: str, file: File) -> None:
    write_whole({_own_path(name): file.data})


def _downloaded(name: str, progress: Progress | None) -> File:
    entry = CATALOG[name]
    try:
        if entry.address:
            data = download(entry.address, progress)
        else:
            place = entry.repository, entry.revision, entry.file_name
            data = download_from_hub(*place, progress, log_in=False)
        return _checked(name, [File(entry.file_name, data)])
    except TokenizerError as error:
        cause = error if isinstance(error, DownloadError) else "what arrived is not its file"
        damaged = "The cached copy is damaged, and " if any(_cached_paths(name)) else ""
        raise TokenizerError(
            f"{damaged}{entry.label} could not be downloaded: {cause}. "
            f"Get its file from {entry.url} and load that."
        ) from None

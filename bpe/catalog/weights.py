"""The weights of distilgpt2: where they come from, and how a copy is checked.

The file is too large to hold in memory beside the model, so it is only ever handled by its path.
"""

import hashlib
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from filelock import FileLock

from bpe import limits
from bpe.algorithms.settings import Progress
from bpe.catalog.download import DownloadError, cache_folder, hub_copy, hub_url, save_from_hub
from bpe.errors import TokenizerError, quoted

NAME = "distilgpt2"
TOKENIZER = "gpt2"  # in the catalog
REPOSITORY = "distilbert/distilgpt2"
REVISION = "2290a62682d06624634c1f46a6ad5be0f47f38aa"
FILE = "model.safetensors"
SHA256 = "e1ff18884359fe8beb795a5f414feb85a6ce3d929ad019c0d958c039d2b94a1b"
BYTES = 352_824_413
DOWNLOAD_SIZE = f"{BYTES / 10**6:.0f} MB"

_LIMIT = 400 * limits.MB
_CHECKING = threading.Lock()  # a class that arrives together has the file read only once


def cached_path() -> Path | None:
    """A sound copy in our cache or in Hugging Face's. It never uses the network."""
    for path in (_own_path(), hub_copy(REPOSITORY, REVISION, FILE)):
        with suppress(OSError):
            if path and _is_sound(path):
                return path
    return None


def fetch(progress: Progress | None = None) -> None:
    """Download the weights into the cache, unless a sound copy is there."""
    if cached_path():
        return
    try:
        with _draft_folder() as folder:
            if cached_path():  # another process has fetched it while this one waited
                return
            draft = save_from_hub(
                REPOSITORY, REVISION, FILE, folder, progress, log_in=False, limit=_LIMIT
            )
            if not _is_sound(draft):
                raise DownloadError("what arrived is not its file")
            draft.replace(_own_path())
    except DownloadError as cause:
        raise TokenizerError(
            f"{NAME} could not be downloaded: {cause}. Try again, or get {_url()} and run "
            f'"bpe-lab fetch {NAME} --file {FILE}".'
        ) from None


def install(path: Path) -> None:
    """Check a copy that someone brought, and put it in the cache."""
    name = quoted(str(path), limit=200)
    try:
        is_sound = _is_sound(path)
    except OSError as error:
        raise TokenizerError(f"{name} cannot be read: {error.strerror}.") from None
    if not is_sound:
        raise TokenizerError(f"{name} is not a true copy of {NAME}'s file. Get it from {_url()}")
    with _draft_folder() as folder:
        shutil.copyfile(path, folder / FILE).replace(_own_path())


def _url() -> str:
    return hub_url(REPOSITORY, REVISION, FILE)


def _own_path() -> Path:
    return cache_folder() / NAME / FILE


@contextmanager
def _draft_folder() -> Iterator[Path]:
    """Where one process at a time writes. What a killed process left there goes with the next."""
    folder = _own_path().with_name("draft")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            try:
                yield folder
            finally:
                shutil.rmtree(folder, ignore_errors=True)
    except OSError as error:
        raise TokenizerError(
            f"{NAME} cannot be kept in {quoted(str(folder.parent), limit=200)}: {error.strerror}. "
            "Set BPE_LAB_CACHE to another folder."
        ) from None


def _is_sound(path: Path) -> bool:
    status = path.stat()
    with _CHECKING:
        version = status.st_ino, status.st_mtime_ns
        return status.st_size == BYTES and _sha256(path, version) == SHA256


@lru_cache(maxsize=8)
def _sha256(path: Path, version: tuple[int, int]) -> str:
    """A page asks on every run, so a file is read again only when its `version` has changed."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

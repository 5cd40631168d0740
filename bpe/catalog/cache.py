"""The cache folder, and `fetch`, the one way in which a file gets there from the network.

    gpt2/tokenizer.json             a tokenizer of the catalog, under its name
    smollm2/tokenizer_config.json   its chat template
    owner--name/vocab.txt           any other repository, with its config files
    distilgpt2/model.safetensors    the model's weights
    udhr/udhr.zip                   the Universal Declaration of Human Rights

Teachers carry this folder to rooms with no network, so its layout never changes.
"""

import hashlib
import os
import shutil
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from bpe.algorithms.settings import Progress
from bpe.catalog import download
from bpe.catalog.download import DownloadError, RemoteFile
from bpe.errors import TokenizerError, quoted
from bpe.inputs.files import File, read_file
from bpe.messages import Message

# When many visitors ask about one file at once, one reads it and the others wait for the answer.
_CHECKING: defaultdict[Path, threading.Lock] = defaultdict(threading.Lock)


class CannotKeep(TokenizerError):
    """The cache folder cannot be written."""


def fetch(
    remote: RemoteFile,
    progress: Progress | None = None,
    *,
    again: bool = False,
    root: Path | None = None,
) -> Path:
    """The path of a sound copy, which is downloaded, checked and kept if there is none.

    `again` downloads it even if there is one. `root` takes the place of the cache folder.
    """
    if not again and (copy := find(remote)):
        return copy
    # This comes before the lock, so that visitors do not queue to learn that the network is down.
    size = download.ask_size(remote)
    place = (root or folder()) / remote.folder / remote.name
    with _draft_folder(place) as drafts:
        if not again and (copy := find(remote)):  # another has fetched it while this one waited
            return copy
        draft = download.save(remote, size, drafts, progress)
        if not is_sound(remote, draft):
            raise DownloadError(Message("What arrived is not the right file."))
        return draft.replace(place)


def read(remote: RemoteFile, *, again: bool = False) -> File:
    """What `fetch` gives, in memory. This works even if the cache folder cannot be written."""
    try:
        return read_file(fetch(remote, again=again), remote.limit)
    except CannotKeep:
        with TemporaryDirectory() as root:
            return read_file(fetch(remote, again=again, root=Path(root)), remote.limit)


def keep(remote: RemoteFile, copy: bytes | Path) -> None:
    """Put a copy that the caller has checked into the cache."""
    place = path_of(remote)
    with _draft_folder(place) as drafts:
        draft = drafts / remote.name
        if isinstance(copy, Path):
            shutil.copyfile(copy, draft)
        else:
            draft.write_bytes(copy)
        draft.replace(place)


def find(remote: RemoteFile) -> Path | None:
    """A sound copy on this computer. It never uses the network."""
    for path in copies(remote):
        with suppress(OSError):
            if is_sound(remote, path):
                return path
    return None


def copies(remote: RemoteFile) -> Iterator[Path]:
    """The copies in our cache and in Hugging Face's, sound or not."""
    if os.path.isfile(ours := path_of(remote)):  # noqa: PTH113 (it never raises)
        yield ours
    if remote.repository and (theirs := _hugging_face_copy(remote)):
        yield theirs


def is_sound(remote: RemoteFile, path: Path) -> bool:
    """A page asks on every run, so a file is read again only when it has changed."""
    status = path.stat()
    if not (remote.sha256 or remote.check):
        return True
    with _CHECKING[path]:
        return _passes_check(remote, path, (status.st_ino, status.st_size, status.st_mtime_ns))


def folder() -> Path:
    return Path(os.environ.get("BPE_LAB_CACHE") or _hugging_face_home() / "bpe-lab").expanduser()


def path_of(remote: RemoteFile) -> Path:
    return folder() / remote.folder / remote.name


@lru_cache(maxsize=64)
def _passes_check(remote: RemoteFile, path: Path, version: tuple[int, ...]) -> bool:
    if remote.check:
        return remote.check(path)
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == remote.sha256


@contextmanager
def _draft_folder(place: Path) -> Iterator[Path]:
    """An empty folder beside `place`, for one writer at a time. A killed one's is cleared."""
    drafts = place.with_name("draft")
    lock = place.parent.parent / "locks" / place.parent.name
    try:
        with FileLock(lock):
            shutil.rmtree(drafts, ignore_errors=True)
            drafts.mkdir(parents=True)
            try:
                yield drafts
            finally:
                shutil.rmtree(drafts, ignore_errors=True)
    except OSError as error:
        raise CannotKeep(
            Message(
                "{file} cannot be kept in {folder}: {reason}. Set BPE_LAB_CACHE to another folder.",
                file=place.name,
                folder=quoted(str(place.parent), limit=200),
                reason=str(error.strerror),
            )
        ) from None


def _hugging_face_home() -> Path:
    default = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    return Path(os.environ.get("HF_HOME") or default).expanduser()


def _hugging_face_copy(remote: RemoteFile) -> Path | None:
    from huggingface_hub import try_to_load_from_cache  # slow to import

    theirs = os.environ.get("HF_HUB_CACHE") or _hugging_face_home() / "hub"
    try:
        found = try_to_load_from_cache(remote.repository, remote.name, theirs, remote.revision)
    except (OSError, ValueError):  # a cache that cannot be read, or a name that it never holds
        return None
    return Path(found) if isinstance(found, str) else None

"""The archive of the UDHR in XML project: where it comes from, and how a copy is checked.

GitHub may pack one commit in different ways, so the hash is that of the translations inside.
"""

import hashlib
import re
import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from bpe import limits
from bpe.algorithms.settings import Progress
from bpe.catalog import cache
from bpe.catalog.download import DownloadError, RemoteFile
from bpe.errors import TokenizerError, quoted
from bpe.messages import Message, sentences, untranslated

NAME = "udhr"
COMMIT = "f93dd614154c47fc4b85ec03d8d6f1abe97869ef"
ADDRESS = f"https://github.com/eric-muller/udhr/archive/{COMMIT}.zip"
CONTENTS_SHA256 = "0822e62a5d94a16f49c5986dd427cd97c64aab62389b5b11a375fa19a1fcbd32"

_LABEL = Message("The UDHR", "the Universal Declaration of Human Rights")
_LARGEST = 400 * limits.MB  # it holds more than the translations
_TRANSLATION = re.compile(r"(?:.*/)?data/udhr/udhr_(\w+)\.xml")
# What zipfile raises for an archive that is damaged, encrypted, or packed in an unknown way.
_UNREADABLE = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def cached_path() -> Path | None:
    """A sound copy on this computer. It never uses the network."""
    return cache.find(_remote())


def fetch(progress: Progress | None = None) -> Path:
    """The path of a sound copy, which is downloaded if there is none."""
    try:
        return cache.fetch(_remote(), progress)
    except DownloadError as cause:
        advice = Message(
            'With a network, run "{command}". Or get {address} and run "{command} --file ARCHIVE".',
            command=f"bpe-lab fetch {NAME}",
            address=ADDRESS,
        )
        raise TokenizerError(sentences(cause.about(_LABEL), advice)) from None


def install(path: Path) -> None:
    """Check a user's own copy, and put it in the cache."""
    name = quoted(str(path), limit=200)
    try:
        is_sound = cache.is_sound(_remote(), path)
    except OSError as error:
        raise TokenizerError(untranslated(f"{name} cannot be read: {error.strerror}.")) from None
    if not is_sound:
        raise TokenizerError(
            untranslated(f"{name} is not a true copy of the UDHR's archive. Get it from {ADDRESS}")
        )
    cache.keep(_remote(), path)


def documents(path: Path) -> dict[str, bytes]:
    """Each translation's XML, by its key."""
    with ZipFile(path) as archive:
        members = {
            match[1]: member
            for member in archive.infolist()
            if (match := _TRANSLATION.fullmatch(member.filename))
        }
        size = sum(member.file_size for member in members.values())
        limits.check_size(_LABEL, size, limits.UNPACKED_BYTES)
        return {key: archive.read(members[key]) for key in sorted(members)}


def contents_hash(path: Path) -> str:
    digest = hashlib.sha256()
    for key, xml in documents(path).items():
        digest.update(f"{key} {len(xml)}\n".encode() + xml)
    return digest.hexdigest()


def _is_the_archive(path: Path) -> bool:
    try:
        return contents_hash(path) == CONTENTS_SHA256
    except _UNREADABLE:
        return False


def _remote() -> RemoteFile:
    return RemoteFile(NAME, "udhr.zip", address=ADDRESS, check=_is_the_archive, limit=_LARGEST)

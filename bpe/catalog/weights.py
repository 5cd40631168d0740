"""The weights of distilgpt2: where they come from, and how a copy is checked.

The file is too large to hold in memory beside the model, so it is only ever handled by its path.
"""

from pathlib import Path

from bpe import limits
from bpe.algorithms.settings import Progress
from bpe.catalog import cache
from bpe.catalog.download import DownloadError, RemoteFile
from bpe.errors import TokenizerError, quoted
from bpe.messages import Message, sentences, untranslated

NAME = "distilgpt2"
TOKENIZER = "gpt2"  # in the catalog
REPOSITORY = "distilbert/distilgpt2"
REVISION = "2290a62682d06624634c1f46a6ad5be0f47f38aa"
FILE = "model.safetensors"
SHA256 = "e1ff18884359fe8beb795a5f414feb85a6ce3d929ad019c0d958c039d2b94a1b"
BYTES = 352_824_413
DOWNLOAD_SIZE = f"{BYTES / 10**6:.0f} MB"


def cached_path() -> Path | None:
    """A sound copy in our cache or in Hugging Face's. It never uses the network."""
    return cache.find(_remote())


def fetch(progress: Progress | None = None) -> None:
    """Download the weights into the cache, unless a sound copy is there."""
    try:
        cache.fetch(_remote(), progress)
    except DownloadError as cause:
        advice = Message(
            'Try again, or get {address} and run "{command}".',
            address=_remote().url,
            command=f"bpe-lab fetch {NAME} --file {FILE}",
        )
        raise TokenizerError(sentences(cause.about(NAME), advice)) from None


def install(path: Path) -> None:
    """Check a user's own copy, and put it in the cache."""
    remote, name = _remote(), quoted(str(path), limit=200)
    try:
        is_sound = path.stat().st_size == BYTES and cache.is_sound(remote, path)
    except OSError as error:
        raise TokenizerError(untranslated(f"{name} cannot be read: {error.strerror}.")) from None
    if not is_sound:
        raise TokenizerError(
            untranslated(f"{name} is not a true copy of {NAME}'s file. Get it from {remote.url}")
        )
    cache.keep(remote, path)


def _remote() -> RemoteFile:
    return RemoteFile(NAME, FILE, REPOSITORY, REVISION, sha256=SHA256, limit=400 * limits.MB)

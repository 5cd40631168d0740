"""Fetching a file, and the folder in which fetched files are kept."""

import os
import threading
from collections.abc import Mapping
from pathlib import Path
from queue import Empty, SimpleQueue

from bpe import limits
from bpe.algorithms.settings import Progress
from bpe.errors import TokenizerError

PATIENCE = 8.0  # seconds of silence, after which the network counts as down


class Unavailable(TokenizerError):
    """A download that failed. Its message is only the cause; callers say what to do."""

    def __init__(self, cause: str, status: int | None = None) -> None:
        super().__init__(cause)
        self.status = status


def _hugging_face_home() -> Path:
    default = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    return Path(os.environ.get("HF_HOME") or default).expanduser()


def cache_folder() -> Path:
    return Path(os.environ.get("BPE_LAB_CACHE") or _hugging_face_home() / "bpe-lab").expanduser()


def hub_url(repository: str, revision: str, file: str) -> str:
    endpoint = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
    return f"{endpoint.rstrip('/')}/{repository}/resolve/{revision}/{file}"


def hub_copy(repository: str, revision: str, file: str) -> Path | None:
    """The file, if Hugging Face's own libraries have already fetched it."""
    from huggingface_hub import try_to_load_from_cache  # slow to import, and seldom needed

    folder = os.environ.get("HF_HUB_CACHE") or _hugging_face_home() / "hub"
    try:
        found = try_to_load_from_cache(repository, file, cache_dir=folder, revision=revision)
    except (OSError, ValueError):  # a cache that cannot be read, or a name that it never holds
        return None
    return Path(found) if isinstance(found, str) else None


def download(
    url: str, progress: Progress | None = None, headers: Mapping[str, str] | None = None
) -> bytes:
    """A file's bytes. A thread fetches them, since no timeout covers looking a host up."""
    if os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE"):
        raise Unavailable("HF_HUB_OFFLINE is set")
    transfer = _Transfer(url, headers or {})
    threading.Thread(target=transfer.run, daemon=True).start()
    data = bytearray()
    try:
        while chunk := transfer.next_chunk():
            data += chunk
            if max(len(data), transfer.size) > limits.TOKENIZER_FILE_BYTES:
                raise Unavailable(f"it is over {limits.TOKENIZER_FILE_BYTES // limits.MB} MB")
            if progress and transfer.size:
                progress(min(len(data) / transfer.size, 1.0))
    finally:
        transfer.abandoned = True
    return bytes(data)


class _Transfer:
    """One request, which hands over its chunks, then an empty one or the reason why not."""

    def __init__(self, url: str, headers: Mapping[str, str]) -> None:
        from huggingface_hub import get_session  # its client knows proxies and certificates

        self.size = 0
        self.abandoned = False
        self._chunks: SimpleQueue[bytes | Unavailable] = SimpleQueue()
        plain = {**headers, "Accept-Encoding": "identity"}  # so that the size is the file's
        self._request = get_session().stream(
            "GET", url, headers=plain, timeout=PATIENCE, follow_redirects=True
        )

    def run(self) -> None:
        try:
            self._receive()
        except Unavailable as refusal:
            self._chunks.put(refusal)
        except Exception:  # whatever it was, the one who waits must hear of it
            cause = "the connection broke off" if self.size else "there is no connection"
            self._chunks.put(Unavailable(cause))

    def _receive(self) -> None:
        with self._request as response:
            if (status := response.status_code) != 200:
                raise Unavailable(f"the server answered {status}", status)
            self.size = int(response.headers.get("Content-Length", 0))
            for chunk in response.iter_bytes():
                if self.abandoned:
                    return
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def next_chunk(self) -> bytes:
        try:
            chunk = self._chunks.get(timeout=PATIENCE)
        except Empty:
            raise Unavailable("the network does not answer") from None
        if isinstance(chunk, Unavailable):
            raise chunk
        return chunk

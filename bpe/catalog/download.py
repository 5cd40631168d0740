"""Downloading a file, from Hugging Face or from any address. Only `cache.fetch` does it.

`huggingface_hub` is slow to import, so each function imports it only when it is needed.
"""

import os
import ssl
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from bpe import limits
from bpe.algorithms.settings import Progress
from bpe.errors import TokenizerError
from bpe.messages import Message, Wording, sentences

T = TypeVar("T")

PATIENCE = 8.0  # seconds without a first answer, after which the network counts as down


class DownloadError(TokenizerError):
    """Its message is only the cause; callers say what to do."""

    def about(self, name: Wording) -> Message:
        """What could not be downloaded, and why."""
        return sentences(Message("{name} could not be downloaded.", name=name), self.message)


class NoSuchFile(DownloadError):
    """The server has no file of that name."""


@dataclass(frozen=True)
class RemoteFile:
    """A file in a Hugging Face repository or at an address of its own, and how it is checked."""

    folder: str  # the one in the cache that keeps it
    name: str
    repository: str = ""
    revision: str = "main"
    address: str = ""
    sha256: str = ""
    check: Callable[[Path], bool] | None = None  # for a file that has no known hash
    limit: int = limits.TOKENIZER_FILE_BYTES
    log_in: bool = False  # whether to send the token of a user who has one

    @property
    def url(self) -> str:
        in_repository = f"{_endpoint()}/{self.repository}/resolve/{self.revision}/{self.name}"
        return self.address or in_repository


def ask_size(remote: RemoteFile) -> int:
    """The size that Hugging Face announces, or else 0.

    This finds a dead network in seconds, where a download would go on trying for minutes.
    """
    with _online():
        from huggingface_hub import get_hf_file_metadata, get_session

        if remote.address:
            _in_time(lambda: get_session().head(remote.url, timeout=PATIENCE))  # any answer will do
            return 0
        size = _in_time(lambda: get_hf_file_metadata(remote.url, _token(remote), PATIENCE)).size
    _report(0, size or 0, None, remote.limit)
    return size or 0


def save(remote: RemoteFile, size: int, folder: Path, progress: Progress | None) -> Path:
    """Download it into `folder`. `size` is what `ask_size` gave."""
    with _online():
        if remote.address:
            _save_from_address(remote, folder, progress)
        else:
            _save_from_hub(remote, size, folder, progress)
    return folder / remote.name


def _endpoint() -> str:
    return (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")


def _token(remote: RemoteFile) -> bool | None:
    """To the library, None is the user's own token, and False is no token."""
    return None if remote.log_in else False


def _save_from_hub(remote: RemoteFile, size: int, folder: Path, progress: Progress | None) -> None:
    from huggingface_hub import constants, hf_hub_download
    from huggingface_hub.utils.tqdm import tqdm

    furthest = 0  # a large file has two meters: of what has arrived, and of what is written

    class Meter(tqdm):
        """The library's progress bar, which reports to us and draws nothing."""

        def __init__(self, **settings: object) -> None:
            super().__init__(disable=True)  # type: ignore[no-untyped-call]

        def update(self, n: int) -> None:
            nonlocal furthest
            if n < 0:  # a server that cannot resume may be asked to start again without end
                raise DownloadError(Message("The connection broke off."))
            self.n += n
            furthest = max(furthest, self.n)
            _report(furthest, size, progress, remote.limit)

    if progress:
        constants.DOWNLOAD_CHUNK_SIZE = 2**18  # with its 10 MB, a tokenizer is one step
    hf_hub_download(
        remote.repository,
        remote.name,
        revision=remote.revision,
        endpoint=_endpoint(),
        token=_token(remote),
        cache_dir=folder,
        local_dir=folder,
        tqdm_class=Meter,
    )


def _save_from_address(remote: RemoteFile, folder: Path, progress: Progress | None) -> None:
    from huggingface_hub import get_session  # its client knows proxies and certificates

    request = get_session().stream("GET", remote.url, timeout=PATIENCE)
    with request as response, (folder / remote.name).open("wb") as file:
        size = int(response.headers.get("Content-Length", 0))
        for chunk in response.raise_for_status().iter_bytes():
            file.write(chunk)
            _report(file.tell(), size, progress, remote.limit)


def _report(received: int, size: int, progress: Progress | None, limit: int) -> None:
    """`size` is what the server announced, or 0. It may be untrue, so both face the limit."""
    if max(received, size) > limit:
        raise DownloadError(Message("The file is over {limit} MB.", limit=limit // limits.MB))
    if progress and received and size:
        progress(min(received / size, 1.0))


def _in_time(ask: Callable[[], T]) -> T:
    """A server's first answer. A thread waits for it, since no timeout covers looking a host up."""
    answer: Future[T] = Future()

    def wait() -> None:
        try:
            answer.set_result(ask())
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=wait, daemon=True).start()
    return answer.result(PATIENCE)


@contextmanager
def _online() -> Iterator[None]:
    """Use the network if that is allowed, and put any failure into plain words."""
    if os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE"):
        raise DownloadError(
            Message(
                "HF_HUB_OFFLINE is set.", "a variable of the environment, which forbids downloads"
            )
        )
    from huggingface_hub.errors import GatedRepoError, RepositoryNotFoundError

    try:
        yield
    except DownloadError:
        raise
    except GatedRepoError:
        raise DownloadError(
            Message('The repository is gated, so accept its terms and run "hf auth login".')
        ) from None
    except RepositoryNotFoundError:
        raise DownloadError(Message("There is no such repository, or it is private.")) from None
    except Exception as error:
        if (response := getattr(error, "response", None)) is not None:
            kind = NoSuchFile if response.status_code == 404 else DownloadError
            raise kind(
                Message("The server answered {status}.", status=str(response.status_code))
            ) from None
        raise DownloadError(_cause_of(error)) from None


def _cause_of(error: BaseException) -> Message:
    """The libraries wrap an error in others of their own, so look all the way down."""
    inner: BaseException | None = error
    while inner:
        if isinstance(inner, ssl.SSLCertVerificationError):
            return Message(
                "The server's certificate is not trusted. Behind a proxy, set SSL_CERT_FILE to "
                "the proxy's certificate."
            )
        if isinstance(inner, TimeoutError):
            return Message("The network does not answer, or the server is too slow.")
        inner = inner.__cause__ or inner.__context__
    # An error of this computer, such as a full disk, has its own words.
    if reason := getattr(error, "strerror", None):
        return Message("The system reports: {reason}.", reason=reason)
    return Message("There is no connection, or it broke off.")

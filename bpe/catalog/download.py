"""Downloading a file, and the folder in which downloaded files are kept.

`huggingface_hub` is slow to import, so each function imports it only when it is needed.
"""

import os
import ssl
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from bpe import limits
from bpe.algorithms.settings import Progress
from bpe.errors import TokenizerError

T = TypeVar("T")

PATIENCE = 8.0  # seconds without a first answer, after which the network counts as down


class DownloadError(TokenizerError):
    """Its message is only the cause; callers say what to do."""


class NoSuchFile(DownloadError):
    """The server has no file of that name."""


def _hugging_face_home() -> Path:
    default = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    return Path(os.environ.get("HF_HOME") or default).expanduser()


def cache_folder() -> Path:
    return Path(os.environ.get("BPE_LAB_CACHE") or _hugging_face_home() / "bpe-lab").expanduser()


def _endpoint() -> str:
    return (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")


def hub_url(repository: str, revision: str, file: str) -> str:
    return f"{_endpoint()}/{repository}/resolve/{revision}/{file}"


def hub_copy(repository: str, revision: str, file: str) -> Path | None:
    """The file, if Hugging Face's own libraries have already fetched it."""
    from huggingface_hub import try_to_load_from_cache

    folder = os.environ.get("HF_HUB_CACHE") or _hugging_face_home() / "hub"
    try:
        found = try_to_load_from_cache(repository, file, cache_dir=folder, revision=revision)
    except (OSError, ValueError):  # a cache that cannot be read, or a name that it never holds
        return None
    return Path(found) if isinstance(found, str) else None


def download_from_hub(
    repository: str, revision: str, file: str, progress: Progress | None = None, *, log_in: bool
) -> bytes:
    """A repository's file. `log_in` sends the token of a user who has one."""
    # A file goes to a temporary folder, so that no cache holds one that is not yet checked.
    with _online(), TemporaryDirectory() as folder:
        place = repository, revision, file
        return save_from_hub(*place, Path(folder), progress, log_in=log_in).read_bytes()


def save_from_hub(
    repository: str,
    revision: str,
    file: str,
    folder: Path,
    progress: Progress | None = None,
    *,
    log_in: bool,
    limit: int = limits.TOKENIZER_FILE_BYTES,
) -> Path:
    """The same, written into `folder`."""
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download
    from huggingface_hub.utils.tqdm import tqdm

    furthest = 0  # a large file has two meters: of what has arrived, and of what is written

    class Meter(tqdm):
        """The library's progress bar, which reports to us and draws nothing."""

        def __init__(self, **settings: object) -> None:
            super().__init__(disable=True)  # type: ignore[no-untyped-call]

        def update(self, n: int) -> None:
            nonlocal furthest
            if n < 0:  # a server that cannot resume may be asked to start again without end
                raise DownloadError("the connection broke off")
            self.n += n
            furthest = max(furthest, self.n)
            _report(furthest, size, progress, limit)

    if progress:
        constants.DOWNLOAD_CHUNK_SIZE = 2**18  # its own is larger than any tokenizer of the catalog
    url, token = hub_url(repository, revision, file), None if log_in else False
    with _online():
        # This also finds a dead network, which hf_hub_download would go on trying for minutes.
        size = _in_time(lambda: get_hf_file_metadata(url, token, PATIENCE)).size or 0
        _report(0, size, progress, limit)
        path = hf_hub_download(
            repository,
            file,
            revision=revision,
            endpoint=_endpoint(),
            token=token,
            cache_dir=folder,
            local_dir=folder,
            tqdm_class=Meter,
        )
        return Path(path)


def download(url: str, progress: Progress | None = None) -> bytes:
    """A file that is not on the Hub."""
    from huggingface_hub import get_session  # its client knows proxies and certificates

    with _online():
        client, data = get_session(), bytearray()
        request = client.build_request("GET", url, timeout=PATIENCE)
        with closing(_in_time(lambda: client.send(request, stream=True))) as response:
            for chunk in response.raise_for_status().iter_bytes():
                data += chunk
                size = int(response.headers.get("Content-Length", 0))
                _report(len(data), size, progress, limits.TOKENIZER_FILE_BYTES)
        return bytes(data)


def _report(received: int, size: int, progress: Progress | None, limit: int) -> None:
    """`size` is what the server announced, or 0. It may be untrue, so both face the limit."""
    if max(received, size) > limit:
        raise DownloadError(f"it is over {limit // limits.MB} MB")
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
    from huggingface_hub.errors import GatedRepoError, RepositoryNotFoundError

    if os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE"):
        raise DownloadError("HF_HUB_OFFLINE is set")
    try:
        yield
    except DownloadError:
        raise
    except GatedRepoError:
        raise DownloadError('it is gated, so accept its terms and run "hf auth login"') from None
    except RepositoryNotFoundError:
        raise DownloadError("there is no such repository, or it is private") from None
    except Exception as error:
        if (response := getattr(error, "response", None)) is not None:
            kind = NoSuchFile if response.status_code == 404 else DownloadError
            raise kind(f"the server answered {response.status_code}") from None
        raise DownloadError(_cause_of(error)) from None


def _cause_of(error: BaseException) -> str:
    """The libraries wrap an error in others of their own, so look all the way down."""
    inner: BaseException | None = error
    while inner:
        if isinstance(inner, ssl.SSLCertVerificationError):
            return (
                "the server's certificate is not trusted (behind a proxy, set SSL_CERT_FILE to "
                "the proxy's certificate)"
            )
        if isinstance(inner, TimeoutError):
            return "the network does not answer, or the server is too slow"
        inner = inner.__cause__ or inner.__context__
    # An error of this computer, such as a full disk, has its own words.
    return getattr(error, "strerror", None) or "there is no connection, or it broke off"

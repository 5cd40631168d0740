"""A download that no page waits for."""

import threading
import time
from collections.abc import Callable

from bpe.algorithms.settings import Progress
from bpe.errors import TokenizerError
from bpe.messages import Message

TRY_AGAIN_AFTER = 300  # seconds for which a failed download is not tried again unasked


class Download:
    """It belongs to the server, so it goes on while its visitor types, reloads or leaves."""

    def __init__(self, fetch: Callable[[Progress], object]) -> None:
        self.share = 0.0
        self.failure: Message | None = None
        self.thread: threading.Thread | None = None
        self._fetch = fetch
        self._failed_at = 0.0

    @property
    def is_running(self) -> bool:
        return bool(self.thread and self.thread.is_alive())

    @property
    def has_just_failed(self) -> bool:
        return bool(self.failure) and time.monotonic() - self._failed_at < TRY_AGAIN_AFTER

    def start(self) -> None:
        if not self.is_running:
            self.share, self.failure = 0.0, None
            self.thread = threading.Thread(target=self._run, daemon=True)
            self.thread.start()

    def wait(self, seconds: float) -> bool:
        """Whether it is over, after waiting at most this long."""
        if self.thread:
            self.thread.join(seconds)
        return not self.is_running

    def _run(self) -> None:
        try:
            self._fetch(self._note)
        except TokenizerError as error:
            self._failed_at, self.failure = time.monotonic(), error.message

    def _note(self, share: float) -> None:
        self.share = share

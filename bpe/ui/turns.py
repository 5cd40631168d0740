"""Quick work, one piece at a time.

Python runs only one thread at once. Ten pages that are drawn side by side therefore all finish
late, while ten that take turns finish one after another, and no later.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_LONGEST_TURN = 0.15  # seconds


class Turns:
    """Work that outlasts its turn goes on, but the next no longer waits for it."""

    def __init__(self, longest: float = _LONGEST_TURN) -> None:
        self._longest = longest
        self._queue = threading.Lock()
        self._finished, self._deadline = threading.Event(), 0.0  # of the latest turn
        self._own: ContextVar[threading.Event] = ContextVar("finished")  # of each thread's turn

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._queue:
            self._finished.wait(self._deadline - time.monotonic())
            self._finished = threading.Event()
            self._own.set(self._finished)
            self._deadline = time.monotonic() + self._longest
        try:
            yield
        finally:
            self.leave()

    def leave(self) -> None:
        """End this thread's turn early, before it waits for something."""
        if finished := self._own.get(None):
            finished.set()


# Apart, so that a step or a key never queues behind pages.
of_pages, of_answers = Turns(), Turns()

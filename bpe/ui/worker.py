"""Long work in a process of its own, so that one visitor's book never slows the others."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from bpe.errors import TokenizerError

_TURNS = threading.Semaphore(max(1, (os.cpu_count() or 2) - 1))  # one core is left to the server
_FORGOTTEN_AFTER = 30  # seconds without a `wait`: its visitor has left
_LOST = "The work stopped before it was done, most likely for lack of memory. Use a smaller corpus."


class Job:
    """A call of `function(progress=...)`, which must be picklable, in another process."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.share = 0.0
        self.abandoned = False
        self._outcome: tuple[str, Any] = ("refused", _LOST)
        self._process: subprocess.Popen[bytes] | None = None
        self._watched_at = time.monotonic()
        self._thread = threading.Thread(target=self._run, args=(function,), daemon=True)
        self._thread.start()

    def wait(self, seconds: float) -> bool:
        """Whether the job is over, after waiting at most this long."""
        self._watched_at = time.monotonic()
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def result(self) -> Any:
        kind, value = self._outcome
        if kind == "refused":
            raise TokenizerError(value)
        return value

    def abandon(self) -> None:
        self.abandoned = True
        if self._process:
            self._process.kill()

    def _run(self, function: Callable[..., Any]) -> None:
        # Not `multiprocessing`: it would import `__main__`, which under Streamlit is the page.
        command = [sys.executable, "-m", __name__]
        home, pipe = Path(__file__).parents[2], subprocess.PIPE
        with (
            _TURNS,
            suppress(EOFError, OSError, pickle.UnpicklingError),
            subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=home) as process,
        ):
            assert process.stdin and process.stdout
            self._process = process
            if sys.platform != "win32":
                os.setpriority(os.PRIO_PROCESS, process.pid, 19)
            if self.abandoned:
                process.kill()
            pickle.dump(function, process.stdin)
            process.stdin.close()
            while (message := pickle.load(process.stdout))[0] == "progress":
                self.share = message[1]
                if time.monotonic() - self._watched_at > _FORGOTTEN_AFTER:
                    self.abandon()
            self._outcome = message


def _work() -> None:
    def send(kind: str, value: object) -> None:
        pickle.dump((kind, value), sys.stdout.buffer)
        sys.stdout.buffer.flush()

    function = pickle.load(sys.stdin.buffer)
    try:
        send("done", function(progress=lambda share: send("progress", share)))
    except TokenizerError as error:
        send("refused", str(error))


if __name__ == "__main__":
    _work()

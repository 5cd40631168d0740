"""Long work in processes of its own, so that one visitor's book never slows the others.

A job waits only for earlier jobs that are at most twice its size. So jobs of a kind take turns,
and a small one starts beside the large ones.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import psutil

from bpe.errors import TokenizerError
from bpe.limits import MB
from bpe.messages import Message, Wording, bound
from bpe.ui import memory

Status = Literal["waiting", "running", "done", "refused", "stopped", "forgotten", "failed"]

PLACES = max(2, (os.cpu_count() or 2) - 1)  # for jobs of one size
MEMORY = memory.LIMIT // 2  # for all workers together, if the server leaves them that much
MOST_OF_A_VISITOR = 4  # jobs that wait or run
PATIENCE = 5.0  # seconds without a `wait`, after which a job's visitor has left

_TICK = 0.1  # seconds between two looks at a job
_SANDBOX_TICK = 0.01  # a stranger's code can fill memory quickly
_SMALLEST = MB // 8  # below this, a job's size says nothing about its cost
_BARE_WORKER, _GROWTH = 100 * MB, 70  # a guess at its memory; unsplit text grows the most
_LOW_PRIORITY: int = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)  # on Windows, and elsewhere
_CUT_SHORT = Message(
    "The work was cut short, perhaps for lack of memory. Start it again, or choose something "
    "smaller."
)

_line: list["Job"] = []  # the jobs that wait or run, oldest first
_lock = threading.RLock()  # over the line, and every change of a status

# The visitor that this thread works for, and whether they have left. See shell.py and routes.py.
visitor: ContextVar[str] = ContextVar("visitor", default="")
has_left: ContextVar[Callable[[], bool]] = ContextVar("has_left", default=lambda: False)


@dataclass(frozen=True)
class Sandbox:
    """A script that takes the place of worker.py to run a stranger's code, within limits.

    Its jobs are brief. So they keep the usual priority, and wait only for one another.
    """

    script: str
    seconds: float  # of CPU time, so that a busy machine refuses nothing
    memory: int
    too_slow: Wording  # the two refusals
    too_large: Wording


class Job:
    """A picklable request, answered in another process.

    It is a function, to be called with the argument `progress`, or whatever a sandbox reads.
    A function works in the language in which its job was made.
    """

    def __init__(self, request: object, sandbox: Sandbox | None = None) -> None:
        self.status: Status = "waiting"
        self.share = 0.0  # as the worker last reported it
        self.stage: Wording = ""  # likewise
        self.age = 0.0  # seconds since it was asked for
        self._request = pickle.dumps(bound(request) if callable(request) else request)
        self._sandbox, self._visitor = sandbox, visitor.get()
        self._size = max(len(self._request), _SMALLEST)
        self._memory = 0
        self._unwatched = 0.0  # counted in ticks, so that a stall of the server does not count
        self._outcome: Any = None
        self._over = threading.Event()
        self._process: subprocess.Popen[bytes] | None = None
        with _lock:
            self._check_admission()
            _line.append(self)
            self._start_if_due()
        threading.Thread(target=self._supervise, daemon=True).start()

    def wait(self, seconds: float) -> bool:
        """Whether the job is over, after waiting at most this long."""
        self._unwatched = 0.0
        return self._over.wait(seconds)

    def result(self) -> Any:
        """What the function returned. Any other end is raised as a refusal."""
        if self.status == "refused":
            raise copy(self._outcome)  # once raised, an error holds on to its caller's frames
        if self.status != "done":
            raise TokenizerError(self._outcome)
        return self._outcome

    def stop(self, status: Status = "stopped") -> None:
        self._end(
            status, Message("The work was stopped. Start it again, or choose something smaller.")
        )

    def ahead(self) -> list["Job"]:
        """The jobs that this one takes its turn after."""
        with _lock:
            earlier = _line[: _line.index(self)] if self in _line else []
        alike = [job for job in earlier if job._sandbox == self._sandbox]
        return [job for job in alike if job._size <= 2 * self._size]

    def _check_admission(self) -> None:
        own = [job for job in _line if job._visitor == self._visitor]
        if self._visitor and len(own) >= MOST_OF_A_VISITOR:
            raise TokenizerError(
                Message(
                    "You already have {most} long jobs on this server, which is the limit for one "
                    "visitor. Try again when one of them has ended.",
                    most=MOST_OF_A_VISITOR,
                )
            )
        memory.check_room(_BARE_WORKER + self._size)

    def _start_if_due(self) -> None:
        if self.status != "waiting":
            return
        ahead = self.ahead()
        guess = sum(_BARE_WORKER + _GROWTH * job._size for job in (*ahead, self))
        if not ahead or (len(ahead) < PLACES and guess <= _budget()):
            self.status = "running"
            threading.Thread(target=self._run, daemon=True).start()

    def _supervise(self) -> None:
        tick = _SANDBOX_TICK if self._sandbox else _TICK
        while not self._over.wait(tick):
            self.age += tick
            self._unwatched += tick
            if self._unwatched > PATIENCE:
                self.stop("forgotten")
            if self._process:
                with suppress(psutil.NoSuchProcess):
                    self._measure(psutil.Process(self._process.pid))
            with _lock:
                self._start_if_due()
                self._end_if_too_large()

    def _measure(self, process: psutil.Process) -> None:
        # On Windows, a virtual environment's Python is a launcher, and its child does the work.
        family = [process, *process.children()] if sys.platform == "win32" else [process]
        self._memory = sum(member.memory_info().rss for member in family)
        if sandbox := self._sandbox:
            times = [member.cpu_times() for member in family]
            if self._memory > sandbox.memory:
                self._end("failed", sandbox.too_large)
            elif sum(time.user + time.system for time in times) > sandbox.seconds:
                self._end("failed", sandbox.too_slow)

    def _end_if_too_large(self) -> None:
        """When the workers are past their limit, the largest gives way."""
        memories = [job._memory for job in _line]
        if not self._memory or self._memory < max(memories, default=0):
            return
        budget = _budget()
        if self._memory > budget:
            self._end(
                "failed",
                Message(
                    "The work needs more than the {size} MB of memory that this server has for "
                    "long work. Use something smaller.",
                    size=budget // MB,
                ),
            )
        elif sum(memories) > budget:
            self._end(
                "failed",
                Message(
                    "With other visitors' work, this went past the {size} MB of memory that this "
                    "server has for long work. Start again in a moment, or use something smaller.",
                    size=budget // MB,
                ),
            )

    def _run(self) -> None:
        # Not `multiprocessing`: it would import `__main__`, which under Streamlit is the page.
        program = ["-P", self._sandbox.script] if self._sandbox else ["-m", "bpe.ui.worker"]
        command = [sys.executable, *program]
        home, pipe = Path(__file__).parents[2], subprocess.PIPE
        try:
            with (
                suppress(EOFError, OSError, pickle.UnpicklingError, psutil.NoSuchProcess),
                subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=home) as process,
            ):
                self._process = process
                if self._over.is_set():
                    process.kill()
                if not self._sandbox:
                    psutil.Process(process.pid).nice(_LOW_PRIORITY)
                self._converse(process)
        finally:
            self._end("failed", _CUT_SHORT)

    def _converse(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        process.stdin.write(self._request)
        process.stdin.close()
        self._request = b""
        while (message := pickle.load(process.stdout))[0] == "progress":
            self.share, self.stage = message[1]
        self._end(*message)

    def _end(self, status: Status, outcome: Any) -> None:
        """A job ends once, in whichever way comes first."""
        with _lock:
            if self._over.is_set():
                return
            self.status, self._outcome, self._request = status, outcome, b""
            _line.remove(self)
            self._over.set()
        if self._process:
            self._process.kill()


def _budget() -> int:
    return min(MEMORY, memory.room())


def call(request: object, sandbox: Sandbox | None = None) -> Any:
    """A job's result, for a caller that has no page to show progress on."""
    job = Job(request, sandbox)
    while not job.wait(_TICK):
        if has_left.get()():
            job.stop("forgotten")
    return job.result()

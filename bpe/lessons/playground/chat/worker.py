"""Rendering a stranger's template. Jinja's sandbox limits neither time nor memory, so this does."""

import json
import subprocess
import sys
import threading
import time
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Any

import psutil

from bpe.errors import TokenizerError
from bpe.lessons.playground.chat import template
from bpe.limits import MB

SECONDS = 2  # of CPU time, so that a busy machine refuses nothing
MEMORY = 200 * MB
_LOOK_EVERY = 0.01  # seconds
_TURNS = threading.Semaphore(2)  # so that a whole class cannot add up its memory


def render(source: str, contexts: list[dict[str, Any]]) -> list[str]:
    """The same as `template.render`, in a process of its own."""
    with _TURNS, TemporaryFile("w+") as question, TemporaryFile("w+") as answer:
        json.dump([source, contexts], question)
        question.seek(0)
        command = [sys.executable, "-P", template.__file__]
        with subprocess.Popen(command, stdin=question, stdout=answer) as process:
            try:
                _watch(process)
            finally:
                process.kill()
        if process.returncode:
            raise TokenizerError("The chat template stopped before it was done. Use another.")
        answer.seek(0)
        outcome = json.load(answer)
    if "refusal" in outcome:
        raise TokenizerError(f"The chat template refuses this chat: {outcome['refusal']}")
    texts: list[str] = outcome["texts"]
    return texts


def _watch(process: subprocess.Popen[bytes]) -> None:
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            # On Windows, a virtual environment's Python starts the real one as its child.
            parent = psutil.Process(process.pid)
            for each in [parent, *(parent.children() if sys.platform == "win32" else [])]:
                if each.memory_info().rss > MEMORY:
                    raise TokenizerError(_stopped(f"{MEMORY // MB} MB of memory"))
                if sum(each.cpu_times()[:2]) > SECONDS:
                    raise TokenizerError(_stopped(f"{SECONDS} seconds"))
        time.sleep(_LOOK_EVERY)


def _stopped(limit: str) -> str:
    return f"The chat template was stopped, as it took more than {limit}. Use another."

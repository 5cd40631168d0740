"""The process that does one job. jobs.py is the other end.

It reads a function from standard input and calls it. To standard output it writes any number of
"progress" messages, and then "done" or "refused". All are pickled.
"""

import pickle
import sys
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from bpe.algorithms.counting import ChunkedText
from bpe.algorithms.settings import Progress
from bpe.errors import TokenizerError
from bpe.messages import Message, Wording

T = TypeVar("T")

_CHUNK = 1 << 18  # characters


def counting_words(function: Callable[..., T], text: str, progress: Progress) -> T:
    """`function(text, progress=progress)` in a worker, with a bar of its own for the counting."""

    def chunks() -> Iterator[str]:
        for start in range(0, len(text), _CHUNK):
            _report(start / len(text), Message("Counting words…"))
            yield text[start : start + _CHUNK]
        progress(0.0)

    return function(ChunkedText(chunks()), progress=progress)


def without_progress(function: Callable[[], T], progress: Progress) -> T:
    return function()


def _report(share: float, stage: Wording = "") -> None:
    _send("progress", (share, stage))


def _send(kind: str, value: Any) -> None:
    pickle.dump((kind, value), sys.stdout.buffer)
    sys.stdout.buffer.flush()


def main() -> None:
    function = pickle.load(sys.stdin.buffer)
    try:
        _send("done", function(progress=_report))
    except TokenizerError as error:
        _send("refused", error)


if __name__ == "__main__":
    main()

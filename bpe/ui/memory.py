"""How much memory this server may use, and how much of that is left."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

import psutil

from bpe.errors import TokenizerError
from bpe.messages import Message

_USABLE = 0.9  # of the limit; the rest lets pages be drawn when all else is refused


def find_limit(root: Path = Path("/")) -> int:
    """The least of the machine's memory, its container's, and MEM_LIMIT, which JupyterHub sets."""
    written = [os.environ.get("MEM_LIMIT", "")]
    for file in _container_limits(root):
        with suppress(OSError):
            written.append(file.read_text().strip())
    limits = [int(number) for number in written if number.isdecimal()]  # "max" means none
    return min([psutil.virtual_memory().total, *limits])


def _container_limits(root: Path) -> Iterator[Path]:
    """Linux's files for this process's control group and those above it, in versions 2 and 1."""
    groups = root / "sys/fs/cgroup"
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            own = PurePosixPath(line.split(":", 2)[2].lstrip("/"))
            for group in (own, *own.parents):
                yield groups / group / "memory.max"
                yield groups / "memory" / group / "memory.limit_in_bytes"


LIMIT = find_limit()


def room() -> int:
    """The bytes that are left beside the server's own process."""
    return max(0, int(_USABLE * LIMIT) - psutil.Process().memory_info().rss)


def check_room(needed: int = 0) -> None:
    if room() <= needed:
        raise TokenizerError(
            Message(
                "This server does not have enough free memory for that now. Try again in a few "
                "minutes, or use something smaller. Its owner can give it more memory."
            )
        )

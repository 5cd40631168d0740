"""What the commands print: results on standard output, and notes and progress on standard error."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm  # type: ignore[import-untyped]

from bpe.algorithms.settings import Progress
from bpe.errors import OpenSetting, TokenizerError
from bpe.formats.save import write_whole

_BAR = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}, {remaining} to go"

if TYPE_CHECKING:
    import pandas as pd


def note(message: str) -> None:
    tqdm.write(f"bpe-lab: {' '.join(message.splitlines())}", file=sys.stderr)  # above any bar


def notes_after_result(messages: Iterable[str]) -> None:
    """Last on the screen, where a long result cannot push them out of sight."""
    sys.stdout.flush()
    for message in messages:
        note(message)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """For a person at a terminal. It appears when the work begins, and goes when that is done."""
    bar = None

    def show(share: float) -> None:
        nonlocal bar
        if bar is None:
            bar = tqdm(desc=label, total=1, bar_format=_BAR, leave=False, disable=None)
            bars.enter_context(bar)
        bar.update(min(share, 1) - bar.n)
        if share >= 1:
            bar.close()

    with ExitStack() as bars:
        yield show


def spelled(raw: str) -> str:
    """A token that can be told from its neighbour on a line.

    >>> print(spelled("Ġa"), spelled(" a"))
    Ġa " a"
    """
    plain = raw.isprintable() and " " not in raw and '"' not in raw
    return raw if plain else json.dumps(raw, ensure_ascii=not raw.isprintable())


def message_of(refusal: TokenizerError) -> str:
    if isinstance(refusal, OpenSetting):
        return refusal.with_options("--{setting} {choice}")
    return str(refusal)


def add_csv_flags(parser: ArgumentParser) -> None:
    """PowerShell garbles accents in what `>` writes, so there is a flag for a file."""
    parser.add_argument("--csv", action="store_true", help="print CSV")
    parser.add_argument("--out", metavar="FILE", help="write the CSV to this file")


def wants_csv(options: Namespace) -> bool:
    return bool(options.csv or options.out)


def write_csv(rows: "Sequence[tuple[object, ...]] | pd.DataFrame", out: str | None) -> None:
    """A table, or named tuples under the names of their fields. Without `out`, it is printed."""
    import pandas as pd  # slow to import

    from bpe.render.data import csv_bytes

    data = csv_bytes(pd.DataFrame(rows))
    if out:
        write_whole({Path(out): data})
    else:
        sys.stdout.buffer.write(data)


def print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        print("  ".join(cells).rstrip())

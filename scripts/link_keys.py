"""Write the tables of docs/links.md from the declarations of the keys."""

from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from bpe.course import keys
from bpe.course.chapters import COURSE, Chapter
from bpe.course.keys import Key

MANUAL = Path(__file__).parents[1] / "docs" / "links.md"
START = "## The keys\n"


def own_keys(chapter: Chapter) -> dict[str, Key[Any]]:
    module = f"bpe.lessons.{chapter.script.replace('-', '_')}.keys"
    return keys.declared(import_module(module)) if find_spec(module) else {}


def tables() -> str:
    """All of the manual from `START` on."""
    parts = [
        f"{START}\n`python -m scripts.link_keys` writes these tables from the code. A key with no "
        "default has one that the page works out, from the corpus for instance.\n",
        _table("Keys that pages share", keys.shared().values()),
    ]
    for chapter in COURSE:
        if own := own_keys(chapter):
            parts.append(_table(f"`/{chapter.address}`", own.values()))
    return "\n".join(parts)


def _table(title: str, listed: Iterable[Key[Any]]) -> str:
    rows = [f"### {title}\n", "| Key | Holds | Value | Default | Kept for |", "|---" * 5 + "|"]
    for key in listed:
        stored = "" if key.default is None else key.type.store(key.default)
        default = f"`{stored}`" if stored and len(stored) < 20 else "an example" if stored else ""
        cells = f"`{key.name}`", key.about, str(key.type), default, key.scope.value
        rows.append(f"| {' | '.join(cells)} |")
    return "\n".join(rows) + "\n"


if __name__ == "__main__":
    introduction = MANUAL.read_text("utf-8").partition(START)[0]
    MANUAL.write_text(introduction + tables(), "utf-8")

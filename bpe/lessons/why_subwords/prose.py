"""A corpus that needs no download, most of it the English inside Python and its libraries.

It differs a little from one installation to the next, and so do the subwords learned from it.
"""

import re
import sys
import sysconfig
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from bpe.course.presets import python_manual
from bpe.course.toy import simple_words
from bpe.languages.texts import built_in

_LIBRARIES = ("numpy", "pandas", "streamlit")
_EMOJI = range(0x1F300, 0x1FB00)
# A line that starts with four plain words is a docstring or a comment, and seldom code.
_PROSE_LINE = re.compile(rb"\n[ #]*+((?:[A-Za-z][a-z]*+[,.]?+ ){4}[^\n]*+)")
# A word, a number or a punctuation mark, and not a name such as read_csv or DataFrame.
_ORDINARY = re.compile(r"[A-Za-z][a-z]*'?|[0-9]+|\W")


def word_counts() -> Counter[str]:
    """How often each word occurs in all of it."""
    texts = [python_manual(), _emoji_names(), *_prose_lines()]
    counts: Counter[str] = Counter()
    for spaced, count in Counter(" ".join(texts).split()).items():
        for word in filter(_ORDINARY.fullmatch, simple_words(spaced)):
            counts[word] += count
    for passage in built_in().passages.values():  # enough of each language to learn its letters
        counts.update(simple_words(" ".join(passage)))
    return counts


def _emoji_names() -> str:
    """They bring the everyday things that manuals lack: animals, food, weather, sport."""
    return " ".join(unicodedata.name(chr(code), "") for code in _EMOJI).lower()


def _prose_lines() -> list[str]:
    """Each line once, so that a licence at the top of every file does not count many times."""
    lines: list[bytes] = []
    for path in _source_files():
        with suppress(OSError):
            lines += _PROSE_LINE.findall(path.read_bytes())
    return [line.decode(errors="ignore") for line in dict.fromkeys(lines)]


def _source_files() -> Iterator[Path]:
    standard = Path(sysconfig.get_path("stdlib"))
    yield from sorted(standard.glob("*.py"))
    for package in sorted(sys.stdlib_module_names):
        yield from sorted((standard / package).glob("*.py"))
    for library in _LIBRARIES:
        if (found := find_spec(library)) and found.origin:
            folder = Path(found.origin).parent
            for path in sorted(folder.rglob("*.py")):
                if "tests" not in path.relative_to(folder).parts:
                    yield path

"""The package's scripts and style sheets, as text to put in a page."""

import posixpath
import re
from functools import cache
from importlib.resources import files

_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)
_NAMED_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


@cache
def asset(path: str) -> str:
    """A file, by its path inside the package."""
    return (files("bpe") / path).read_text("utf-8")


def styles() -> str:
    """The style sheets of all that `render` draws. They apply inside an element of class `bpe`."""
    shared = ("chips", "trees", "tables")
    of_player = ("player/controls", "player/stage", "player/training", "player/lattice")
    return "\n".join(asset(f"render/{sheet}.css") for sheet in shared + of_player)


@cache
def script(path: str) -> str:
    """A JavaScript module, with those that it imports written out before it.

    A component and a saved player each hold one script, and cannot fetch others. The modules then
    share a scope, so no two may define the same name.
    """
    modules: dict[str, str] = {}

    def add(path: str) -> None:
        for relative in _IMPORT.findall(asset(path)):
            add(posixpath.normpath(posixpath.join(posixpath.dirname(path), relative)))
        modules.setdefault(path, _NAMED_EXPORT.sub("", _IMPORT.sub("", asset(path))))

    add(path)
    return "\n".join(modules.values())

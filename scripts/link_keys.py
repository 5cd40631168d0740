"""Write the lists of docs/links.md from the declarations of the keys."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from bpe.course import keys
from bpe.course.chapters import COURSE, Chapter
from bpe.course.keys import Key, Scope
from bpe.course.values import Amount, Files, Flag, OneOf, SomeOf, Whole

MANUAL = Path(__file__).parents[1] / "docs" / "links.md"
START = "## The keys\n"
_LEGEND = """
`python -m scripts.link_keys` writes these lists. A key that says "whether" takes 0 or 1, and a \
*list* has commas between its values. An encoding is `auto` or a name such as `cp1252`. A default \
is in bold. The other keys start at 0 or `auto`, or at a value that suits the page and the corpus.
"""


def own_keys(chapter: Chapter) -> dict[str, Key[Any]]:
    module = _module_of(chapter)
    return keys.declared(module) if module else {}


def tables() -> str:
    """All of the appendix from `START` on."""
    parts = [START + _LEGEND, _section("Keys that pages share", keys)]
    for chapter in COURSE:
        if module := _module_of(chapter):
            parts.append(_section(f"`/{chapter.address}`", module))
    return "\n".join(parts)


def _module_of(chapter: Chapter) -> ModuleType | None:
    folder = "practice.teach" if chapter.script == "teach" else chapter.script.replace("-", "_")
    name = f"bpe.lessons.{folder}.keys"
    return import_module(name) if find_spec(name) else None


def _section(title: str, module: ModuleType) -> str:
    families = _families(module)
    followers = {name for others in families.values() for name in others}
    lines = [f"### {title}\n"]
    for name, key in keys.declared(module).items():
        if name in followers or key.scope is Scope.PRIVATE:
            continue
        line = f"- `{name}`: {key.about}"
        if values := _values(key):
            line += f" ({values})"
        if others := families.get(name):
            line += ". Likewise " + ", ".join(f"`{other}`" for other in others)
        lines.append(line)
    return "\n".join(lines) + "\n"


def _families(module: ModuleType) -> dict[str, list[str]]:
    """Keys that share a dict and take the same values: the first's name, and the others' names."""
    families = {}
    for value in vars(module).values():
        members = value.values() if isinstance(value, dict) else ()
        family = [key for key in members if isinstance(key, Key)]
        if len({(type(key.type), _values(key)) for key in family}) == 1:
            families[family[0].name] = [key.name for key in family[1:]]
    return families


def _values(key: Key[Any]) -> str:
    """What a key takes, where its description and the legend do not say."""
    takes = key.type
    if key.name.endswith("encoding"):
        return ""
    if isinstance(takes, Files):
        return "" if "file" in str(key.about) else "files"
    if isinstance(takes, Flag) and not str(key.about).startswith("whether"):
        return "0 or 1"
    if isinstance(takes, SomeOf):
        return "list"
    if isinstance(takes, OneOf):
        names = filter(None, takes.options)
        return ", ".join(f"**{name}**" if name == key.default else name for name in names)
    parts = []
    if isinstance(takes, Whole) and takes.most < Whole().most:
        parts.append(f"{takes.least}–{takes.most:,}")
    if isinstance(takes, Amount):
        parts.append(f"0–{takes.most:,.0f}")
    if key.default and not isinstance(key.default, str):
        parts.append(f"**{takes.store(key.default)}**")
    return ", ".join(parts)


if __name__ == "__main__":
    introduction = MANUAL.read_text("utf-8").partition(START)[0]
    MANUAL.write_text(introduction + tables(), "utf-8")

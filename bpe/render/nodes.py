"""Pictures as trees of elements. A string in a tree is always text, and never markup."""

from collections.abc import Callable, Iterable
from functools import cache
from html import escape
from typing import Any, NamedTuple, TypeAlias

from bpe.messages import TAG, Message, OwnWords, Wording, language, plain
from bpe.render.worded import cached_by_language

_DOCUMENT = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{css}
</style>
{body}
</html>
"""


Attributes = tuple[tuple[str, str], ...]  # names and values


class Node(NamedTuple):
    tag: str
    attributes: Attributes
    children: tuple["Node | str", ...]

    def get(self, attribute: str) -> str | None:
        for name, value in self.attributes:
            if name == attribute:
                return value
        return None


Child: TypeAlias = Node | Wording | Iterable["Child"] | None


def el(selector: str, *children: Child, **attributes: object) -> Node:
    """An element. Lists of children are flattened, and what is None is left out.

    A message is worded here, so a picture belongs to the language in which it was made.

    >>> html(el("p.note", "1 < 2", None, [el("b", "!")], data_step=3))
    '<p class="note" data-step="3">1 &lt; 2<b>!</b></p>'
    """
    tag, listed = _tag_and_class(selector)
    for name, value in attributes.items():
        if value is not None:
            listed += ((name.replace("_", "-"), str(value)),)
    flat: list[Node | str] = []
    _flatten(children, flat)
    return Node(tag, listed, tuple(flat))


@cache
def _tag_and_class(selector: str) -> tuple[str, Attributes]:
    tag, _, classes = selector.partition(".")
    return tag, (("class", classes.replace(".", " ")),) if classes else ()


def _flatten(children: Iterable[Child], flat: list[Node | str]) -> None:
    for child in children:
        if isinstance(child, (str, Node)):
            flat.append(child)
        elif isinstance(child, Message):
            flat += _worded(child) if child.values else _label(child)
        elif child is not None:
            _flatten(child, flat)


@cached_by_language(2048)
def _label(message: Message) -> tuple[Node | str, ...]:
    """A message with no values. Every frame of a film has the same ones."""
    return tuple(_worded(message))


def _worded(message: Message) -> list[Node | str]:
    """A message's tags become elements, and its values stay what they are: text, or pictures.

    >>> html(el("p", Message("<b>{word}</b> is {token}.", word="<i>", token=el("bdi", "x"))))
    '<p><b>&lt;i&gt;</b> is <bdi>x</bdi>.</p>'
    """
    levels: list[list[Node | str]] = [[]]  # the message, and each tag that is open
    for part in message.parts():
        if not isinstance(part, OwnWords):
            levels[-1].append(part if isinstance(part, Node) else str(part))
            continue
        start = 0
        for tag in TAG.finditer(part):
            levels[-1].append(plain(part[start : tag.start()]))
            start, (is_closing, name) = tag.end(), tag.groups()
            if is_closing:
                inside = levels.pop()
                levels[-1].append(el(name, filter(None, inside)))
            else:
                levels.append([])
        levels[-1].append(plain(part[start:]))
    return [child for child in levels[0] if child]


def joined(separator: Child, children: Iterable[Child]) -> list[Child]:
    """The children with a separator between them."""
    return [part for child in children for part in (separator, child)][1:]


def html(node: Node | str) -> str:
    if isinstance(node, str):
        return escape(node, quote=False)
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in node.attributes)
    return f"<{node.tag}{attributes}>{''.join(map(html, node.children))}</{node.tag}>"


def document(title: Wording, css: str, body: str) -> str:
    """A whole HTML file around some markup."""
    return _DOCUMENT.format(language=language.get(), title=escape(str(title)), css=css, body=body)


def text_of(node: Node | str) -> str:
    """What a picture says, for a screen reader."""
    return node if isinstance(node, str) else "".join(map(text_of, node.children))


def mapped(node: Node, change: Callable[[Node], Node]) -> Node:
    """A picture with `change` applied to each of its elements."""
    node = change(node)
    children = (c if isinstance(c, str) else mapped(c, change) for c in node.children)
    return Node(node.tag, node.attributes, tuple(children))


FlatNode = tuple[Any, ...]


class Packer:
    """Writes trees for the browser as one table, in which equal branches are written once.

    Neighbouring frames are nearly the same, so this makes them many times smaller.

    >>> packer = Packer()
    >>> packer.pack(el("p", el("b", "x"), el("b", "x"))), packer.table
    (1, [('b', (), 'x'), ('p', (), 0, 0)])
    """

    def __init__(self, change: Callable[[Node], Node] = lambda node: node) -> None:
        self.change = change  # applied to each element, as by `mapped`
        self._numbers: dict[FlatNode, int] = {}
        self._met: dict[int, tuple[Node, int]] = {}  # by identity, which holding the node keeps

    def pack(self, node: Node) -> int:
        """The number of the node's row. A row is a tag, its attributes, and its children."""
        if met := self._met.get(id(node)):
            return met[1]
        tag, attributes, children = self.change(node)
        row: list[object] = [tag, attributes]
        for child in children:
            row.append(child if isinstance(child, str) else self.pack(child))
        number = self._numbers.setdefault(tuple(row), len(self._numbers))
        self._met[id(node)] = node, number
        return number

    @property
    def table(self) -> list[FlatNode]:
        return list(self._numbers)

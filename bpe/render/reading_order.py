"""Boxes in the order in which their text is read, where scripts of both directions meet.

A browser orders letters, but takes a box for a neutral sign. So boxes are grouped here into runs,
as Unicode's bidirectional algorithm groups letters, and the browser orders and wraps the runs.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import regex

from bpe.render.nodes import Child, Node, el

_DIGIT = regex.compile(r"\d")
_DIGITS_GO_ON = regex.compile(r"[.,:/٫٬]?\d")
_SEPARATOR = regex.compile(r"[.,:/٫٬]")


def in_reading_order(selector: str, boxes: Sequence[Node], texts: Iterable[str]) -> Node:
    """A line of boxes, each with a text. One that has a letter says its direction in `dir`."""
    ways = [box.get("dir") for box in boxes]
    if "rtl" not in ways:
        return el(selector, boxes, dir="ltr")
    main = next(filter(None, ways))
    worded = list(zip(boxes, texts, strict=True))
    directed = zip(_resolved(ways, [text for _, text in worded], main), worded, strict=True)
    children: list[Child] = []
    for way, run in groupby(directed, key=lambda item: item[0]):
        members = [member for _, member in run]
        drawn = list(_with_whole_numbers(members)) if way == "rtl" else [box for box, _ in members]
        children.append(drawn if way == main else el("span", drawn, dir=way))
    return el(selector, children, dir=main)


def _resolved(ways: Sequence[str | None], texts: Sequence[str], main: str) -> list[str]:
    """A number goes with the letters before it, and a sign with its neighbours, if they agree.

    >>> _resolved(["rtl", "ltr", None, "ltr", None, None], ["في", "a", "-", "b", "2", "."], "rtl")
    ['rtl', 'ltr', 'ltr', 'ltr', 'ltr', 'rtl']
    """
    resolved: list[str] = []
    before, signs = main, 0
    for own, text in zip(ways, texts, strict=True):
        if way := own or (before if _DIGIT.search(text) else None):
            resolved += [way if way == before else main] * signs + [way]
            before, signs = way, 0
        else:
            signs += 1
    return resolved + [main] * signs


def _with_whole_numbers(run: Sequence[tuple[Node, str]]) -> Iterator[Node]:
    """Arabic and Hebrew, too, write the digits of a number from left to right."""
    groups: list[list[Node]] = []
    in_number = False
    for place, (box, text) in enumerate(run):
        following = run[place + 1][1] if run[place + 1 :] else ""
        ahead = text + following if _SEPARATOR.fullmatch(text) else text
        has_letter = box.get("dir") is not None
        if in_number and not has_letter and _DIGITS_GO_ON.match(ahead):
            groups[-1].append(box)
        else:
            groups.append([box])
            in_number = not has_letter and text[-1:].isdigit()
    for group in groups:
        yield el("span", group, dir="ltr") if group[1:] else group[0]

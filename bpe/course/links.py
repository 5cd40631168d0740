"""What is on screen, as a link. Version 1 must open in every later release."""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlencode

from bpe.core.alphabet import well_formed
from bpe.course.values import Stored
from bpe.errors import TokenizerError, quoted
from bpe.inputs.files import File, parse_json
from bpe.limits import LINK_LENGTH, MB
from bpe.messages import Message, Wording

VERSION = 1
_LONG_VALUE = 200  # a longer value is compressed; shorter ones stay readable in the link
_MOST_UNPACKED = 2 * MB
_OWN_PARAMETERS = ("v", "begin", "end", "packed", "without", "sizes", "tab", "chosen", "lang")
_THIS_LINK = Message("This link", "the subject of a sentence, in place of a file's name")
_CUT = Message(
    "This link was cut short, so some of it is missing. Ask for the whole link, or a lesson file."
)


@dataclass(frozen=True)
class Screen:
    """One page, with the value of each key that it shows."""

    page: str
    values: Mapping[str, Stored]
    chosen: frozenset[str] | None = None  # the rest were defaults; None if all count as chosen
    complete: bool = False  # made by the app, and not written by hand
    left_out: Mapping[str, int | None] = field(default_factory=dict)  # with their sizes
    tab: str = ""  # of a browser's address: the tab that has what is left out
    problems: tuple[Wording, ...] = ()  # met in reading it
    in_address: bool = field(default=True, compare=False)  # if not, the address must follow it


def size_of(stored: Stored) -> int:
    return len(stored) if isinstance(stored, str) else sum(len(file.data) for file in stored)


def to_query(screen: Screen) -> tuple[str, list[str]]:
    """A link's query, and the keys that had to be left out to make it fit.

    `begin` and `end` enclose it, so that a link that was cut can be told from a short one.

    >>> to_query(Screen("train", {"preset": "low", "step": "3"}))
    ('v=1&begin=1&preset=low&step=3&end=1', [])
    """
    sizes = {key: size_of(stored) for key, stored in screen.values.items()}
    largest_first = sorted(sizes, key=lambda key: -sizes[key])
    without = [key for key in largest_first if sizes[key] > 20 * LINK_LENGTH]
    while len(query := _query(screen, without)) > LINK_LENGTH:
        without.append(largest_first[len(without)])
    return query, without


def _query(screen: Screen, without: list[str]) -> str:
    query = {"v": str(VERSION), "begin": "1"}
    to_pack = {}
    for key, stored in screen.values.items():
        if key in without:
            continue
        if isinstance(stored, str) and len(stored.encode()) <= _LONG_VALUE:
            query[key] = stored
        else:
            to_pack[key] = stored
    if screen.chosen is not None:
        query["chosen"] = ",".join(key for key in screen.values if key in screen.chosen)
    if left_out := {**screen.left_out, **{key: size_of(screen.values[key]) for key in without}}:
        query["without"] = ",".join(left_out)
        query["sizes"] = ",".join(map(str, left_out.values()))
    if screen.tab:
        query["tab"] = screen.tab
    if to_pack:
        query["packed"] = pack(contents(to_pack))
    return urlencode(query | {"end": "1"}, safe=",")


def from_query(page: str, query: Mapping[str, str]) -> Screen:
    """All of a link that can be read."""
    return moved(_read_query(page, query))


def moved(screen: Screen) -> Screen:
    """Where a screen is today. Worksheets and homework were once on the Practice page.

    >>> moved(Screen("practice", {"section": "worksheets"})).page
    'teach'
    """
    section = screen.values.get("section")
    if section == "homework" and screen.values.get("task") == "do":  # the student's side
        values = {**screen.values, "section": "do"}
        return replace(screen, page="practice", values=values, in_address=False)
    if screen.page == "practice" and section in ("worksheets", "homework"):
        return replace(screen, page="teach", in_address=False)
    return screen


def _read_query(page: str, query: Mapping[str, str]) -> Screen:
    values: dict[str, Stored] = {
        k: well_formed(v) for k, v in query.items() if k not in _OWN_PARAMETERS
    }
    if query.get("v", "1") not in ("", str(VERSION)):
        problem = Message(
            "This link has version {version}, and this BPE Lab reads version 1. Update BPE Lab to "
            "open it.",
            version=quoted(query["v"]),
        )
        return Screen(page, {}, problems=(problem,))
    begun = any(key and "begin".startswith(key) for key in query)  # the cut may be in that word
    if begun and query.get("end") != "1":
        return Screen(page, dict(list(values.items())[:-1]), problems=(_CUT,))

    chosen = frozenset(filter(None, query["chosen"].split(","))) if "chosen" in query else None
    without = list(filter(None, query.get("without", "").split(",")))
    sizes = [int(size[:18]) for size in query.get("sizes", "").split(",") if size.isdecimal()]
    left_out = dict.fromkeys(without) | dict(zip(without, sizes, strict=False))
    screen = Screen(page, values, chosen, begun, left_out, query.get("tab", ""))
    if "packed" not in query:
        return screen
    try:
        packed = parse_json(unpack(query["packed"], _MOST_UNPACKED), _THIS_LINK)
        return replace(screen, values=values | read_contents(packed, _THIS_LINK))
    except TokenizerError as error:
        return replace(screen, problems=(error.message,))


def pack(document: object) -> str:
    data = zlib.compress(json.dumps(document, ensure_ascii=False).encode())
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def unpack(packed: str, most: int) -> str:
    unzip = zlib.decompressobj()
    try:
        text = unzip.decompress(base64.urlsafe_b64decode(packed + "=="), most).decode()
    except (ValueError, zlib.error):
        raise TokenizerError(
            Message("This link is damaged. Ask for it again, or for a lesson file.")
        ) from None
    if unzip.unconsumed_tail:
        raise TokenizerError(Message("This link is too long to open. Ask for a lesson file."))
    if not unzip.eof:
        raise TokenizerError(_CUT)
    return text


def to_json(stored: Stored) -> object:
    if isinstance(stored, str):
        return stored
    return [{"name": file.name, "base64": base64.b64encode(file.data).decode()} for file in stored]


def from_json(value: Any) -> Stored:
    if isinstance(value, str | int):
        return well_formed(str(value))
    return tuple(
        File(well_formed(file["name"]), base64.b64decode(file["base64"], validate=True))
        for file in value
    )


def contents(values: Mapping[str, Stored]) -> dict[str, object]:
    texts = {key: stored for key, stored in values.items() if isinstance(stored, str)}
    files = {key: to_json(stored) for key, stored in values.items() if key not in texts}
    return {"values": texts, "files": files}


def read_contents(document: Any, name: Wording) -> dict[str, Stored]:
    try:
        listed = {**document["values"], **document.get("files", {})}
        return {well_formed(key): from_json(value) for key, value in listed.items()}
    except (AttributeError, KeyError, TypeError, ValueError):
        raise TokenizerError(
            Message("{file} is damaged, and cannot be read. Ask for a new copy.", file=name)
        ) from None

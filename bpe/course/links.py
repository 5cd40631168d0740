"""What is on screen, as a link or as a lesson file.

Both are promises: version 1 of each must open in every later release.
"""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import urlencode

from bpe.core.alphabet import well_formed
from bpe.errors import TokenizerError, quoted
from bpe.inputs.files import File, decode, parse_json
from bpe.limits import LESSON_FILE_BYTES, LINK_LENGTH, MB, check_size

VERSION = 1
_FORMAT = "bpe-lab-lesson"
_LONG_VALUE = 200  # a longer value is compressed; shorter ones stay readable in the link
_MOST_UNPACKED = 2 * MB
_FRAME = ("v", "begin", "end", "packed", "without")  # a link's own parameters
_CUT = (
    "This link was cut short, so some of it is missing. Ask for the whole link, or a lesson file."
)


@dataclass(frozen=True)
class Lesson:
    """One page, with the value of each of its controls and the files that it was given."""

    page: str
    values: Mapping[str, str]
    files: Mapping[str, tuple[File, ...]] = field(default_factory=dict)


def to_query(lesson: Lesson) -> tuple[str, list[str]]:
    """A link's query, and the keys that had to be left out to make it fit.

    `begin` and `end` enclose it, so that a link that was cut can be told from a short one.

    >>> to_query(Lesson("train", {"preset": "low", "step": "3"}))
    ('v=1&begin=1&preset=low&step=3&end=1', [])
    """
    sizes = {key: len(value.encode()) for key, value in lesson.values.items()}
    sizes |= {key: sum(len(file.data) for file in files) for key, files in lesson.files.items()}
    largest_first = sorted(sizes, key=sizes.__getitem__, reverse=True)
    without = [key for key in largest_first if sizes[key] > 20 * LINK_LENGTH]
    while len(query := _query(lesson, without)) > LINK_LENGTH:
        without.append(largest_first[len(without)])
    return query, without


def _query(lesson: Lesson, without: list[str]) -> str:
    values = {key: value for key, value in lesson.values.items() if key not in without}
    files = {key: files for key, files in lesson.files.items() if key not in without}
    long = {key: value for key, value in values.items() if len(value.encode()) > _LONG_VALUE}
    query = {"v": str(VERSION), "begin": "1"} | {k: v for k, v in values.items() if k not in long}
    if without:
        query["without"] = ",".join(without)
    if long or files:
        packed = json.dumps(_contents(Lesson("", long, files)), ensure_ascii=False).encode()
        query["packed"] = base64.urlsafe_b64encode(zlib.compress(packed, 9)).decode().rstrip("=")
    return urlencode(query | {"end": "1"}, safe=",")


def from_query(page: str, query: Mapping[str, str]) -> tuple[Lesson, list[str]]:
    """All of a link that can be read, and a message for each thing that cannot."""
    lesson = Lesson(page, {k: well_formed(v) for k, v in query.items() if k not in _FRAME})
    if query.get("v", "1") not in ("", str(VERSION)):
        return Lesson(page, {}), [_other_version("link", query["v"])]
    begun = any(key and "begin".startswith(key) for key in query)  # the cut may be in that word
    if begun and query.get("end") != "1":
        return replace(lesson, values=dict(list(lesson.values.items())[:-1])), [_CUT]
    problems = []
    if "without" in query:
        problems.append(
            f"The {query['without'].replace(',', ' and ')[:80]} was too long for this link. "
            "Bring it again, or open a lesson file."
        )
    if "packed" in query:
        try:
            packed = _unpack(query["packed"])
            lesson = Lesson(page, {**lesson.values, **packed.values}, packed.files)
        except TokenizerError as error:
            problems.append(str(error))
    return lesson, problems


def _unpack(packed: str) -> Lesson:
    unzip = zlib.decompressobj()
    try:
        text = unzip.decompress(base64.urlsafe_b64decode(packed + "=="), _MOST_UNPACKED).decode()
    except (ValueError, zlib.error):
        raise TokenizerError(
            "This link is damaged. Ask for it again, or for a lesson file."
        ) from None
    if unzip.unconsumed_tail:
        raise TokenizerError("This link is too long to open. Ask for a lesson file.")
    if not unzip.eof:
        raise TokenizerError(_CUT)
    return _read_contents(parse_json(text, "This link"), "This link")


def to_file(lesson: Lesson) -> bytes:
    document = {"format": _FORMAT, "version": VERSION, "page": lesson.page, **_contents(lesson)}
    return json.dumps(document, ensure_ascii=False, indent=2).encode() + b"\n"


def from_file(file: File) -> Lesson:
    check_size(file.name, len(file.data), LESSON_FILE_BYTES)
    decoded = decode(file)
    document = parse_json(decoded.text, file.name)
    if not isinstance(document, dict) or document.get("format") != _FORMAT:
        raise TokenizerError(f"{file.name} is not a lesson file. Lesson files come from Share.")
    if str(document.get("version")) != str(VERSION):
        raise TokenizerError(_other_version("lesson file", str(document.get("version"))))
    if not isinstance(page := document.get("page"), str):
        raise TokenizerError(f"{file.name} does not name its page. Save the lesson again.")
    return replace(_read_contents(document, file.name), page=page)


def _other_version(what: str, version: str) -> str:
    return (
        f"This {what} has version {quoted(version)}, and this BPE Lab reads version {VERSION}. "
        "Update BPE Lab to open it."
    )


def _contents(lesson: Lesson) -> dict[str, object]:
    files = {
        key: [{"name": f.name, "base64": base64.b64encode(f.data).decode()} for f in files]
        for key, files in lesson.files.items()
    }
    return {"values": dict(lesson.values), "files": files}


def _read_contents(document: object, name: str) -> Lesson:
    damaged = f"{name} is damaged: its {{}} cannot be read. Ask for a new copy."
    values = document.get("values") if isinstance(document, dict) else None
    if not isinstance(values, dict) or not all(isinstance(v, str | int) for v in values.values()):
        raise TokenizerError(damaged.replace("{}", "values"))
    assert isinstance(document, dict)
    try:
        files = {
            well_formed(key): tuple(
                File(well_formed(f["name"]), base64.b64decode(f["base64"], validate=True))
                for f in listed
            )
            for key, listed in document.get("files", {}).items()
        }
    except (AttributeError, KeyError, TypeError, ValueError):
        raise TokenizerError(damaged.replace("{}", "files")) from None
    return Lesson("", {well_formed(k): well_formed(str(v)) for k, v in values.items()}, files)

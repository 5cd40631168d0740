"""A lesson as a file. docs/links.md has the format, whose every version must go on opening.

Version 1 held one screen. It is read as a lesson of one stop with no words.
"""

import json
from dataclasses import replace
from typing import Any, NamedTuple

from bpe import limits
from bpe.core.alphabet import well_formed
from bpe.course import links
from bpe.course.chapters import COURSE
from bpe.course.lesson import Lesson, Stop
from bpe.course.links import Screen
from bpe.errors import TokenizerError, quoted
from bpe.inputs.files import File, decode, parse_json
from bpe.messages import Message, Wording

_FORMAT, _VERSION = "bpe-lab-lesson", 2
_WORDS, _NUMBERS = ("title", "question", "answer"), ("until", "minute")


class Opened(NamedTuple):
    lesson: Lesson
    problems: tuple[Wording, ...]  # one for each stop that was left out

    @property
    def only_screen(self) -> Screen | None:
        """The screen of a file that holds nothing else."""
        match self:
            case Lesson("", [Stop(screen, "", "", "")]), ():
                return screen
        return None


def write(lesson: Lesson) -> str:
    stops = [_written(stop) for stop in lesson.stops]
    document = {"format": _FORMAT, "version": _VERSION, "title": lesson.title, "stops": stops}
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def of_screen(screen: Screen) -> bytes:
    return write(Lesson("", (Stop(screen, id=""),))).encode()


def _written(stop: Stop) -> dict[str, object]:
    entry = {name: getattr(stop, name) for name in ("id", *_WORDS, *_NUMBERS)}
    entry = {name: value for name, value in entry.items() if value not in (None, "")}
    entry |= {"page": stop.screen.page, **links.contents(stop.screen.values)}
    if not entry["files"]:
        del entry["files"]
    if stop.screen.chosen is not None:
        entry["chosen"] = sorted(stop.screen.chosen)
    return entry


def read(file: File) -> Opened:
    if file.name.lower().endswith(".html"):
        raise TokenizerError(
            Message(
                "{file} is a web page. Open it in a browser, or choose the lesson's .json file.",
                file=file.name,
            )
        )
    limits.check_size(file.name, len(file.data), limits.LESSON_FILE_BYTES)
    return parse(decode(file, "utf-8"), file.name)


def parse(text: str, name: Wording) -> Opened:
    """All the stops that can be read. If there were some and none can, the file is refused."""
    document: Any = parse_json(text, name)
    entries = _entries(document, name)
    stops: dict[str, Stop] = {}
    problems = []
    for number, entry in enumerate(entries, 1):
        try:
            stop = _stop(entry, number, name)
        except TokenizerError as error:
            problems.append(error.message)
            continue
        while stop.id in stops:  # a stop that was copied in an editor
            stop = replace(stop, id=f"{stop.id}0")
        stops[stop.id] = stop
    if entries and not stops:
        raise TokenizerError(problems[0])
    title = well_formed(str(document.get("title") or ""))
    return Opened(Lesson(title, tuple(stops.values())), tuple(problems))


def _entries(document: Any, name: Wording) -> list[Any]:
    if not isinstance(document, dict) or document.get("format") != _FORMAT:
        raise TokenizerError(
            Message(
                "{file} is not a lesson file. Lesson files come from Share or Teach.", file=name
            )
        )
    version = str(document.get("version"))
    if version not in ("1", "2"):
        raise TokenizerError(
            Message(
                "This lesson file has version {version}, and this BPE Lab reads up to version "
                "{newest}. Update BPE Lab to open it.",
                version=quoted(version),
                newest=_VERSION,
            )
        )
    entries = [document] if version == "1" else document.get("stops")
    if not isinstance(entries, list):
        raise TokenizerError(
            Message("{file} is damaged: it has no list of stops. Ask for a new copy.", file=name)
        )
    if len(entries) > limits.STOPS:
        raise TokenizerError(
            Message(
                "{file} has {count} stops. The limit is {most}.",
                file=name,
                count=len(entries),
                most=limits.STOPS,
            )
        )
    return entries


def _stop(entry: Any, number: int, name: Wording) -> Stop:
    try:
        screen = _screen(entry, name)
        title, question, answer = (_words(entry.get(field)) for field in _WORDS)
        until, minute = (_number(entry.get(field)) for field in _NUMBERS)
    except (AttributeError, KeyError, TypeError, ValueError):
        raise TokenizerError(
            Message(
                "{file}: stop {number} is damaged, so it is left out. Ask for a new copy.",
                file=name,
                number=number,
            )
        ) from None
    if screen.page not in (chapter.address for chapter in COURSE):
        raise TokenizerError(
            Message(
                "{file}: stop {number} is for a page that this BPE Lab lacks, {page}, so it is "
                "left out. A newer BPE Lab may have that page.",
                file=name,
                number=number,
                page=quoted(screen.page),
            )
        )
    id = str(entry.get("id"))
    is_usable = "id" in entry and id.isascii() and id.isalnum()
    return Stop(screen, title, question, answer, until, minute, id if is_usable else str(number))


def _screen(entry: Any, name: Wording) -> Screen:
    screen = Screen(_words(entry["page"]), links.read_contents(entry, name), in_address=False)
    if isinstance(chosen := entry.get("chosen"), list):
        screen = replace(screen, chosen=frozenset(map(str, chosen)), complete=True)
    return links.moved(screen)


def _words(value: object) -> str:
    if not isinstance(value, str | int | float | None):
        raise TypeError(value)
    return "" if value is None else well_formed(str(value))


def _number(value: object) -> int | None:
    if value is not None and not (isinstance(value, int) and 0 <= value <= 10**9):
        raise ValueError(value)
    return value

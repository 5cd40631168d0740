"""Bring the catalogs in bpe/locale up to date with the source, and list what is wrong in them.

A new message is added with an empty translation, and one that is no longer used is removed.
"""

import ast
import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from icu4py.messageformat import MessageFormat

from bpe.messages import ENGLISH, LANGUAGES, TAG, TERM

ROOT = Path(__file__).parents[1]
TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]

# Babel's own would hold dates, and a made-up translator.
_HEADER = r"""{comment}
msgid ""
msgstr ""
"Project-Id-Version: BPE Lab\n"
"Language: {locale}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""
_QUOTED = re.compile(r"''|'[{}][^']*'")  # how ICU writes an apostrophe, or braces, as they are
_BRACE = re.compile(r"\{\s*(\w*)\s*(?:,\s*(\w+))?|\}")
_LINK = re.compile(r"\]\(([^)]*)\)")


class Use(NamedTuple):
    """One place where the source has a message."""

    pattern: str
    context: str | None
    file: str
    values: frozenset[str] = frozenset()


@cache
def uses() -> list[Use]:
    sources = [*sorted(ROOT.glob("bpe/**/*.py")), *sorted(ROOT.glob("pages/*.py"))]
    lessons = sorted(ROOT.glob("bpe/course/built_in/*.json"))
    in_code = [use for path in sources for use in _in_code(path)]
    return in_code + [use for path in lessons for use in _in_lesson(path)]


def _in_code(path: Path) -> Iterator[Use]:
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    file = path.relative_to(ROOT).as_posix()
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        is_message = isinstance(call.func, ast.Name) and call.func.id in ("Message", "tr")
        if not is_message or ast.unparse(call) == "Message(pattern, context, **values)":  # in `tr`
            continue
        try:
            pattern, *context = map(ast.literal_eval, call.args)
        except ValueError:
            raise SystemExit(f"{file}, line {call.lineno}: a pattern must be a literal.") from None
        values = frozenset(str(keyword.arg) for keyword in call.keywords)
        yield Use(pattern, context[0] if context else None, file, values)


def _in_lesson(path: Path) -> Iterator[Use]:
    lesson = json.loads(path.read_bytes())
    texts = [stop.get(part) for stop in lesson["stops"] for part in ("title", "question", "answer")]
    for text in filter(None, [lesson["title"], *texts]):
        yield Use(text, None, path.relative_to(ROOT).as_posix())


def arguments(pattern: str) -> set[tuple[str, str]]:
    """The name of each value, and how it is used. Braces alternate between a value and text.

    >>> sorted(arguments("{name} has {count, plural, one {a token} other {{count} tokens}}."))
    [('count', ''), ('count', 'plural'), ('name', '')]
    """
    found, depth = set(), 0
    for brace in _BRACE.finditer(_QUOTED.sub("", pattern)):
        if brace[0] != "}" and depth % 2 == 0:
            found.add((brace[1], brace[2] or ""))
        depth += -1 if brace[0] == "}" else 1
    return found


def terms(pattern: str) -> set[str]:
    return {term or written for written, term in TERM.findall(pattern)}


def fault_of(english: str, translated: str) -> str:
    """Why a translation cannot stand for a pattern, if it cannot."""
    if not translated:
        return "It is not translated."
    try:
        MessageFormat(translated, ENGLISH)
    except ValueError:
        return "It is not a valid pattern."
    ours, theirs = arguments(english), arguments(translated)
    if {name for name, _ in theirs} != {name for name, _ in ours}:
        return "Its values differ from the English."
    if {name for name, kind in theirs if kind} - {name for name, kind in ours if kind}:
        return "It counts a value that may not be a number."
    if set(TAG.findall(translated)) != set(TAG.findall(english)) or not _is_balanced(translated):
        return "Its tags differ from the English."
    if terms(translated) != terms(english):
        return "Its terms of the glossary differ from the English."
    if set(_LINK.findall(translated)) != set(_LINK.findall(english)):
        return "Its links differ from the English."
    return ""


def _is_balanced(pattern: str) -> bool:
    opened = []
    for is_closing, name in TAG.findall(pattern):
        if not is_closing:
            opened.append(name)
        elif not opened or opened.pop() != name:
            return False
    return not opened


def faults(catalog: Catalog) -> list[str]:
    wanted = dict.fromkeys((use.pattern, use.context) for use in uses())
    entries = {(str(entry.id), entry.context): entry for entry in catalog if entry.id}
    found = [f"{key[0]!r}: It is no longer used." for key in entries if key not in wanted]
    for pattern, context in wanted:
        entry = entries.get((pattern, context))
        translated = str(entry.string or "") if entry and not entry.fuzzy else ""
        if fault := fault_of(pattern, translated):
            found.append(f"{pattern!r}: {fault}")
    return found


def read(code: str) -> Catalog:
    if not _path(code).exists():
        return Catalog(
            header_comment="# BPE Lab. Each message is a pattern in ICU's MessageFormat."
        )
    with _path(code).open("rb") as file:
        return read_po(file)


def updated(catalog: Catalog) -> Catalog:
    """The same header and translations, with the source's messages in the source's order."""
    old = {(entry.id, entry.context): entry for entry in catalog if entry.id}
    for id, context in old:
        catalog.delete(id, context)
    for use in uses():
        entry = catalog.add(use.pattern, "", [(use.file, 0)], context=use.context)
        entry.flags = set()  # Babel would take a pattern for one of Python's own
        if before := old.get((use.pattern, use.context)):
            entry.string, entry.user_comments = before.string, before.user_comments
            entry.flags = before.flags & {"fuzzy"}
    return catalog


def write(code: str, catalog: Catalog) -> None:
    with _path(code).open("wb") as file:
        file.write(_HEADER.format(comment=catalog.header_comment, locale=LANGUAGES[code]).encode())
        write_po(
            file, catalog, width=0, omit_header=True, include_lineno=False, ignore_obsolete=True
        )


def _path(code: str) -> Path:
    return ROOT / "bpe" / "locale" / f"{code}.po"


if __name__ == "__main__":
    for code in TRANSLATED:
        catalog = updated(read(code))
        write(code, catalog)
        for fault in faults(catalog):
            print(f"{code}.po: {fault}")

"""JSON Lines: a record on each line, with a `text`, or a `translation` into several languages."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bpe.core.alphabet import well_formed
from bpe.errors import quoted
from bpe.inputs.files import parse_json, unify_line_ends
from bpe.inputs.headings import TEXT_FIELDS, TRANSLATION_FIELDS
from bpe.inputs.places import line_in, refusal_at
from bpe.messages import Message, sentences

JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")


def _any_key(fields: Iterable[str]) -> str:
    """JSON may spell a key with escapes, or without."""
    spellings = [
        json.dumps(key, ensure_ascii=escaped) for key in fields for escaped in (False, True)
    ]
    return "|".join(map(re.escape, dict.fromkeys(spellings)))


# No dictionary of counts has any of these: a text that is no number, a translation, two objects.
_SIGN_OF_RECORDS = re.compile(
    rf'(?:{_any_key(TEXT_FIELDS)})\s*:\s*"(?![\d\s.,]+")'
    rf"|(?:{_any_key(TRANSLATION_FIELDS)})\s*:\s*\{{"
    r"|\}[ \t]*\n\s*\{",
    re.IGNORECASE,
)
_ADVICE = Message(
    "Write each record as in {text} or {translation}.",
    text='{"text": "Hello"}',
    translation='{"translation": {"en": "Hello", "pt": "Olá"}}',
)


@dataclass(frozen=True, slots=True)
class JsonRecord:
    """What one record holds. The field that it lacks is empty."""

    text: str
    translation: dict[str, str]  # by language, as the file spells it


def texts_of(lines: Iterable[str], name: str) -> Iterator[str]:
    """Each record's text, read only when it is asked for. A translation has a line per language.

    >>> lines = ['{"id": 1, "text": "Hi"}', "", '{"translation": {"en": "Bye", "pt": "Tchau"}}']
    >>> list(texts_of(lines, "a.jsonl"))
    ['Hi', 'Bye\\nTchau']
    """
    for record in _records_on_lines(lines, name):
        yield text_of(record)


def text_of(record: JsonRecord) -> str:
    """What a record adds to a corpus."""
    return record.text or "\n".join(filter(None, record.translation.values()))


def holds_records(name: str, text: str) -> bool:
    """Whether the file called `name` holds records. A .json file may hold word counts instead.

    >>> holds_records("a.json", '[{"text": "Hi"}]'), holds_records("a.json", '{"text": 5}')
    (True, False)
    """
    if name.lower().endswith(".json"):
        return looks_like_records(text)
    return name.lower().endswith(JSON_LINES_SUFFIXES)


def looks_like_records(text: str) -> bool:
    """Whether a text is JSON, and more than a dictionary of word counts."""
    return text.lstrip().startswith(("[", "{")) and bool(_SIGN_OF_RECORDS.search(text))


def records_in(text: str, name: str) -> Iterator[JsonRecord]:
    """The records of a whole file, whether each has a line or all are in one JSON list."""
    if not text.lstrip().startswith(("[", "{\n")):
        yield from _records_on_lines(text.split("\n"), name)
        return
    whole = parse_json(text, name)
    for number, value in enumerate(whole if isinstance(whole, list) else [whole], start=1):
        yield record_of(value, Message("{file}, record {number}", file=name, number=str(number)))


def _records_on_lines(lines: Iterable[str], name: str) -> Iterator[JsonRecord]:
    for number, padded in enumerate(lines, start=1):
        line = padded.lstrip("\ufeff").strip()
        if not line:
            continue
        try:
            value = json.loads(line, strict=False)
        except (ValueError, RecursionError):
            raise refusal_at(
                line_in(name, number),
                Message(
                    "{text} is not valid JSON. Put one whole record on each line, or get a "
                    "complete copy.",
                    text=quoted(line),
                ),
            ) from None
        yield record_of(value, line_in(name, number))


def record_of(value: object, place: Message) -> JsonRecord:
    """Check a parsed record. `place` says where it is, for a refusal."""
    if not isinstance(value, dict):
        problem = Message("this is not a record with named fields.", "follows a place and a colon")
        raise refusal_at(place, sentences(problem, _ADVICE))
    fields = {key.strip().lower(): field for key, field in value.items()}
    text_key = next((key for key in TEXT_FIELDS if key in fields), None)
    translation_key = next((key for key in TRANSLATION_FIELDS if key in fields), None)
    if not (text_key or translation_key):
        problem = Message(
            'the record has no "text" or "translation" among its fields, {fields}. Rename the one '
            'that holds the text to "text".',
            "follows a place and a colon",
            fields=quoted(", ".join(value), limit=80),
        )
        raise refusal_at(place, problem)
    text = _string(fields[text_key], text_key, place) if text_key else ""
    translation = fields.get(translation_key) or {}
    if not isinstance(translation, dict):
        if text:
            return JsonRecord(text, {})
        problem = Message("{field} does not name its languages.", field=f'"{translation_key}"')
        raise refusal_at(place, sentences(problem, _ADVICE))
    passages = {well_formed(key): _string(own, key, place) for key, own in translation.items()}
    return JsonRecord(text, passages)


def _string(value: object, key: str, place: Message) -> str:
    """A field's text. Data sets write null for one that is missing."""
    if value is None:
        return ""
    if not isinstance(value, str):
        problem = Message("{field} does not hold a string.", field=quoted(key))
        raise refusal_at(place, sentences(problem, _ADVICE))
    return unify_line_ends(well_formed(value))

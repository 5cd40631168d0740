"""JSON Lines as a corpus."""

import json

import pytest

from bpe.errors import TokenizerError
from bpe.inputs.corpus import Reading, read_corpus, read_files
from bpe.inputs.files import File
from bpe.inputs.json_lines import texts_of

RECORDS = [{"id": 1, "text": "Olá\u2028you.\n"}, {"text": None}, {"Text": "a\r\nb"}, {"text": "c"}]
TEXT = "Olá\u2028you.\na\nb\nc"
LINES = "\n".join(map(json.dumps, RECORDS))


def read(name, text, **options):
    return read_files([File(name, text.encode())], **options)


@pytest.mark.parametrize("kind", [None, "text"])
@pytest.mark.parametrize("name", ["a.jsonl", "A.NDJSON", "a.json"])
@pytest.mark.parametrize(
    "text",
    [
        LINES,
        "\ufeff" + "\r\n\r\n".join(json.dumps(each, ensure_ascii=False) for each in RECORDS),
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        json.dumps({"text": TEXT}),
        json.dumps({"text": TEXT}, indent=2),
    ],
)
def test_only_the_text_of_each_record_is_read(text, name, kind):
    assert read(name, text, kind=kind) == Reading(TEXT, ())


def test_a_translation_gives_a_line_in_each_language(tmp_path):
    (tmp_path / "a.json").write_text('{"translation": {"en": "Hi", "de": null, "pt": "Oi"}}')
    (tmp_path / "b.txt").write_text("Bye")
    assert read_corpus([tmp_path / "a.json", tmp_path / "b.txt"]) == "Hi\nOi\nBye"


@pytest.mark.parametrize("count", ["5", '"5"'])
def test_text_and_translation_are_words_in_a_dictionary_of_counts(count):
    reading = read("a.json", f'{{"text": {count}, "translation": 2}}')
    assert reading.corpus == {"text": 5, "translation": 2}


def test_a_line_is_read_only_when_its_text_is_asked_for():
    lines = iter(['{"text": "a"}\n', "not JSON"])
    assert next(texts_of(lines, "a.jsonl")) == "a"
    assert list(lines) == ["not JSON"]


def test_half_a_character_is_replaced():
    assert read("a.jsonl", '{"text": "a\\ud83d"}').corpus == "a\ufffd"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"text": "a"}\n\n{"text": "b', "line 3: .* is not valid JSON"),
        ('{"text": "a"}\n' + "[" * 100_000, "line 2: .* is not valid JSON"),
        ('{"id": 1, "body": "a"}\n{"id": 2, "body": "b"}', 'line 1: .* "id, body". Rename'),
        ('{"text": "a"}\n"b"', "line 2: this is not a record"),
        ('[{"text": "a"}, {"text": ["b"]}]', 'record 2: "text" does not hold a string'),
        ('{"text": "a"}\n{"translation": "b"}', "line 2: .* does not name its languages"),
        ('{"text": ""}', "is empty"),
    ],
    ids=lambda value: value[:30],
)
@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_a_bad_record_is_refused_with_its_place(name, text, message):
    with pytest.raises(TokenizerError, match=f"^{name},? {message}"):
        read(name, text)


def test_records_are_not_word_counts():
    with pytest.raises(TokenizerError, match="holds JSON records, not word counts"):
        read("a.jsonl", LINES, kind="counts")

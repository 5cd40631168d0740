"""Word counts as they are typed or pasted."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bpe.errors import TokenizerError
from bpe.inputs.counts import format_counts, parse_counts
from bpe.limits import WORD_COUNT

WORDS = st.text(min_size=1) | st.text("ax×1,;:=\"'{}\\ \t\n\r", min_size=1, max_size=5)
COUNTS = st.dictionaries(WORDS, st.integers(1, WORD_COUNT), max_size=5)


@pytest.mark.parametrize(
    "text",
    [
        "low ×5\nlower ×1200",
        "low x5, lower X 1,200",
        "low×5;lower=1200;",
        "  low 5\r\n\r\nlower 1200.0  ",
        "low: 5,lower:1200",
        "low\u00a05\rlower 1\u202f200",
        "low 2, lower 1200, low 3",
        "low\t5\nlower 1200",
        "Word\tCount\nlow\t5\nlower\t1 200\n",
        "5\tlow\n1200\tlower",
        "low,5\nlower,1.2E+03",
        '{"low": 2,\n "lower": "1,200", "low": 3}',
        "vocab = {'low': 5, 'lower': 1200,}",
        "Counter({'low': 5, 'lower': 1200})",
        "{low: 5, lower: 1200}",
        "\nvocab = Counter({\n  'low': 2,  # twice\n  'lower': '1200',\n  'low': 3,\n})\n",
    ],
)
def test_every_way_of_writing_counts_reads_the_same(text):
    assert list(parse_counts(text).items()) == [("low", 5), ("lower", 1200)]


@pytest.mark.parametrize("layout", ["{} 3\nlow 5", "{} ×3, low ×5", "{}\t3\nlow\t5"])
@pytest.mark.parametrize(
    "word",
    ["nan", "null", "NA", "<b>", "</w>", "x5", "x", "2024", "12:30", "'tis", ",", "{", "count"],
)
def test_odd_words_are_words(layout, word):
    assert parse_counts(layout.format(word)) == {word: 3, "low": 5}


def test_a_quoted_word_keeps_its_spaces_and_commas():
    assert parse_counts('" new" ×2, "a, b" 1, "\\n" 4') == {" new": 2, "a, b": 1, "\n": 4}


def test_nothing_typed_is_no_counts():
    assert parse_counts(" \n") == parse_counts("{}") == {}


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("low five", '"five" is not a count'),
        ("low -5", '"-5" is not a count'),
        ("low 2.5", '"2.5" is not a count'),
        ("low 1,20", '"1,20" is not a count'),
        ("low 1.200", "may be thousands or a decimal"),
        ("low 0", "is 0"),
        ("low", "has no count"),
        ("low,lower 2", '"low" has no count'),
        ("low 1,200 3", "not one word and its count"),
        ("new york 1,200", "double quotes"),
        ("low " + "9" * 5000, "past the limit"),
        ('"\\q" 1', "backslash"),
        ('"\\ud800" 1', "half a character"),
        ('"" 1', "the word is missing"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_entry_is_refused_with_its_line(entry, message):
    with pytest.raises(TokenizerError, match=f"^Line 3: .*{message}"):
        parse_counts(f"new 1\n\n{entry}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("low\tfive\nlower\t2\nnew\t1", "Line 1: .* looks like a heading"),
        ("new,1\nlow,1,200\nlower,2", "Line 2: .* is more than a word and its count"),
        ("low\t5\t7\nlower\t2\t9", "Line 1: it is not clear where"),
        ("rank\tword\n1\tthe\n2\tof", "Line 1: .* with ranks, not word counts"),
        ("word;count\nlow;5,000", "Line 2: .* may be thousands or a decimal"),
        ('{"low": 5,\n"lower": null}', 'At "lower": "lower" has no count'),
        ("\nv = {'low': 5,\n'lower': -2}", 'Line 3: "-2" is not a count'),
        ('{"low": 1.200}', "may be thousands or a decimal"),
        ('{"low": 5,\n"lower": 1,200}', "Line 2: .* Write the counts as in"),
        ("{('l', 'o'): 5}", "Line 1: .* is not a word"),
        ("{b'low': 5}", "Line 1: .* is not a word"),
        ("{'low', 'lower'}", "Line 1: this is not a dictionary"),
        ('{"low": 5,\n"lower": 2', "Line 1: '{' was never closed"),
        ('{"low": {"n": 5}}', '"low" has no count'),
    ],
)
def test_a_doubtful_table_or_dictionary_is_refused_with_its_line(text, message):
    with pytest.raises(TokenizerError, match=message):
        parse_counts(text)


@pytest.mark.parametrize("value", ["[" * 100_000, "-" * 100_000 + "1", "9" * 5000, "\0"], ids=len)
@pytest.mark.parametrize("key", ['"low"', "'low'"])
def test_a_dictionary_that_strains_its_parser_is_refused(key, value):
    with pytest.raises(TokenizerError):
        parse_counts(f"{{{key}: {value}}}")


def test_only_json_may_be_very_large():
    word = "a" * 5_000_000
    assert parse_counts(json.dumps({word: 1})) == {word: 1}
    with pytest.raises(TokenizerError, match="the limit is 4 MB"):
        parse_counts(repr({word: 1}))


def test_only_words_that_need_quotes_get_them():
    assert format_counts({"</w>": 1, "it's": 2, "a,b": 3}) == '</w> ×1\nit\'s ×2\n"a,b" ×3'


@settings(derandomize=True, max_examples=300, deadline=None)
@given(COUNTS)
def test_written_counts_read_back_in_order(counts):
    for text in (format_counts(counts), json.dumps(counts), json.dumps(counts, indent=2)):
        assert list(parse_counts(text).items()) == list(counts.items())
    assert list(parse_counts(repr(counts)).items()) == list(counts.items())


def test_any_text_gives_counts_or_a_one_line_refusal():
    rng = random.Random(0)
    pieces = [*"ax×015٣²e.,;:\"'{}\\ \t\n\r\x1c\u2028\0", "low 5", "word", "count", "total", "200"]
    for _ in range(5000):
        try:
            counts = parse_counts("".join(rng.choices(pieces, k=rng.randrange(12))))
        except TokenizerError as error:
            assert len(str(error).splitlines()) == 1
        else:
            assert all(word and count > 0 for word, count in counts.items())

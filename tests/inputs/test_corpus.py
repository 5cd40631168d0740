"""A corpus from files."""

import random

import openpyxl
import pytest

from bpe.errors import TokenizerError
from bpe.inputs.corpus import Reading, read_corpus, read_files
from bpe.inputs.files import File
from bpe.limits import CORPUS_BYTES, WORD_COUNT

COUNTS = {"café": 5, "nan": 1200, "NA": 2}
TABLES = [
    'word,count\ncafé,5\nnan,"1,200"\nNA,2\n',
    "café;5,0\nnan;1200\nNA;2",
    "sep=;\r\n WORD ; Frequency \r\n\r\ncafé ; 5.0\r\nnan;1,200\r\nNA;1\r\nNA;1\r\n",
    "Table 1\nExported,2024\n\nword,count\ncafé,5\nnan,1200\nNA,2",
    "count\tword\n5\tcafé\n1200\tnan\n2\tNA",
    ",word,count,share\n0,café,5,0.1\n1,nan,1200,0.8\n2,NA,2,0.1",
    "1,café,5\n2,nan,1200\n3,NA,2",
    "      5 ,café\n1200,nan\n2,NA",
    "café ×5\nnan ×1200\nNA ×2",
]


def read_counts(text, name="words.csv"):
    return read_files([File(name, text.encode())], kind="counts")


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", TABLES)
def test_a_table_reads_the_same_however_it_was_saved(text, codec):
    assert read_files([File("a.csv", text.encode(codec))], kind="counts") == Reading(COUNTS, ())


def test_a_workbook_is_read_as_counts(tmp_path):
    book = openpyxl.Workbook()
    for row in [["My words"], [], ["Word", "Count"], ["café", 5.0], ["nan", "1,200"], ["NA", 2]]:
        book.active.append(row)
    book.save(tmp_path / "words.xlsx")
    assert read_corpus(tmp_path / "words.xlsx") == COUNTS


def test_an_unknown_heading_and_a_total_are_left_out_with_a_note():
    reading = read_counts("Wort;Anzahl\ncafé;5\nnan;1200\nNA;2\nTotal;1207")
    assert reading.corpus == COUNTS
    assert "line 1" in str(reading.notes[0]) and "line 5" in str(reading.notes[0])


def test_total_is_a_word_unless_it_is_the_sum():
    assert read_counts("a,1\nb,2\ntotal,4").corpus == {"a": 1, "b": 2, "total": 4}


def test_spaces_inside_quotes_belong_to_the_word():
    assert read_counts('" new",2\n new ,1').corpus == {" new": 2, "new": 1}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "word,count\nlow,five", 'a.csv, line 2: "five" is not a count'),
        ("a.csv", "word,count\nlow,1,200", "a.csv, line 2: .* double quotes"),
        ("a.csv", "word,count\n", "a.csv has no word counts"),
        ("a.json", '{"low": 5, "new', "a.json, line 1: unterminated string"),
        ("a.json", '["low"]', "a.json is not a JSON object"),
    ],
)
def test_a_refusal_names_the_file(name, text, message):
    with pytest.raises(TokenizerError, match=message):
        read_counts(text, name)


def test_texts_are_joined_without_running_words_together():
    files = [File("a", b"one"), File("b", b"two\r\n"), File("c", b"three")]
    assert read_files(files, kind="text").corpus == "one\ntwo\nthree"


def test_the_extension_decides_the_kind_unless_it_is_given(tmp_path):
    text, table = tmp_path / "a.txt", tmp_path / "b.CSV"
    text.write_text("low 5")
    table.write_text("low,1")
    assert read_corpus(str(text)) == "low 5"
    assert read_corpus(table) == {"low": 1}
    assert read_corpus([text, table], kind="counts") == {"low": 6}
    with pytest.raises(TokenizerError, match="files of one kind"):
        read_corpus([text, table])


def test_an_unclear_encoding_is_asked_for(tmp_path):
    (tmp_path / "book.txt").write_bytes(b"caf\xe9 noir")
    with pytest.raises(TokenizerError, match="Choose with encoding="):
        read_corpus(tmp_path / "book.txt")
    assert read_corpus(tmp_path / "book.txt", encoding="cp1252") == "café noir"


def test_the_limits_hold_for_all_files_together():
    with pytest.raises(TokenizerError, match="the limit is"):
        read_files([File("a", b"a" * (CORPUS_BYTES // 2 + 1))] * 2, kind="text")
    with pytest.raises(TokenizerError, match="add up to more than"):
        read_files([File("a", b"low %d" % WORD_COUNT)] * 2, kind="counts")


def test_damage_to_a_table_raises_only_a_one_line_refusal():
    rng = random.Random(0)
    refused = 0
    for _ in range(3000):
        text = list(rng.choice(TABLES))
        for _ in range(3):
            start = rng.randrange(len(text) + 1)
            text[start : start + rng.randrange(9)] = rng.choice(',;\t\n"1 ')
        try:
            read_counts("".join(text), rng.choice(["a.csv", "a.txt", "a.json"]))
        except TokenizerError as error:
            assert len(str(error).splitlines()) == 1
            refused += 1
    assert 100 < refused < 2900


def numbered(layout, first=1):
    return "\n".join(layout.format(n=n, word=word) for n, word in enumerate("abcdefghij", first))


@pytest.mark.parametrize(
    ("text", "seems"),
    [
        ("id,text\n17,Hello\n4,Bye", "with IDs"),
        ("text,label\ngood,1\nbad,0", "with labels"),
        ("text\tSentiment\ngood\tpositive\nbad\tnegative", "with labels"),
        ("Top words\nRank;Word\n1;the\n2;of", "with ranks"),
        ("token,token_id\nthe,262\nof,286", "with IDs"),
        ("id,text,label\n7,good,1\n9,bad,2", "with IDs and labels"),
        ("What a fine film.\t5\nI did not like it.\t2", "a sentence with its ID or label"),
        (numbered("{n},{word}"), "IDs or ranks"),
        ("Wort,Platz\n" + numbered("{word},{n}", first=0), "IDs or ranks"),
        ("{" + numbered('"{word}": {n},') + "}", "IDs or ranks"),
    ],
)
def test_a_table_of_other_numbers_is_told_what_it_seems_to_be(text, seems):
    with pytest.raises(TokenizerError, match=f"{seems}, not .* save it alone as a .txt file"):
        read_counts(text)


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("rank,word,count\n1,the,9\n2,of,4", ("of", 4)),
        ("id,palavra,vezes\n1,o,9\n2,de,4", ("de", 4)),
        ("id,9\nlabel,4", ("label", 4)),
        ("Words by rank\n9,the\n4,of", ("of", 4)),
        ("new york city,9\nlos angeles,4", ("los angeles", 4)),
        ("text,count\nat the end of,9", ("at the end of", 9)),
        ("word,count\n" + numbered("{word},{n}"), ("j", 10)),
    ],
)
def test_counts_that_resemble_other_tables_are_still_counts(text, last):
    assert read_counts(text).corpus.popitem() == last


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("a;1.234.567\nb;1.200\nc;5,000", [1234567, 1200, 5]),
        ("a;1.200\nb;5,0", [1200, 5]),
        ("a\t1.200,00\nb\t1.200", [1200, 1200]),
        ("a;1,234,567\nb;5,000", [1234567, 5000]),
        ('a,"5,000"\nb,7', [5000, 7]),
    ],
)
def test_one_clear_number_settles_the_marks_of_its_column(text, counts):
    assert read_counts(text) == Reading(dict(zip("abc", counts, strict=False)), ())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a;7\nb;1.200", "thousands or a decimal"),
        ("a;7\nb;5,000", "thousands or a decimal"),
        ("a;1.234.567\nb;1,200", "not a count"),
    ],
)
def test_a_number_that_may_be_a_fraction_is_refused(text, message):
    with pytest.raises(TokenizerError, match=f"line 2: .*{message}"):
        read_counts(text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "1\n00:00:01,000 --> 00:00:02,000\nHello"),
        ("a.txt", "<!DOCTYPE html>\n<p>Hello</p>"),
        ("a.md", "# Hello"),
        ("a.txt", '{"text": "Hello"}'),
        ("a.txt", '{"low": 5,\n"new": 2}'),
        ("a.txt", "Chapter 1\nChapter 2\nChapter 3"),
        ("a.txt", "1 2\n3 4\n5 6"),
        ("a.txt", "I am 5\nShe is 7"),
        ("a.txt", "Tea, 2\nA line of prose.\nAnother line.\nAnd a third.\nMilk, 3"),
        ("a.txt", "1\tThe bus is late.\n2\tWho rang?"),
        ("a.txt", numbered("{word} {n}")),
    ],
)
def test_plain_text_is_read_as_it_stands(name, text):
    assert read_files([File(name, text.encode())]) == Reading(text, ())


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "café 5\nnan 1200\nNA 2\n",
        "café\t5\r\nnan\t1200\r\nNA\t2",
        "word count\ncafé 5\nnan 1200\nNA 2",
        "      5 café\n   1200 nan\n      2 NA\n",
        "1 café 5\n2 nan 1200\n3 NA 2",
        "café,5\nnan,1200\nNA,2",
        "café: 5\nnan: 1,200\nNA: 2",
    ],
)
def test_a_frequency_list_is_counts_under_any_name(text, codec):
    file = File("en_50k.txt", text.encode(codec))
    assert read_files([file]) == Reading(COUNTS, ())
    assert read_files([file], kind="text").corpus == text.replace("\r", "")


@pytest.mark.parametrize("odd", ["New York 250", "# frequency list"])
def test_one_odd_line_does_not_turn_a_frequency_list_into_prose(odd):
    file = File("a.txt", f"{odd}\nthe 500\nof 300\nand 200\nlow 5".encode())
    with pytest.raises(TokenizerError, match=f"line 1: .*{odd}"):
        read_files([file])


def test_punctuation_in_a_frequency_list_is_a_word():
    counts = {"the": 90, ",": 80, '"': 70, "of": 60, "a": 50, "to": 40, "in": 30}
    for layout in ("{0} {1}", "{1} {0}", "{0}\t{1}"):
        text = "\n".join(layout.format(*entry) for entry in counts.items())
        assert read_files([File("a.txt", text.encode())]).corpus == counts


def test_a_size_just_past_the_limit_is_not_rounded_down_to_it():
    with pytest.raises(TokenizerError, match="is more than 32 MB, and the limit is 32 MB"):
        read_files([File("a", bytes(CORPUS_BYTES + 1))])

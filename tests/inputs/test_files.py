"""Bytes to text, text to JSON, and tables to rows."""

import bz2
import io
import random

import openpyxl
import pytest

from bpe.errors import OpenSetting, TokenizerError
from bpe.inputs.corpus import read_files
from bpe.inputs.encodings import ENCODINGS
from bpe.inputs.files import File, decode, parse_json, read_file
from bpe.inputs.tables import parse_rows, read_table
from bpe.limits import MB
from tests import paths
from tests.archives import zipped

TEXT = "A ação começa às três.\nÉ só um café.\n"

PASSAGES = {
    path.stem: path.read_text("utf-8")
    for path in (paths.ROOT / "bpe/languages/passage").glob("*.txt")
}
LEGACY_ENCODINGS = {
    **dict.fromkeys(["de", "es", "fr", "it", "pt"], "cp1252"),
    "pl": "cp1250",
    "ru": "cp1251",
    "el": "cp1253",
    "tr": "cp1254",
    "he": "cp1255",
    "ar": "cp1256",
    "th": "cp874",
    "zh": "gb18030",
    "ja": "cp932",
    "ko": "cp949",
}


def workbook(**sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return File("book.xlsx", buffer.getvalue())


def cells(rows):
    return [list(row.cells) for row in rows]


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_byte_order_mark_settles_the_encoding(codec, line_end):
    data = ("\ufeff" + TEXT.replace("\n", line_end)).encode(codec)
    decoded = decode(File("a.txt", data), "cp1251")
    assert decoded == TEXT


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [TEXT, "low 5", "привет, мир", "今天很好。\n"])
def test_utf16_is_recognized_without_a_mark(codec, text):
    decoded = decode(File("a.txt", text.encode(codec)))
    assert decoded == text


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_passage_is_read_in_unicode(codec):
    for text in PASSAGES.values():
        decoded = decode(File("a.txt", text.encode(codec)))
        assert decoded == text


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
def test_utf16_without_a_mark_can_be_chosen(codec):
    for text in PASSAGES.values():
        file = File("a.txt", text.encode(codec))
        assert decode(file, codec) == text


@pytest.mark.parametrize(
    ("language", "codec"),
    [
        *LEGACY_ENCODINGS.items(),
        ("ru", "koi8-r"),
        ("ja", "euc-jp"),
        ("ja", "iso2022-jp"),
        ("fr", "mac-roman"),
    ],
)
def test_a_passage_is_read_in_the_older_encoding_of_its_language(language, codec):
    data = PASSAGES[language].encode(codec, "ignore")
    decoded = decode(File("a.txt", data))
    assert decoded == data.decode(codec)


@pytest.mark.parametrize(
    "words",
    ["niño", "£", "café façade über “it’s” €", "niño año señor mañana sueño baño caña leña daño"],
)
def test_too_little_to_tell_by_is_asked_about(words):
    text = "word,count\n" + "".join(f"{word},5\n" for word in words.split())
    file = File("a.csv", text.encode("cp1252"))
    with pytest.raises(OpenSetting, match=r'a\.csv is not UTF-8.* It may be .*encoding="cp1252"'):
        decode(file)
    assert decode(file, "cp1252") == text


@pytest.mark.parametrize("codec", ["utf-8", "cp1252"])
@pytest.mark.parametrize("beginning", ["BMW", "MZ", "GIF", "PK", "ID3", "OTTO"])
def test_a_text_may_begin_like_another_format(beginning, codec):
    text = f"{beginning} {PASSAGES['pt']}"
    assert decode(File("a.txt", text.encode(codec))) == text


def test_a_terminals_colours_are_asked_about_and_then_kept():
    coloured = File("a.txt", b"\x1b[31mred\x1b[0m")
    with pytest.raises(OpenSetting, match='encoding="utf-8"'):
        decode(coloured)
    assert decode(coloured, "utf-8") == "\x1b[31mred\x1b[0m"


def test_a_stray_zero_does_not_make_utf8_utf16():
    text = "word,count\ncaf\0é,5\nniño,1200\nlower,2\nüber,6\nwidest,3\n"
    assert decode(File("a.csv", text.encode())) == text


def test_a_chosen_encoding_replaces_the_guess_and_leaves_utf8_alone():
    for codec in ("cp1251", "utf-8"):
        decoded = decode(File("a.txt", "привет".encode(codec)), "cp1251")
        assert decoded == "привет"


def test_every_encoding_on_the_menu_exists():
    assert {"low".encode(codec).decode(codec) for codec in ENCODINGS} == {"low"}


@pytest.mark.parametrize("name", ["klingon", "base64", "a\0b"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(TokenizerError, match="not a text encoding"):
        decode(File("a.txt", b"low"), name)


@pytest.mark.parametrize("stray", [b"\xe9", b"\x92", b"\xff"])
def test_utf8_with_a_stray_byte_is_asked_about_and_then_refused_at_its_line(stray):
    """chardet is sure of an older encoding for three with few accents, as docs/app.md says."""
    for language in sorted(PASSAGES.keys() - {"en", "id", "it"}):
        lines = f"“{PASSAGES[language]}”".encode().split(b"\n")
        lines[6] += stray
        damaged = File("a.txt", b"\n".join(lines))
        with pytest.raises(OpenSetting, match='encoding="utf-8"'):
            decode(damaged)
        with pytest.raises(TokenizerError, match=r"a\.txt, line 7: this is not valid UTF-8"):
            decode(damaged, "utf-8")


@pytest.mark.parametrize("text", ["", "a", "é", "你"])
def test_the_shortest_utf8_is_never_asked_about(text):
    assert decode(File("a.txt", text.encode())) == text


@pytest.mark.parametrize("codec", ["utf-8", "utf-16", "utf-16-le"])
def test_a_file_cut_inside_a_character_is_refused(codec):
    with pytest.raises(TokenizerError, match=r"line 3: .* complete copy"):
        decode(File("a.txt", (TEXT + "é").encode(codec)[:-1]))


@pytest.mark.parametrize(
    "text",
    ["a\u2028b\x85c\x0bd\x0ce\x1cf", "e\u0301", "BMW and MZ", "word,count\nlow\0,5\nlower,2\n", ""],
)
def test_unusual_text_is_kept_as_it_is(text):
    assert decode(File("a.txt", text.encode())) == text


@pytest.mark.parametrize(
    ("name", "what"),
    [
        ("a.doc", "an old Word document"),
        ("a.ODT", "an OpenDocument text"),
        ("a.epub", "an e-book"),
        ("a.rtf", "a rich text"),
        ("a.txt.gz", "an archive. Unpack it"),
        ("a.png", "an image"),
        ("a.pkl", "a Python pickle"),
        ("a.gguf", "a GGUF model"),
    ],
)
def test_a_file_that_is_not_read_is_called_what_its_ending_says(name, what):
    with pytest.raises(TokenizerError, match=f"{name} is {what}"):
        decode(File(name, b"anything"))


@pytest.mark.parametrize(
    "data",
    [
        zipped({"a.txt": "low"}),
        bz2.compress(PASSAGES["en"].encode()),
        b"\x89PNG\r\n\x1a\n",
        random.Random(0).randbytes(5000),
        bytes(100),
    ],
    ids=range(5),
)
def test_binary_data_is_not_text_under_any_name(data):
    with pytest.raises(TokenizerError, match="binary data"):
        decode(File("corpus.txt", data))


def test_a_git_lfs_pointer_is_not_taken_for_its_file():
    with pytest.raises(TokenizerError, match="git lfs pull"):
        decode(File("corpus.txt", b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n"))


def test_a_path_that_cannot_be_read_says_why(tmp_path):
    (tmp_path / "big.txt").write_bytes(bytes(2 * MB))
    causes = {"gone": "no file", "a\0": "no file", ".": "a folder", "a" * 999: "cannot be read"}
    for name, cause in {**causes, "big.txt": "2.0 MB, and the limit is 1 MB"}.items():
        with pytest.raises(TokenizerError, match=cause):
            read_file(tmp_path / name, MB)


def test_json_that_is_cut_anywhere_is_refused():
    text = '{"vocab": {"a": 10, "\\u0120b": -1.5e3}, "x": [true, null]}'
    for end in range(1, len(text)):
        with pytest.raises(TokenizerError, match=r"not valid JSON .*line 1 .* complete copy"):
            parse_json(text[:end], "a.json")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n" + "[" * 100_000, "nested too deeply"),
        ("[1,\n" + "9" * 5000 + "]", "5000 digits"),
        ('{\n"a" 1}', "Expecting ':' delimiter: line 2"),
        (" ", "Expecting value: line 1"),
    ],
    ids=["deep", "huge", "invalid", "empty"],
)
def test_bad_json_is_refused_with_its_cause(text, message):
    with pytest.raises(TokenizerError, match=rf"^a\.json is not valid JSON .*{message}"):
        parse_json(text, "a.json")


@pytest.mark.parametrize(
    "text",
    [
        'low,"1,200"\nnew,2',
        "low;1,200\nnew;2\n",
        "low\t1,200\t\n\t\t\nnew\t2\t\n",
        "sep=|\nlow|1,200\nnew|2",
        ', low , "1,200" ,\n\n, new , 2 ,\n',
    ],
)
def test_a_table_is_the_same_whatever_its_separator_and_padding(text):
    assert cells(parse_rows(text)) == [["low", "1,200"], ["new", "2"]]


def test_a_stray_quote_does_not_swallow_the_rows_below():
    text = '"\t5\nlow\t2\n"Hi," I said\t1'
    assert cells(parse_rows(text)) == [['"', "5"], ["low", "2"], ['"Hi," I said', "1"]]


def test_line_numbers_count_the_line_breaks_inside_cells():
    assert [row.line for row in parse_rows('sep=,\n"a\nb",1\nc,2')] == [2, 4]


def test_a_sheet_that_holds_no_table_is_passed_over():
    table = read_table(workbook(Cover=[["Hi"]], Data=[[], [None, " low ", 5], [None, "NA", 2]]))
    assert cells(table.rows) == [["low", "5"], ["NA", "2"]]
    assert '"Data"' in str(table.notes[0])


def test_a_hidden_sheet_is_never_read():
    table = read_table(workbook(hidden=[["old", 1]] * 9, Data=[["low", 5]]))
    assert (cells(table.rows), table.notes) == ([["low", "5"]], ())


def test_of_several_tables_the_headed_one_is_read_or_else_none():
    sheets = {"Old": [["a", 1]] * 9, "New": [["word", "count"], ["low", 5]]}
    assert read_files([workbook(**sheets)]).corpus == {"low": 5}
    with pytest.raises(TokenizerError, match=r'several sheets .*"Old" and "New". Hide or delete'):
        read_table(workbook(**sheets))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('"Stay.\tReste.\nGo."\tVa.', [['"Stay.', "Reste."], ['Go."', "Va."]]),
        ('Title\n"a\tb\nc"\td', [["Title", ""], ['"a', "b"], ['c"', "d"]]),
        ('"Stay.\tReste."\na\tb', [['"Stay.', 'Reste."'], ["a", "b"]]),
        ('"two\nlines"\tb\nc\td', [["two\nlines", "b"], ["c", "d"]]),
        ('"a\tb"\t5\nc\t2', [["a\tb", "5"], ["c", "2"]]),
    ],
)
def test_a_quotation_in_a_tsv_file_swallows_no_cells(text, rows):
    assert cells(parse_rows(text)) == rows


def test_a_workbook_that_unpacks_to_something_huge_is_refused():
    with pytest.raises(TokenizerError, match="once unpacked"):
        read_table(File("a.xlsx", zipped({"xl/workbook.xml": bytes(65 * MB)})))


def test_a_small_file_cannot_make_a_huge_table():
    with pytest.raises(TokenizerError, match="spans more than"):
        parse_rows("a," * 5000 + "\nb,c" * 5000)


def read_json(file):
    return parse_json(decode(file), file.name)


def test_damage_to_a_file_raises_only_a_one_line_refusal():
    rng = random.Random(0)
    samples = [TEXT.encode(codec) for codec in ("utf-8", "utf-16", "utf-16-be", "cp1252")]
    samples += [workbook(Data=[["low", 5]]).data, b'{"a": [1, "b"], "c": {}}']
    refusals = {read_table: [], read_json: []}
    for _ in range(600):
        data = bytearray(rng.choice(samples))
        start = rng.randrange(len(data))
        data[start : start + rng.randrange(4)] = rng.randbytes(rng.randrange(4))
        file = File("a.xlsx" if data.startswith(b"PK") else "a", bytes(data))
        for read, messages in refusals.items():
            try:
                read(file)
            except TokenizerError as error:
                messages.append(str(error))
    for messages in refusals.values():
        assert 0 < len(messages) < 600
        assert {len(message.splitlines()) for message in messages} == {1}

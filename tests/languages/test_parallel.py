"""Parallel texts, and the names of their languages and scripts."""

import itertools
import json
import random
import string

import openpyxl
import pytest

from bpe.errors import TokenizerError
from bpe.inputs.files import File, read_file
from bpe.languages.names import find_english, language_name, script_of
from bpe.languages.parallel import complete, read_parallel

EN = ["Hello, friend.", "nan", "It is late."]
PT = ["Olá, amigo.", "", "É tarde."]
ROWS = '"Hello, friend.","Olá, amigo."\nnan,\nIt is late.,É tarde.\n'


def read(files):
    return read_parallel([File(name, text.encode()) for name, text in files.items()])


@pytest.mark.parametrize("header", ["en,pt", "EN , Pt", "english,PORTUGUESE", "Inglês,Português"])
def test_a_header_may_hold_tags_or_names_in_any_case(header):
    parallel = read({"a.csv": f"{header}\n{ROWS}"})
    assert (parallel.texts, parallel.notes) == ({"en": EN, "pt": PT}, ())


def test_a_table_with_no_header_loses_no_row():
    parallel = read({"a.csv": ROWS})
    assert parallel.texts == {"Column 1": EN, "Column 2": PT}
    assert "no heading" in str(parallel.notes[0])


def test_a_title_and_a_column_of_numbers_are_left_out_with_notes(tmp_path):
    book = openpyxl.Workbook()
    for row in [["My sentences"], [], ["id", "en", "pt"], *zip([1, 2, 3], EN, PT, strict=True)]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    parallel = read_parallel([read_file(tmp_path / "a.xlsx", 100_000)])
    assert parallel.texts == {"en": EN, "pt": PT}
    assert "My sentences" in str(parallel.notes[0]) and '"id"' in str(parallel.notes[1])


def test_id_is_indonesian_when_it_heads_sentences():
    assert read({"a.tsv": "id\ten\nHalo.\tHello."}).texts == {"id": ["Halo."], "en": ["Hello."]}


def test_an_unknown_heading_is_kept_with_a_note():
    parallel = read({"a.csv": f"en,Elvish\n{ROWS}"})
    assert parallel.texts["Elvish"] == PT
    assert "Elvish" in str(parallel.notes[0])


@pytest.mark.parametrize(
    ("heading", "cells"),
    [("Notes", "abc"), ("Translator's comment", ["", "a", ""]), ("Checked by", ["Ana"] * 3)],
)
def test_a_column_of_remarks_is_not_a_language(heading, cells):
    rows = [("en", "pt", heading), *zip(EN, PT, cells, strict=True)]
    parallel = read({"a.tsv": "\n".join(map("\t".join, rows))})
    assert parallel.texts == {"en": EN, "pt": PT}
    assert f'so are left out: "{heading}"' in str(parallel.notes[0])


@pytest.mark.parametrize(
    "text",
    [
        "English,Hi,Bye\nPortuguese,Oi,Tchau",
        "Language,First,Second\nen,Hi,Bye\nPT,Oi,Tchau",
        "Greetings\n\nlanguage;1;2;Notes\nEnglish;Hi;Bye;short\nPortuguês;Oi;Tchau;",
        "id,code,name,a,b\n1,en,English,Hi,Bye\n2,pt,Portuguese,Oi,Tchau",
        "Hi,Bye,English\nOi,Tchau,Portuguese",
        "English,Hi,Bye\nPortuguese,Oi,Tchau\nNotes,informal,",
    ],
)
def test_a_sheet_may_have_a_row_for_each_language(text):
    parallel = read({"a.csv": text})
    assert parallel.texts == {"en": ["Hi", "Bye"], "pt": ["Oi", "Tchau"]}
    assert "a row for each language" in str(parallel.notes[0])


@pytest.mark.parametrize("header", ["English,Portuguese", "En,Pt", "en,pt,Notes"])
def test_words_that_are_also_tags_do_not_turn_a_sheet_around(header):
    texts = read({"a.csv": f"{header}\ncat,gato\nsun,sol\nGerman,alemão"}).texts
    assert texts == {"en": ["cat", "sun", "German"], "pt": ["gato", "sol", "alemão"]}


@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_records_may_hold_translations(name):
    pairs = [
        {"en": en, "Portuguese": pt} if pt else {"en": en} for en, pt in zip(EN, PT, strict=True)
    ]
    records = [{"id": 7, "translation": pair} for pair in pairs]
    for text in ("\n".join(map(json.dumps, records)), json.dumps(records, indent=1)):
        parallel = read({name: text})
        assert (parallel.texts, parallel.notes) == ({"en": EN, "pt": PT}, ())


def test_records_of_text_are_in_the_language_of_their_file():
    lines = "\n".join(json.dumps({"text": passage}) for passage in PT)
    assert read({"en.txt": "\n".join(EN), "por_Latn.jsonl": lines}).texts["por_Latn"] == PT


def test_each_subtitle_is_a_passage():
    cue = "1\n00:00:01,000 --> 00:00:02,000\n"
    parallel = read({"film.en.srt": cue + "Hello,\n<i>you</i>", "pt.html": "<p>Olá</p>"})
    assert (parallel.texts, parallel.notes) == ({"en": ["Hello,\nyou"], "pt": ["Olá"]}, ())


def film(*cues):
    return "WEBVTT\n\n" + "".join(
        f"00:00:{at}.000 --> 00:00:{at}.900\n{text}\n\n" for at, text in cues
    )


def test_subtitles_are_paired_only_if_they_are_shown_together():
    english = film((10, "[music]"), (20, "Hello."))
    files = {"en.vtt": english, "pt.vtt": film((10, "[música]"), (20, "Olá."))}
    assert read(files).texts["pt"] == ["[música]", "Olá."]
    with pytest.raises(TokenizerError, match="Subtitle 1 is shown at different times"):
        read({"en.vtt": english, "pt.vtt": film((20, "Olá."), (30, "Tchau."))})


def test_a_table_may_have_the_name_of_a_language():
    parallel = read({"tr.txt": "My translations\nEnglish\tPortuguese\nHi\tOlá\nBye\tTchau"})
    assert parallel.texts == {"en": ["Hi", "Bye"], "pt": ["Olá", "Tchau"]}


def test_the_ids_beside_an_opus_corpus_are_no_language():
    files = {"Tales.en-fr.en": "Hi", "Tales.en-fr.fr": "Salut", "Tales.en-fr.ids": "a\tb\t1\t1"}
    assert read(files).texts == {"en": ["Hi"], "fr": ["Salut"]}


@pytest.mark.parametrize("name", ["eng-fra.txt", "en-fr.txt", "pairs"])
def test_a_text_file_with_tabs_is_a_table(name):
    texts = read({name: "Hi\tSalut\nWell, go.\tBon, va.\n"}).texts
    assert texts == {"Column 1": ["Hi", "Well, go."], "Column 2": ["Salut", "Bon, va."]}


@pytest.mark.parametrize("header", ["src,tgt", "KR,BR", "Source,Target", "EN,BR", "en,kr"])
def test_a_heading_that_names_no_language_stays_as_it_is(header):
    texts = read({"a.csv": f"{header}\n{ROWS}"}).texts
    assert list(texts.values()) == [EN, PT]
    assert language_name(list(texts)[1]) == header.split(",")[1]
    assert language_name(next(iter(texts))) in ("English", header.split(",")[0])


def test_a_thousand_unknown_columns_share_one_note():
    header = ",".join(["en", *(f"tongue {n}" for n in range(1000))])
    [note] = read({"a.csv": header + "\n" + "word," * 1001}).notes
    assert str(note).endswith("and 995 more.")


def test_decomposed_accents_are_kept_with_a_hint():
    parallel = read({"en.txt": "Hello", "pt.txt": "Ola\u0301"})
    assert parallel.texts["pt"] == ["Ola\u0301"]
    assert "In Portuguese," in str(parallel.notes[0]) and "--nfc" in str(parallel.notes[0])


def test_text_files_are_named_after_their_languages():
    parallel = read({"eng_Latn.devtest": "\r\n".join(EN), "pt.txt": "\n".join(PT) + "\n\n\n"})
    assert parallel.texts == {"eng_Latn": EN, "pt": PT}


def test_only_a_line_end_ends_a_passage():
    assert read({"en.txt": "a\u2028b\x85c\n", "pt.txt": "d\n"}).texts["en"] == ["a\u2028b\x85c"]


def test_among_hundreds_of_files_the_short_one_is_named():
    codes = itertools.islice(itertools.product(string.ascii_lowercase, repeat=3), 210)
    files = {f"{''.join(code)}_Latn.dev": "a\nb\nc\n" for code in codes}
    assert len(read(files).texts) == 210
    with pytest.raises(TokenizerError, match=r"2 in por_Latn\.dev; 3 in aaa_Latn.* and 205 more"):
        read({**files, "por_Latn.dev": "a\nb\n"})


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "needs two"),
        ({"en.txt": "a"}, "en.txt holds one language"),
        ({"en.txt": "a", "pt.txt": "\n"}, "pt.txt has no passages"),
        ({"a.tmx": "<tmx/>"}, "a.tmx is XML"),
        ({"eng.tsv": "1\teng\tHi.\n2\teng\tBye."}, "lists sentences in one language"),
        ({"a.csv": "id,lang,text\n1,fr,Oui.\n2,fr,Non."}, "lists sentences in one language"),
        ({"a.odt": "a"}, "is an OpenDocument text. Use a table"),
        ({"a.csv": "lang,text\nen,a\npt,b\nen,c\npt,d"}, "twice, .* one column, row or file"),
        ({"a.csv": "lang,text\nen,Hi, you\npt,Oi"}, "a.csv, line 2: .* double quotes"),
        ({"en.dev": "a", "en.devtest": "b"}, "twice, in en.dev and en.devtest"),
        ({"a.csv": "en,English\na,b"}, "twice, in a.csv"),
        ({"a.csv": "en,pt\na,b\nHello, friend,Olá"}, "a.csv, line 3: .* double quotes"),
    ],
)
def test_texts_that_cannot_be_compared_are_refused(files, message):
    with pytest.raises(TokenizerError, match=message):
        read(files)


def test_only_the_chosen_languages_decide_what_is_complete():
    texts = {"en": EN, "pt": PT}
    assert complete(texts, ["en"]) == ({"en": EN}, [])
    assert complete(texts, ["pt", "en"]) == ({"pt": PT[::2], "en": EN[::2]}, [2])
    with pytest.raises(TokenizerError, match='no text in "de"'):
        complete(texts, ["de"])


def test_damage_to_a_table_gives_aligned_texts_or_a_one_line_refusal():
    rng = random.Random(0)
    accepted = 0
    for _ in range(1000):
        text = list(f"en,pt\n{ROWS}")
        for _ in range(3):
            start = rng.randrange(len(text) + 1)
            text[start : start + rng.randrange(20)] = rng.choice(',;\t\n"1 ')
        try:
            texts = read({"a.csv": "".join(text)}).texts
        except TokenizerError as error:
            assert len(str(error).splitlines()) == 1
        else:
            assert len({len(passages) for passages in texts.values()}) == 1
            accepted += 1
    assert 100 < accepted < 900


@pytest.mark.parametrize(
    ("tag", "name"),
    [
        ("zh", "Chinese"),
        ("pt-br", "Portuguese (Brazil)"),
        ("AR", "Arabic"),
        ("FR-CA", "French (Canada)"),
        ("es-US", "Spanish (United States)"),
        ("en-fr", "en-fr"),
        ("kor_Hang", "Korean"),
        ("prs_Arab", "Dari"),
        ("ace_Arab", "Acehnese (Arabic)"),
        ("my_text", "my_text"),
        ("", ""),
    ],
)
def test_a_tag_has_an_english_name_or_stays_as_it_is(tag, name):
    assert language_name(tag) == name


@pytest.mark.parametrize(
    ("text", "script"),
    [
        ("привет, Ana", "Cyrillic"),
        ("नमस्ते", "Devanagari"),
        ("안녕하세요", "Hangul"),
        ("今天天气很好", "Han"),
        ("東京大学の研究", "Japanese"),
        ("", "Unknown"),
    ],
)
def test_a_text_has_the_script_of_most_of_its_letters(text, script):
    assert script_of(text) == script


def test_english_is_found_under_any_of_its_tags():
    assert [find_english(["pt", tag]) for tag in ("en-GB", "eng", "enm")] == ["en-GB", "eng", None]

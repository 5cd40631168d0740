"""Files as they are written in Portuguese, Spanish and Chinese. They read the same for everyone."""

import json
import pickle

import pytest

from bpe.errors import TokenizerError
from bpe.inputs.corpus import Reading, read_files
from bpe.inputs.counts import format_counts, parse_counts
from bpe.inputs.files import File
from bpe.messages import LANGUAGES, in_language


def read(text, name="words.csv"):
    return read_files([File(name, text.encode())])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "headings",
    [
        "posição,frequência,palavra",
        "POSICAO,FREQUENCIA,PALAVRA",
        "Rango,Frecuencia absoluta,Palabra",
        "id,contagem,termo",
        "id,Nº de ocorrências,texto",
        "排名,频率,词",
        "序号,出现次数,词语",
    ],
)
def test_headings_tell_the_columns_apart(headings, language):
    with in_language(language):
        assert read(f"{headings}\n7,5,low\n9,2,new") == Reading({"low": 5, "new": 2}, ())


@pytest.mark.parametrize(
    ("headings", "held"),
    [("palavra,posição", "ranks"), ("texto,etiqueta", "labels"), ("词,编号", "IDs")],
)
def test_other_numbers_are_not_taken_for_counts(headings, held):
    with pytest.raises(TokenizerError, match=f"with {held}, not word counts"):
        read(f"{headings}\nlow,5\nnew,2")


@pytest.mark.parametrize("total", ["Soma", "Total general", "合计："])
def test_a_total_is_left_out(total):
    assert read(f"low,5\nnew,2\n{total},7").corpus == {"low": 5, "new": 2}


@pytest.mark.parametrize("escaped", [False, True])
@pytest.mark.parametrize("record", [{"Texto": "Oi"}, {"文本": "Oi"}, {"tradução": {"pt": "Oi"}}])
def test_the_fields_of_a_record_are_understood(record, escaped):
    assert read(json.dumps([record], ensure_ascii=escaped), "a.json").corpus == "Oi"


@pytest.mark.parametrize(
    "text",
    [
        "低：1234\n高：5",
        "低：1234，高 5",
        "低 1234，高 5。",
        "低：1234。\n高：5。",
        "低 1，234；高 ５",
        "低 ×1234、高 ×5",
        "低，1234\n高，5",
        "词，频率\n低，1,234\n高，5",
        "低；1 234\n高；5",
        "低 1\u2009234\n高 5",
        "低;1.234,00\n高;5,00",
        "低;1.234\n高;5,0",
    ],
)
def test_counts_are_read_as_they_were_meant(text):
    assert parse_counts(text) == read(text).corpus == {"低": 1234, "高": 5}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("baixo 1.234", "may be thousands or a decimal"),
        ("baixo;1.234\nalto;5", "may be thousands or a decimal"),
        ("低 １.０００", "may be thousands or a decimal"),
        ("baixo 1 234", '"1 234" may be one number or two'),
        ("baixo: 1 234, alto: 5", '"1 234" may be one number or two'),
        ("低：1 234", '"1 234" may be one number or two'),
        ("baixo:1 234", '"1 234" may be one number or two'),
        ("低：5，2024：3", "[Ll]ine 1"),
        ("低：1万", "is not a count"),
    ],
)
def test_a_doubtful_count_is_refused_with_the_cause(text, cause):
    with pytest.raises(TokenizerError, match=cause):
        parse_counts(text)
    with pytest.raises(TokenizerError, match=cause):
        read_files([File("words.txt", text.encode())], kind="counts")


def test_full_width_punctuation_can_still_be_a_word_or_part_of_one():
    counts = {"，": 5, "：": 4, "你好，世界": 3, "a：1，b": 2, "、": 1}
    assert parse_counts(format_counts(counts)) == counts


def test_a_refusal_keeps_its_place_on_the_way_from_a_worker():
    with pytest.raises(TokenizerError) as refusal:
        parse_counts("low 5\nnew")
    assert str(pickle.loads(pickle.dumps(refusal.value))).startswith('Line 2: "new" has no count')

"""The names of languages on screen, and the names that they are found by."""

import pickle

import pytest

from bpe.inputs.files import File
from bpe.languages.names import find_tag
from bpe.languages.parallel import read_parallel
from bpe.languages.shown_names import alphabetical, shown_script
from bpe.languages.texts import Texts, Translation, built_in, sample
from bpe.messages import in_language


@pytest.mark.parametrize(
    ("language", "german", "cyrillic"),
    [("en", "German", "Cyrillic"), ("pt", "alemão", "cirílico"), ("zh", "德语", "西里尔文")],
)
def test_a_kept_name_is_worded_for_whoever_reads_it(language, german, cyrillic):
    kept = pickle.loads(pickle.dumps([built_in().shown["de"], shown_script("Cyrillic")]))
    with in_language(language):
        assert list(map(str, kept)) == [german, cyrillic]
        assert built_in().names["de"] == "German"


def test_texts_of_one_language_stay_apart_and_an_unknown_one_keeps_its_english_name():
    known = {
        "de": Translation("German, Standard (1996)", ("de-1996", "de")),
        "deu_1901": Translation("German, Standard (1901)", ("de-1901", "de")),
        "por_PT": Translation("Portuguese (Portugal)", ("pt-PT", "pt")),
        "mcf": Translation("Matsés", ("mcf", "mcf")),
        "007": Translation("Sãotomense"),
    }
    texts = Texts({key: ["a"] for key in known}, translations=known)
    with in_language("es"):
        assert list(texts.shown.worded().values()) == [
            "alemán",
            "alemán [German, Standard (1901)]",
            "portugués (Portugal)",
            "Matsés",
            "Sãotomense",
        ]


def test_a_menu_is_sorted_by_the_shown_names():
    with in_language("pt"):
        assert list(alphabetical(built_in().shown.worded()))[:4] == ["de", "am", "ar", "bn"]


def test_a_note_names_its_languages_for_its_reader():
    [note] = sample(Texts({"en": ["a", "b"], "de": ["a", ""]}), ["de"], "en").notes
    with in_language("pt"):
        assert "alemão" in str(note)


@pytest.mark.parametrize("name", ["Alemão", "ALEMAO", "alemán", "aleman", "德语", "德文"])
def test_a_language_is_found_by_its_name_in_any_of_ours(name):
    assert find_tag(name) == "de"


def test_the_search_box_has_the_visitors_name_for_a_language_and_its_english_and_own():
    with in_language("zh"):
        assert built_in().search_labels["de"] == "德语 · German · Deutsch"


def test_the_search_box_has_a_name_without_its_accents_where_no_other_name_holds_that():
    with in_language("pt"):
        labels = built_in().search_labels
    assert labels["de"] == "alemão · German · Deutsch · alemao"
    assert labels["pt"] == "português · Portuguese"


@pytest.mark.parametrize(
    "table",
    [
        "ingles,portugues,Observações\nHello,Olá,curta\nGoodbye,Tchau,longa",
        "英文,葡萄牙语,备注\nHello,Olá,短\nGoodbye,Tchau,长",
        "idioma,texto 1,texto 2\ninglés,Hello,Goodbye\nportugués,Olá,Tchau",
    ],
)
def test_a_sheet_may_be_headed_in_any_of_ours(table):
    texts = read_parallel([File("a.csv", table.encode())]).texts
    assert texts == {"en": ["Hello", "Goodbye"], "pt": ["Olá", "Tchau"]}

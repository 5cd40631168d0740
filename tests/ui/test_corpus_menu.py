import pytest

from bpe.course.presets import GROUPS, PASSAGE_LANGUAGES, PRESETS, everyday_passage, passage_in
from bpe.languages.texts import built_in


def test_every_preset_is_in_one_group():
    assert sorted(name for group in GROUPS.values() for name in group) == sorted(PRESETS)


def test_a_heading_leads_to_the_first_corpus_under_it(visit):
    page = visit("/train")
    headings = page.control("preset").options
    assert headings[headings.index("Sennrich and others, 2016") - 1] == "── FROM TEXTBOOKS ──"
    page.set(preset="above:sennrich")
    assert page.control("preset").value == "sennrich"
    assert "preset=sennrich" in page.link


def test_the_passage_has_an_example_of_its_own_in_every_language():
    assert sorted(PASSAGE_LANGUAGES) == sorted(built_in().passages)
    for language in set(PASSAGE_LANGUAGES) - {"en"}:
        preset = passage_in(language)
        assert preset.sentence and preset.sentence in preset.corpus


def test_the_passage_in_hindi_keeps_its_vowel_signs_and_says_who_translated_it(visit):
    page = visit("/train?preset=passage")
    assert page.control("split").value == "gpt2"
    page = visit(page.set(passage_language="hi").link)
    assert page.control("corpus").value == everyday_passage("hi")
    assert page.control("sentence").value in everyday_passage("hi")
    assert "model-translated" in page.captions
    assert ">किताब<" in page.set(sentence="किताब").markup


def test_a_link_that_names_no_language_opens_in_english(visit):
    page = visit("/train?preset=passage&passage_language=ja")
    page.open("/train?v=1&begin=1&preset=passage&split=gpt2&end=1")
    assert page.control("corpus").value == everyday_passage()


def test_an_edited_passage_outlives_a_change_of_language(visit):
    page = visit("/train?preset=passage").set(corpus="my own words").set(passage_language="pt")
    assert page.control("corpus").value == everyday_passage("pt")
    assert page.press("Bring back").control("corpus").value == "my own words"


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b'[{"text": "low low"}]', "text"),
        ('[{"text": "low low"}]'.encode("utf-16"), "text"),
        (b'\xef\xbb\xbf{"text": "low"}\n{"text": "low"}', "text"),
        (b'{"low": 2, "text": 1}', "counts"),
    ],
)
def test_a_json_file_is_text_if_it_holds_records(visit, data, kind):
    page = visit("/train?preset=file").upload("corpus_files", {"mine.json": data})
    assert page.control("kind").value == kind
    assert "l + o" in page.film["frames"][0]["say"]

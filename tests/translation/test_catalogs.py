import re

import pytest
from icu4py.messageformat import MessageFormat

from bpe.course.glossary import GLOSSARY
from bpe.course.library import BUILT_IN
from bpe.messages import in_language, translation
from scripts import catalogs

ENGLISH = "<b>{name}</b> has {count, plural, one {# [[pair]]} other {# [[pairs|pair]]}}."


@pytest.mark.parametrize("code", catalogs.TRANSLATED)
def test_a_catalog_has_every_message_and_no_other(code):
    assert catalogs.faults(catalogs.read(code)) == [], "Run `make catalogs`, and translate."


def test_every_message_is_given_the_values_that_it_names():
    for use in catalogs.uses():
        MessageFormat(use.pattern, "en")
        assert {name for name, _ in catalogs.arguments(use.pattern)} == use.values, use


def test_the_marked_terms_are_those_of_the_glossary():
    marked = {term for use in catalogs.uses() for term in catalogs.terms(use.pattern)}
    assert marked | {"GPT-1", "GPT-2", "RoBERTa", "distilgpt2"} == GLOSSARY.keys()


@pytest.mark.parametrize(
    ("translated", "fault"),
    [
        ("<b>{name}</b>有 {count} 个[[对|pair]]。", ""),
        ("", "not translated"),
        ("<b>{name}</b> tem {count, plural, one {# [[par|pair]]}.", "not a valid pattern"),
        ("<b>{nome}</b> tem {count} [[pares|pair]].", "values differ"),
        ("<b>{name, plural, other {#}}</b> tem {count} [[pares|pair]].", "may not be a number"),
        ("</b>{name}<b> tem {count} [[pares|pair]].", "tags differ"),
        ("<b>{name}</b> tem {count} [[pares]].", "terms of the glossary differ"),
    ],
)
def test_a_translation_that_would_break_a_page_is_found(translated, fault):
    found = catalogs.fault_of(ENGLISH, translated)
    assert fault in found and bool(found) == bool(fault)


def test_an_update_adds_what_is_missing_drops_what_is_stale_and_keeps_the_rest():
    catalog = catalogs.read("pt")
    catalog.delete("Raw form")
    catalog.add("No page says this.", "Nenhuma página diz isto.")
    missing = "'Raw form': It is not translated."
    assert catalogs.faults(catalog) == ["'No page says this.': It is no longer used.", missing]
    assert catalogs.faults(catalogs.updated(catalog)) == [missing]
    assert "Raw form" in catalog


@pytest.mark.parametrize("code", catalogs.TRANSLATED)
def test_a_lessons_answer_quotes_the_same_tokens_in_every_language(code):
    for stop in (stop for lesson in BUILT_IN.values() for stop in lesson.stops):
        with in_language(code):
            answer = translation(stop.answer)
        assert set(re.findall("“.*?”", answer)) == set(re.findall("“.*?”", stop.answer))

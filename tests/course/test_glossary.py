import re

import pytest

from bpe.course.glossary import GLOSSARY, explained


def marked(markdown):
    return re.findall(r"<dfn[^>]*>(.*?)</dfn>", explained(markdown, lambda term: True))


@pytest.mark.parametrize("term", GLOSSARY)
def test_every_term_is_marked_whole(term):
    assert marked(f"About the {term}.") == [term]


def test_a_term_is_known_in_the_plural_and_with_a_capital():
    assert marked("Special tokens pad batches.") == ["Special tokens", "batches"]


def test_code_links_names_of_controls_and_parts_of_words_are_left_alone():
    assert marked("`<mask>` [token](token) *Check my merges* **Rank** WordPiece byte-level") == []


@pytest.mark.parametrize("address", ["/bytes", "/special-tokens", "/vocabulary", "/unigram"])
def test_a_page_explains_a_term_once(visit, offline, address):
    app = visit(address).app
    prose = " ".join(element.value for element in (*app.markdown, *app.caption))
    explanations = re.findall(r'<dfn[^>]* title="([^"]*)"', prose)
    assert len(explanations) == len(set(explanations)) > 3

"""Translations as someone types them."""

import pytest

from bpe.errors import TokenizerError
from bpe.lessons.languages.typed import parse_typed


@pytest.mark.parametrize(
    "text",
    [
        "en: a\n\npt: A\n\nen: b\n\npt: B",
        "en: a\nen: b\n\npt: A\npt: B",
        "en: a\nen: b\npt: A\npt: B",
        "en: a\npt: A\n\nen: b\n\npt: B",
    ],
)
def test_sentences_that_stand_apart_are_matched_in_order_with_a_note(text):
    texts = parse_typed(text)
    assert texts.passages == {"en": ["a", "b"], "pt": ["A", "B"]}
    assert "empty lines" in str(texts.notes[0])


def test_a_passage_may_lack_a_language():
    texts = parse_typed("en: a\npt: A\n\nen: b\nde: β\n\npt: C\nde: γ")
    assert texts.passages == {"en": ["a", "b", ""], "pt": ["A", "", "C"], "de": ["", "β", "γ"]}
    assert texts.notes == ()


def test_empty_lines_are_named_when_the_sentences_cannot_be_matched():
    with pytest.raises(TokenizerError, match="An empty line starts a new passage"):
        parse_typed("en: a\n\npt: A\n\nen: b")


def test_a_note_is_not_a_language():
    texts = parse_typed("en: a\npt: A\nNote: formal\n\nen: b\npt: B")
    assert texts.passages == {"en": ["a", "b"], "pt": ["A", "B"]}
    assert '"Note"' in str(texts.notes[0])

"""The lessons in other languages: what is kept for all, and what must stay the same."""

import pytest

from tests import pseudo


@pytest.fixture(autouse=True)
def _pseudo_language():
    with pseudo.installed():
        yield


@pytest.mark.parametrize(
    ("address", "english"),
    [
        ("/train?preset=low", "Corpus length, in tokens"),
        ("/wordpiece?preset=hug", "score(a, b) = count(ab) / (count(a) × count(b))"),
        ("/vocabulary?tokenizer=english", "Script of the first letter"),
        ("/?section=size", "Vocabulary size (each step is ten times more)"),
        ("/unigram?section=three", "Corpus length, in tokens"),
    ],
)
def test_what_is_kept_for_all_is_served_in_each_visitors_language(visit, address, english):
    for code, worded in (("en", english), ("xx", pseudo.widened(english)), ("en", english)):
        assert worded in set(pseudo.texts(visit(f"{address}&lang={code}")))


@pytest.mark.parametrize(
    ("address", "name", "english"),
    [
        ("/?section=size", "length", "Characters"),
        ("/?section=size", "growth", "Subwords (your choice)"),
        ("/playground?section=documents&tokenizers=english", "documents", "A passage in English"),
        ("/vocabulary?tokenizer=english", "tokens-by-script", "Part of a character"),
    ],
)
def test_a_csv_is_the_same_in_every_language(visit, address, name, english):
    usual, other = (visit(address + lang).ask(f"download-{name}-csv") for lang in ("", "&lang=xx"))
    assert usual == other
    assert english in usual.decode()


def test_the_playground_answers_a_key_press_with_its_pages_numbers(visit):
    page = visit("/playground?tokenizer=english&lang=pt")
    answer = page.ask("tokens", {"text": "\0" * 1200, "cursor": 0})
    assert '"1.200"' in answer
    assert "1,00 " in answer


def test_a_chart_names_a_script_in_the_visitors_language(visit):
    assert "latim" in visit("/vocabulary?tokenizer=english&lang=pt").text

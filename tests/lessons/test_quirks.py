import html
import re
from collections import OrderedDict
from unittest.mock import Mock
from urllib.parse import urlencode

import pytest

from bpe.course.library import BUILT_IN
from bpe.lessons.quirks.examples import EXAMPLES, SECTIONS
from bpe.transformer import Transformer
from bpe.ui import cache


def guesses(page):
    found = re.findall(r'data-token="([^"]*)"[^>]* data-probability="([^"]*)"', page.markup)
    return [(html.unescape(raw), float(probability)) for raw, probability in found]


def texts(page):
    return page.control("text").value, page.control("other").value


def test_a_trailing_space_or_single_letters_turn_an_answer_into_noise(visit, model):
    page = visit("/quirks")
    assert guesses(page)[::5] == [
        ("ĠAmerica", pytest.approx(0.97174, abs=0.001)),
        ("Âł", pytest.approx(0.1153, abs=0.001)),
    ]
    assert all(said in page.text for said in ("4 tokens", "5 tokens", "America97%"))
    assert guesses(page.set(example="letters"))[5] == ("Ġ", pytest.approx(0.06601, abs=0.001))
    assert "20 tokens" in page.text


@pytest.mark.parametrize(
    ("name", "right", "side"),
    [
        ("spell", " b", 1),
        ("count", " 2000", 0),
        ("capitals", " dogs", 0),
        ("repeat", " Penguin", 0),
    ],
)
def test_the_model_is_right_on_one_side_of_an_example_and_lost_on_the_other(
    model, real, name, right, side
):
    example, gpt2 = EXAMPLES[name], real("gpt2")
    both = example.text, example.other_text(example.text)
    best = [model.likeliest(gpt2.encode(text), 1)[0] for text in both]
    assert gpt2.decode([best[side].id]) == right
    assert best[side].score > 4 * best[1 - side].score


def test_the_glitch_tokens_come_from_the_model(visit, model):
    assert {"ĠexternalToEVA", "quickShip"} <= set(visit("/quirks?section=glitch").chips)


def test_an_example_is_answered_once_for_all_visitors(visit, model, monkeypatch):
    asked = Mock(wraps=model.likeliest)
    monkeypatch.setattr(Transformer, "likeliest", asked)
    monkeypatch.setattr(cache, "_shared", OrderedDict())
    first, second = (visit("/quirks") for _ in range(2))
    assert guesses(first) == guesses(second)
    assert asked.call_count == 2  # the text, and the text with a space


def test_an_empty_or_a_long_text_gets_a_message_and_no_guesses(visit, model):
    page = visit("/quirks?" + urlencode({"text": "", "other": " a" * 129}))
    assert "This text is empty" in page.messages
    assert "129 tokens" in page.text and "the limit is 128 tokens" in page.text
    assert "the limit on this page is 2,000" in page.set(text="a" * 2001).messages
    assert guesses(page) == []
    assert len(guesses(page.set(other=" a" * 128))) == 5


def test_with_no_network_every_section_shows_tokens_and_no_figure_of_a_model(visit, offline):
    page = visit("/quirks")
    for section in SECTIONS:
        assert len(re.findall(r"\d tokens", page.set(section=section).text)) == 2
        assert "%" not in page.text and "so it is not asked" in page.captions


def test_each_example_keeps_what_was_typed_and_no_label_outlives_its_text(visit, offline):
    page = visit("/quirks").set(text="Olá")
    assert texts(page) == ("Olá", "Olá ")
    assert page.control("other").label == "With a space at the end"
    assert page.set(other="Oi").control("other").label == "Your second text"
    page.control("text").set_value("Olá!")  # it comes together with the click
    assert texts(page.set(section="case").set(text="não")) == ("não", "NÃO")
    assert texts(visit(page.link)) == ("não", "NÃO")
    assert texts(page.set(section="space")) == ("Olá!", "Oi")
    assert texts(page.press("Restore the example"))[0] == "The United States of"
    assert texts(page.press("Olá!"))[0] == "Olá!"


def test_the_lessons_open_examples_that_exist():
    screens = [stop.screen for lesson in BUILT_IN.values() for stop in lesson.stops]
    opened = [screen.values for screen in screens if screen.page == "quirks"]
    assert {values["section"] for values in opened} == set(SECTIONS)
    for values in (values for values in opened if "example" in values):
        assert values["example"] in SECTIONS[values["section"]].examples


def prose(page):
    return re.sub("<[^>]*>", "", " ".join(each.value for each in page.app.markdown))


def test_without_gpt2_no_example_is_explained_and_each_says_how_to_get_it(visit, offline):
    for section, listed in SECTIONS.items():
        for name, example in listed.examples.items():
            said = prose(visit(f"/quirks?section={section}&example={name}"))
            assert str(example.cause) not in said and "bpe-lab fetch gpt2" in said


def test_gpt2_is_explained_above_its_own_tokens_and_not_above_an_uploaded_files(visit, real):
    real("gpt2")
    page = visit("/quirks?section=numbers")
    assert "A recent year is one token" in prose(page) and "1997" in page.chips
    page.set(tokenizer="file").upload("tokenizer_files", {"vocab.txt": "[UNK]\n1\n##9\n##7\n"})
    assert page.chips[:4] == ["1", "##9", "##9", "##7"]
    assert "A recent year" not in prose(page) and "Choose it in the menu" in prose(page)

import re

import pytest

from bpe.lessons.why_subwords import cuts, levels

NAMES = ["João", "Nguyễn", "Ярослава", "ليلى", "प्रिया", "田中", "ᏎᏉᏯ", "𞤀𞤥𞤢𞤣𞤵"]


def subwords(word):
    [tokens] = cuts.of_local_prose().subwords(word)
    return [token.text for token in tokens]


def unknown_by_level(page):
    """How many unknown chips each line of the first picture has."""
    lines = re.findall(r'data-level="(\w+)"(.*?)class="cut-count"', page.markup, re.DOTALL)[:3]
    return {level: line.count('class="chip unknown"') for level, line in lines}


def test_a_word_that_the_corpus_lacks_is_cut_into_its_parts():
    assert "unbreakable" not in cuts.of_local_prose().word_ids
    assert subwords("unbreakable") == ["un", "break", "able"]
    assert subwords("friendship") == ["friend", "ship"]
    assert subwords("tokenizer") in (["tokenizer"], ["token", "izer"])


def test_common_words_stay_whole():
    common = ["the", "people", "morning", "water", "dog", "because"]
    assert [subwords(word) for word in common] == [[word] for word in common]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_any_script_is_lost_only_as_a_word(name):
    learned = cuts.of_local_prose()
    for [tokens] in (cuts.characters(name), learned.subwords(name)):
        assert {token.kind for token in tokens} == {"text"}
        assert b"".join(token.bytes for token in tokens) == name.encode()
    assert [token.kind for [token] in learned.words(name)] == ["unknown"]


@pytest.mark.parametrize("section", ["sentence", "size"])
def test_on_both_tabs_only_words_are_unknown(visit, offline, section):
    page = visit(f"/?section={section}").set(text="tokenização, João ᏎᏉᏯ")
    assert unknown_by_level(page) == {"characters": 0, "subwords": 0, "words": 3}


def test_the_first_tab_names_its_corpus_and_has_no_settings_or_charts(visit, offline):
    page = visit("/")
    assert "the docs of Python" in page.captions
    assert page.side_bar == set()
    assert not page.app.get("vega_lite_chart")


def test_the_corpus_and_the_four_charts_are_on_the_tab_about_size(visit):
    page = visit("/").set(text="my words").set(section="size")
    assert "preset" in page.side_bar
    assert len(page.app.get("vega_lite_chart")) == 4
    assert page.control("text").value == "my words"
    assert "preset" not in page.set(level="5").set(section="sentence").side_bar


def test_a_link_that_names_a_corpus_and_no_tab_shows_that_corpus(visit):
    page = visit("/?corpus=" + "run+sing+ring+" * 9 + "&text=run+running&level=5")
    assert page.chips[:10] == list("runrunning")
    assert page.chips[10:].count("run") >= 3
    assert "<UNK>running" in page.text


def test_links_from_before_the_page_had_tabs_still_open(visit):
    page = visit(
        "/?v=1&begin=1&text=lowest&preset=low&level=2&raw=0&related=lowest&width=768"
        "&chosen=preset,level&end=1"
    )
    assert [page.control(key).value for key in ("preset", "level")] == ["low", "2"]
    assert page.chips[:10] == [*"lowest", "l", "o", "w", "est"]
    assert not page.messages

    page = visit(
        "/?v=1&begin=1&text=Hi+Zoe&preset=python&level=1000&raw=0&related=run+running&width=768"
        "&chosen=text&end=1"
    )
    assert [page.control(key).value for key in ("section", "text")] == ["sentence", "Hi Zoe"]
    assert not page.messages


def test_held_out_words_are_unknown_only_to_the_word_level():
    study = levels.study("ab " * 9 + "ba")
    assert [(x.key, x.tokens_per_word, x.unknown_share) for x in study.levels] == [
        ("0", 2, 0),
        ("1", 2, 0),
        ("words", 1, 1),
    ]


def test_a_character_that_the_corpus_lacks_costs_its_bytes():
    study = levels.study("ab " * 9 + "aé")
    assert (study.levels[0].tokens_per_word, study.levels[0].unknown_share) == (3, 0)

from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from bpe.course.chapters import COURSE

ADDRESSES = [f"/{chapter.address}" for chapter in COURSE]


@pytest.mark.parametrize("address", ADDRESSES)
def test_a_page_works_with_no_network_and_leads_on(visit, offline, address):
    page = visit(address)
    title = "BPE Lab" if address == "/" else COURSE[ADDRESSES.index(address)].title
    assert page.app.title[0].value == str(title)
    assert [error.value for error in page.app.error] == []
    assert "Try this" in page.app.main.markdown[-1].value + page.text


SECTIONS = [
    *ADDRESSES,
    "/?section=sentence",
    "/?section=size",
    "/bytes?section=unseen",
    "/playground?section=chat",
    "/playground?section=documents",
    "/wordpiece?section=encode",
    "/unigram?section=lattice",
    "/unigram?section=three",
    "/special-tokens?section=translation",
    "/special-tokens?section=frames",
    "/special-tokens?section=typed",
]
HOSTILE = "<b>x</b> ![x](y) $x$ :smile: nan </w> www.example.com"


def with_query(address, **values):
    return address + ("&" if "?" in address else "?") + urlencode(values)


@pytest.mark.parametrize("address", SECTIONS)
@pytest.mark.parametrize("text", [HOSTILE, "", " ", "a"])
def test_any_text_stays_text_and_breaks_nothing(visit, offline, address, text):
    keys = ("text", "sentence", "query", "word", "related", "sentences", "source", "target")
    page = visit(with_query(address, corpus=text, kind="text", **dict.fromkeys(keys, text)))
    markdown = [*page.app.markdown, *page.app.caption, *page.app.header]
    assert "<b>x" not in page.markup
    assert not [element.value for element in markdown if "![x]" in element.value]
    assert page.go("/train").set(preset="own").control("corpus").value == text


@pytest.mark.parametrize("address", SECTIONS)
def test_a_pages_link_restores_it(visit, offline, address):
    page = visit(with_query(address, preset="low", ties="max", step=2))
    again = visit(page.link)
    assert (again.link, again.markup) == (page.link, page.markup)
    assert "The link sets" not in again.messages


@pytest.mark.parametrize("address", SECTIONS)
def test_a_bad_value_for_any_key_of_a_link_breaks_nothing(visit, offline, address):
    keys = [key for key, _ in parse_qsl(urlsplit(visit(address).link).query)]
    spoiled = {key: "-![x](y)" for key in keys if key not in ("v", "begin", "end", "section")}
    page = visit(with_query(address, **spoiled))
    said = 'The link sets projector to ` "-![x](y)", ` which is not valid. Expected: 0 or 1.'
    assert said in page.messages

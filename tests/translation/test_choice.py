from functools import partial

import pytest
import streamlit as st

from bpe.messages import in_language, tr
from bpe.ui import jobs, language_menu, worker


def title(page):
    return page.app.title[0].value


@pytest.mark.parametrize(
    ("accepted", "cookie", "query", "shown"),
    [
        ("", "", "", "Train"),
        ("de-DE,de;q=0.9", "", "", "Train"),
        ("pt-PT,en;q=0.8", "", "", "Treinar"),
        ("ca,es-419;q=0.9,en;q=0.8", "", "", "Entrenar"),
        ("pt-BR", "es", "", "Entrenar"),
        ("pt-BR", "es", "lang=ZH-cn", "训练"),
        ("pt-BR", "", "lang=en", "Train"),
        ("pt-BR", "../x", "lang=../x", "Treinar"),
    ],
)
def test_a_link_goes_before_the_last_choice_and_that_before_the_browser(
    visit, monkeypatch, accepted, cookie, query, shown
):
    monkeypatch.setattr(type(st.context), "headers", {"Accept-Language": accepted})
    monkeypatch.setattr(type(st.context), "cookies", {language_menu.COOKIE: cookie})
    assert title(visit(f"/train?{query}")) == shown


def test_a_shared_link_is_the_same_in_every_language(visit):
    english, chinese = (visit(f"/train?corpus=a+b&step=1&lang={code}") for code in ("en", "zh"))
    assert chinese.screen == english.screen
    assert "lang" not in chinese.screen.values


def test_a_player_for_all_speaks_to_each_visitor_in_their_language(visit):
    pages = [visit(f"/train?preset=python&lang={code}") for code in ("pt", "en", "pt")]
    first, english, again = (page.ask("frames", 40) for page in pages)
    assert first == again
    assert "fusão 41" in first and "Merge 41" not in first
    assert "Merge 41" in english


def test_a_worker_speaks_the_language_of_its_visitor():
    with in_language("es"):
        said = jobs.call(partial(worker.without_progress, partial(tr, "Copy the link")))
    assert said == "Copiar el enlace"

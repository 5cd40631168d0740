import json
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from bpe.course.chapters import COURSE
from bpe.render.chart_svg import chart_svg
from bpe.ui import save_menu
from tests.visit import screens

# Tokens that are no figure: those of an answer's buttons, and of the preview of a handout.
NO_FIGURES = {"buttons", "sheet", "marked-paper"}


class Pictures(HTMLParser):
    """The figures in some markup, and the tokens that are outside any."""

    def __init__(self, markup):
        super().__init__()
        self.figures, self.loose_tokens, self.open = [], [], []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        marks = dict(attributes)
        if "data-figure" in marks:
            self.figures.append(marks)
        if "data-token" in marks and not any(self.open):
            self.loose_tokens.append(marks["data-token"])
        self.open.append("data-figure" in marks or NO_FIGURES & set(marks.get("class", "").split()))

    def handle_endtag(self, tag):
        self.open.pop()


@pytest.mark.parametrize("address", [f"/{chapter.address}" for chapter in COURSE])
def test_every_token_picture_and_chart_has_a_menu_a_title_and_a_tokenizer(visit, offline, address):
    for page in screens(address):
        components = page.app.get("bidi_component")
        sent = [(each.proto.component_name, json.loads(each.proto.json)) for each in components]
        drawn = Pictures(page.markup + "".join(data.get("picture", "") for _, data in sent))
        live = [data["marks"] for name, data in sent if name in ("player", "live-tokens")]
        figures = drawn.figures + live
        assert drawn.loose_tokens == []
        charts = [figure for figure in figures if "data-chart" in figure]
        assert len(charts) == len(page.app.get("vega_lite_chart"))
        assert len({figure["data-figure"] for figure in figures}) == len(figures)
        for figure in figures:
            shows_its_title = figure in charts or figure["data-figure"] == "corpus-length"
            assert figure["data-title"] or shows_its_title
            assert figure["data-made-with"] or figure["data-figure"] in (
                "a-question",  # which is worked by hand
                "the-256-bytes-and-their-raw-forms",
            )
        for chart in charts:
            assert page.ask(chart["data-csv"]).count(b"\n") > 1


def test_a_figure_names_only_the_tokenizers_that_it_shows(visit):
    page = visit("/compare?tokenizers=english,own&preset=low&reader=english").unfold("wrong")
    compared, decoded = Pictures(page.markup).figures
    assert compared["data-made-with"].startswith(
        "Tokenizers: Small English BPE; BPE, trained on “low"
    )
    assert decoded["data-made-with"] == "Tokenizer: Small English BPE"
    rows = page.ask(compared["data-csv"]).decode("utf-8-sig").splitlines()
    assert {row.split(",")[0] for row in rows} == {"Tokenizer", "Small English BPE", "Your BPE"}


@pytest.mark.parametrize("width", [900, 360])
def test_a_chart_is_drawn_without_a_browser_at_the_width_asked_for(visit, monkeypatch, width):
    charts = []
    monkeypatch.setattr(save_menu, "marks", lambda *_, chart=None, **__: charts.append(chart) or {})
    visit("/languages?tokenizer=english")  # a specification that takes its data
    visit("/vocabulary?tokenizer=english")  # Altair's charts
    drawn = [ElementTree.fromstring(chart_svg(chart, width)) for chart in filter(None, charts)]
    assert [svg.get("width") for svg in drawn] == [str(width)] * 3
    assert "Portuguese" in "".join(drawn[0].itertext())

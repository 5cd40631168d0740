"""The page with the UDHR, which is a made-up archive here, and with the story as a sheet."""

import io
import time
import unicodedata
from urllib.parse import urlencode

import pandas as pd
import pytest

import bpe
from bpe.catalog import udhr_archive
from bpe.languages.texts import built_in
from bpe.lessons.languages import sections, udhr_text
from bpe.ui import jobs, show
from bpe.ui.background import Download
from tests import made_up_udhr
from tests.languages import test_udhr

server, host = test_udhr.server, test_udhr.host

PAGE = "/languages?tokenizer=english&tokenizers=english"


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    path = tmp_path_factory.mktemp("udhr") / "udhr.zip"
    path.write_bytes(made_up_udhr.archive())
    return path


@pytest.fixture
def udhr(copy, monkeypatch):
    monkeypatch.setattr(udhr_archive, "cached_path", lambda: copy)


@pytest.fixture
def download(monkeypatch):
    monkeypatch.setattr(udhr_text, "_download", fresh := Download(udhr_archive.fetch))
    return fresh


@pytest.fixture
def tables(monkeypatch):
    """The data of each chart that has been drawn, by its title."""
    drawn, draw = {}, show.figure

    def noting(figure, *more, **options):
        drawn[str(figure.title)] = figure.data
        draw(figure, *more, **options)

    monkeypatch.setattr(show, "figure", noting)
    return drawn


def test_the_search_box_has_each_language_once_by_its_english_and_its_own_name(visit, udhr):
    options = visit(PAGE).control("language").options
    assert {
        "Yoruba · Èdè Yorùbá",
        "Khmer, Central · ខ្មែរ",
        "German · Deutsch",
    } <= set(options)
    assert [option for option in options if "Portuguese" in option] == [
        "Portuguese (Portugal) · português",
        "Portuguese · português",
    ]


def test_a_language_that_the_story_lacks_switches_to_the_udhr_and_says_so(visit, udhr, tables):
    page = visit(PAGE)
    first_controls = set(page.controls)
    tables.clear()
    page.set(language="yor")
    assert "The story is not in Yoruba" in page.text
    assert "UDHR in XML project" in page.captions
    assert set(page.controls) == first_controls
    bars, everyone = tables.values()
    assert set(bars.name) == {"English", "Portuguese (Brazil)", "Yoruba"}
    assert len(everyone) == len(made_up_udhr.TRANSLATIONS)
    assert set(bars.text) == set(everyone.text) == {"UDHR in XML, commit f93dd614154c"}
    assert set(bars.bpe_lab_version) == {bpe.__version__}
    premiums = everyone.set_index("name").premium
    assert (
        f"Yoruba costs more than {sum(premiums < premiums['Yoruba'])} of the 8 other" in page.text
    )
    assert visit(page.link).text == page.text


def test_the_next_visitor_waits_for_no_worker(visit, udhr, monkeypatch):
    first = visit(f"{PAGE}&language=yor")
    monkeypatch.setattr(jobs.Job, "__init__", None)
    assert visit(f"{PAGE}&language=yor").text == first.text
    assert "Khmer, Central costs more than" in visit(f"{PAGE}&language=khm").text


def test_choices_hold_in_both_texts_and_the_story_can_be_had_back(visit, udhr):
    page = visit(f"{PAGE}&baseline=pt").set(language="khm")
    assert "on one of Portuguese (Brazil)" in page.text
    page.set(texts="passage")
    assert "UDHR" not in page.text
    assert page.control("language").value in built_in().passages


@pytest.mark.parametrize("section", ["matrix", "cost", "why", "experiment"])
def test_every_section_measures_the_udhr(visit, udhr, tables, section):
    page = visit(f"{PAGE}&language=lug&mix_merges=20&section={section}")
    assert not page.app.error
    assert "Ganda" in page.text + page.messages
    assert {text[:4] for table in tables.values() for text in table.text} == {"UDHR"}


def test_a_script_without_words_opens_on_the_premium(visit, udhr):
    page = visit(f"{PAGE}&language=bod")
    assert "Tibetan, Central takes" in page.text
    assert "cannot be counted. Its premium is" in page.set(bars="tokens_per_word").text


def test_a_missing_article_is_named_and_not_drawn(visit, udhr):
    page = visit(f"{PAGE}&language=lug&passage=2")
    assert "Ganda lacks this article" in page.text
    assert "4 in Ganda" in page.messages


def test_bert_is_crossed_for_the_marks_that_it_strips_and_is_no_default(visit, udhr, real):
    real("bert")
    page = visit("/languages?language=yor&tokenizer=bert")
    assert "of the Yoruba text, or its accents, so that count is no price" in page.text
    assert "Yoruba is one of them" in page.text
    assert {"o200k", "bert"} & set(sections.USUAL_TOKENIZERS) == {"o200k"}


def test_with_no_network_the_story_works_and_says_how_to_get_the_rest(visit, offline, download):
    page = visit(PAGE)
    assert "bpe-lab fetch udhr" in page.captions
    page = visit(f"{PAGE}&language=yor")
    assert "The story is shown in place of the UDHR" in page.messages
    assert "on a word of Portuguese" in page.text


def test_the_story_does_not_wait_for_a_network_that_is_silent(visit, offline, host, download):
    host.silent = True
    start = time.monotonic()
    assert "on a word of Portuguese" in visit(PAGE).text
    assert download.is_running
    assert time.monotonic() - start < 8
    host.finished.set()
    assert download.wait(20)


def test_a_guests_first_visit_downloads_the_udhr_for_the_search_box(visit, host, download):
    page = visit(PAGE)
    assert download.wait(20)
    assert "Yoruba · Èdè Yorùbá" in page.run().control("language").options
    assert "bpe-lab fetch" not in page.captions
    assert host.tokens == {None}


def test_a_column_that_is_added_to_the_sheet_stands_beside_the_24(visit, tables):
    page = visit(f"{PAGE}&section=own")
    sheet = pd.read_csv(io.BytesIO(page.ask("download-story-csv")))
    assert sheet.Portuguese.tolist() == built_in().passages["pt"]
    sheet["Elvish"] = [f"Mae govannen, mellon {'a' * n}." if n < 10 else "" for n in range(60)]
    tables.clear()
    page.upload("translations", {"story.csv": sheet.to_csv(index=False)})
    [(title, table)] = tables.items()
    assert "on a word of Elvish" in title
    assert (len(table), set(table.passages), set(table.text)) == (25, {10}, {"story.csv"})


def test_an_uploads_notes_take_one_line(visit):
    sheet = "Title,,,,\nNo.,en,fr,Elvish,Notes\n1,Hi there,e\u0301,Mae,x\n2,Bye now,,Nam,\n"
    page = visit(f"{PAGE}&section=own").upload("translations", {"t.csv": sheet})
    [notes] = [fold for fold in page.app.expander if "notes" in fold.label]
    assert len(notes.warning) == len(page.app.warning) > 3
    assert not page.app.info


def test_the_experiment_follows_nfc_and_does_not_blame_the_split_for_it(visit):
    story = built_in().passages
    apart = [unicodedata.normalize("NFD", sentence) for sentence in story["vi"][:12]]
    typed = "".join(f"en: {a}\nvi: {b}\n" for a, b in zip(story["en"], apart, strict=False))

    def experiment(text, **more):
        values = {"section": "experiment", "remedy": "extend", "texts": "typed", "typed": text}
        return visit(f"/languages?tokenizer=english&{urlencode(values | more)}")

    page = experiment(typed)
    assert "NFC joins them" in page.text
    assert "The split cuts" not in page.text
    assert page.set(nfc=True).text == experiment(unicodedata.normalize("NFC", typed)).text


def test_extending_on_english_takes_no_other_baseline_unasked(visit):
    page = visit("/languages?tokenizer=english&section=experiment&remedy=extend&added=en")
    assert "Amharic" not in page.text
    assert "Premium" not in page.text
    assert "Premium over German" in page.set(baseline="de").text

from urllib.parse import urlencode

import pytest

from bpe.languages import counts
from bpe.languages.matrix import table
from bpe.languages.texts import built_in
from bpe.lessons.languages.experiment import trials
from bpe.render.data import csv_bytes
from bpe.ui import tokenizers

SECTIONS = ["chart", "matrix", "cost", "why", "experiment", "own"]
SMALL = "tokenizer=english&tokenizers=english"
TRAP = "![x](y) <b>$x$"


def typed(text, **values):
    return f"/languages?{SMALL}&{urlencode({'texts': 'typed', 'typed': text, **values})}"


def forbid(monkeypatch, module, name):
    def fail(*arguments, **options):
        raise AssertionError(f"{name} was called again")

    monkeypatch.setattr(module, name, fail)


def test_it_opens_on_gpt2_with_portuguese_beside_english(visit, real):
    real("gpt2")
    page = visit("/languages")
    assert (
        "GPT-2 spends 2.22 tokens on a word of Portuguese, and 1.13 on one of English" in page.text
    )
    assert {"Ġpara", "Ġriver"} <= set(page.chips)
    assert "Portuguese takes 1.87 times as many tokens" in page.set(bars="premium").text
    assert "Japanese: " in page.set(language="ja").text


def test_with_no_network_it_says_so_and_owns_up_to_having_seen_the_english(visit, offline):
    assert "no network" in visit("/languages").set(tokenizer="gpt2").messages
    page = visit("/languages")
    assert "GPT-2 could not be downloaded" in page.messages
    assert "has seen the English" in page.messages
    assert "Small English BPE spends" in page.text
    assert "stands in" in page.set(section="matrix").messages
    assert "fares worst" in page.text


@pytest.mark.parametrize("section", SECTIONS)
def test_a_link_restores_each_section(visit, section):
    page = visit(f"/languages?{SMALL}&section={section}")
    page.set(**{"added": "ru", "share": "40"} if section == "experiment" else {"baseline": "de"})
    assert not page.app.error
    assert visit(page.link).text == page.text


def test_no_control_encodes_again_and_no_second_visitor_does(visit, monkeypatch):
    page = visit(f"/languages?{SMALL}")
    forbid(monkeypatch, counts, "tally")
    page.set(bars="premium", baseline="pt", by_script=True, script="Latin")
    page.set(section="cost", price="3.5")
    page.set(section="matrix")
    for measure in ("tokens_per_word", "bytes_per_token", "whole_word_share", "unknown_share"):
        page.set(measure=measure)
    assert "Small English BPE spends" in visit(f"/languages?{SMALL}").text


def test_the_matrix_downloads_the_table_of_the_python_interface(visit):
    page = visit(f"/languages?{SMALL}&section=matrix&baseline=de")
    expected = table({"Small English BPE": tokenizers.built_in("english")}, baseline="de")
    assert page.ask("download-matrix-csv") == csv_bytes(expected)


def test_moving_the_share_never_trains_again(visit, monkeypatch):
    page = visit("/languages?section=experiment")
    forbid(monkeypatch, trials, "train")
    assert "A share of 60% takes Portuguese" in page.set(share="60").text


def test_three_languages_divide_the_rest_in_parts(visit):
    page = visit("/languages?section=experiment&others=en,ru&mix_merges=50")
    even = page.text
    assert page.set(parts_2=9).text != even
    assert "needs two languages" in page.set(others=[]).messages


@pytest.mark.parametrize("section", SECTIONS[:4])
def test_a_tokenizer_that_loses_every_language_is_given_no_price(visit, section):
    address = typed("en: Hello\npt: Olá", section=section).replace("english", "own")
    page = visit(f"{address}&preset=hug")
    assert "loses text in the baseline" in page.messages
    assert "nan" not in page.text


def test_typing_feeds_the_other_sections_and_their_links(visit):
    page = visit(f"/languages?{SMALL}&section=own").set(typed="en: river\nGreek: α")
    assert "The largest factor for Greek" in page.set(section="why").text
    assert visit(page.link).text == page.text


def test_a_bad_line_is_named_and_nothing_typed_is_lost(visit):
    page = visit(typed("en: Hello\nBom dia", section="own"))
    assert "Line 2" in page.messages
    assert page.control("typed").value == "en: Hello\nBom dia"


@pytest.mark.parametrize("section", SECTIONS)
def test_a_users_name_for_a_language_never_reaches_markdown(visit, section):
    text = "".join(f"en: one {n}\n{TRAP}: um {n}\nde: eins {n}\n" for n in range(9))
    page = visit(typed(text, section=section, language=TRAP, added="de", others=f"en,{TRAP}"))
    labels = [getattr(node, "label", "") for node in page.app._tree]
    markdown = [element.value for element in (*page.app.markdown, *page.app.caption)]
    assert not page.app.error
    assert "![x]" not in " ".join(filter(None, labels + markdown))
    assert "![x]" not in page.messages.replace('` "![x](y) `', "")
    assert "<b>$x$" not in page.markup


def test_it_says_when_nfc_changes_a_count(visit):
    page = visit(typed("en: a\nfr: e\u0301"))
    assert "NFC would make these changes: French from 3 to 2 tokens" in page.messages
    assert "French: 2 tokens" in page.set(nfc=True).text
    assert "spends 2.00 tokens on a word of French" in page.text


def test_only_the_chosen_languages_decide_which_passages_are_left_out(visit):
    page = visit(f"/languages?{SMALL}&texts=files")
    assert "no files yet" in page.messages
    page.set(section="own").upload(
        "translations", {"t.csv": "en,pt,de\nHello,Olá,Hallo\nBye,Tchau,"}
    )
    assert "missing in German" in page.messages
    assert "Left out" not in page.set(languages=["pt"]).messages


def test_files_of_unequal_length_are_named(visit):
    page = visit(f"/languages?{SMALL}&texts=files&section=own")
    page.upload("translations", {"eng_Latn.dev": "a\nb\n", "por_Latn.dev": "a\n"})
    assert "eng_Latn.dev" in page.messages
    assert "por_Latn.dev" in page.messages


def test_the_experiment_trains_on_uploaded_books(visit):
    page = visit("/languages?section=experiment&train_on=books")
    assert "no books yet" in page.messages
    books = {"en.txt": "The river is long. " * 50, "casmurro.pt.txt": "O rio é longo. " * 50}
    assert "Premium now" in page.upload("books", books).text
    assert "60 model-translated sentences" in " ".join(c.value for c in page.app.caption)


@pytest.mark.parametrize("section", SECTIONS[:4])
@pytest.mark.parametrize(
    "address",
    [
        f"/languages?{SMALL}&languages=en",
        f"/languages?{SMALL}&baseline=xx&passage=99&price=nan&context=0&grouped=xx",
        typed("en: 😀\npt: !", measure="tokens_per_word"),
        typed("nan: null\nNone: NA"),
    ],
    ids=["only the baseline", "a bad link", "no words", "names of nothing"],
)
def test_odd_input_is_drawn_without_an_error(visit, address, section):
    page = visit(f"{address}&section={section}")
    assert not page.app.error
    assert page.app.get("vega_lite_chart")


def test_every_tokenizer_names_the_one_with_fewest_tokens_that_loses_nothing(visit, real):
    hindi = built_in().passages["hi"]
    counts = {name: sum(len(real(name).encode(s)) for s in hindi) for name in ("gpt2", "bert")}
    assert counts["bert"] < counts["gpt2"]  # but it strips the vowel signs
    page = visit("/languages?section=matrix&tokenizers=bert,gpt2&language=hi")
    assert "Hindi takes the fewest tokens under GPT-2" in page.text
    assert f"of it: {counts['gpt2']:,}." in page.text

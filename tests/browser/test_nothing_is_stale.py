"""Downloads, reloads, Back and a restart all give what the screen and its address say."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

import bpe
from benchmarks.server import running_app
from bpe.formats.save import export


def at_step(tab, step):
    expect(tab.player).to_have_attribute("data-step", str(step))


def box(tab, label):
    return tab.page.get_by_role("textbox", name=label, exact=True)


def go(tab, title):
    tab.page.get_by_role("link", name=f"Next: {title}").click()
    expect(tab.page.get_by_role("heading", level=1)).to_have_text(title)
    return tab.settle()


def test_worksheets_and_their_key_follow_a_seed_that_was_typed_without_enter(open_tab):
    tab = open_tab("/teach?section=worksheets&seed=78")
    sheets = tab.download("↓ Worksheets (HTML)")
    seed = tab.page.get_by_role("spinbutton", name="Seed")
    seed.fill("5")
    assert tab.download("↓ Worksheets (HTML)") != sheets
    seed.fill("78")
    assert b"Seed 78 " in tab.download("↓ Answer key (HTML)")
    assert tab.download("↓ Worksheets (HTML)") == sheets


def test_each_download_of_train_follows_a_corpus_that_was_typed_without_enter(open_tab):
    tab = open_tab("/train?corpus=ab&step=1").unfold("Downloads").unfold("What each merge saves")
    names = [
        "Download tokenizer.json",
        "The whole player (HTML)",
        "The merges (CSV)",
    ]
    for name, word in zip(names, ["жa", "яa", "шa"], strict=True):
        box(tab, "Corpus text").fill(word)
        assert word[0].encode() in tab.download(name)
    box(tab, "Corpus text").fill("юa")
    assert "ю".encode() in tab.save("SVG")
    box(tab, "Corpus text").fill("abcd")
    assert tab.save("CSV", "corpus-length").count(b"\n") == 5
    tab.page.get_by_role("button", name="Share").click()
    assert b'"corpus": "abcd"' in tab.download("Save a lesson file")


def test_the_cost_follows_a_price_that_was_typed_without_enter(open_tab):
    tab = open_tab("/languages?tokenizer=english&section=cost&languages=pt")
    price = tab.page.get_by_role("textbox", name="Price of a million tokens")
    price.fill("0.075")
    saved = tab.save("CSV", "costs").decode("utf-8-sig")
    row = next(csv.DictReader(io.StringIO(saved)))
    assert float(row["price"]) / float(row["tokens"]) == pytest.approx(0.075e-6, rel=0.001)
    expect(price).to_have_value("0.075")


def test_a_download_and_a_return_during_play_have_the_step_that_was_on_screen(open_tab):
    tab = open_tab("/train?preset=passage")

    def play_past(step):
        tab.button("Play").click()
        tab.page.wait_for_function(f"document.querySelector('.player').dataset.step > {step}")

    play_past(1)
    slide = tab.save("SVG").decode()
    step = int(tab.player.get_attribute("data-step"))
    assert step > 1 and f"Merge {step} of 400" in slide
    play_past(step + 1)
    go(tab, "Encode").page.go_back()
    assert int(tab.settle().player.get_attribute("data-step")) > step + 1


def test_back_after_a_reload_shows_its_address_and_keeps_the_newer_text(open_tab):
    tab = open_tab("/train?corpus=first+text&step=3")
    go(tab, "Encode").type("Corpus text", "second").page.reload()
    expect(box(tab.settle(), "Corpus text")).to_have_value("second")
    tab.page.go_back()
    expect(box(tab, "Corpus text")).to_have_value("first text")
    at_step(tab.settle(), 3)
    assert tab.page.url.endswith("/train?corpus=first+text&step=3")
    tab.page.get_by_role("button", name="Bring back").click()
    expect(box(tab, "Corpus text")).to_have_value("second")


def test_a_link_keeps_the_clicked_pair(open_tab):
    tab = open_tab("/train?preset=low")
    tab.page.locator('.words [data-token="l"]').first.click()
    expect(tab.page).to_have_url(re.compile(r"pick=\d"))
    expect(open_tab(tab.page.url).page.locator(".sum:visible")).to_contain_text("low ×5")


def test_an_upload_outlives_a_reload_on_another_page(open_tab):
    trained = bpe.train("Olá", merges=3, alphabet="bytes", split="gpt2").tokenizer()
    data = export(trained)["tokenizer.json"]
    tab = open_tab("/encode?tokenizer=file")
    tab.page.locator('[class*="tokenizer_files"] input').set_input_files(
        {"name": "mine.json", "mimeType": "application/json", "buffer": data}
    )
    expect(tab.page.get_by_text("In use: mine.json")).to_be_visible()
    go(tab.settle(), "Bytes").page.reload()
    tab.settle().choose("Tokenizer", "Your file")
    assert tab.chips(".bytes")[0] == "OlÃ¡"


def test_a_restart_of_the_server_loses_nothing(open_tab):
    with running_app() as first:
        tab = open_tab(f"{first.url}/train?corpus=old+text")
        tab.type("Corpus text", "newer text").choose("Corpus", "banana, bandana")
        tab.page.keyboard.press("Tab")
        box(tab, "Corpus text").fill("banana ×9")  # and still typing
    connected = tab.page.locator('[data-test-connection-state="CONNECTED"]')
    expect(connected).to_have_count(0)
    with running_app(port=int(first.url.rpartition(":")[2])):
        expect(connected).to_have_count(1)
        expect(box(tab.settle(), "Corpus text")).to_have_value("banana ×9")
        tab.type("Corpus text", "zoo ×7")
        expect(tab.player).to_contain_text("count of 7")
        tab.choose("Corpus", "Type or paste your own…")
        expect(box(tab, "Corpus text")).to_have_value("newer text")


def test_a_reload_keeps_what_is_still_being_typed(open_tab):
    tab = open_tab("/train?preset=own")
    field = tab.page.get_by_role("textbox", name="Corpus text")
    field.press_sequentially("cocoa cola")
    tab.page.reload()
    expect(field).to_have_value("cocoa cola")

"""A visitor whose browser speaks another language, in a profile of their own."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import CALM, Tab

# What our scripts have put on the page, as it is seen or heard.
SAID_BY_SCRIPTS = """() => [...document.querySelectorAll(".player :is(button, label, input)")]
    .filter(control => !control.closest(".stage"))
    .concat([...document.querySelectorAll("[data-figure] > * > button")])
    .flatMap(control => [control.textContent, control.ariaLabel, control.title]).join(" ")"""


@pytest.fixture
def brazilian(browser, server):
    context = browser.new_context(locale="pt-BR", viewport={"width": 1280, "height": 720})
    context.add_init_script(CALM)

    def open(address):
        page = context.new_page()
        page.goto(server + address)
        return Tab(page).settle()

    yield open
    context.close()


def speaks(tab, code, title):
    expect(tab.page.locator("html")).to_have_attribute("lang", code)
    expect(tab.page.locator("h1")).to_have_text(title)
    return tab.settle()


def test_a_decimal_comma_does_not_make_a_whole_number_ten_times_as_large(brazilian):
    tab = speaks(brazilian("/train?preset=low"), "pt", "Treinar")
    merges = tab.page.get_by_test_id("stSidebar").get_by_role("spinbutton")
    merges.press("Control+a")
    tab.page.keyboard.type("2,5\n")
    expect(tab.player).to_contain_text("Fusão 0 de 2")
    expect(merges).to_have_value("2")


def test_the_menu_changes_the_language_and_nothing_else(brazilian):
    tab = speaks(brazilian("/train?preset=own&corpus=abab"), "pt", "Treinar")
    page, sidebar = tab.page, tab.page.get_by_test_id("stSidebar")
    sidebar.get_by_role("spinbutton").press("Control+a")
    page.keyboard.type("1.000\n")
    sidebar.locator("textarea").fill("banana bandana cabana")
    sidebar.locator("textarea").blur()
    tab.settle()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(tab.player).to_have_attribute("data-step", "2")
    page.get_by_test_id("stMain").locator("summary").last.click()
    tab.settle()

    tab.button("Idioma").click()
    expect(page.get_by_test_id("stPopoverBody")).to_contain_text("falantes nativos")
    page.get_by_text("中文").click()
    speaks(tab, "zh", "训练")
    expect(page.locator('[data-testid="stExpander"] details[open]')).to_have_count(1)
    expect(tab.player).to_contain_text("合并")
    assert re.findall("[a-z]{3,}", page.evaluate(SAID_BY_SCRIPTS)) == []

    page.reload()
    speaks(tab, "zh", "训练")
    expect(tab.player).to_have_attribute("data-step", "2")
    expect(sidebar.locator("textarea")).to_have_value("banana bandana cabana")
    expect(sidebar.get_by_role("spinbutton")).to_have_value("1000")
    tab.button("分享").click()
    expect(page.locator(".st-key-copy-link code")).to_contain_text("cabana")
    expect(page.locator(".st-key-copy-link code")).not_to_contain_text("lang=")
    speaks(brazilian("/train"), "zh", "训练")


def test_a_links_language_lasts_for_its_tab_alone(brazilian):
    tab = speaks(brazilian("/train?lang=es"), "es", "Entrenar")
    tab.page.locator(".st-key-next a").click()
    speaks(tab, "es", "Codificar").page.reload()
    speaks(tab, "es", "Codificar").page.go_back()
    speaks(tab, "es", "Entrenar")
    speaks(brazilian("/train"), "pt", "Treinar")


def test_the_longest_labels_fit_the_header_on_a_small_phone_and_a_small_laptop(brazilian):
    page = brazilian("/encode").page
    tools = page.locator(".st-key-tools")
    neighbours = {
        320: page.get_by_test_id("stExpandSidebarButton"),
        520: page.get_by_test_id("stExpandSidebarButton"),
        1200: page.get_by_test_id("stHeader").get_by_text("Ensinar").last,
    }
    for width, neighbour in neighbours.items():
        page.set_viewport_size({"width": width, "height": 720})
        page.reload()
        Tab(page).settle()
        box = neighbour.bounding_box()
        assert box["x"] + box["width"] < tools.bounding_box()["x"], width


def test_short_chinese_labels_are_not_squeezed_on_a_phone(brazilian):
    tab = brazilian("/unigram?section=lattice&lang=zh").as_dark_phone()
    tabs = tab.page.get_by_role("radiogroup").first.bounding_box()
    field = tab.page.get_by_test_id("stMain").get_by_role("textbox").bounding_box()
    assert field["y"] > tabs["y"] + tabs["height"]

    tab.follow("/special-tokens?section=translation&lang=zh")
    heading = tab.player.locator(".grid th").first.bounding_box()
    assert heading["width"] > heading["height"]

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from bpe.course.chapters import COURSE, chapter_at

SCREENS = [
    *(f"/{chapter.address}?" for chapter in COURSE),
    "/train?preset=scripts&step=9&predict=1",
    "/train?preset=python",
    "/encode?preset=hug&step=3",
    "/unigram?section=lattice&step=3",
    "/playground?section=chat",
]


@pytest.mark.parametrize("addresses", [SCREENS[0::3], SCREENS[1::3], SCREENS[2::3]])
def test_a_page_is_accessible_in_either_theme_and_fits_a_laptop_and_a_phone(open_tab, addresses):
    tab = open_tab("/special-tokens")
    for address in tab.on_both_devices(addresses):
        chapter = chapter_at(urlsplit(address).path[1:])
        assert tab.page.title() == f"{chapter.title} · BPE Lab"
        assert tab.serious_faults() == [], address
        assert not tab.scrolls_sideways(), address
        if tab.page.viewport_size["height"] == 720 and tab.player.count():
            box = tab.player.bounding_box()
            assert box["y"] + box["height"] <= 720, address


def test_a_step_is_announced_and_can_be_taken_by_keyboard(open_tab):
    tab = open_tab("/train")
    tab.button("Next merge").press("Enter")
    expect(tab.page.locator(".player [aria-live]")).to_contain_text("Merge 1 joined a + n into an")


@pytest.mark.parametrize(("motion", "fuses"), [("no-preference", True), ("reduce", False)])
def test_a_pair_visibly_fuses_unless_motion_is_reduced(open_tab, motion, fuses):
    tab = open_tab("/train", reduced_motion=motion)
    step_and_look = """player => {
        player.querySelector('[aria-label="Next merge"]').click();
        return player.querySelector(".stage").getAnimations({subtree: true}).length > 0;
    }"""
    assert tab.player.evaluate(step_and_look) == fuses


def test_a_list_of_tokens_keeps_one_tab_stop_as_it_shifts(open_tab):
    tab = open_tab("/train?preset=low&step=8")
    for key, step in (("ArrowRight", 9), ("ArrowRight", 10), ("ArrowLeft", 9)):
        tab.page.keyboard.press(key)
        expect(tab.player).to_have_attribute("data-step", str(step))
        stops = tab.page.locator(".merges .chip").evaluate_all("all => all.map(e => e.tabIndex)")
        assert stops == [0] + [-1] * 23

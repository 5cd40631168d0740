import pytest
from playwright.sync_api import expect

from bpe.course.chapters import COURSE

SCREENS = [
    *(f"/{chapter.address}?" for chapter in COURSE),
    "/train?preset=scripts&step=9&predict=1",
    "/encode?preset=hug&step=3",
    "/unigram?section=lattice&step=3",
]


@pytest.mark.parametrize("address", SCREENS)
def test_axe_finds_nothing_serious_in_either_theme_and_a_phone_needs_no_side_scroll(
    open_tab, address
):
    assert open_tab(address).serious_faults() == []
    phone = open_tab(address, 390, 844, color_scheme="dark")
    assert phone.serious_faults() == []
    assert phone.page.get_by_test_id("stMain").evaluate("m => m.scrollWidth <= m.clientWidth")


@pytest.mark.parametrize(
    "address",
    ["/train", "/train?preset=python", "/encode", "/wordpiece", "/unigram?section=lattice"],
)
def test_the_whole_player_fits_the_first_screen(open_tab, address):
    box = open_tab(address).player.bounding_box()
    assert box["y"] + box["height"] <= 720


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

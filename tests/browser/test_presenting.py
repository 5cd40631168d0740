import re

import pytest
from playwright.sync_api import expect

from bpe.course.talks import TALKS

DEMO = TALKS["demo"].stops
WHERE = """() => {
    const bar = document.querySelector(".presenter")?.dataset ?? {};
    const player = document.querySelector(".player")?.dataset;
    const parts = [bar.stop, player?.step, player?.beat, bar.answered && "answer"];
    return parts.filter(Boolean).join(" ");
}"""
HIDDEN_BELOW = """() => {
    for (const stage of document.querySelectorAll(".stage")) {
        stage.getAnimations({subtree: true}).forEach(animation => animation.finish());
    }
    const player = document.querySelector(".player");
    const boxes = player ? player.querySelectorAll(".stage, .board > section")
        : document.querySelectorAll('[data-testid="stMain"]');
    return Math.max(...[...boxes].map(box => box.scrollHeight - box.clientHeight));
}"""


def reaches(tab, place):
    tab.page.wait_for_function(f"place => ({WHERE})() === place", arg=place)


def press(tab, key, places):
    for place in places:
        tab.page.keyboard.press(key)
        reaches(tab, place)


def test_the_demonstration_runs_from_start_to_end_on_page_down_with_no_scrolling(open_tab, real):
    real("gpt2")
    tab = open_tab("/bytes")
    tab.page.get_by_role("button", name="Present").click()
    tab.button("A 15-minute demonstration").click()
    reaches(tab, "1")
    merges = ["1 merge", "1 count", "1 pick", "2 merge", "2 count", "2 pick"]
    guesses = ["0 guess", "0 pick", *(part.replace("count", "guess") for part in merges)]
    parts = [[""], ["0 count", "0 pick"], merges, guesses, [f"{n} all" for n in range(8)], [""]]
    for number, (stop, shown) in enumerate(zip(DEMO, parts, strict=True), 1):
        first, *rest = [
            f"{number} {part}".strip() for part in [*shown, f"{shown[-1]} answer".strip()]
        ]
        reaches(tab, first)
        expect(tab.settle().page.locator(".presenter")).to_contain_text(stop.question)
        for place in rest:
            assert tab.page.evaluate(HIDDEN_BELOW) == 0, place
            press(tab, "PageDown", [place])
        expect(tab.page.locator(".answer")).to_contain_text(stop.answer)
        assert tab.page.evaluate(HIDDEN_BELOW) == 0
        tab.page.keyboard.press("PageDown")


def test_quick_presses_are_all_taken_and_page_up_undoes_each(open_tab):
    tab = open_tab("/train")  # so that the tab has a backup to offer
    tab.page.goto(tab.page.url.replace("/train", "/?lesson=demo&stop=2"))
    reaches(tab.settle(), "2 0 count")
    tab.settle()
    for _ in range(4):
        tab.page.keyboard.press("PageDown")
    reaches(tab, "3 1 count")
    press(tab, "PageUp", ["3 1 merge", "2 0 pick answer", "2 0 pick", "2 0 count", "1 answer"])
    expect(tab.page).to_have_url(re.compile("stop=1&revealed=1"))
    tab.page.reload()
    reaches(tab.settle(), "1 answer")
    tab.button("End").click()
    expect(tab.page.get_by_role("button", name="Present")).to_be_visible()
    expect(tab.page.locator(".presenter")).to_have_count(0)


def test_page_down_reveals_the_counts_and_the_tie_at_the_last_step_too(open_tab):
    tab = open_tab("/train?preset=low&merges=0&predict=1&projector=1")
    tie = tab.page.locator(".story mark")
    expect(tie).to_be_hidden()
    tab.page.keyboard.press("PageDown")
    expect(tie).to_be_visible()
    expect(tab.page.locator(".bar.winner")).to_be_visible()


@pytest.mark.parametrize("address", ["/", "/compare"])
def test_a_page_with_no_player_is_projected_too(open_tab, address):
    tab = open_tab(f"{address}?projector=1")
    expect(tab.page.get_by_test_id("stHeader")).to_be_hidden()
    tab.button("Leave projector").click()
    expect(tab.page.get_by_test_id("stHeader")).to_be_visible()

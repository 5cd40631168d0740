import re

import pytest
from playwright.sync_api import expect

from bpe.course.library import BUILT_IN

WHERE = """() => {
    const bar = document.querySelector(".presenter")?.dataset ?? {};
    const player = document.querySelector(".player")?.dataset;
    const parts = [bar.stop, player?.step, player?.beat, bar.answered && "answer"];
    return parts.filter(Boolean).join(" ");
}"""
# The boxes that would have to be scrolled, and the bar if its words have made it grow.
TOO_FULL = """() => {
    for (const stage of document.querySelectorAll(".stage")) {
        stage.getAnimations({subtree: true}).forEach(animation => animation.finish());
    }
    const page = document.querySelector('[data-testid="stMain"]');
    const bar = document.querySelector(".presenter");
    const screen = document.querySelector(".player") ?? page;
    const full = [screen, ...screen.querySelectorAll("*")]
        .filter(box => /auto|scroll/.test(getComputedStyle(box).overflow))
        .filter(box => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth);
    const covers = bar.getBoundingClientRect().top < screen.getBoundingClientRect().bottom;
    return [...full, ...(covers ? [bar] : [])].map(box => box.className);
}"""


def reaches(tab, place):
    tab.page.wait_for_function(f"place => ({WHERE})() === place", arg=place)


def press(tab, key, places):
    for place in places:
        tab.page.keyboard.press(key)
        reaches(tab, place)


def tokens_on_screen(tab):
    screen = ".player" if tab.player.count() else ".bpe"
    chips = tab.page.locator(f"{screen} [data-token]:visible")
    return {text.lstrip("␣") for text in chips.all_text_contents()}


def walk_through(tab, number, stop):
    """Press Page Down from a stop's question to its answer. Returns the places on the way."""
    bar = tab.page.locator(".presenter")
    # Streamlit keeps the bar of the stop before until the run has ended.
    expect(tab.page.locator(f'.presenter[data-stop="{number}"]')).to_be_attached()
    tab.settle()
    expect(bar).to_have_attribute("data-stop", str(number))
    expect(bar.locator(".said")).to_have_text(stop.question)
    note = tab.page.get_by_test_id("stCaptionContainer")  # such as where a sample comes from
    explanations = tab.page.get_by_test_id("stMarkdown").filter(visible=True, has_not=note)
    expect(explanations).to_have_count(0)
    expect(tab.page.get_by_test_id("stSidebarLogo")).to_be_hidden()
    named = set(re.findall("“(.*?)”", stop.answer))
    if named and tab.player.count():
        assert not named & tokens_on_screen(tab), f"{stop.title} opens on its answer"

    places = []
    while True:
        expect(tab.page.locator('.stage[aria-busy="true"]')).to_have_count(0)
        places.append(tab.page.evaluate(WHERE))
        assert tab.page.evaluate(TOO_FULL) == [], (stop.title, places[-1])
        if places[-1].endswith("answer"):
            break
        tab.page.keyboard.press("PageDown")
        tab.page.wait_for_function(f"place => ({WHERE})() !== place", arg=places[-1])
    expect(bar).to_contain_text(stop.answer)
    assert named <= tokens_on_screen(tab), stop.title
    return places


def test_every_lesson_fits_the_screen_at_every_step_and_keeps_each_answer_to_the_end(
    open_tab, real, model
):
    for name in ("gpt2", "smollm2", "bert"):
        real(name)
    tab, walked = open_tab("/bytes"), {}
    for name, lesson in BUILT_IN.items():
        tab.page.get_by_role("button", name="Present").click()
        tab.button(lesson.title).click()
        for number, stop in enumerate(lesson.stops, 1):
            walked[name, number] = walk_through(tab, number, stop)
            tab.page.keyboard.press("PageDown")
        tab.button("End").click()
        expect(tab.page.locator(".presenter")).to_have_count(0)
        tab.settle()

    assert walked["demo", 1] == ["1", "1 answer"]
    merges = ["1 merge", "1 count", "1 pick", "2 merge", "2 count", "2 pick", "2 pick answer"]
    assert walked["demo", 3] == [f"3 {part}" for part in merges]
    guesses = ["0 guess", "0 pick", *(part.replace("count", "guess") for part in merges)]
    assert walked["demo", 4] == [f"4 {part}" for part in guesses]
    assert walked["demo", 5] == [*(f"5 {step} all" for step in range(2, 8)), "5 7 all answer"]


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

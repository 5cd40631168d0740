"""The whole course as a newcomer takes it: on a phone, by its Next links."""

from playwright.sync_api import expect

from bpe.course.chapters import COURSE, LEARN

WIDTH, HEIGHT = 390, 844


def test_a_student_on_a_phone_answers_every_step_and_is_led_back_to_a_miss(open_tab, real):
    real("gpt2"), real("roberta")
    tab = open_tab("/", WIDTH, HEIGHT)
    page, missed = tab.page, []
    next_link = page.locator(".st-key-next a")
    *steps, recap = LEARN
    for number, (step, following) in enumerate(zip(steps, [*steps[1:], recap], strict=True), 1):
        expect(page.locator(".step-mark")).to_have_text(f"{number} of 7")
        expect(page.locator(".step-mark .answered")).to_have_count(number - 1)
        assert page.locator("h1").bounding_box()["y"] > 0, step.title
        assert next_link.bounding_box()["y"] < 2 * HEIGHT, step.title
        assert not tab.scrolls_sideways()

        page.get_by_text("Show the answer").click()
        expect(page.locator(".step-task details p")).to_be_visible()
        page.locator("[data-question]").get_by_role("button").first.click()
        verdict = page.locator("[data-question] p b").nth(1)
        if "Right" not in verdict.inner_text():
            missed.append(f"↩ Back to {step.title}")
        next_link.click()
        expect(page.locator("h1")).to_have_text(str(following.title))
        tab.settle()

    page.reload()
    tab.settle()
    links_back = page.get_by_role("link", name="Back to")
    expect(links_back).to_have_text(missed)
    assert 0 < len(missed) < len(steps)
    assert tab.serious_faults() == []
    links_back.first.click()
    expect(page.locator("[data-question] .wrong")).to_be_visible()
    assert tab.serious_faults() == []

    tab.button("Menu").click()
    for chapter in COURSE:
        expect(page.get_by_role("link", name=str(chapter.title), exact=True)).to_be_in_viewport()
    page.get_by_role("link", name="Encode", exact=True).click()
    expect(page.locator("h1")).to_have_text("Encode")
    expect(tab.settle().button("Menu")).to_be_visible()  # so it has closed


def test_next_leaves_no_empty_side_bar_behind(open_tab):
    tab = open_tab("/encode")
    expect(tab.page.get_by_test_id("stSidebar")).to_be_visible()
    tab.page.locator(".st-key-next a").click()
    expect(tab.page.locator("h1")).to_have_text("Bytes")
    assert tab.settle().page.get_by_test_id("stMain").bounding_box()["x"] == 0


def test_a_section_chosen_below_next_comes_into_view(open_tab):
    tab = open_tab("/languages?tokenizer=english")
    tab.page.get_by_role("radio", name="Why").click()
    expect(tab.settle().page.locator("h1")).to_be_in_viewport()

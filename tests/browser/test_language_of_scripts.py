from playwright.sync_api import expect

from bpe.messages import in_language
from bpe.render.player.labels import labels
from bpe.ui.script_labels import script_labels

with in_language("pt"):
    PLAYER, PAGE = labels("merge"), script_labels()


def test_the_player_and_the_menus_follow_the_language_and_keep_the_step_and_the_score(open_tab):
    tab = open_tab("/practice?section=predict&preset=low&step=1")
    tab.page.locator(".choice[data-right]").first.click()
    tab.button("Next merge").click()
    tab.button("Language").click()
    tab.page.get_by_text("Português").click()
    expect(tab.page.locator("html")).to_have_attribute("lang", "pt")
    tab.settle()

    expect(tab.player.locator(".counter")).to_have_text(PLAYER["place"].format(number=2, last=12))
    expect(tab.player.locator(".tally")).to_have_text(PLAYER["score"].format(right=1, guesses=1))
    expect(tab.player.locator("option").first).to_have_text(PLAYER["perSecond"].format(speed="0,5"))
    expect(tab.player.locator(".play")).to_have_text(PLAYER["play"])
    expect(tab.player.locator(".main")).to_have_accessible_name(PLAYER["next"])
    expect(tab.player.locator(".save")).to_have_accessible_name(PAGE["save"])
    menu = tab.as_dark_phone().page.get_by_test_id("stExpandSidebarButton")
    expect(menu).to_have_accessible_name(PAGE["menu"])


def test_the_script_says_that_a_file_is_gone_since_the_server_no_longer_knows_the_language(
    open_tab,
):
    tab = open_tab("/languages?tokenizer=english&lang=pt")
    tab.page.route("**/ask/**", lambda route: route.fulfill(status=404, body="In English."))
    tab.page.locator('[data-figure="languages"] .save').click()
    tab.button("CSV").click()
    expect(tab.page.locator(".save-menu p")).to_have_text(f"⚠ {PAGE['gone']}")

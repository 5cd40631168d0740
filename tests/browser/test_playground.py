import re

from playwright.sync_api import expect


def test_tokens_follow_each_key_and_lead_to_their_tree_and_replay(open_tab, real):
    real("gpt2")
    tab = open_tab("/playground?text=end")
    page, field = tab.page, tab.page.get_by_role("textbox", name="Text")
    field.press("Home")
    field.press_sequentially("The very ", delay=20)
    expect(page.locator("[data-token-count]")).to_have_text("3")
    expect(page).to_have_url(re.compile(r"text=The\+very\+end&"))  # heard at the pause

    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "ni", "selectionStart": 2, "selectionEnd": 2})
    page.wait_for_timeout(900)  # a pause in the middle of composing
    keyboard.send("Input.insertText", {"text": "你"})
    field.press_sequentially(" lowest ")
    expect(field).to_have_value("The very 你 lowest end")
    expect(page.locator(".token-ids")).to_have_text("464 845 220 19526 254 9016 886")

    page.locator('[data-token="Ġlowest"]').click()
    page.locator('[data-token="The"]').hover()
    expect(page.locator(".token-card")).to_contain_text("ID 9016")
    tab.button("Merge tree →").click()
    expect(page.get_by_role("textbox", name="Search by text or ID")).to_have_value("9016")

    tab.settle().page.go_back()
    page.locator('.token-lines [data-token="Ġlowest"]').hover()
    tab.button("Replay →").click()
    expect(tab.player).to_contain_text("␣lowest")

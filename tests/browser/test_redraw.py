"""One picture in place of another, as the player and the playground draw them."""

import random

import pytest

from bpe.render.assets import script
from bpe.render.nodes import Packer, el, html


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page()
    page.add_script_tag(content=script("render/player/script/redraw.js"))
    yield page
    page.close()


def packed(picture):
    packer = Packer()
    return {"root": packer.pack(picture), "table": packer.table}


def random_picture(rng, depth=3):
    children = [
        random_picture(rng, depth - 1) if depth and rng.random() < 0.7 else rng.choice("ab<,)")
        for _ in range(rng.randrange(5))
    ]
    return el(rng.choice(["span", "span.token.new", "b"]), children, title=rng.choice([None, "x"]))


def test_whatever_was_shown_before_a_picture_comes_out_as_its_html(page):
    rng = random.Random(0)
    pictures = [el("div", random_picture(rng), random_picture(rng)) for _ in range(300)]
    drawn = page.evaluate(
        """pictures => pictures.map(({table, root}) => {
            redraw(document.body, table, root);
            return document.body.innerHTML;
        })""",
        list(map(packed, pictures)),
    )
    assert drawn == list(map(html, pictures))


@pytest.mark.parametrize(
    ("before", "after", "touched"),
    [("abcd", "bcde", "e"), ("abcd", "zabcd", "z"), ("abcd", "bcda", "a"), ("abca", "bca", "a")],
)
def test_items_that_only_shift_in_a_list_are_left_alone(page, before, after, touched):
    lists = [el("ol", [el("li", item, title=item) for item in items]) for items in (before, after)]
    added = page.evaluate(
        """([first, second]) => {
            redraw(document.body, first.table, first.root);
            const changes = new MutationObserver(() => {});
            changes.observe(document.body, {childList: true, subtree: true});
            redraw(document.body, second.table, second.root);
            return changes.takeRecords().flatMap(change => [...change.addedNodes])
                .map(node => node.textContent).join("");
        }""",
        list(map(packed, lists)),
    )
    assert added == touched

"""The Languages page for a visitor who reads another language."""

import pytest


def test_a_chart_that_is_kept_for_all_names_languages_in_each_visitors_own(visit):
    for code, name in (("en", "Portuguese"), ("pt", "português"), ("zh", "葡萄牙语")):
        page = visit(f"/languages?tokenizer=english&bars=premium&lang={code}")
        [finding] = [
            node.proto.body for node in page.app.get("html") if "finding" in node.proto.body
        ]
        assert name in finding


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("tokenizer=english", "languages"),
        ("section=matrix&tokenizers=english", "side-by-side"),
        ("section=why&tokenizer=english", "factors"),
        ("section=experiment", "merges-served"),
    ],
)
def test_a_csv_is_the_same_in_every_language(visit, query, name):
    pages = (visit(f"/languages?{query}&lang={code}") for code in ("en", "zh"))
    usual, other = (page.ask(f"download-{name}-csv") for page in pages)
    assert usual == other
    assert "Portuguese" in usual.decode()

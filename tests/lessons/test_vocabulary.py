import pytest


def test_vocabulary_finds_a_token_by_id_and_draws_its_tree(visit, real):
    real("gpt2")
    page = visit("/vocabulary?query=262")
    assert "Rank7" in page.text
    assert "Ġthe Ġt Ġ t he h e" in " ".join(page.chips)
    assert "Ġthey" in page.chips


@pytest.mark.parametrize("name", ["own", "own-wordpiece", "own-unigram"])
def test_vocabulary_searches_the_users_own(visit, name):
    assert "g" in visit(f"/vocabulary?preset=hug&tokenizer={name}&query=g").chips[0]

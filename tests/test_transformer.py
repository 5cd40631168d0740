"""Against what `transformers` gave for distilgpt2."""

import json

import pytest

from bpe import TokenizerError
from bpe.catalog import weights
from bpe.transformer import MOST_TOKENS
from tests import paths

CASES = json.loads((paths.CASES / "distilgpt2.json").read_text("utf-8"))


def test_the_cases_are_of_the_revision_that_is_pinned():
    assert (CASES["model"], CASES["revision"]) == (weights.REPOSITORY, weights.REVISION)


@pytest.mark.parametrize("case", CASES["prompts"], ids=lambda case: case["text"])
def test_the_likeliest_tokens_are_those_of_transformers(model, case):
    assert model.likeliest(case["ids"], 5) == [
        (guess["id"], pytest.approx(guess["probability"], abs=0.001)) for guess in case["next"]
    ]


def test_the_least_trained_tokens_are_those_nearest_the_mean(model):
    assert model.least_trained(12) == CASES["nearest_to_the_mean_embedding_above_id_255"]


@pytest.mark.parametrize("length", [0, MOST_TOKENS + 1])
def test_an_empty_or_a_long_prompt_is_refused(model, length):
    with pytest.raises(TokenizerError, match=f"1 to 128 tokens, not {length}"):
        model.likeliest([13] * length, 5)

"""Many words at once must give what one word at a time gives."""

import random
from pydoc_data.topics import topics

import pytest

import bpe
from bpe.algorithms.bpe import encoder
from bpe.algorithms.bpe.encoder import BPE
from bpe.core import words
from bpe.core.model import Rule
from bpe.core.pipeline.special import LARGEST_ID


@pytest.fixture(autouse=True)
def few_are_many(monkeypatch):
    monkeypatch.setattr(encoder, "_MANY_WORDS", 1)
    monkeypatch.setattr(words, "_MANY_WORDS", 5)


@pytest.mark.parametrize("seed", range(30))
def test_any_merges_in_any_order_give_the_ids_of_the_replay(seed):
    """A file may list a pair twice, or a merge before the one that makes its parts."""
    rng = random.Random(seed)
    ids = rng.choice([range(8), range(LARGEST_ID - 7, LARGEST_ID + 1)])
    rules = [Rule(*rng.choices(ids, k=3)) for _ in range(rng.choice([0, 1, 10, 60]))]
    model = BPE(
        dict(zip(["a", "b", "c", "abc"], ids, strict=False)),
        rules,
        unknown=rng.choice([None, ids[-1]]),
        fuse_unknown=rng.random() < 0.5,
        ignore_merges=rng.random() < 0.5,
    )
    sizes = rng.choices([0, 1, 2, 3, 3, 8, 30], k=rng.choice([1, 40]))
    texts = ["".join(rng.choices("aabc?", k=size)) for size in [*sizes, 200 * (seed % 10 == 0)]]
    replayed = [[span.id for span in list(model.replay(text))[-1].spans] for text in texts]
    assert model.encode_all(texts) == replayed


def test_words_that_lose_all_their_letters_have_no_tokens():
    assert BPE({"a": 0}, [Rule(0, 0, 1)]).encode_all(["?", "??"]) == [[], []]


@pytest.mark.parametrize("train", [bpe.train, bpe.train_wordpiece])
def test_remembered_and_new_words_mix_in_one_text(train):
    prose = "".join(topics.values())[:6000]
    tokenizer = train(prose[:3000], merges=200, split="gpt2").tokenizer()
    for text in (prose[:2000], prose, prose):
        assert tokenizer.encode(text) == [token.id for token in tokenizer.tokens(text)]

import random

import pytest
import tokenizers

from bpe.algorithms.unigram.encoder import Unigram
from bpe.text.alphabet import Spelling


def splits(word, pieces):
    """Every way to write a word in the given pieces."""
    if not word:
        yield ()
    for end in range(1, len(word) + 1):
        if word[:end] in pieces:
            yield from ((word[:end], *rest) for rest in splits(word[end:], pieces))


def random_word(rng, letters, longest):
    return "".join(rng.choices(letters, k=rng.randint(1, longest)))


def model_of(scores, **spelling):
    vocab = {piece: id for id, piece in enumerate(scores)}
    return Unigram(vocab, list(scores.values()), Spelling(**spelling), vocab.get("<unk>"))


@pytest.mark.parametrize("seed", range(40))
def test_encoding_is_that_of_tokenizers_through_ties_unknowns_and_bytes(seed):
    rng = random.Random(seed)
    pieces = ["<unk>", *(random_word(rng, "abé東", 4) for _ in range(25))]
    pieces += [f"<0x{byte:02X}>" for byte in "é東?".encode()]
    scores = {piece: -rng.choice([0.1, 0.2, 0.3, 1, 2, 30]) for piece in pieces}
    fallback = seed % 2 == 1
    reference = tokenizers.models.Unigram(list(scores.items()), 0, fallback)
    model = model_of(scores, byte_fallback=fallback)
    for _ in range(100):
        word = random_word(rng, [*"aaabbbé東?!", "<unk>"], 12)
        assert model.encode(word) == [token.id for token in reference.tokenize(word)]


@pytest.mark.parametrize("seed", range(20))
def test_the_lattice_holds_every_split_and_viterbi_finds_the_best(seed):
    rng = random.Random(seed)
    pieces = ["a", "b", *(random_word(rng, "ab", 4) for _ in range(12))]
    scores = {piece: -rng.randint(1, 6) for piece in pieces}
    model, word = model_of(scores), random_word(rng, "ab", 9)
    totals = {split: sum(map(scores.get, split)) for split in splits(word, scores)}

    paths = model.best_paths(word, 1000)
    assert {tuple(word[e.start : e.end] for e in p.edges): p.total for p in paths} == totals
    assert [path.total for path in paths] == sorted(totals.values(), reverse=True)
    assert model.best_paths(word, 3) == paths[:3]
    assert {edge for path in paths for edge in path.edges} == set(model.edges(word))
    assert [edge.id for edge in paths[0].edges] == model.encode(word)
    for choice in model.viterbi(word):
        best = model.best_paths(word[: choice.end], 1)[0]
        assert choice.edges[choice.kept] == best.edges[-1]
        assert choice.totals[choice.kept] == best.total


def test_without_an_unknown_token_what_cannot_be_spelled_is_lost():
    model = model_of({"a": -1.0})
    assert model.spans("a??a") == [(0, 0, 1), (0, 3, 4)]
    assert model.spans("") == model.viterbi("") == []

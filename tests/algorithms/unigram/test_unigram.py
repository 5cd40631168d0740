import math
import pickle
import random
from pydoc_data.topics import topics

import numpy as np
import pytest
import tokenizers

import bpe
from bpe.algorithms.unigram import sample
from bpe.algorithms.unigram.encoder import Unigram
from bpe.algorithms.unigram.seeds import find_seeds
from bpe.core.alphabet import Spelling

HUG = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
PROSE = "".join(topics.values())
JAPANESE = "今日は天気がいいので、公園へ行きます。明日は雨なので、家で本を読みます。"


def splits(word, pieces):
    """Every way to write a word in the given pieces."""
    if not word:
        yield ()
    for end in range(1, len(word) + 1):
        if word[:end] in pieces:
            yield from ((word[:end], *rest) for rest in splits(word[end:], pieces))


def random_word(rng, letters, longest):
    return "".join(rng.choices(letters, k=rng.randint(1, longest)))


def random_words(seed):
    rng = random.Random(seed)
    return {random_word(rng, "aabc", 7): rng.randint(1, 9) for _ in range(6)}


def loss(words, scores):
    best = (max(sum(map(scores.get, split)) for split in splits(word, scores)) for word in words)
    return -sum(total * count for total, count in zip(best, words.values(), strict=True))


def steps(run):
    return [run.step(number) for number in range(run.last_step + 1)]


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
    assert [choice.end for choice in model.viterbi(word)] == list(range(1, len(word) + 1))
    for choice in model.viterbi(word):
        best = model.best_paths(word[: choice.end], 1)[0]
        assert choice.edges[choice.kept] == best.edges[-1]
        assert choice.totals[choice.kept] == best.total


def test_without_an_unknown_token_what_cannot_be_spelled_is_lost():
    model = model_of({"a": -1.0})
    assert model.spans("a??a") == [(0, 0, 1), (0, 3, 4)]
    assert model.spans("") == model.viterbi("") == []


def test_by_hand_gives_the_worked_example():
    step = bpe.train_unigram(HUG, vocab_size=10, by_hand=True).step(0)
    pieces = {piece.raw: piece for piece in step.pieces}
    assert (len(pieces), pieces["hug"].count, sum(p.count for p in step.pieces)) == (15, 15, 210)
    assert round(step.loss, 2) == 169.80
    assert (round(pieces["hug"].cost, 2), pieces["pu"].cost, pieces["h"].cost) == (23.51, 0, None)
    best = step.model.best_paths("unhug", 1)[0]
    assert ["unhug"[edge.start : edge.end] for edge in best.edges] == ["un", "hug"]
    assert round(math.exp(best.total), 6) == 0.005442


@pytest.mark.parametrize("seed", range(8))
def test_by_hand_removes_the_one_piece_that_trying_every_split_misses_least(seed):
    words = random_words(seed)
    run = bpe.train_unigram(words, vocab_size=5, by_hand=True)
    assert run.last_step > 0
    for step in steps(run)[:-1]:
        scores = {piece.raw: math.log(piece.probability) for piece in step.pieces}
        for piece in step.pieces:
            if len(piece.raw) > 1:
                others = {raw: score for raw, score in scores.items() if raw != piece.raw}
                assert piece.cost == pytest.approx(loss(words, others) - step.loss, abs=1e-6)
        assert [piece for piece in step.pieces if piece.removed] == step.pieces[:1]


@pytest.mark.parametrize("seed", range(8))
def test_forward_and_backward_count_as_weighing_every_split_does(seed):
    words = random_words(seed)
    seeds = find_seeds(words, least=0, most=12)
    scores = dict(zip(seeds.pieces, -np.random.default_rng(seed).random(99) * 5, strict=False))
    expected = dict.fromkeys(scores, 0.0)
    for word, count in words.items():
        chance = {split: math.exp(sum(map(scores.get, split))) for split in splits(word, scores)}
        for split in chance:
            for piece in split:
                expected[piece] += count * chance[split] / sum(chance.values())
    sizes = np.array(list(map(len, words)))
    lattice = seeds.lattice(np.cumsum(sizes) - sizes, sizes)
    found = lattice.expected_counts(np.array([*scores.values()]), np.array([*words.values()]))
    assert found == pytest.approx(list(expected.values()))


@pytest.mark.parametrize("seed", range(8))
def test_the_loss_and_costs_of_a_real_round_are_those_of_trying_every_split(seed):
    words = random_words(seed)
    for step in steps(bpe.train_unigram(words, vocab_size=7)):
        scores = {piece.raw: math.log(piece.probability) for piece in step.pieces}
        assert step.loss == pytest.approx(loss(words, scores))
        for piece in step.pieces:
            if len(piece.raw) > 1:
                uses = sum(tokens.count(piece.raw) * count for tokens, count in step.words)
                others = {raw: score for raw, score in scores.items() if raw != piece.raw}
                each = loss({piece.raw: 1}, others) + scores[piece.raw]
                assert piece.cost == pytest.approx(uses * each, abs=1e-6)


@pytest.mark.parametrize(
    ("text", "size"),
    [(PROSE[:5000], 150), (JAPANESE * 9, 60), ("a" * 700, 5), ("no repeats", 40), ("ab", 4)],
    ids=["prose", "unspaced", "one letter", "no repeats", "only characters"],
)
def test_every_step_describes_its_tokenizer_and_the_last_has_the_size_asked_for(text, size):
    run = bpe.train_unigram(text, vocab_size=size, special_tokens=["<EOS>"])
    assert run.step(run.last_step).vocab_size == run.tokenizer().vocab_size == size
    survivors = None
    for step in steps(run):
        tokenizer = run.tokenizer(step.number)
        ids = tokenizer.encode(text)
        assert tokenizer.decode(ids) == text
        assert step.token_count == len(ids) == sum(len(tokens) * n for tokens, n in step.words)
        assert step.loss == pytest.approx(-step.model.total(ids))
        assert sum(piece.probability for piece in step.pieces) == pytest.approx(1)
        costs = [math.inf if piece.cost is None else piece.cost for piece in step.pieces]
        assert costs == sorted(costs)
        assert survivors in (None, set(step.model.vocab))
        survivors = {piece.raw for piece in step.pieces if not piece.removed}
        assert survivors >= set(text.replace(" ", "▁"))


def test_a_corpus_past_the_trainers_budget_keeps_every_character_and_is_measured_whole(monkeypatch):
    monkeypatch.setattr(sample, "MOST_LETTERS", 300)
    text = PROSE[:3000] + " 東京"
    run = bpe.train_unigram(text, vocab_size=120)
    ids = run.tokenizer().encode(text)
    assert run.tokenizer().decode(ids) == text
    assert run.step(run.last_step).token_count == len(ids)


def test_the_space_mark_in_a_corpus_is_ordinary_text():
    text = "a▁b a b a▁b ▁"
    tokenizer = bpe.train_unigram(text, vocab_size=6).tokenizer()
    assert tokenizer.decode(tokenizer.encode(text)) == text


def test_held_out_text_takes_at_most_3_percent_more_tokens_than_with_tokenizers():
    text, held_out = PROSE[:60_000], PROSE[60_000:80_000]
    reference = tokenizers.Tokenizer(tokenizers.models.Unigram())
    reference.pre_tokenizer = tokenizers.pre_tokenizers.Metaspace()
    trainer = tokenizers.trainers.UnigramTrainer(
        vocab_size=600, special_tokens=["<unk>"], unk_token="<unk>", show_progress=False
    )
    reference.train_from_iterator([text], trainer)
    ours = bpe.train_unigram(text, vocab_size=600, special_tokens=["<unk>"]).tokenizer()
    assert len(ours.encode(held_out)) <= 1.03 * len(reference.encode(held_out).ids)


def test_ids_are_the_characters_then_the_pieces_then_the_special_tokens():
    run = bpe.train_unigram({"ab": 9, "<unk>": 9}, vocab_size=9, special_tokens=["a", "<unk>"])
    model = run.step(run.last_step).model
    assert list(model.vocab)[:7] == sorted("ab<unk>")
    assert (len(model.vocab), model.unknown, run.tokenizer().vocab_size) == (8, 8, 9)


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_corpus_with_too_few_substrings_keeps_them_all(by_hand):
    empty = bpe.train_unigram("", by_hand=by_hand)
    assert (empty.last_step, empty.step(0).pieces, empty.step(0).loss) == (0, [], 0)
    assert [token.kind for token in empty.tokenizer().tokens("a")] == ["unknown"]
    run = bpe.train_unigram({"ab": 1, "abc": 1}, by_hand=by_hand)
    assert set(run.step(0).model.vocab) - {"abc"} == {"a", "b", "c", "ab", "bc"}


def test_training_is_repeatable_reports_progress_and_survives_pickling():
    shares = []
    run = bpe.train_unigram(PROSE[:3000], vocab_size=120, progress=shares.append)
    again = pickle.loads(pickle.dumps(bpe.train_unigram(PROSE[:3000], vocab_size=120)))
    assert [step.pieces for step in steps(run)] == [step.pieces for step in steps(again)]
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


@pytest.mark.parametrize(
    ("corpus", "options", "cause"),
    [
        (HUG, {"vocab_size": 6}, "take 7 entries"),
        (HUG, {"vocab_size": "ten"}, "whole number"),
        (HUG, {"special_tokens": "<EOS>"}, "a list"),
        (PROSE[:3000], {"by_hand": True}, "by hand"),
        (["hug", 5], {}, "Item 2 of the corpus is int"),
    ],
    ids=range(5),
)
def test_bad_arguments_are_refused_with_the_cause(corpus, options, cause):
    with pytest.raises(bpe.TokenizerError, match=cause):
        bpe.train_unigram(corpus, **options)

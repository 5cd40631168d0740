"""Unsplit text with many merges, where each token is nearly the whole of the next."""

import pickle
import random
import tracemalloc
from functools import partial

import pytest

import bpe
from bpe import limits, textbook
from bpe.core.readable import label
from bpe.render.chips import chip_list
from bpe.render.data import merge_table
from bpe.render.lookup import index_of
from bpe.render.player.criteria import HighestCount
from bpe.render.player.training import TrainingFilm

UNSPLIT = {"split": "none", "merges": limits.MERGES}
SMALL = bpe.train("abab", alphabet="bytes", split="none").tokenizer()
TRAINERS = {
    "chars": partial(bpe.train, **UNSPLIT, special_tokens=["<s>"]),
    "bytes": partial(bpe.train, **UNSPLIT, alphabet="bytes", ties="max"),
    "fused": partial(bpe.train, **UNSPLIT, end_of_word="fused", ties="min"),
    "separate": partial(bpe.train, **UNSPLIT, end_of_word="separate"),
    "wordpiece": partial(bpe.train_wordpiece, **UNSPLIT),
    "extend": partial(bpe.extend, SMALL, merges=limits.MERGES),
}
TEXT = "".join(random.Random(0).choices("ab cdé字\0", k=400))


@pytest.fixture
def low_limit(monkeypatch):
    monkeypatch.setattr(limits, "VOCABULARY_LETTERS", 1000)


@pytest.mark.parametrize("name", TRAINERS)
def test_an_unspelled_vocabulary_acts_as_a_spelled_one(name, monkeypatch):
    run = TRAINERS[name](TEXT)
    spelled, merges = run.tokenizer(), run.merges
    made = enumerate(run.winners, run.alphabet_size)
    for id, pair in made:
        assert spelled.symbols[id] == run.spelling.join(*map(spelled.symbols.get, pair))

    monkeypatch.setattr(limits, "VOCABULARY_LETTERS", 1000)
    run = pickle.loads(pickle.dumps(TRAINERS[name](TEXT)))
    unspelled = pickle.loads(pickle.dumps(run.tokenizer()))
    assert not isinstance(unspelled.model.vocab, dict)
    assert (list(run.merges), run.merges[-3:]) == (merges, merges[-3:])
    assert (unspelled.ids, dict(unspelled.symbols)) == (spelled.ids, spelled.symbols)
    for text in (TEXT, TEXT[:300], TEXT[:150] + "b" + TEXT[150:380], "?<s>"):
        assert unspelled.tokens(text, match_special=True) == spelled.tokens(
            text, match_special=True
        )
        assert unspelled.decode(unspelled.encode(text)) == spelled.decode(spelled.encode(text))
    more = [tok.with_special_tokens(["<x>", "a"]).special_tokens for tok in (unspelled, spelled)]
    assert more[0] == more[1]


def test_wordpiece_skips_only_look_ups_that_would_fail():
    model = TRAINERS["wordpiece"](TEXT).tokenizer().model
    for word in (TEXT, TEXT[:300], TEXT[:150] + "b" + TEXT[150:380], TEXT[90:]):
        found = [a for a in model.attempts(word, every_prefix=True) if a.id is not None]
        assert [a for a in model.attempts(word) if a.id is not None] == found


@pytest.mark.parametrize(("ties", "choose"), [("min", min), ("max", max)])
def test_long_tokens_that_start_alike_are_ordered_by_their_ends(ties, choose):
    start = "".join(map(chr, range(0x4E00, 0x4E46)))
    ends = random.Random(1).sample("abcdefghijklmnopqrst", 20)
    counts = {start + end: 5 for end in ends} | {start + end + "!?": 1 for end in ends}
    words = {tuple(word): count for word, count in counts.items()}
    for merge in bpe.train(counts, merges=200, ties=ties).merges:
        pairs = textbook.count_pairs(words)
        highest = max(pairs.values())
        pair = choose(pair for pair, count in pairs.items() if count == highest)
        assert (merge.left, merge.right) == pair
        words = {textbook.merge(word, pair): count for word, count in words.items()}
    assert not textbook.count_pairs(words)


def test_five_times_the_text_takes_about_five_times_the_memory(low_limit):
    def peak(size):
        text = "".join(map(chr, range(0x20000 + size, 0x20000, -1)))
        tracemalloc.start()
        run = pickle.loads(pickle.dumps(bpe.train(text, ties="max", **UNSPLIT)))
        last, tokenizer = run.merges[-1], run.tokenizer()
        assert last.left + last.right == tokenizer.piece(tokenizer.ids[-1]).raw == text
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(1500) < 7 * peak(300)


def test_what_would_spell_every_token_is_refused(low_limit, tmp_path):
    run = TRAINERS["bytes"](TEXT)
    tokenizer = run.tokenizer()
    for work in (
        partial(tokenizer.save, tmp_path / "mine.json"),
        partial(bpe.extend, tokenizer, TEXT),
        partial(merge_table, run),
        partial(index_of(tokenizer).search, "a"),
        run.learned,
    ):
        with pytest.raises(bpe.TokenizerError, match=r"limit is 1,000\. Make fewer merges"):
            work()
    run.tokenizer(10).save(tmp_path / "mine.json")


def test_a_long_token_is_drawn_from_its_two_ends():
    text = "".join(map(chr, range(0x20000, 0x20400)))
    run = bpe.train(text, **UNSPLIT)
    whole, scenes = run.tokenizer().piece, TrainingFilm(run, HighestCount()).scenes
    for pair in run.winners[-3:]:
        short, long = ([piece(id) for id in pair] for piece in (scenes.piece, whole))
        assert len(short[0].bytes) < 2100 < len(long[0].bytes)
        assert short[0].bytes[-4:] == long[0].bytes[-4:]
        assert label(short[0]).startswith(text[:32] + "…")
        assert chip_list(short) == chip_list(long)

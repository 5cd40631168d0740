"""A stream must give the IDs of the whole text, wherever its chunks are cut."""

import itertools
import random

import pytest

import bpe
from bpe import limits
from bpe.core import tokenizer as tokenizer_module
from bpe.core.pipeline import normalizers, splitters
from bpe.core.pipeline.added import AddedToken
from bpe.core.pipeline.blocks import BlockCutter
from bpe.core.pipeline.patterns import Pattern
from bpe.core.pipeline.stages import Pipeline
from bpe.core.pipeline.standard import standard_pipeline
from bpe.core.pipeline.user_pattern import user_pattern
from tests.core.pipeline.examples import PUBLISHED_PATTERNS, random_pattern

PARTS = [
    *"aab1    \n\n\t.,'\"éß東。Σ😀▁ﬁ\u0301\u200d\0",
    *["'ll", "The", "12345", "\r\n", " " * 70, "a" * 70, "<s>", "<s><s>", "<a b>", "<", "</s>"],
    *["<|endoftext|>", "<mask>", "[SEP]"],
]
SPECIAL = ["<s>", "<s><s>", "<a b>"]
PROSE = "It's 1,024 miles, they'll say.\n\nThe end <s> is near. " * 4


def random_text(rng, parts=250):
    return "".join(rng.choices(PARTS, k=parts))


def in_chunks(text, rng):
    cuts = sorted(rng.choices(range(len(text) + 1), k=rng.choice([0, 5, len(text)])))
    return [text[start:end] for start, end in itertools.pairwise([0, *cuts, len(text)])]


def assert_streams_alike(tok, rng):
    for matched in (False, True, set(list(tok.special_tokens)[:1])):
        text = random_text(rng)
        streamed = tok.encode_iterable(in_chunks(text, rng), match_special=matched)
        assert list(streamed) == tok.encode(text, match_special=matched)


def assert_blocks_give_the_words(pipeline, rng):
    """Words show a wrong cut even where no merge would have crossed it."""
    cutter, text = BlockCutter(pipeline, True), random_text(rng, 120)
    blocks = list(cutter.blocks(in_chunks(text, rng), size=60, limit=10**6))
    assert [word for block in blocks for word in cutter._words(block)] == cutter._words(text)
    return len(blocks)


def trained(**options):
    return bpe.train(PROSE, merges=40, special_tokens=SPECIAL, **options).tokenizer()


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(tokenizer_module, "_STREAM_BLOCK", 80)


@pytest.mark.parametrize(
    "tok",
    [
        *(trained(alphabet="bytes", split=split) for split in ("gpt2", "cl100k", "o200k", "none")),
        trained(end_of_word="fused"),
        trained(alphabet="bytes", pattern=r"\b\w+\b"),
        bpe.train_wordpiece(PROSE, merges=20, special_tokens=SPECIAL).tokenizer(),
        bpe.train_unigram(PROSE, vocab_size=50, special_tokens=SPECIAL).tokenizer(),
    ],
)
def test_a_trained_tokenizer_streams_the_ids_of_the_whole(tok, small_blocks):
    assert_streams_alike(tok, random.Random(0))


@pytest.mark.parametrize("name", ["gpt2", "roberta", "bert", "t5", "smollm2"])
def test_a_real_tokenizer_streams_the_ids_of_the_whole_as_they_come(name, real, small_blocks):
    tok = real(name)
    assert_streams_alike(tok, random.Random(0))
    endless = tok.encode_iterable(itertools.cycle(PROSE))
    assert list(itertools.islice(endless, 30)) == tok.encode(PROSE)[:30]


@pytest.mark.parametrize("source", [*PUBLISHED_PATTERNS.values(), r"\p{L}+|\d", r"\s+", r"\w+"])
def test_the_usual_patterns_have_places_to_cut(source):
    pipeline = standard_pipeline(trained().model.spelling, user_pattern(source), {})
    assert assert_blocks_give_the_words(pipeline, random.Random(0)) > 3


@pytest.mark.parametrize("source", [r'"[^"]*"|\w+', "(?s)..", r"\w(?=[^東]*東)", r"^\s+|\w+"])
def test_a_pattern_that_looks_far_is_not_cut_short(source):
    pipeline = Pipeline(splitters=(splitters.Split(user_pattern(source), "Isolated"),))
    for seed in range(3):
        assert_blocks_give_the_words(pipeline, random.Random(seed))


def test_the_stages_of_sentencepiece_have_places_to_cut():
    def replacing(source, content):
        return normalizers.Replace(Pattern(source, is_regex=True), content)

    tidying = normalizers.Prepend(" "), replacing(" +", "▁"), replacing(r"(?<!▁)▁++\z", "")
    cutting = (splitters.Split(Pattern("▁+", is_regex=True), "MergedWithNext"),)
    pipeline = Pipeline(tidying, cutting)
    for seed in range(3):
        assert_blocks_give_the_words(pipeline, random.Random(seed))
    assert len(list(BlockCutter(pipeline, True).blocks([PROSE] * 5, size=60, limit=200))) > 10


def random_pipeline(rng):
    def pattern():
        try:
            return user_pattern(random_pattern(rng))
        except bpe.TokenizerError:
            return Pattern(rng.choice([" ", ". ", "a"]))

    tidying = [
        normalizers.NFKC(),
        normalizers.BertNormalizer(),
        normalizers.Strip(),
        normalizers.Prepend("▁"),
        normalizers.Replace(Pattern(" {2,}", is_regex=True), " "),
        normalizers.Replace(pattern(), "b"),
    ]
    behavior = rng.choice(["Isolated", "Isolated", "Removed", "MergedWithNext", "Contiguous"])
    cutting = [
        splitters.Split(pattern(), behavior, invert=rng.random() < 0.2),
        splitters.Split(pattern(), "Isolated"),
        splitters.Metaspace(prepend_scheme=rng.choice(["always", "first", "never"])),
        splitters.ByteLevel(),
        splitters.Whitespace(),
        splitters.Punctuation("Contiguous"),
    ]
    added = [
        AddedToken(id, content, *(rng.random() < 0.3 for _ in range(4)))
        for id, content in enumerate(SPECIAL)
    ]
    stages = rng.sample(tidying, rng.randint(0, 2)), rng.sample(cutting, rng.randint(1, 2))
    return Pipeline(*map(tuple, stages), added=tuple(added))


def test_random_pipelines_give_the_same_words_in_blocks():
    rng = random.Random(0)
    blocks = [assert_blocks_give_the_words(random_pipeline(rng), rng) for _ in range(40)]
    assert sum(blocks) > 3 * len(blocks)


def test_a_stream_with_no_safe_place_is_refused_at_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "UNCUT_CHARACTERS", 5000)
    tok = trained(alphabet="bytes", split="none")
    with pytest.raises(bpe.TokenizerError, match="over 5,000 characters"):
        list(tok.encode_iterable(itertools.repeat("no end ")))
    stories = ["no end " * 100 + "<s>"] * 10
    whole = tok.encode("".join(stories), match_special=True)
    assert list(tok.encode_iterable(stories, match_special=True)) == whole


@pytest.mark.parametrize(("chunks", "cause"), [([b"a"], "not bytes"), (5, "takes texts")])
def test_a_stream_must_be_of_texts(chunks, cause):
    with pytest.raises(bpe.TokenizerError, match=cause):
        list(trained().encode_iterable(chunks))

"""Corpora large enough that most pairs are below the floor, and that the floor has to move."""

import random
from collections import Counter
from fractions import Fraction
from pydoc_data.topics import topics

import pytest

import bpe
from bpe import textbook

PROSE = "".join(topics.values())
GENOME = "".join(random.Random(1).choices("acgt", k=6000))


def assert_leaders_are_those_of_a_recount(run, numbers):
    for number in numbers:
        step = run.step(number)
        scores = textbook.count_pairs(dict(step.words))
        if run.algorithm == "WordPiece":
            tokens = Counter()
            for word, count in step.words:
                for token in word:
                    tokens[token] += count
            scores = {(a, b): Fraction(n, tokens[a] * tokens[b]) for (a, b), n in scores.items()}
        best = sorted(scores.items(), key=lambda item: -item[1])
        assert [((m.left, m.right), m.score or m.count) for m in step.top] == best[:15]
        assert step.tie_count == list(scores.values()).count(best[0][1])


@pytest.mark.parametrize("train", [bpe.train, bpe.train_wordpiece])
@pytest.mark.parametrize("text", [PROSE[:12_000].replace("#", ""), GENOME], ids=["prose", "genome"])
def test_the_leaders_are_those_of_a_recount_through_a_long_run(train, text):
    assert_leaders_are_those_of_a_recount(train(text, merges=1200), range(0, 1200, 37))


@pytest.mark.parametrize("train", [bpe.train, bpe.train_wordpiece])
def test_counts_near_the_limit_are_compared_exactly(train):
    rng = random.Random(2)
    words = {"".join(rng.choices("abcdefghijklm", k=5)): 10**12 - n % 3 for n in range(150)}
    assert_leaders_are_those_of_a_recount(train(words, merges=200), range(0, 200, 5))

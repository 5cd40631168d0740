import pytest

import bpe
from bpe.algorithms.settings import CHOICES
from bpe.lessons.practice.race.game import PUZZLE_TURNS, best, find_puzzle, greedy, played, start_of

LOW = {"low": 5, "lower": 2, "newest": 6, "widest": 3}


def endings(position, turns):
    if not turns or not position.pairs:
        return [position.length]
    return [n for pair in position.pairs for n in endings(position.after(pair), turns - 1)]


def test_the_rival_is_bpe_itself():
    rival, run = greedy(start_of(LOW), 8), bpe.train(LOW, merges=8)
    assert rival.made == tuple((merge.left.encode(), merge.right.encode()) for merge in run.merges)
    assert rival.length == run.step(8).token_count


def test_the_first_puzzle_stays_the_same():
    start, shortest = find_puzzle(1)
    assert start == start_of({"heats": 4, "seat": 8, "these": 9, "tea": 7})
    assert (start.length, greedy(start, PUZZLE_TURNS).length, shortest.length) == (118, 78, 76)


@pytest.mark.parametrize("number", range(1, 7))
def test_greedy_loses_every_puzzle_under_every_tie_rule(number):
    start, shortest = find_puzzle(number)
    corpus = {b"".join(word).decode(): count for word, count in start.words.items()}
    assert shortest.length == min(endings(start, PUZZLE_TURNS))
    for ties in CHOICES["ties"]:
        run = bpe.train(corpus, merges=PUZZLE_TURNS, ties=ties)
        assert run.step(PUZZLE_TURNS).token_count > shortest.length


def test_the_best_merge_is_not_a_pair_whose_count_is_inflated_by_overlaps():
    assert best(start_of({"aaa": 2, "bc": 3}), 1).made == ((b"b", b"c"),)


def test_a_race_ends_when_no_pair_is_left():
    assert greedy(start_of({"ab": 1}), 5).lengths == (1,)


@pytest.mark.parametrize("moves", [[-1], [99], [0, 0]])
def test_a_move_that_is_not_there_is_refused(moves):
    with pytest.raises(ValueError):
        played(start_of({"ab": 1}), moves)


def test_a_large_corpus_is_raced_on_its_most_frequent_words():
    start = start_of({f"w{count}": count for count in range(1, 100)})
    assert list(start.words.values()) == list(range(92, 100))

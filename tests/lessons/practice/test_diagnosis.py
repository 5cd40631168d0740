import random
from collections import Counter
from itertools import pairwise

import pytest

import bpe
from bpe.course.presets import everyday_passage
from bpe.lessons.practice.check.checker import Checker, Task, check
from tests.lessons.practice import students

LOW = {"low": 5, "lower": 2, "newest": 6, "widest": 3}
STORY = everyday_passage()[:900] + " Shhh, zzzz. Mississippi banana, inner her; er era" * 6
CHECKER = Checker(STORY)
CONVENTIONS = {
    "Overlapping pairs were missed",
    "lower case",
    "Punctuation was dropped",
    "spaces were removed",
}


@pytest.mark.parametrize(
    ("corpus", "listing", "mistake"),
    [
        (LOW, "l o\nlo w\ne s\nes t", "Word frequency was ignored"),
        ({"aaa": 3, "bc": 4}, "b c\na a", "Overlapping pairs were missed"),
        ({"abxab": 3, "cd": 4, "ce": 1, "cf": 1}, "c d", "only once in each word"),
        (LOW, "i d\ne r", "No usual mistake"),
        ({"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}, "g s", "WordPiece's choice"),
        (LOW, "e s\ns t\nw e\nl o", "counted only once, at the start"),
        (LOW, "e s\ne s", "Merge 1 already joined"),
        (LOW, "es t", 'No earlier merge made "es"'),
        (LOW, "e s\nes t\nl o\nn e\nne w", "right after lo + w"),
        (LOW, "e s\nt es", "wrong way round"),
        ({"banana": 5}, "a n\nb an\nban a", "an earlier merge has taken"),
        (LOW, "o o", "not neighbours anywhere"),
        (LOW, "t l", "across the gap"),
        (LOW, "w Ġ", "A space was merged"),
        (LOW, "a n", "nowhere in the corpus"),
        ({"ab": 1}, "a b\nb a", "should have stopped"),
        ("The THE the tHe an an an", "t h\nth e", "lower case"),
    ],
)
def test_the_usual_mistakes_are_recognized(corpus, listing, mistake):
    verdict = check(corpus, listing, end_of_word="none")
    assert not verdict.ok
    assert mistake in str(verdict)


def test_a_marker_that_fits_one_more_step_by_chance_does_not_hide_the_mistake():
    report = str(
        check(
            {"tense": 5, "nets": 5, "enter": 4, "tents": 2, "shhh": 4},
            "t e\nte n\nt s\nten s\ntens e\nn e\nne ts\ne n",
        )
    )
    assert "No marker" in report and "Overlapping pairs were missed" in report


def test_a_program_that_forgets_frequencies_is_caught_on_running_text():
    run = bpe.train(dict.fromkeys(everyday_passage().split(), 1), merges=40, ties="min")
    pairs = [(merge.left, merge.right) for merge in run.merges]
    assert "Word frequency was ignored" in str(check(everyday_passage(), repr(pairs)))


def test_a_program_that_never_recounts_is_caught_on_running_text():
    counts = Counter(pair for word in everyday_passage().split() for pair in pairwise(word))
    pairs = [pair for pair, _ in counts.most_common(20)]
    assert "only once, at the start" in str(check(everyday_passage(), repr(pairs)))


@pytest.mark.parametrize(
    ("bug", "spell"),
    [(bug, list) for bug in students.BUGS if bug != "Punctuation was dropped"]
    + [("Punctuation was dropped", students.with_marker)]
    + [(bug, students.with_fused_marker) for bug in ("Word frequency was ignored", "lower case")],
)
def test_a_program_is_blamed_for_its_own_bug(bug, spell):
    pairs = students.train(STORY, 50, spell=spell, **students.BUGS[bug])
    verdict = CHECKER.check(repr(pairs))
    assert bug in str(verdict.mistake)
    assert verdict.outcome == ("undecided" if bug in CONVENTIONS else "wrong")


def test_skipping_the_last_pair_is_not_put_down_to_a_marker():
    text = " ".join(Counter(LOW).elements())
    report = str(
        check(LOW, repr(students.train(text, 6, **students.BUGS["last pair of each word"])))
    )
    assert "last pair of each word" in report and "</w>" not in report


@pytest.mark.parametrize("bug", ["Word frequency was ignored", "lower case", "every other pair"])
def test_a_mistake_that_explains_only_the_start_of_a_list_is_not_named(bug):
    pairs = students.train(STORY, 40, **students.BUGS[bug])
    verdict = CHECKER.check(repr([*pairs[:35], ("z", "a"), *pairs[35:]]))
    assert verdict.step < 35 and not verdict.mistake


def test_a_program_that_chooses_at_random_is_blamed_for_nothing():
    rng = random.Random(0)
    for _ in range(10):
        pairs = students.train(STORY, 12, pick=lambda pairs: rng.choice(pairs.most_common(9))[0])
        verdict = CHECKER.check(repr(pairs))
        assert not verdict.ok and not verdict.mistake


def test_two_merges_in_the_wrong_order_are_recognized():
    first, second, *rest = students.train(STORY, 20)
    assert "comes too late" in str(CHECKER.check(repr([second, first, *rest])).mistake)


def test_good_bpe_with_other_settings_is_told_which():
    checker = Checker(STORY, Task(fixed={"split": "gpt2"}))
    verdict = checker.check(repr(students.train(STORY, 20)))
    assert not verdict.ok and "[whitespace]" in str(verdict.mistake)


def test_a_marker_that_was_cut_into_characters_is_named():
    merges = students.train(STORY, 20, spell=lambda word: list(word + "</w>"))
    verdict = check(STORY, repr(merges))
    assert (verdict.outcome, verdict.step) == ("wrong", 1)
    assert 'list(word) + ["</w>"]' in str(verdict.mistake)

import re

import pytest

from bpe.lessons.practice.material import LEVELS
from bpe.lessons.practice.quiz.questions import TOPICS, Quiz
from bpe.lessons.practice.quiz.sheets import key, printable, sheet
from bpe.lessons.practice.quiz.worksheets import worksheets
from bpe.render.nodes import text_of


def test_each_variant_has_questions_of_its_own_which_the_app_can_ask_again():
    sheets = worksheets(Quiz(5, "medium"), 4, 8)
    assert len({text_of(sheet(each).children[1]) for each in sheets}) == 4
    assert sheets[2].questions[4] == Quiz(7, "medium").question(5)


def test_the_answers_and_the_seed_are_only_in_the_key():
    [only] = worksheets(Quiz(4321, "easy"), 1, 8)
    assert [bool(question.working) for question in only.questions] == [True] * 8
    for hidden in (
        "4321",
        *(str(line) for question in only.questions for line in question.working),
    ):
        assert hidden in text_of(key(only)) and hidden not in text_of(sheet(only))


def test_a_code_ties_each_sheet_to_its_key_and_every_page_to_its_variant():
    sheets = [*worksheets(Quiz(1, "easy"), 2, 8), *worksheets(Quiz(1, "hard"), 2, 8)]
    assert len({each.code for each in sheets}) == 4
    for draw in (sheet, key):
        assert f"Code {sheets[1].code}" in text_of(draw(sheets[1]))
        document = printable("Sheets", draw, sheets[:2]).decode()
        assert f"Worksheet B · code {sheets[1].code} · page" in document
        assert 'data-number="B8"' in document


def test_generated_worksheets_have_no_ties():
    sheets = [each for level in LEVELS for each in worksheets(Quiz(1, level), 6, 8)]
    tied = [bool(question.tie_rule) for each in sheets for question in each.questions]
    assert tied == [False] * (len(LEVELS) * 6 * 8)


def test_a_tie_that_the_corpus_forces_has_its_rule_printed():
    [only] = worksheets(Quiz(1, "easy", "merge", {"xyz": 2}), 1, 1)
    assert "take the one met first" in text_of(sheet(only))


def test_the_file_stands_alone_and_a_corpus_is_never_markup():
    sheets = worksheets(Quiz(1, "hard", pool={"<script>": 3, "<img src=": 2}), 2, 8)
    for draw in (sheet, key):
        document = printable("Sheets", draw, sheets).decode()
        assert not re.search(r"<script|<img|<link|url\(|@import|https?:", document)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("topic", TOPICS)
def test_the_longest_worksheet_asks_nothing_twice(topic, level):
    [only] = worksheets(Quiz(1, level, topic), 1, 24)
    assert len({(each.prompt, each.exhibits, each.solution) for each in only.questions}) == 24
    assert not only.repeats


@pytest.mark.parametrize("pool", [None, {"banana": 5, "bandana": 2}, {"東京": 1}])
@pytest.mark.parametrize("level", LEVELS)
def test_bytes_has_enough_texts_for_any_corpus_and_the_screen_asks_the_same(pool, level):
    for each in worksheets(Quiz(1, level, "bytes", pool), 3, 24):
        assert len({question.exhibits for question in each.questions}) == 24
        assert each.quiz.question(24) == each.questions[-1]

"""Exercises are worded in each language, and are otherwise the same in all."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from bpe import TokenizerError
from bpe.inputs.files import File
from bpe.lessons.practice.check.checker import check
from bpe.lessons.practice.check.listing import read_merges
from bpe.lessons.practice.homework import tables
from bpe.lessons.practice.homework.marking import mark_class
from bpe.lessons.practice.quiz.moodle import moodle_xml
from bpe.lessons.practice.quiz.numbers import whole_number
from bpe.lessons.practice.quiz.questions import Quiz
from bpe.lessons.practice.quiz.sheets import key, printable
from bpe.lessons.practice.quiz.worksheets import worksheets
from bpe.messages import LANGUAGES, in_language
from bpe.render.data import csv_bytes
from tests import pseudo
from tests.lessons.practice.homework import cases

each_language = pytest.mark.parametrize("code", [*LANGUAGES, pseudo.CODE])


@pytest.fixture(autouse=True)
def with_pseudo_language():
    with pseudo.installed():
        yield


@each_language
def test_a_seed_gives_the_same_questions_and_the_same_worksheet_codes(code):
    english = worksheets(Quiz(7, "medium"), variants=2, length=24)
    with in_language(code):
        sheets = worksheets(Quiz(7, "medium"), variants=2, length=24)
        assert [sheet.code for sheet in sheets] == ["8944E", "D79D9"]
    assert sheets == english


@each_language
@pytest.mark.parametrize("version", [1, 2])
def test_a_released_assignment_asks_the_same_and_gives_the_same_marks(version, code):
    pinned = json.loads((cases.CASES / f"version-{version}.questions.json").read_bytes())
    answers = (cases.CASES / f"version-{version}.submission.json").read_bytes()
    with in_language(code):
        week = cases.assignment(version)
        [row] = mark_class(week, [File("a.json", answers)])
        questions = week.questions(row.student)
    assert [cases.asked(each) for each in questions] == pinned["questions"]
    assert [mark.right for mark in row.marks] == pinned["marks"]


@each_language
def test_a_student_who_works_in_portuguese_is_marked_the_same_by_any_teacher(code):
    week = replace(cases.assignment(2), topics=("count", "merge", "unigram", "bytes", "vocabulary"))
    with in_language("pt"):
        count, merge, unigram, size, vocabulary = (each.answer for each in week.questions("Inês"))
        answers = [f"{count},0 vezes", merge, unigram, f"{size} bytes", f"{vocabulary}.000"]
        handed_in = cases.handed_in(week, "Inês", answers)
    with in_language(code):
        rows = mark_class(week, [File("a", handed_in), File("b", handed_in)])
        written = csv_bytes(tables.marks(week, rows))
    assert written.decode("utf-8-sig").splitlines() == [
        "student,score,q1,q2,q3,q4,q5,status,file,note",
        "Inês,4,1,1,1,1,0,marked,a,",
        "Inês,,,,,,,duplicate,b,The same answers are in a.",
    ]


@pytest.mark.parametrize(
    "typed",
    [
        "1.234",
        "1,234",
        "1 234",
        "1\u00a0234",
        "1\u202f234",
        "１２３４",
        "１，２３４个词元。",
        "1.234,0",
        "1000＋234＝1234",
    ],
)
def test_a_whole_number_is_read_as_any_language_writes_it(typed):
    assert whole_number(typed) == "1234"


@pytest.mark.parametrize(
    "typed",
    ["1,5", "1.23", "0,256", "1.234,567", "１．５", "2 mil", "2 milhões", "2千", "1万", "7½"],
)
def test_what_could_be_misread_is_refused(typed):
    with pytest.raises(TokenizerError, match="not a whole number"):
        whole_number(typed)


def test_an_answer_key_is_in_the_teachers_language_down_to_its_footer():
    sheets = worksheets(Quiz(1234, "easy", "unigram"), 1, 1)
    with in_language("pt"):
        document = printable("", key, sheets).decode()
    assert '<html lang="pt' in document and "1234" in document
    assert re.search(r": \d,\d \+ \d,\d", document)
    with in_language(pseudo.CODE):
        assert f'content: "{pseudo.widened("Worksheet")} A' in printable("", key, sheets).decode()


@each_language
def test_moodle_gets_the_teachers_language_and_the_same_answers(code):
    def answers(quiz):
        typed = (entry for entry in quiz if entry.get("type") != "multichoice")
        found = (answer for entry in typed for answer in entry.findall("answer"))
        return [(a.findtext("text"), a.findtext("tolerance"), a.get("fraction")) for a in found]

    sheets = worksheets(Quiz(1, "hard"), 1, 8)
    with in_language(code):
        quiz = ElementTree.fromstring(moodle_xml(sheets))
    assert answers(quiz) == answers(ElementTree.fromstring(moodle_xml(sheets)))
    assert quiz.findtext("question/questiontext/text").startswith(f'<div lang="{code}')


@pytest.mark.parametrize("heading", ["Direita;Esquerda", "derecha;izquierda", "右侧;左侧"])
def test_a_table_of_merges_may_have_its_headings_in_any_language(heading):
    assert read_merges(f"{heading}\ns;e\nt;es").merges == (("e", "s"), ("es", "t"))


def test_a_merge_of_the_chinese_for_left_and_right_is_no_heading():
    assert read_merges("左\t右\n左右\t手").merges == (("左", "右"), ("左右", "手"))


def test_a_verdict_holds_no_worded_text():
    def verdict():
        return check("low lower lowest", "l o\nlo w\nlow _", split="gpt2")

    with in_language(pseudo.CODE):
        made = verdict()
    assert made == verdict()


def test_the_marks_are_shown_in_the_teachers_language_and_saved_in_english(visit):
    answers = (cases.CASES / "version-2.submission.json").read_bytes()

    def marked_in(code):
        page = visit(f"/teach?section=homework&task=mark&lang={code}")
        page.upload("assignment_file", {"week.json": cases.TEACHERS_FILE.read_bytes()})
        page.upload("submissions", {"a.json": answers, "b.json": answers, "c.json": b"x"})
        return page

    english = marked_in("en").ask("download-marks-csv")
    page = marked_in(pseudo.CODE)
    assert page.ask("download-marks-csv") == english
    shown = page.app.dataframe[0].value
    assert not re.search("[a-z]", "".join([*shown.status, *shown.note]).replace("a.json", ""))
    assert pseudo.widened("missed most") in page.text and "The same answers" not in page.text

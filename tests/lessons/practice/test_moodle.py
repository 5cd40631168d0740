"""No Moodle is run. `graded` follows the rules of its importer and its question types."""

import html
import re
from itertools import islice, product
from xml.etree import ElementTree

import pytest

from bpe.core.readable import label
from bpe.lessons.practice.material import LEVELS
from bpe.lessons.practice.quiz.moodle import moodle_xml
from bpe.lessons.practice.quiz.question import judge
from bpe.lessons.practice.quiz.questions import TOPICS, Quiz
from bpe.lessons.practice.quiz.worksheets import worksheets

TIES = {"xyz": 2, "aaaa": 2, "abab": 1}
AWKWARD = {"a*b*": 4, "Aa aA": 3, "<b>&amp;": 3, "]]>/": 2, "______": 5, "x\x00\uffffy": 4}
SCRIPTS = {"الكتاب": 4, "किताबें": 3, "東京大学": 2}


def imported(sheets):
    """The questions of each category."""
    categories = {}
    for entry in ElementTree.fromstring(moodle_xml(sheets)).findall("question"):
        if entry.get("type") == "category":
            current = categories.setdefault(entry.findtext("category/text"), [])
        else:
            current.append(entry)
    return categories


def with_entries(quiz, variants=3):
    sheets = worksheets(quiz, variants, 8)
    for index, entries in enumerate(imported(sheets).values()):
        yield from zip((sheet.questions[index] for sheet in sheets), entries, strict=True)


def read(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def matches(entry, answer, response):
    expected = answer.findtext("text").strip()
    if entry.get("type") == "multichoice":
        return read(expected) == response
    if entry.get("type") == "numerical" and expected != "*":
        return abs(float(expected) - float(response)) <= float(answer.findtext("tolerance"))
    pattern = ".*".join(map(re.escape, expected.split("*")))
    return re.fullmatch(pattern, response.strip(), re.IGNORECASE)


def graded(entry, response):
    """Whether Moodle gives full marks, and what it says. The first answer that matches counts."""
    answer = next(each for each in entry.findall("answer") if matches(entry, each, response))
    return answer.get("fraction") == "100", read(answer.findtext("feedback/text"))


def responses(question):
    """Every answer that our page takes, and how a student gives it in Moodle."""
    if question.form == "number":
        return {str(number): str(number) for number in range(2 * int(question.answer) + 9)}
    if question.form == "choice":
        pairs = ("".join(map(label, pair)) for pair in question.options)
        return {str(index): legal(pair) for index, pair in enumerate(pairs)}
    first = islice(product("01", repeat=len(question.answer)), 512)  # only long masks have more
    every = [*map("".join, first), question.answer, *question.mistakes]
    if question.form == "mask":
        return {mask: mask for mask in every}
    return {
        cuts: " ".join(str(found.end()) for found in re.finditer("1", cuts)) or "0"
        for cuts in every
    }


def legal(text):
    return text.replace("\uffff", "‹U+FFFF›")


def test_each_question_is_a_category_that_holds_its_variants():
    sheets = worksheets(Quiz(1, "easy"), 3, 8)
    categories = imported(sheets)
    assert [path.split("/") for path in categories] == [
        [f"BPE Lab {sheets[0].code}", f"0{number}. {topic.label}"]
        for number, topic in enumerate(TOPICS.values(), 1)
    ]
    second = list(categories.values())[1]
    assert [entry.findtext("name/text")[:2] for entry in second] == ["A2", "B2", "C2"]


@pytest.mark.parametrize("pool", [None, TIES, AWKWARD, SCRIPTS])
@pytest.mark.parametrize("level", LEVELS)
def test_moodle_marks_every_answer_as_we_do_and_explains_the_usual_mistakes(level, pool):
    for question, entry in with_entries(Quiz(1, level, pool=pool)):
        for answer, response in responses(question).items():
            ours = judge(question, answer)
            is_right, said = graded(entry, response)
            assert is_right == ours.right
            if ours.right or ours.mistake or question.form in ("number", "choice"):
                assert said == legal("".join(map(str, ours.lines)))


@pytest.mark.parametrize("topic", ["merge", "wordpiece", "unigram"])
def test_every_tied_answer_gets_full_marks(topic):
    # Most draws have no tie, and those are preferred. These words leave no other.
    pool = {"aaa": 1} if topic == "unigram" else {"xyz": 2}
    marks = [
        graded(entry, responses(question)[tied])[0]
        for question, entry in with_entries(Quiz(1, "easy", topic, pool))
        for tied in question.tied
    ]
    assert marks and all(marks)


def test_gaps_and_masks_may_be_typed_with_spaces_or_commas():
    for topic in ("encode", "mask"):
        for question, entry in with_entries(Quiz(1, "hard", topic), variants=1):
            digits = responses(question)[question.answer].replace(" ", "")
            assert all(graded(entry, between.join(digits))[0] for between in (" ", ",", ", "))


def test_a_corpus_is_never_markup_and_never_moves_the_box_for_the_answer():
    asked = [
        e.findtext("questiontext/text") for _, e in with_entries(Quiz(1, "hard", pool=AWKWARD))
    ]
    assert {tag for text in asked for tag in re.findall(r"<(\w+)", text)} == {
        *("div", "span", "p", "b", "small")
    }
    assert any("<b>&amp;" in read(text) for text in asked)
    assert any("_____" in read(text) for text in asked)
    assert not any("_____" in text for text in asked)


def test_the_teach_page_saves_the_worksheets_that_it_shows(visit):
    page = visit("/teach?section=worksheets&seed=9&variants=2&length=3&level=hard")
    assert page.ask("download-moodle-xml") == moodle_xml(worksheets(Quiz(9, "hard"), 2, 3))

import json
from urllib.parse import urlsplit

from bpe.course import links
from bpe.course.keys import LANG
from bpe.inputs.files import File
from bpe.lessons.practice.homework.class_link import class_query
from bpe.lessons.practice.homework.teachers_file import read_for_marking
from tests.lessons.practice.homework import cases

SET = "/teach?section=homework&topics=count&length=1"
MARK = "/teach?section=homework&task=mark"


def class_links(page):
    return [code.value for code in page.app.code if "=assignment" in code.value]


def save_file(page):
    data = page.ask("download-teachers-file-then-redraw")
    page.run()
    return data


def what_leaves(page):
    """All that the page shows, and all that its link or its lesson file holds."""
    return page.markup + page.messages + repr(page.screen)


def test_a_link_is_shown_only_for_a_file_that_was_saved_and_comes_back_with_its_choices(visit):
    page = visit(SET).set(title="Week 1")
    assert "once you have saved" in page.captions and not class_links(page)
    first = save_file(page)
    [link] = class_links(page)
    assert urlsplit(link).query == class_query(read_for_marking(File("saved", first)))
    key = json.loads(first)["key"]
    assert key not in what_leaves(page) + page.ask("download-students-copy").decode()

    assert not class_links(page.set(title="Week 2"))
    assert json.loads(save_file(page))["key"] != key and class_links(page) != [link]
    page.go("/train").go("/teach").set(title="Week 1")
    assert class_links(page) == [link] and page.ask("download-teachers-file-then-redraw") == first


def test_the_first_title_is_in_the_teachers_language_and_stays_once_it_is_saved(visit):
    page = visit(f"{SET}&lang=pt")
    assert json.loads(save_file(page))["title"] == "Tarefa de tokenização"
    [link] = class_links(page)
    page.session.state.record(LANG, "en")
    assert class_links(page.run()) == [link] and "Its name holds" in page.captions


def test_two_visitors_who_choose_the_same_get_keys_of_their_own(visit):
    teacher = visit("/teach?section=homework")
    key = json.loads(save_file(teacher))["key"]
    student = visit(teacher.link)
    assert not class_links(student) and json.loads(save_file(student))["key"] != key


def test_the_teachers_file_gives_the_link_again_and_stays_out_of_the_address(visit):
    page = visit(MARK)
    before = page.address
    page.upload("assignment_file", {"week.json": cases.TEACHERS_FILE.read_bytes()})
    assert urlsplit(class_links(page)[0]).query == class_query(cases.assignment(2))
    assert page.address == before and cases.KEY not in what_leaves(page)
    page.upload("submissions", {"a.json": cases.handed_in(cases.assignment(2), "Bo")})
    assert page.app.dataframe[0].value.score.tolist() == [8]
    page.upload("assignment_file", {"copy.json": cases.assignment(2).text()})
    assert "has no key" in page.messages and not page.app.dataframe
    assert not page.session.offers


def test_a_link_that_holds_a_version_1_file_still_marks_with_it(visit):
    file = File("week.json", cases.ASSIGNMENT_FILE.read_bytes())
    values = {"section": "homework", "task": "mark", "assignment_file": (file,)}
    page = visit("/practice?" + links.to_query(links.Screen("practice", values))[0])
    page.upload("submissions", {"homework.json": cases.SUBMISSION_FILE.read_bytes()})
    assert page.app.dataframe[0].value.score.tolist() == [4]


def test_the_teachers_file_opens_under_do_without_its_key(visit):
    page = visit("/practice?section=do")
    page.upload("assignment_to_do", {"week.json": cases.TEACHERS_FILE.read_bytes()})
    assert "must not be handed out" in page.messages and cases.assignment(2).code in page.text
    assert cases.KEY not in what_leaves(page) + repr(page.session.state)


def test_a_refused_answer_is_not_counted_as_answered(visit):
    teacher = visit(SET)
    save_file(teacher)
    page = visit("/practice?" + urlsplit(class_links(teacher)[0]).query)
    page.control("student").set_value("Ana")
    [answer] = [name for name in page.press("Start").controls if name.startswith("answer")]
    for typed, said in (("many", "**Not answered yet:** 1"), ("7", "**All are answered.**")):
        assert said in [each.value for each in page.set(**{answer: typed}).app.markdown]


def test_the_link_that_is_set_asks_for_a_name_and_carries_the_corpus(visit):
    page = visit(f"{SET}&preset=hug&source=corpus")
    save_file(page)
    link = urlsplit(class_links(page)[0])
    student = visit(f"{link.path}?{link.query}").press("Start")
    assert "no name yet" in student.messages and not student.side_bar
    student.control("student").set_value("Ana")
    assert "What is the count" in student.press("Start").text
    assert set("".join(student.chips)) <= set("hugpnbs")


def test_a_teacher_sees_why_an_answer_was_wrong_and_shares_no_student(visit):
    page = visit(MARK)
    page.upload("assignment_file", {"week.json": cases.ASSIGNMENT_FILE.read_bytes()})
    before = page.link
    page.upload("submissions", {"homework.json": cases.SUBMISSION_FILE.read_bytes()})
    assert "The uncut word" in page.text and len(page.app.get("vega_lite_chart")) == 2
    assert page.link.partition("packed=")[2] == before.partition("packed=")[2]
    page.upload("submissions", {"homework.json": cases.handed_in(cases.assignment(), "Bo")})
    assert page.app.dataframe[0].value.student.tolist() == ["Bo", "Inês Araújo"]

from urllib.parse import urlsplit

from tests.lessons.practice.homework import cases


def test_the_link_that_is_set_asks_for_a_name_and_carries_the_corpus(visit):
    page = visit("/practice?section=homework&preset=hug&source=corpus&topics=count&length=1")
    link = urlsplit(next(code.value for code in page.app.code if "=assignment" in code.value))
    student = visit(f"{link.path}?{link.query}").press("Start")
    assert "no name yet" in student.messages and not student.side_bar
    student.control("student").set_value("Ana")
    assert "What is the count" in student.press("Start").text
    assert set("".join(student.chips)) <= set("hugpnbs")


def test_a_teacher_sees_why_an_answer_was_wrong_and_shares_no_student(visit):
    page = visit("/practice?section=homework&task=mark")
    page.upload("assignment_file", {"week.json": cases.ASSIGNMENT_FILE.read_bytes()})
    before = page.link
    page.upload("submissions", {"homework.json": cases.SUBMISSION_FILE.read_bytes()})
    assert "The uncut word" in page.text and len(page.app.get("vega_lite_chart")) == 2
    assert page.link.partition("packed=")[2] == before.partition("packed=")[2]
    page.upload("submissions", {"homework.json": cases.handed_in(cases.assignment(), "Bo")})
    assert page.app.dataframe[0].value.student.tolist() == ["Bo", "Inês Araújo"]

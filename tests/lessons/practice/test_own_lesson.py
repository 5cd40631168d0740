import json
from functools import partial
from urllib.parse import urlsplit

import pytest

from bpe import TokenizerError
from bpe.course.lesson import Lesson, Stop
from bpe.course.library import BUILT_IN
from bpe.course.links import Screen
from bpe.messages import in_language
from bpe.ui import jobs, web_page
from tests import paths

SAVE = "download-own-lesson-then-redraw"


def add(page, title, question="", answer=""):
    for part, text in {"title": title, "question": question, "answer": answer}.items():
        page.run(sharing=True).control(f"new_{part}").set_value(text)
        page.run(sharing=True)
    next(button for button in page.app.button if button.label == "Add this screen").click()
    return page.run(sharing=True).run()


def titles(page):
    return [field.value for field in page.app.text_input if field.label == "Title"]


def is_unsaved(page):
    told = (json.loads(each.proto.json) for each in page.app.get("bidi_component"))
    return next(data["unsaved"] for data in told if data.get("role") == "small")


@pytest.fixture
def teacher(visit, offline):
    page = add(visit("/train?preset=own").set(corpus="cocoa cola"), "One", "Why?", "Because.")
    return add(page.go("/wordpiece"), "Two").go("/teach")


def test_stops_are_added_moved_edited_removed_and_brought_back(teacher):
    assert titles(teacher) == ["One", "Two"]
    assert titles(teacher.press("Move down")) == ["Two", "One"]
    next(field for field in teacher.app.text_input if field.value == "One").set_value("Um")
    assert titles(teacher.run().press("Remove")) == ["Um"]
    assert titles(teacher.press("Bring back the stop")) == ["Two", "Um"]


def test_the_lesson_is_unsaved_until_its_file_is_taken_and_again_after_a_change(teacher):
    assert is_unsaved(teacher) and is_unsaved(teacher.go("/train"))
    teacher.go("/teach").ask(SAVE)
    assert not is_unsaved(teacher.run())
    assert is_unsaved(teacher.press("Move down"))


def test_another_lesson_or_link_never_destroys_ones_own(teacher):
    assert titles(teacher.open("/train?preset=low").go("/teach")) == ["One", "Two"]
    teacher.set(lesson="demo").press("Copy and change it")
    assert titles(teacher) == [stop.title for stop in BUILT_IN["demo"].stops]
    assert "replaced before it was saved" in teacher.messages and is_unsaved(teacher)
    assert titles(teacher.press("Bring back")) == ["One", "Two"]


def test_its_link_presents_it_to_someone_else_and_the_address_holds_none_of_it(teacher, visit):
    assert "cocoa" not in teacher.address and "packed" not in teacher.address
    link = urlsplit(teacher.app.code[0].value)
    student = visit(f"{link.path}?{link.query}")
    assert "1 / 2" in student.text and "Why?" in student.text and "Because" not in student.text
    assert student.control("corpus").value == "cocoa cola" and not is_unsaved(student)


def test_a_file_with_a_stop_for_a_missing_page_opens_its_other_stops(teacher, visit):
    data = teacher.ask(SAVE).replace(b'"wordpiece"', b'"rhymes"')
    page = visit("/bytes").run(sharing=True).upload("lesson", {"a.json": data})
    assert page.screen.page == "teach" and titles(page) == ["One"]
    assert "a.json: stop 2 " in page.messages


@pytest.mark.parametrize("address", ["/train?lesson=own", "/teach?lesson=own&own_lesson=[1"])
def test_a_link_to_a_lesson_that_is_not_there_says_so(visit, address):
    page = visit(address)
    assert "no lesson of yours" in page.text or "is damaged" in page.messages


def test_a_version_2_lesson_file_still_opens(visit, offline):
    data = (paths.CASES / "version-2.lesson.json").read_bytes()
    page = visit("/teach").upload("lesson to teach", {"lesson.json": data})
    assert titles(page) == ["Um", "Dois"] and not page.messages
    page.press("Present this lesson")
    assert "Qual par vem agora?" in page.text and page.film["view"]["step"] == 2
    assert page.screen.values["corpus_files"][0].data == b"low,5\nlower,2\n"


def saved(lesson, home=""):
    return jobs.call(partial(web_page.make, lesson, home, for_owner=False))


def test_a_web_page_holds_words_as_text_and_names_a_stop_that_shows_a_refusal():
    markup = "</template></script><img src=x>"
    stop = Stop(Screen("train", {"corpus": markup}), markup, markup, markup)
    broken = Stop(Screen("train", {"corpus": "low five", "kind": "counts"}))
    made = saved(Lesson(markup, (stop, broken)), "https://example.edu/lab/")
    assert b"<img" not in made.data and made.data.count(b"</template>") == 2
    assert b'href="https://example.edu/lab/train?' in made.data
    [problem] = made.problems
    assert "Stop 2" in str(problem) and "five" in str(problem)


def test_a_web_page_is_in_the_language_of_the_visitor_who_saves_it():
    stop = Stop(Screen("train", {"corpus": "low 5000", "kind": "counts"}))
    with in_language("pt"):
        page = saved(Lesson("Aula", (stop,))).data.decode()
    assert '<html lang="pt">' in page and "×5.000" in page and "×5,000" not in page


def test_every_built_in_stop_has_a_figure_in_its_web_page(model, real):
    real("bert"), real("smollm2")
    stops = {stop.title: stop for lesson in BUILT_IN.values() for stop in lesson.stops}
    made = saved(Lesson("All", tuple(stops.values())))
    templates = made.data.split(b"<template>")[1:]
    assert len(templates) == len(stops) and made.problems == ()
    assert all(b"data-token" in each or b"<svg" in each for each in templates)


def test_past_the_limit_the_largest_stop_is_named(monkeypatch):
    monkeypatch.setattr(web_page.limits, "WEB_PAGE_BYTES", 2**20)
    with pytest.raises(TokenizerError, match=r'Stop 2, "Count the pairs", is too large'):
        web_page._check_size(BUILT_IN["demo"], [100_000, 900_000, 200_000])

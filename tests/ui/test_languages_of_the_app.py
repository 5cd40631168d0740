"""What the shared parts of a page do in a language other than English."""

import re
from urllib.parse import urlencode

import pytest
from streamlit.testing.v1 import AppTest

from bpe.course import keys, lesson_file, library
from bpe.course.library import BUILT_IN
from bpe.messages import in_language
from bpe.ui import files, owner, show, tokenizers
from tests import pseudo


@pytest.fixture
def in_pseudo_language():
    with pseudo.installed():
        yield


@pytest.mark.parametrize(
    "sentence",
    [
        '第3行："five"不是次数，请写一个整数（例如“low 5”）。',
        "GPT-2无法下载；请选择vocab.json、merges.txt或.tiktoken文件！",
        "¿Es «hola» un token? ¡Sí! Son 1,5\u00a0MB, el 26\u00a0%.",
    ],
)
def test_a_sentence_of_another_language_is_shown_as_ordinary_text(sentence):
    assert show.literal(sentence) == sentence


@pytest.mark.parametrize(
    "typed",
    [
        "![图](y)",
        "**粗**",
        "www.a.cn",
        "a-www.a.cn",
        "a@b.cn",
        ":red[红]",
        "a:红",
        "$x$",
        "<b>",
        "`",
    ],
)
def test_a_users_text_in_a_chinese_sentence_is_never_markup(typed):
    outside_code = re.sub(r"(`+) .*? \1", "", show.literal(f"第3行：{typed}不是次数。"))
    assert re.fullmatch(r"第3行：[图粗红]?(不是次数)?。", outside_code)


def test_a_csv_names_its_tokenizers_in_english(in_pseudo_language):
    small = tokenizers.built_in("english")
    labelled = tokenizers.labelled({"english": small, "file": small})
    english = files.tokens_csv(labelled, "a", False, False)
    with in_language(pseudo.CODE):
        assert files.tokens_csv(labelled, "a", False, False) == english
    assert b"Small English BPE" in english and b"Your file" in english


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_lesson_has_no_braces_and_only_its_words_are_translated(
    name, in_pseudo_language
):
    with in_language(pseudo.CODE):
        lesson = library.translated(name)
    assert lesson.title == pseudo.widened(BUILT_IN[name].title)
    for stop, english in zip(lesson.stops, BUILT_IN[name].stops, strict=True):
        assert not re.search("[{}]", english.title + english.question + english.answer)
        assert (stop.screen, stop.id) == (english.screen, english.id)
        assert stop.answer == pseudo.widened(english.answer)


def test_the_projector_and_a_copy_have_a_built_in_lesson_in_the_visitors_language(
    visit, in_pseudo_language
):
    question = pseudo.widened(BUILT_IN["demo"].stops[1].question)
    assert question in visit("/?lesson=demo&stop=2&lang=xx").go("/train").text
    teacher = visit("/teach?lesson=demo&lang=xx")
    assert question in teacher.text
    teacher.press(pseudo.widened("Copy and change it"))
    assert teacher.cached("own lesson").lesson.stops[1].question == question


def test_a_teachers_own_words_are_never_looked_up(visit, in_pseudo_language):
    query = urlencode({"own_lesson": lesson_file.write(BUILT_IN["demo"]), "lesson": "own"})
    assert BUILT_IN["demo"].stops[0].question in visit(f"/?{query}&lang=xx").text


def test_a_notice_follows_a_change_of_language(visit, in_pseudo_language):
    page = visit("/train?merges=many")
    assert "The link sets merges" in page.messages
    page.session.state.record(keys.LANG, pseudo.CODE)
    assert pseudo.widened("The link sets") in page.run().messages


def test_a_failure_is_told_in_the_visitors_language(in_pseudo_language, monkeypatch):
    def fail():
        from bpe.ui import server

        server.hide_traceback(ValueError())

    monkeypatch.setattr(owner, "is_owner", lambda: False)
    app = AppTest.from_function(fail)
    app.query_params["lang"] = pseudo.CODE
    assert app.run().error[0].value.startswith(pseudo.widened("This page has failed"))

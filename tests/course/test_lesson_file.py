import json
import random

import pytest

from bpe import TokenizerError, limits
from bpe.course import lesson_file
from bpe.course.lesson import Lesson, Stop, new_stop
from bpe.course.library import BUILT_IN
from bpe.course.links import Screen
from bpe.inputs.files import File

UPLOAD = Screen("train", {"preset": "file", "corpus_files": (File("a.txt", b"\xff"),)})
LESSON = Lesson(
    "Aula 1 <b>",
    (
        Stop(UPLOAD, "Um", "¿Qué?\nلماذا", "</script>", until=3, minute=5),
        Stop(Screen("", {"text": "é"}, frozenset({"text"}), complete=True), "Dois"),
        Stop(Screen("bytes", {}), "Três"),
    ),
)


def read(document):
    return lesson_file.read(File("a.json", json.dumps(document).encode()))


def as_document(lesson):
    return json.loads(lesson_file.write(lesson))


@pytest.mark.parametrize("lesson", [LESSON, Lesson(), *BUILT_IN.values()])
def test_a_lesson_comes_back_whole_from_its_file(lesson):
    assert read(as_document(lesson)) == (lesson, ())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"page": "rhymes"}, 'lacks, "rhymes"'),
        ({"values": 3}, "damaged"),
        ({"question": ["a"]}, "damaged"),
        ({"until": -1}, "damaged"),
        ({"files": {"corpus_files": [{"name": "a", "base64": "é"}]}}, "damaged"),
    ],
)
def test_a_stop_that_cannot_be_read_is_named_and_the_others_open(change, cause):
    document = as_document(LESSON)
    document["stops"][1] |= change
    lesson, [problem] = read(document)
    assert [stop.title for stop in lesson.stops] == ["Um", "Três"]
    assert "a.json: stop 2 " in str(problem) and cause in str(problem)


def test_stops_that_were_copied_in_an_editor_are_changed_one_at_a_time():
    document = as_document(LESSON)
    document["stops"] = [document["stops"][0]] * 3
    lesson, _ = read(document)
    assert len(lesson.without(lesson.stops[1].id).stops) == 2


def test_any_damage_gives_a_refusal_or_a_lesson_that_can_be_saved_again():
    rng = random.Random(0)
    junk = [None, -1, 1.5, True, "x", [], [1], {"a": 1}, "\ud800", {"step": "x"}, {"section": []}]
    opened = 0
    for _ in range(1000):
        document = as_document(LESSON)
        part = rng.choice([document, *document["stops"]])
        part[rng.choice(list(part))] = rng.choice(junk)
        try:
            lesson, _ = read(document)
        except TokenizerError:
            continue
        opened += 1
        assert lesson_file.write(lesson).encode() and all(s.first_step >= 0 for s in lesson.stops)
    assert 500 < opened < 1000


def test_the_number_of_stops_is_limited():
    full = Lesson("", LESSON.stops[2:] * limits.STOPS)
    with pytest.raises(TokenizerError, match="which is the limit"):
        full.with_stop(LESSON.stops[0])
    with pytest.raises(TokenizerError, match="has 198 stops"):
        read(as_document(Lesson("", full.stops * 2)))


def test_a_screen_of_one_lesson_becomes_a_stop_without_that_lesson():
    shown = {"step": "2", "lesson": "own", "own_lesson": "{}", "stop": "3", "projector": "1"}
    assert new_stop(Screen("train", shown), "", "", "", 9).screen.values == {"step": "2"}


@pytest.mark.parametrize(
    ("step", "last", "until"),
    [(0, 14, 14), (3, 12, 4), (12, 12, 12), (0, 3000, 1), (0, None, None)],
)
def test_the_clicker_plays_a_new_stop_only_through_steps_that_exist(step, last, until):
    assert new_stop(Screen("train", {"step": str(step)}), "", "", "", last).until == until


def test_a_saved_web_page_is_not_taken_for_a_damaged_lesson_file():
    with pytest.raises(TokenizerError, match="Open it in a browser"):
        lesson_file.read(File("Aula.HTML", b"<!doctype html>"))

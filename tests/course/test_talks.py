import pytest

from bpe.course import links, talks
from bpe.course.chapters import COURSE
from bpe.course.talks import TALKS
from scripts import teachers_guide


def test_the_guide_lists_the_lessons_that_the_app_presents():
    assert teachers_guide.GUIDE.read_text("utf-8").endswith(teachers_guide.tables())


@pytest.mark.parametrize("name", TALKS)
def test_a_lesson_goes_forward_in_time_through_pages_that_exist(name):
    stops = TALKS[name].stops
    minutes = [stop.minute for stop in stops]
    assert minutes == sorted(set(minutes))
    assert {stop.screen.page for stop in stops} <= {chapter.address for chapter in COURSE}


def test_a_link_to_a_stop_opens_its_screen_on_the_projector_and_can_change_it():
    screen = talks.followed(links.from_query("", {"lesson": "demo", "stop": "4", "step": "1"}))
    assert screen.page == "train"
    assert {"preset": "low", "step": "1", "projector": "1"}.items() <= screen.values.items()


@pytest.mark.parametrize("query", ["lesson=demo&stop=7", "lesson=demo&stop=x", "lesson=other"])
def test_a_stop_or_a_lesson_that_does_not_exist_is_named(visit, query):
    assert "The link sets" in visit(f"/bytes?{query}").messages

import pytest

from bpe.course import keys
from bpe.course.chapters import COURSE
from scripts import link_keys


def test_the_manual_lists_the_keys_as_they_are_declared():
    assert link_keys.MANUAL.read_text("utf-8").endswith(link_keys.tables())


@pytest.mark.parametrize("chapter", COURSE, ids=lambda chapter: chapter.script)
def test_a_lesson_does_not_declare_a_shared_key_again(chapter):
    assert not link_keys.own_keys(chapter).keys() & keys.shared().keys()

"""What is no longer wanted is freed at once, with no help from the garbage collector."""

import gc
import weakref

import pytest
from streamlit.runtime.media_file_manager import MediaFileManager

import bpe
from bpe.core.model import Rule
from bpe.course.presets import everyday_passage
from bpe.ui import downloads, work


@pytest.fixture(autouse=True)
def no_collector(monkeypatch):
    # AppTest's mock of the server would keep every download's function, in cycles of its own.
    monkeypatch.setattr(MediaFileManager, "add_deferred", lambda *_, **__: "file")
    monkeypatch.setattr(work, "_shared", lambda key, make: make())
    gc.disable()
    yield
    gc.enable()


def watched(visitor, *slots):
    return [weakref.ref(visitor.app.session_state["cache"][slot][1]) for slot in slots]


def test_a_replaced_run_is_freed_with_its_films_and_tokenizers(visit):
    visitor = visit("/train?corpus=low+lower+lowest")
    old = watched(visitor, "BPE", "training film", "tokenizer to export")
    old += watched(visitor.go("/encode"), "tokenizer at a step", "film")
    visitor.set(corpus="new newer newest")
    assert [reference() for reference in old] == [None] * 5


def test_a_long_runs_player_is_made_on_request_and_freed_with_its_page(visit, monkeypatch):
    monkeypatch.setattr(downloads, "_INSTANT_STEPS", 0)
    monkeypatch.setattr(downloads, "_QUICK_STEPS", 0)
    monkeypatch.setattr(downloads, "_MOST_STEPS", 3)
    visitor = visit("/wordpiece?preset=low&merges=5")
    assert "the first 3 of 5 steps" in visitor.captions
    visitor.press("Make the player").run()
    file = visitor.app.session_state["offers"]["download-player-html"][0](None)
    assert b"WordPiece training (the first 3 of 5 steps)" in file
    _, reel = visitor.app.session_state["cache"]["saved player"]
    visitor.go("/encode")
    assert reel() is None


def test_a_tokenizer_has_no_object_for_each_merge():
    def rules():
        return sum(type(thing) is Rule for thing in gc.get_objects())

    before = rules()
    tokenizer = bpe.train(everyday_passage(), merges=100).tokenizer()
    assert (len(tokenizer.model.rules), rules()) == (100, before)


def test_a_presets_film_is_made_once_for_all_and_ones_own_is_not_kept(visit):
    assert visit("/train?preset=hug").film["film"] == visit("/train?preset=hug").film["film"]
    assert visit("/train?corpus=hug").film["film"] != visit("/train?corpus=hug").film["film"]

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from bpe.ui.turns import Turns


def test_quick_pieces_of_work_never_overlap():
    turns, events = Turns(longest=60), []

    def work(_):
        with turns.turn():
            events.append("start")
            time.sleep(0.002)
            events.append("end")

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(24)))
    assert events == ["start", "end"] * 24


def test_work_that_outlasts_its_turn_holds_no_one_up():
    turns, has_run = Turns(longest=0.01), threading.Event()

    def quick():
        with turns.turn():
            has_run.set()

    with turns.turn():
        threading.Thread(target=quick).start()
        assert has_run.wait(30)


def test_work_that_fails_gives_up_its_turn():
    turns, has_run = Turns(longest=3600), threading.Event()
    with pytest.raises(ZeroDivisionError), turns.turn():
        _ = 1 / 0

    def next_in_line():
        with turns.turn():
            has_run.set()

    threading.Thread(target=next_in_line, daemon=True).start()
    assert has_run.wait(30)

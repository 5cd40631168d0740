import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from bpe.ui.turns import Turns

AN_HOUR = 3600


def another_gets_a_turn(turns):
    has_run = threading.Event()

    def work():
        with turns.turn():
            has_run.set()

    threading.Thread(target=work, daemon=True).start()
    return has_run.wait(30)


def test_quick_pieces_of_work_never_overlap():
    turns, events = Turns(longest=AN_HOUR), []

    def work(_):
        with turns.turn():
            events.append("start")
            time.sleep(0.002)
            events.append("end")

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(24)))
    assert events == ["start", "end"] * 24


def test_work_that_outlasts_its_turn_holds_no_one_up():
    turns = Turns(longest=0.01)
    with turns.turn():
        assert another_gets_a_turn(turns)


def test_work_that_waits_for_something_can_leave_its_turn():
    turns = Turns(longest=AN_HOUR)
    with turns.turn():
        turns.leave()
        assert another_gets_a_turn(turns)


def test_work_that_fails_gives_up_its_turn():
    turns = Turns(longest=AN_HOUR)
    with pytest.raises(ZeroDivisionError), turns.turn():
        _ = 1 / 0
    assert another_gets_a_turn(turns)

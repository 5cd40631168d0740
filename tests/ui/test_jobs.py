import asyncio
import time
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial

import psutil
import pytest
from starlette.requests import Request
from streamlit.testing.v1 import AppTest

import bpe
from bpe.course.presets import everyday_passage
from bpe.course.state import State
from bpe.lessons.playground.chat.prompt import SANDBOX
from bpe.limits import MB
from bpe.ui import cache, downloads, jobs, routes, work, worker
from bpe.ui.jobs import Job
from bpe.ui.visitor import Offers, Session
from tests.ui import slow_work

LARGE = partial(slow_work.endless, b"x" * MB)


@pytest.fixture(autouse=True)
def one_place(monkeypatch, visit):
    monkeypatch.setattr(cache, "_shared", OrderedDict())
    monkeypatch.setattr(jobs, "PLACES", 1)
    monkeypatch.setattr(jobs, "PATIENCE", 120)
    yield
    for job in list(jobs._line):
        job.stop()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_jobs_of_a_size_take_turns_and_a_small_one_passes_them():
    first, second, third = Job(LARGE), Job(LARGE), Job(LARGE)
    assert jobs.call(slow_work.process_id) != psutil.Process().pid
    assert (first.status, second.status) == ("running", "waiting")
    _, said = work._progress_of(third, "Training…")
    assert said == "Waiting for its turn, behind 2 other jobs…"

    second.stop()
    assert second.wait(0) and second._process is None
    first.stop()
    until(lambda: third.status == "running")


def test_one_visitor_can_queue_only_so_much_and_the_others_go_on():
    def ask_as(visitor):
        context = copy_context()
        context.run(jobs.visitor.set, visitor)
        return context.run(Job, LARGE)

    queued = [ask_as("ada") for _ in range(jobs.MOST_OF_A_VISITOR)]
    with pytest.raises(bpe.TokenizerError, match="limit for one visitor"):
        ask_as("ada")
    assert ask_as("bo").status == "waiting"
    queued[-1].stop()
    assert ask_as("ada").status == "waiting"


def test_a_chat_template_does_not_wait_behind_other_work():
    busy = Job(slow_work.endless)
    assert jobs.call(("{{ 6 * 7 }}", [{}]), SANDBOX) == {"texts": ["42"]}
    assert busy.status == "running"


def test_a_job_runs_at_low_priority_and_ends_when_its_visitor_has_left(monkeypatch):
    monkeypatch.undo()
    job = Job(slow_work.endless)
    until(lambda: job._process)
    process = psutil.Process(job._process.pid)
    until(lambda: process.nice() == getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
    monkeypatch.setattr(jobs, "PATIENCE", 0.2)
    until(lambda: not process.is_running())
    assert job.status == "forgotten"


def test_a_job_waits_if_memory_would_be_short_and_is_refused_if_it_is(monkeypatch):
    monkeypatch.setattr(jobs, "PLACES", 2)
    monkeypatch.setattr(jobs, "MEMORY", 200 * MB)
    greedy, patient = Job(partial(slow_work.endless, megabytes=200)), Job(slow_work.endless)
    assert patient.status == "waiting"
    assert greedy.wait(60)
    with pytest.raises(bpe.TokenizerError, match=r"needs more than the 200 MB of memory"):
        greedy.result()
    until(lambda: patient.status == "running")


@pytest.mark.parametrize("train", [bpe.train, bpe.train_wordpiece, bpe.train_unigram])
def test_counting_words_reports_its_progress_and_changes_nothing(train, monkeypatch):
    text, reports = everyday_passage()[:400], []
    monkeypatch.setattr(worker, "_CHUNK", 100)
    monkeypatch.setattr(worker, "_send", lambda kind, report: reports.append(report))
    run = worker.counting_words(train, text, worker._report)
    worded = [(share, str(stage)) for share, stage in reports[:5]]
    assert worded == [*((n / 4, "Counting words…") for n in range(4)), (0, "")]
    assert run.learned() == train(text).learned()


def page(function, on_request, shared=False):
    import streamlit as st

    from bpe.ui import show, visitor, work

    visitor.begin_session("", None)
    with show.refusals():
        if on_request:
            work.on_request("slot", "key", function, "Make", "Making…")
        else:
            st.text(work.result("slot", "key", function, "Working…", long=True, shared=shared))


def test_a_killed_worker_can_be_started_again(tmp_path):
    function = partial(slow_work.dies_once, tmp_path / "died")
    app = AppTest.from_function(page, args=(function, False), default_timeout=60).run()
    assert "cut short" in app.error[0].value
    app.button("again:slot").click().run()
    assert app.text[0].value == "finished"


def test_a_request_that_failed_says_so_and_can_be_made_again(tmp_path):
    function = partial(slow_work.dies_once, tmp_path / "died")
    app = AppTest.from_function(page, args=(function, True), default_timeout=60).run()
    app.button("start:slot").click().run()
    assert "cut short" in app.error[0].value
    assert [button.label for button in app.button] == ["Make"]


def test_a_visitor_who_comes_back_finds_the_work_started_anew():
    left = Job(slow_work.endless)
    left.stop("forgotten")
    app = AppTest.from_function(page, args=(slow_work.process_id, False), default_timeout=60)
    app.session_state["session"] = Session(State(), cache={"slot": ("key", left)})
    assert app.run().text[0].value.isdigit()


def test_a_worker_makes_the_same_player_as_the_server(visit, monkeypatch):
    def saved():
        offers = visit("/train?preset=low&merges=2").unfold("downloads").session.offers
        return offers["download-player-html"][0](None)

    here = saved()
    monkeypatch.setattr(downloads, "_INSTANT_STEPS", 0)
    assert saved() == here


def test_a_presets_job_is_done_once_for_all_visitors():
    def visitor(shared):
        arguments = slow_work.process_id, False, shared
        return AppTest.from_function(page, args=arguments, default_timeout=60).run().text[0].value

    assert visitor(shared=True) == visitor(shared=True) != visitor(shared=False)


def test_a_downloads_job_ends_when_its_tab_hangs_up(monkeypatch):
    offers = Offers(file=(lambda _: jobs.call(slow_work.endless), "file.txt"))
    monkeypatch.setitem(routes._by_session, "visitor", offers)
    started, messages = [], [{"type": "http.request", "body": b"null"}]

    async def receive():
        if messages:
            return messages.pop()
        await asyncio.to_thread(until, lambda: jobs._line)
        started.extend(jobs._line)
        return {"type": "http.disconnect"}

    scope = {"type": "http", "path_params": {"session": "visitor", "name": "file"}}
    with ThreadPoolExecutor() as thread:  # Playwright may hold this thread's event loop
        thread.submit(asyncio.run, routes._respond(Request(scope, receive))).result()
    assert [job.status for job in started] == ["forgotten"]

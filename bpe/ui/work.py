"""Work that may take long: it runs in a worker, under a progress bar and a button that stops it."""

import weakref
from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe.errors import TokenizerError
from bpe.messages import Wording, language, tr
from bpe.ui import cache, memory, show, worker
from bpe.ui.jobs import Job
from bpe.ui.visitor import drawing, is_being_saved, session

T = TypeVar("T")


def result(
    slot: str,
    key: Hashable,
    function: Callable[..., T],
    doing: Wording,
    *,
    long: bool,
    shared: bool = False,
) -> T:
    """The result of `function`, which takes a `progress` argument. It is cached as by `cache.get`.

    It serves every language. If it must hold worded text, put the language in `key`, and pass a
    function that is `bound` to it.

    Long work goes on through reruns of the page, and ends soon after the last run that wanted it.
    """
    place = st.empty()
    if not long or is_being_saved():  # which happens in a worker already
        make = function if shared else partial(_if_there_is_room, function)
        return cache.get(slot, key, make, shared=shared)
    # A job for all is needed only until anyone's has finished.
    for_all = cache.shared_entry(slot, key) if shared else None
    if _is_forgotten(slot):
        cache.forget(slot)
    if for_all and for_all.is_made:
        _stop(slot)
        return for_all.get(function)
    job = cache.get(slot, key, lambda: Job(function))
    _watch(job, slot, doing, place, unless=lambda: bool(for_all and for_all.is_made))
    has_outcome = job.status in ("done", "refused") or (for_all and for_all.is_made)
    if not has_outcome and drawing().once(f"again:{slot}"):  # a page may ask more than once
        place.button(tr("Start again"), key=f"again:{slot}", on_click=cache.forget, args=(slot,))
    value: T = for_all.get(job.result) if for_all else job.result()
    return value


def read(slot: str, key: Hashable, function: Callable[[], T], doing: Wording, *, long: bool) -> T:
    """`result`, for a reader of files, which takes no `progress`."""
    if not long or is_being_saved():
        return cache.get(slot, key, partial(_if_there_is_room, function))
    value: T = result(slot, key, partial(worker.without_progress, function), doing, long=True)
    return value


def on_request(
    slot: str, key: Hashable, function: Callable[..., T], label: Wording, doing: Wording
) -> T | None:
    """Long work that a button starts, in the visitor's language.

    The result lasts only while something else holds it.
    """
    key = key, language.get()
    kept, place = session().cache, st.empty()
    if slot in kept and (kept[slot][0] != key or _is_forgotten(slot)):
        cache.forget(slot)
    _, held = kept.get(slot, (key, None))
    value: T | None = held() if isinstance(held, weakref.ref) else None
    if value is not None:
        return value
    if not isinstance(held, Job) or held.status == "stopped":
        if not place.button(str(label), key=f"start:{slot}"):
            return None
        kept[slot] = key, Job(function)
        st.rerun()  # a run may draw the button only once, and it is needed again after a failure
    _watch(held, slot, doing, place)
    try:
        made: T = held.result()
    except TokenizerError as failure:
        cache.forget(slot)
        with place.container():
            st.button(str(label), key=f"start:{slot}")
            show.error(failure)
        return None
    kept[slot] = key, weakref.ref(made)
    return made


def _if_there_is_room(function: Callable[[], T]) -> T:
    memory.check_room()
    return function()


def _watch(
    job: Job,
    slot: str,
    doing: Wording,
    place: DeltaGenerator,
    unless: Callable[[], bool] = lambda: False,
) -> None:
    """Show how a job is getting on, until it is over. It is stopped once `unless` is true."""
    if job.wait(0):
        return
    with place.container():
        bar = st.progress(*_progress_of(job, doing))
        st.button(
            tr("Stop", "a verb, on a button"), key=f"stop:{slot}", on_click=_stop, args=(slot,)
        )
    while not job.wait(0.25):
        if unless():
            job.stop()
        bar.progress(*_progress_of(job, doing))  # here Streamlit can end this run of the page
    place.empty()


def _progress_of(job: Job, doing: Wording) -> tuple[float, str]:
    if job.status == "waiting" and (ahead := job.ahead()):
        return 0.0, tr(
            "Waiting for its turn, behind {count, plural, one {# other job} other {# other jobs}}…",
            count=len(ahead),
        )
    label = str(job.stage or doing)
    if not job.share and job.age >= 2:  # one long word or one file has no share to report
        label = tr("{doing} {seconds} s", doing=label, seconds=round(job.age))
    return min(job.share, 1.0), label


def _job(slot: str) -> Job | None:
    _, value = session().cache.get(slot, (None, None))
    return value if isinstance(value, Job) else None


def _is_forgotten(slot: str) -> bool:
    """Whether the slot's job ended because its visitor was away."""
    job = _job(slot)
    return job is not None and job.status == "forgotten"


def _stop(slot: str) -> None:
    if job := _job(slot):
        job.stop()

"""Doing work once. Every cache here is bounded, and is keyed by what the result was made from."""

import threading
import weakref
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe.algorithms.run import AnyRun
from bpe.core.readable import counted
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError
from bpe.render.player.training import TrainingFilm
from bpe.ui import show, turns
from bpe.ui.jobs import Job
from bpe.ui.visitor import state

T = TypeVar("T")


def _cache() -> dict[str, Any]:
    """This visitor's results and jobs. None of it is state: all can be made again."""
    cache: dict[str, Any] = st.session_state.setdefault("cache", {})
    return cache


def remembered(slot: str, key: Hashable, make: Callable[[], T]) -> T:
    """`make()`, kept for this visitor until the slot is wanted for another key."""
    kept = _cache()
    if slot not in kept or kept[slot][0] != key:
        _forget(slot)  # so that two large results are never held at once
        kept[slot] = key, make()
    value: T = kept[slot][1]
    return value


def common(slot: str, key: Hashable, make: Callable[[], T]) -> T:
    """`remembered`, but made once for everyone while the page shows only what the app came with."""
    if state().shows_own_input():
        return remembered(slot, key, make)
    return remembered(slot, key, lambda: ready_made(slot, key, make))


def ready_made(slot: str, key: Hashable, make: Callable[[], T]) -> T:
    """`make()`, once for everyone. The key must hold nothing of a visitor's own."""
    return _ready_made(slot, key).get(make)


class _Once:
    """One result. Those who want it while it is being made wait for it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._made: list[Any] = []

    @property
    def is_made(self) -> bool:
        return bool(self._made)

    def get(self, make: Callable[[], T]) -> T:
        with self._lock:
            if not self._made:
                self._made.append(make())
        value: T = self._made[0]
        return value


@lru_cache(maxsize=200)
def _ready_made(slot: str, key: Hashable) -> _Once:
    """Apart from `_shared`, so that a class's own corpora never push the presets out."""
    return _Once()


@st.cache_resource(max_entries=64, show_spinner=False)
def _shared(key: str, _make: Callable[[], Any]) -> Any:
    """A small result of a visitor's own input, which a whole class may have from one link."""
    return _make()


def result(slot: str, key: Hashable, function: Callable[..., T], doing: str, *, long: bool) -> T:
    """The result of `function`, which takes a `progress` argument.

    Long work runs in another process, under a progress bar and a button that stops it. It goes on
    through reruns of the page, and ends soon after the last run that wanted it.
    """
    place = st.empty()
    if not long:
        made: T = common(slot, key, lambda: _shared(repr((slot, key)), function))
        return made
    # A preset's job is needed only until anyone's has finished.
    ready = _Once() if state().shows_own_input() else _ready_made(slot, key)
    if _is_forgotten(slot):
        _forget(slot)
    if ready.is_made:
        _stop(slot)
        return ready.get(function)
    job = remembered(slot, key, lambda: Job(function))
    _watch(job, slot, doing, place, unless=lambda: ready.is_made)
    if job.status not in ("done", "refused") and not ready.is_made:
        place.button("Start again", key=f"again:{slot}", on_click=_forget, args=(slot,))
    value: T = ready.get(job.result)
    return value


def on_request(
    slot: str, key: Hashable, function: Callable[..., T], label: str, doing: str
) -> T | None:
    """Long work that a button starts. The result lasts only while something else holds it."""
    kept, place = _cache(), st.empty()
    if slot in kept and (kept[slot][0] != key or _is_forgotten(slot)):
        _forget(slot)
    _, held = kept.get(slot, (key, None))
    value: T | None = held() if isinstance(held, weakref.ref) else None
    if value is not None:
        return value
    if not isinstance(held, Job) or held.status == "stopped":
        if not place.button(label, key=f"start:{slot}"):
            return None
        kept[slot] = key, Job(function)
        st.rerun()  # a run may draw the button only once, and it is needed again after a failure
    _watch(held, slot, doing, place)
    try:
        made: T = held.result()
    except TokenizerError as failure:
        _forget(slot)
        with place.container():
            st.button(label, key=f"start:{slot}")
            show.error(failure)
        return None
    kept[slot] = key, weakref.ref(made)
    return made


def _watch(
    job: Job,
    slot: str,
    doing: str,
    place: DeltaGenerator,
    unless: Callable[[], bool] = lambda: False,
) -> None:
    """Show how a job is getting on, until it is over. It is stopped once `unless` is true."""
    if job.wait(0):
        return
    turns.of_pages.leave()
    with place.container():
        bar = st.progress(*_progress_of(job, doing))
        st.button("Stop", key=f"stop:{slot}", on_click=_stop, args=(slot,))
    while not job.wait(0.25):
        if unless():
            job.stop()
        bar.progress(*_progress_of(job, doing))  # here Streamlit can end this run of the page
    place.empty()


def _progress_of(job: Job, doing: str) -> tuple[float, str]:
    if job.status == "waiting" and (ahead := job.ahead()):
        return 0.0, f"Waiting for its turn, behind {counted(len(ahead), 'other job')}…"
    return min(job.share, 1.0), job.stage or doing


def _job(slot: str) -> Job | None:
    _, value = _cache().get(slot, (None, None))
    return value if isinstance(value, Job) else None


def _is_forgotten(slot: str) -> bool:
    """Whether the slot's job ended because its visitor was away."""
    job = _job(slot)
    return job is not None and job.status == "forgotten"


def _stop(slot: str) -> None:
    if job := _job(slot):
        job.stop()


def _forget(slot: str) -> None:
    """Empty a slot, and those whose keys hold its value: the films and tokenizers of an old run."""
    kept = _cache()
    _, value = kept.pop(slot, (None, None))
    if isinstance(value, Job):
        value.stop()
        value = value.result() if value.status == "done" else None
    # Only these are compared by identity, so that no later key can be equal to one that holds them.
    if isinstance(value, AnyRun | Tokenizer | TrainingFilm):
        for other, (key, _) in list(kept.items()):
            if _holds(key, value):
                _forget(other)


def _holds(key: Hashable, value: object) -> bool:
    return key is value or (isinstance(key, tuple) and any(_holds(part, value) for part in key))

"""Doing work once. Every cache here is bounded, and is keyed by what the result was made from."""

import gc
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

from bpe.errors import TokenizerError
from bpe.ui.worker import Job

T = TypeVar("T")

# Frames are many small objects, few of them in cycles. At Python's usual threshold of 700, the
# collector would spend half of a rerun looking through them and through the loaded vocabularies.
gc.set_threshold(50_000)


def _cache() -> dict[str, Any]:
    """This visitor's results and jobs. None of it is state: all can be made again."""
    cache: dict[str, Any] = st.session_state.setdefault("cache", {})
    return cache


def remembered(slot: str, key: Hashable, make: Callable[[], T]) -> T:
    """`make()`, kept for this visitor until the slot is wanted for another key."""
    kept = _cache()
    if slot not in kept or kept[slot][0] != key:
        kept.pop(slot, None)  # so that two large results are never held at once
        kept[slot] = key, make()
    value: T = kept[slot][1]
    return value


def shared(key: Hashable, make: Callable[[], T]) -> T:
    """`make()`, for a small result that a whole class may want. The key must determine it."""
    value: T = _shared(repr(key), make)
    return value


@st.cache_resource(max_entries=64, show_spinner=False)
def _shared(key: str, _make: Callable[[], Any]) -> Any:
    return _make()


def result(slot: str, key: Hashable, function: Callable[..., T], doing: str, *, long: bool) -> T:
    """The result of `function`, which takes a `progress` argument.

    Long work runs in another process, under a progress bar and a button that abandons it. It goes
    on through reruns of the page.
    """
    place = st.empty()
    if not long:
        _abandon(slot)
        return remembered(slot, key, lambda: shared((slot, key), function))
    kept = _cache()
    if slot in kept and kept[slot][0] != key:
        _abandon(slot)
    job = remembered(slot, key, lambda: _start(function))
    if not job.wait(0):
        with place.container():
            bar = st.progress(0.0, doing)
            st.button("Stop", key=f"stop:{slot}", on_click=job.abandon)
        while not job.wait(0.25):
            bar.progress(min(job.share, 1.0), doing)  # here Streamlit can end this run of the page
        place.empty()
    if job.abandoned:
        place.button("Start again", key=f"again:{slot}", on_click=kept.pop, args=(slot, None))
        raise TokenizerError("The work was stopped. Start it again, or choose something smaller.")
    value: T = job.result()
    return value


def freeze_memory() -> None:
    """Tell the collector that what is in memory now will stay, and need not be looked at again."""
    gc.collect()
    gc.freeze()


def _start(function: Callable[..., Any]) -> Job:
    gc.collect()  # earlier runs of the page may still hold the large result that this one replaces
    return Job(function)


def _abandon(slot: str) -> None:
    _, value = _cache().get(slot, (None, None))
    if isinstance(value, Job):
        value.abandon()

"""Doing work once. There are two caches: one for each visitor, and one for all.

Both are bounded, and keyed by what a result was made from. Nothing in them is state: all of it can
be made again.

A result is made in English, and serves every language: so it holds messages, and no worded text.
One that does hold such text, as a picture does, must be asked for as `worded`.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from bpe.algorithms.run import AnyRun
from bpe.core.tokenizer import Tokenizer
from bpe.messages import ENGLISH, in_language, language
from bpe.render.player.training import TrainingFilm
from bpe.ui.jobs import Job
from bpe.ui.visitor import session

T = TypeVar("T")

_MOST_SHARED = 300


def get(
    slot: str, key: Hashable, make: Callable[[], T], *, shared: bool = False, worded: bool = False
) -> T:
    """`make()`, kept for this visitor until the slot is wanted for another key.

    If `shared`, it is made once for all visitors. Then the key must hold nothing of anyone's own.
    If `worded`, it is made in the visitor's language, and again for any other.
    """
    if worded:
        key = key, language.get()
    else:
        make = partial(_in_english, make)
    if shared:
        return shared_entry(slot, key).get(make)
    own = session().cache
    if slot not in own or own[slot][0] != key:
        forget(slot)  # so that two large results are never held at once
        own[slot] = key, make()
    value: T = own[slot][1]
    return value


def _in_english(make: Callable[[], T]) -> T:
    with in_language(ENGLISH):
        return make()


def is_shared(value: object) -> bool:
    """Whether it came from the cache for all, and so holds nothing of anyone's own."""
    return id(value) in _shared_values


def forget(slot: str) -> None:
    """Empty a slot, and those whose keys hold its value: the films and tokenizers of an old run."""
    own = session().cache
    _, value = own.pop(slot, (None, None))
    if isinstance(value, Job):
        value.stop()
        value = value.result() if value.status == "done" else None
    # Only these are compared by identity, so that no later key can be equal to one that holds them.
    if isinstance(value, AnyRun | Tokenizer | TrainingFilm):
        for other, (key, _) in list(own.items()):
            if _holds(key, value):
                forget(other)


def _holds(key: Hashable, value: object) -> bool:
    return key is value or (isinstance(key, tuple) and any(_holds(part, value) for part in key))


class SharedEntry:
    """One result for all. Those who want it while it is being made wait for it."""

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
                _shared_values[id(self._made[0])] = self
        value: T = self._made[0]
        return value


_shared: OrderedDict[Hashable, SharedEntry] = OrderedDict()  # the least recently used first
_shared_values: WeakValueDictionary[int, SharedEntry] = WeakValueDictionary()  # by `id`
_lock = threading.Lock()


def shared_entry(slot: str, key: Hashable) -> SharedEntry:
    with _lock:
        entry = _shared.setdefault((slot, key), SharedEntry())
        _shared.move_to_end((slot, key))
        if len(_shared) > _MOST_SHARED:
            _shared.popitem(last=False)
        return entry

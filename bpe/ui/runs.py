"""The visitor's own training runs, on the corpus in use."""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from typing import Any, TypeVar

import bpe
from bpe.algorithms.bpe.train import BPERun
from bpe.algorithms.merging.run import Run
from bpe.algorithms.settings import Settings
from bpe.algorithms.unigram.run import UnigramRun
from bpe.ui import corpus, settings, work, worker

T = TypeVar("T")

# Past these sizes, training takes more than about a third of a second.
_LONG_BPE, _LONG_WORDPIECE, _LONG_UNIGRAM = 600_000, 60_000, 20_000
_LONG_OWN_PATTERN = 60_000
_LONG_COUNTING = 2_000_000
_MANY_MERGES, _MANY_SCORED_MERGES = 5000, 1000


def bpe_run(fixed: Settings | None = None) -> BPERun:
    """With the side bar's settings, or apart from that run, with those that a page has fixed."""
    merges = settings.merges()
    chosen = replace(fixed, match_special=settings.boundaries()) if fixed else settings.of_bpe()
    size = corpus.in_use().size
    long_size = _LONG_OWN_PATTERN if chosen.pattern else _LONG_BPE
    long = size > long_size or min(size, merges) > _MANY_MERGES
    slot = f"BPE on {fixed.alphabet}" if fixed else "BPE"
    return _trained(slot, bpe.train, asdict(chosen) | {"merges": merges}, long=long)


def wordpiece_run() -> Run:
    options, size = settings.of_wordpiece(), corpus.in_use().size
    long = size > _LONG_WORDPIECE or min(size, options["merges"]) > _MANY_SCORED_MERGES
    return _trained("WordPiece", bpe.train_wordpiece, options, long=long)


def unigram_run() -> UnigramRun:
    options = settings.of_unigram()
    return _trained(
        "Unigram", bpe.train_unigram, options, long=corpus.in_use().size > _LONG_UNIGRAM
    )


def _trained(name: str, train: Callable[..., T], options: dict[str, Any], *, long: bool) -> T:
    loaded = corpus.in_use()
    function = partial(train, loaded.contents, **options)
    if long and isinstance(loaded.contents, str) and loaded.size > _LONG_COUNTING:
        function = partial(worker.counting_words, partial(train, **options), loaded.contents)
    return work.result(name, (loaded.key, repr(options)), function, f"Training {name}…", long=long)

"""Training on a visitor's corpus: at once if that is quick, and otherwise in a worker."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import bpe
from bpe.algorithms.bpe.train import BPERun
from bpe.algorithms.merging.run import Run
from bpe.algorithms.unigram.run import UnigramRun
from bpe.course.corpus import LoadedCorpus
from bpe.messages import Message
from bpe.ui import save_menu, work, worker
from bpe.ui.settings import Arguments

T = TypeVar("T")

# Past these sizes, training takes more than about a third of a second.
_LONG_BPE, _LONG_WORDPIECE, _LONG_UNIGRAM = 600_000, 60_000, 20_000
_LONG_OWN_PATTERN = 60_000
_LONG_COUNTING = 2_000_000
_MANY_MERGES, _MANY_SCORED_MERGES = 5000, 1000


def of_bpe(corpus: LoadedCorpus, settings: Arguments, slot: str = "BPE") -> BPERun:
    """A page that needs several runs at once gives each a `slot` of its own."""
    long_size = _LONG_OWN_PATTERN if settings.get("pattern") else _LONG_BPE
    long = corpus.size > long_size or min(corpus.size, settings["merges"]) > _MANY_MERGES
    return _trained("BPE", bpe.train, corpus, settings, long=long, slot=slot)


def of_wordpiece(corpus: LoadedCorpus, settings: Arguments) -> Run:
    merges = min(corpus.size, settings["merges"])
    long = corpus.size > _LONG_WORDPIECE or merges > _MANY_SCORED_MERGES
    return _trained("WordPiece", bpe.train_wordpiece, corpus, settings, long=long)


def of_unigram(corpus: LoadedCorpus, settings: Arguments) -> UnigramRun:
    long = corpus.size > _LONG_UNIGRAM
    return _trained("Unigram", bpe.train_unigram, corpus, settings, long=long)


def described(algorithm: str, corpus: LoadedCorpus) -> Message:
    """How a saved figure names a tokenizer that was trained here."""
    if preset := corpus.source.preset:
        return Message(
            "{algorithm}, trained on “{corpus}”", algorithm=algorithm, corpus=preset.label
        )
    return Message("{algorithm}, trained on your corpus", algorithm=algorithm)


def _trained(
    name: str,
    train: Callable[..., T],
    corpus: LoadedCorpus,
    settings: Arguments,
    *,
    long: bool,
    slot: str = "",
) -> T:
    function = partial(train, corpus.contents, **settings)
    if long and isinstance(corpus.contents, str) and corpus.size > _LONG_COUNTING:
        function = partial(worker.counting_words, partial(train, **settings), corpus.contents)
    key, slot = (corpus.key, repr(settings)), f"{slot or name} on {corpus.slot}"
    save_menu.note_tokenizer(described(name, corpus))
    shared = corpus.is_usual_with(settings)
    doing = Message("Training {algorithm}…", algorithm=name)
    return work.result(slot, key, function, doing, long=long, shared=shared)

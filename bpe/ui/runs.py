"""The visitor's own training runs, on the side bar's corpus."""

from dataclasses import asdict
from functools import partial
from typing import Any

import bpe
from bpe.algorithms.bpe.train import BPERun
from bpe.algorithms.merging.run import Run
from bpe.algorithms.unigram.run import UnigramRun
from bpe.ui import controls, corpus, state, work

# Past these sizes, training takes more than about a third of a second.
_LONG_BPE, _LONG_WORDPIECE, _LONG_UNIGRAM = 600_000, 60_000, 20_000
_MANY_MERGES = 5000
MOST_PIECES = 50_000
_BY_HAND = 40  # characters; a corpus this small starts in the mode that can be checked on paper
_BY_HAND_HELP = (
    "Best paths only, and one piece a round. Off: EM over all paths, as in SentencePiece."
)


def bpe_run(slot: str = "bpe", **changes: Any) -> BPERun:
    """The BPE run. With `changes` to its settings, a run that is kept apart, under `slot`."""
    setup = corpus.setup()
    options: dict[str, Any] = asdict(setup.settings) | {"merges": setup.merges} | changes
    size = setup.corpus.size
    long = size > _LONG_BPE or min(size, setup.merges) > _MANY_MERGES
    train = partial(bpe.train, setup.corpus.contents, **options)
    return work.result(slot, (setup.corpus.key, repr(options)), train, "Training BPE…", long=long)


def wordpiece_run() -> Run:
    setup = corpus.setup()
    settings = setup.settings
    # WordPiece marks the inside of a word, and so has no use for the space before it.
    options: dict[str, Any] = {
        "merges": setup.merges,
        "ties": settings.ties,
        "special_tokens": settings.special_tokens,
    }
    train = partial(bpe.train_wordpiece, setup.corpus.contents, **options)
    long = setup.corpus.size > _LONG_WORDPIECE or min(setup.corpus.size, setup.merges) > 1000
    key = setup.corpus.key, repr(options)
    return work.result("wordpiece", key, train, "Training WordPiece…", long=long)


def unigram_settings(*, with_controls: bool = False) -> dict[str, Any]:
    """Unigram's own settings. They start afresh with each corpus, as no value suits them all."""
    setup = corpus.setup()
    state.afresh(setup.corpus.key, "vocab_size", "by_hand")
    special, size = setup.settings.special_tokens, setup.corpus.size
    least = setup.corpus.characters + len(special)
    if isinstance(setup.corpus.contents, str):
        least += 1  # the mark for a space, which running text always begins with
    bounds = least + max(2, min(size // 20, 1000)), 1, MOST_PIECES
    if with_controls:
        vocab_size = controls.number("vocab_size", "Vocabulary size", *bounds, width=150)
        by_hand = controls.toggle("by_hand", "By hand", size <= _BY_HAND, help=_BY_HAND_HELP)
    else:
        vocab_size = controls.whole_number("vocab_size", *bounds)
        by_hand = controls.flag("by_hand", size <= _BY_HAND)
    return {"vocab_size": vocab_size, "by_hand": by_hand, "special_tokens": special}


def unigram_run(settings: dict[str, Any] | None = None) -> UnigramRun:
    setup, options = corpus.setup(), settings or unigram_settings()
    size = setup.corpus.size
    train = partial(bpe.train_unigram, setup.corpus.contents, **options)
    key = setup.corpus.key, repr(options)
    return work.result("unigram", key, train, "Training Unigram…", long=size > _LONG_UNIGRAM)

"""Each algorithm's trainer, by the name that the command line gives it."""

from collections.abc import Callable

from bpe.algorithms.bpe.train import train
from bpe.algorithms.run import AnyRun
from bpe.algorithms.unigram.train import train_unigram
from bpe.algorithms.wordpiece.train import train_wordpiece

TRAINERS: dict[str, Callable[..., AnyRun]] = {
    "bpe": train,
    "wordpiece": train_wordpiece,
    "unigram": train_unigram,
}

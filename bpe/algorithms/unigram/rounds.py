"""What a Unigram trainer records about each round of pruning."""

from dataclasses import dataclass

import numpy as np

from bpe.algorithms.unigram.lattice import Floats


@dataclass(frozen=True, eq=False)
class Round:
    """The pieces that a round starts with, cheapest to remove first."""

    pieces: list[str]
    counts: Floats
    scores: Floats
    costs: Floats  # infinite for a single character, which is never removed
    token_count: int  # this and the loss are over best paths, and leave out the run's `unmeasured`
    loss: float


def scores_of(counts: Floats) -> Floats:
    """Log probabilities.

    They are rounded because `tokenizers` misreads the last of 17 digits in a saved file, and that
    is enough to break a tie between two splits the other way.

    >>> scores_of(np.array([1.0, 3.0])).tolist()
    [-1.38629436112, -0.287682072452]
    """
    scores: Floats = np.log(counts / counts.sum())
    return scores.round(12)

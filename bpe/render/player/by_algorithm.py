"""How each algorithm is shown. Nothing else in `render` asks which algorithm it has."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from bpe.core.records import TracedWord
from bpe.core.tokenizer import Tokenizer
from bpe.messages import Message
from bpe.render.player.criteria import HighestCount, HighestScore
from bpe.render.player.film import Film
from bpe.render.player.lattice import explain_viterbi
from bpe.render.player.pruning import PruningFilm
from bpe.render.player.training import TrainingFilm
from bpe.render.player.word_steps import Explanations, explain_longest_match, explain_replay


class Pictures(NamedTuple):
    training: Callable[[Any], Film]  # from the algorithm's run
    encoding: Callable[[Tokenizer, Any, TracedWord], Explanations]  # with the algorithm's model
    steps_taken: Message  # the label of a slider over the steps of a run


PICTURES = {
    "BPE": Pictures(
        partial(TrainingFilm, criterion=HighestCount()), explain_replay, Message("Merges used")
    ),
    "WordPiece": Pictures(
        partial(TrainingFilm, criterion=HighestScore()),
        explain_longest_match,
        Message("Merges used"),
    ),
    "Unigram": Pictures(PruningFilm, explain_viterbi, Message("Rounds of pruning")),
}

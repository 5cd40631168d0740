"""Predict the merge: BPE's player, with the winner hidden."""

from bpe.render.player.criteria import HighestCount
from bpe.render.player.training import TrainingFilm
from bpe.ui import player, runs, show


def predict() -> None:
    run = runs.bpe_run()
    for note in run.notes:
        show.info(note)
    player.play(run, lambda: TrainingFilm(run, HighestCount()), predict=True)

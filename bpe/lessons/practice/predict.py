"""Predict the merge: BPE's player, with the winner hidden."""

from bpe.messages import Message
from bpe.render.player.criteria import HighestCount
from bpe.render.player.training import TrainingFilm
from bpe.ui import cache, corpus, player, runs, settings, show


def predict() -> None:
    chosen = corpus.choose()
    run = runs.of_bpe(chosen, settings.choose("bpe", chosen))
    for note in run.notes:
        show.info(note)
    player.play(
        run,
        lambda: TrainingFilm(run, HighestCount()),
        title=Message("Predict the merge"),
        subject=chosen.key,
        settings=run.settings,
        shared=cache.is_shared(run),
        predict=True,
    )

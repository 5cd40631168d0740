"""What follows WordPiece's player down the page: why its score is a gain in likelihood."""

from fractions import Fraction
from math import log

from bpe.algorithms.merging.run import Merge, Run, Step
from bpe.core.readable import counted
from bpe.render.nodes import Node, el
from bpe.render.player.criteria import HighestScore
from bpe.render.player.narration import arguments
from bpe.render.player.scene import Scene
from bpe.render.player.training import TrainingFilm


def film(run: Run) -> TrainingFilm:
    return TrainingFilm(run, HighestScore(), {"formula": _formula})


def _formula(scene: Scene) -> Node:
    if not scene.sums:
        return el("p", "No pair is left to score.")
    winner = scene.sums[0]
    score = f"{HighestScore().value(scene.step, winner.merge)} = {winner.merge.score}"
    return el(
        "div",
        el("p.formula", "score(a, b) = count(ab) / (count(a) × count(b))"),
        el("p.formula", "score(", arguments(winner), f") = {score}"),
        el("p", _likelihood(scene.step, winner.merge)),
    )


def _likelihood(step: Step, merge: Merge) -> str:
    left, right = map(step.frequency, merge.ids)
    token_count = step.token_count
    by_chance = Fraction(left * right, token_count)
    ratio = float(merge.count / by_chance)
    return (
        f"Among {counted(token_count, 'token')}, chance alone would put these two side by side "
        f"{left:,} × {right:,} / {token_count:,} = {float(by_chance):,.3g} times. The count is "
        f"{merge.count:,}, which is {ratio:,.1f} times as many: the score × {token_count:,}. "
        f"So spelling one occurrence as a single token multiplies the corpus's likelihood by about "
        f"{ratio:,.1f}, a gain of {log(ratio):.2f} in log likelihood."
    )

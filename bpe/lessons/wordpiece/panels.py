"""What follows WordPiece's player down the page: why its score is a gain in likelihood."""

from fractions import Fraction
from math import log

from bpe.algorithms.merging.run import Merge, Run, Step
from bpe.messages import Message, number
from bpe.render.nodes import Node, el
from bpe.render.player.criteria import HighestScore
from bpe.render.player.narration import arguments
from bpe.render.player.scene import Scene
from bpe.render.player.training import TrainingFilm


def film(run: Run) -> TrainingFilm:
    return TrainingFilm(run, HighestScore(), {"formula": _formula})


def _formula(scene: Scene) -> Node:
    if not scene.sums:
        return el("p", Message("No pair is left to score."))
    winner = scene.sums[0]
    fraction = HighestScore().value(scene.step, winner.merge)
    worked = Message(
        "score({pair}) = {fraction} = {score}",
        "a formula",
        pair=el("span", arguments(winner)),
        fraction=fraction,
        score=str(winner.merge.score),
    )
    return el(
        "div",
        el("p.formula", Message("score(a, b) = count(ab) / (count(a) × count(b))", "a formula")),
        el("p.formula", worked),
        el("p", _likelihood(scene.step, winner.merge)),
    )


def _likelihood(step: Step, merge: Merge) -> Message:
    left, right = map(step.frequency, merge.ids)
    token_count = step.token_count
    by_chance = Fraction(left * right, token_count)
    ratio = float(merge.count / by_chance)
    return Message(
        "Among {tokens, plural, one {# token} other {# tokens}}, chance alone would put these two "
        "side by side {left} × {right} / {tokens} = {by_chance, number, ::@##} times. The count "
        "is {count}, which is {ratio} times as many: the score × {tokens}. So spelling one "
        "occurrence as a single token multiplies the corpus's likelihood by about {ratio}, a gain "
        "of {gain} in log likelihood.",
        tokens=token_count,
        left=left,
        right=right,
        by_chance=float(by_chance),
        count=merge.count,
        ratio=number(ratio, 1),
        gain=number(log(ratio), 2),
    )

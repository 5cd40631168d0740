"""The sentences that explain a step of training."""

from bpe.core.readable import counted
from bpe.render.chips import pair_name
from bpe.render.nodes import Child, Node, el, joined
from bpe.render.player.criteria import Criterion
from bpe.render.player.scene import Scene, Scenes, Sum

TIE_RULES = {
    "first": "the pair met first in the corpus",
    "max": "the last pair in alphabetical order",
    "min": "the first pair in alphabetical order",
    "ids": "the pair with the lowest IDs",
}
_TIED_NAMED = 5


def merged(scenes: Scenes, scene: Scene) -> Node:
    """What the last merge did."""
    step, run = scene.step, scenes.run
    if step.newest is None:
        unit = "bytes" if run.spelling.byte_level else "characters"
        size = f"the corpus is {counted(step.token_count, 'token')} long"
        return el("span", f"Every word starts as single {unit}: {size}.")
    return el(
        "span",
        f"Merge {step.number:,} joined ",
        pair_name(scenes.names(run.winners[step.number - 1])),
        " into ",
        el("b", el("bdi", scenes.label(step.newest))),
        f". The corpus shrank from {run.step(step.number - 1).token_count:,}",
        f" to {counted(step.token_count, 'token')}.",
    )


def counting(scene: Scene, criterion: Criterion) -> str:
    if not scene.sums:
        return "There is no pair left to count."
    return f"Count each pair of neighbours, as many times as its word occurs. {criterion.then}"


def question(scene: Scene) -> str:
    if not scene.sums:
        return "No pair is left."
    if scene.step.number == scene.step.run.last_step:
        return "Training stops here, so there is no merge left to predict."
    return "Which pair will be merged next? Click it."


def picked(scenes: Scenes, scene: Scene, criterion: Criterion) -> Node:
    """Which pair wins, and why."""
    step = scene.step
    if not scene.sums:
        return el("span", "Every word is now one token, so no pair is left to merge.")
    winner = scene.sums[0]
    worth = criterion.worth(winner.merge)
    stopped = step.number == step.run.last_step
    lead = "Training stops here. Next would be " if stopped else "Next is "
    why: Child = f", the highest, with {worth}."
    if step.tie_count > 1:
        tied = scene.sums[1 : step.tie_count]
        rivals: list[Child] = [pair_name(total.names) for total in tied[:_TIED_NAMED]]
        if unnamed := step.tie_count - 1 - len(rivals):
            rivals.append(counted(unnamed, "more pair"))
        listed = [joined(", ", rivals[:-1]), " and " if rivals[1:] else None, rivals[-1]]
        rule = TIE_RULES[step.run.settings.ties]
        why = [
            ". It ",
            el("mark", "ties"),
            " with ",
            listed,
            f" at {worth}; the rule takes {rule}.",
        ]
    return el("span", lead, pair_name(winner.names), why, criterion.aside(scenes, scene))


def arguments(total: Sum) -> Child:
    """A pair, as it stands between the brackets of a formula."""
    return joined(", ", [el("bdi", name) for name in total.names])


def verdict(total: Sum, scene: Scene) -> str:
    """What a student who predicted this pair is told."""
    winner = scene.sums[0].merge
    if total.merge is winner:
        return "✓ The winner. "
    if total.merge.worth == winner.worth:
        return "✓ Right: it ties, and only the tie rule passed it over. "
    return "✗ Not this one. "

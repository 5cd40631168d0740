"""The sentences that explain a step of training."""

from fractions import Fraction
from math import log

from bpe.core.readable import counted
from bpe.render.nodes import Child, Node, el, joined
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
    step, history = scene.step, scenes.history
    if step.number == 0:
        unit = "bytes" if history.spelling.byte_level else "characters"
        size = f"the corpus is {counted(step.token_count, 'token')} long"
        return el("span", f"Every word starts as single {unit}: {size}.")
    made = history.alphabet_size + step.number - 1
    return el(
        "span",
        f"Merge {step.number:,} joined ",
        _named(scenes.names(history.winners[step.number - 1])),
        " into ",
        el("b", el("bdi", scenes.label(made))),
        f". The corpus shrank from {history.token_counts[step.number - 1]:,}",
        f" to {counted(step.token_count, 'token')}.",
    )


def counting(scene: Scene) -> str:
    if not scene.sums:
        return "There is no pair left to count."
    count = "Count each pair of neighbours, as many times as its word occurs."
    if scene.step.run.algorithm == "WordPiece":
        return f"{count} Divide by the counts of its two tokens to get its score."
    return f"{count} Click a pair to see its sum."


def question(scene: Scene) -> str:
    return "Which pair will be merged next? Click it." if scene.sums else "No pair is left."


def picked(scenes: Scenes, scene: Scene) -> Node:
    """Which pair wins, and why."""
    step = scene.step
    if not scene.sums:
        return el("span", "Every word is now one token, so no pair is left to merge.")
    winner = scene.sums[0]
    scored = winner.merge.score is not None
    worth = f"a score of {winner.merge.score}" if scored else f"a count of {winner.merge.count:,}"
    stopped = step.number == step.run.last_step
    lead = "Training stops here. Next would be " if stopped else "Next is "
    why: Child = f", the highest, with {worth}."
    if step.tie_count > 1:
        rivals: list[Child] = [
            _named(s.names) for s in scene.sums[1 : step.tie_count][:_TIED_NAMED]
        ]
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
    return el("span", lead, _named(winner.names), why, _instead(scenes, scene) if scored else None)


def verdict(total: Sum, scene: Scene) -> str:
    """What a student who predicted this pair is told."""
    winner = scene.sums[0].merge
    if total.merge is winner:
        return "✓ The winner. "
    if (total.merge.score or total.merge.count) == (winner.score or winner.count):
        return "✓ Right: it ties, and only the tie rule passed it over. "
    return "✗ Not this one. "


def fraction(total: Sum) -> str:
    """WordPiece's score, as it is worked out."""
    left, right = total.frequencies or (1, 1)
    return f"{total.merge.count:,} / ({left:,} × {right:,})"


def score(total: Sum) -> str:
    return f"{fraction(total)} = {total.merge.score}"


def likelihood(total: Sum, token_count: int) -> str:
    """Why WordPiece's score is a gain in likelihood, in this step's numbers."""
    left, right = total.frequencies or (1, 1)
    by_chance = Fraction(left * right, token_count)
    ratio = float(total.merge.count / by_chance)
    return (
        f"Among {counted(token_count, 'token')}, chance alone would put these two side by side "
        f"{left:,} × {right:,} / {token_count:,} = {float(by_chance):,.3g} times. The count is "
        f"{total.merge.count:,}, which is {ratio:,.1f} times as many: the score × {token_count:,}. "
        f"So spelling one occurrence as a single token multiplies the corpus's likelihood by about "
        f"{ratio:,.1f}, a gain of {log(ratio):.2f} in log likelihood."
    )


def _instead(scenes: Scenes, scene: Scene) -> Child:
    """The pair that BPE would take from the same corpus."""
    ids, count = scenes.most_frequent(scene.step.number)
    if count == scene.sums[0].merge.count:
        return " No pair is more frequent, so BPE could take it too."
    return [" BPE would take ", _named(scenes.names(ids)), f", with a count of {count:,}."]


def _named(names: tuple[str, str]) -> Node:
    return el("b.named", el("bdi", names[0]), " + ", el("bdi", names[1]))

"""The sentences that explain a step of training."""

from bpe.messages import Message, listed, sentences
from bpe.render.chips import pair_name
from bpe.render.nodes import Child, el, joined
from bpe.render.player.criteria import Criterion
from bpe.render.player.scene import Scene, Scenes, Sum

TIE_RULES = {
    "first": Message("The rule takes the pair met first in the corpus."),
    "max": Message("The rule takes the last pair in alphabetical order."),
    "min": Message("The rule takes the first pair in alphabetical order."),
    "ids": Message("The rule takes the pair with the lowest IDs."),
}
_TIED_NAMED = 5
_COUNT = Message("Count each pair of neighbours, as many times as its word occurs.")


def merged(scenes: Scenes, scene: Scene) -> Message:
    """What the last merge did."""
    step, run = scene.step, scenes.run
    if step.newest is not None:
        return Message(
            "Merge {number} joined {pair} into <b>{token}</b>. The corpus shrank from {before} to "
            "{after, plural, one {# token} other {# tokens}}.",
            number=step.number,
            pair=pair_name(scenes.names(run.winners[step.number - 1])),
            token=el("bdi", scenes.label(step.newest)),
            before=run.step(step.number - 1).token_count,
            after=step.token_count,
        )
    if run.spelling.byte_level:
        return Message(
            "Every word starts as single bytes: the corpus is {count, plural, one {# token} other "
            "{# tokens}} long.",
            count=step.token_count,
        )
    return Message(
        "Every word starts as single characters: the corpus is {count, plural, one {# token} "
        "other {# tokens}} long.",
        count=step.token_count,
    )


def counting(scene: Scene, criterion: Criterion) -> Message:
    if not scene.sums:
        return Message("There is no pair left to count.")
    return sentences(_COUNT, criterion.then)


def question(scene: Scene) -> Message:
    if not scene.sums:
        return Message("No pair is left.")
    if scene.step.number == scene.step.run.last_step:
        return Message("Training stops here, so there is no merge left to predict.")
    return Message("Which pair will be merged next? Click it.")


def picked(scenes: Scenes, scene: Scene, criterion: Criterion) -> Message:
    """Which pair wins, and why."""
    step = scene.step
    if not scene.sums:
        return Message("Every word is now one token, so no pair is left to merge.")
    merge, pair = scene.sums[0].merge, pair_name(scene.sums[0].names)
    is_stopped, aside = step.number == step.run.last_step, criterion.aside(scenes, scene)
    if step.tie_count <= 1:
        return sentences(criterion.wins(pair, merge, is_stopped=is_stopped), aside)
    winner = Message("Next is {pair}.", pair=pair)
    if is_stopped:
        winner = Message("Training stops here. Next would be {pair}.", pair=pair)
    rule = TIE_RULES[step.run.settings.ties]
    return sentences(winner, criterion.ties(_rivals(scene), merge), rule, aside)


def _rivals(scene: Scene) -> Message:
    """The pairs that tie with the winner."""
    tied = scene.sums[1 : scene.step.tie_count]
    rivals: list[Child] = [pair_name(total.names) for total in tied[:_TIED_NAMED]]
    if unnamed := scene.step.tie_count - 1 - len(rivals):
        rivals.append(
            Message(
                "{count, plural, one {# more pair} other {# more pairs}}",
                "the last item of a list",
                count=unnamed,
            )
        )
    return listed(rivals)


def arguments(total: Sum) -> Child:
    """A pair, as it stands between the brackets of a formula."""
    return joined(", ", [el("bdi", name) for name in total.names])


def verdict(total: Sum, scene: Scene) -> Message:
    """What a student who predicted this pair is told."""
    winner = scene.sums[0].merge
    if total.merge is winner:
        return Message("✓ The winner.")
    if total.merge.worth == winner.worth:
        return Message("✓ Right: it ties, and only the tie rule passed it over.")
    return Message("✗ Not this one.")


def not_shown(words: int) -> Child:
    """What follows the title of a list that leaves some words out."""
    if not words:
        return None
    return [
        " · ",
        Message("{count, plural, one {# other word} other {# other words}} not shown", count=words),
    ]

"""What training has learned by a step: the list of merges, and the vocabulary."""

from bpe.core.readable import label
from bpe.messages import Message, Wording
from bpe.render.chips import chip, entries, pair
from bpe.render.nodes import Child, Node, el, joined
from bpe.render.player.scene import Scene, Scenes
from bpe.render.worded import whole

_MERGES_SHOWN = 8
_VOCABULARY_WIDTH = 66  # in characters, with room for two more around each token


def merges(scenes: Scenes, scene: Scene) -> Node:
    """The latest merges, in the order learned."""
    run, number = scenes.run, scene.step.number
    start = max(0, number - _MERGES_SHOWN)
    lines = [
        el(
            "li",
            el("span.rank", whole(rank + 1)),
            pair(*map(scenes.piece, run.winners[rank])),
            el("span.quiet", "→"),
            chip(scenes.piece(run.alphabet_size + rank)),
        )
        for rank in range(start, number)
    ]
    earlier = Message(
        "{count, plural, one {# earlier} other {# earlier}}",
        "merges that are not shown",
        count=start,
    )
    title = el("p.title", Message("Merges"), [" · ", earlier] if start else None)
    listing = el("ol", lines) if lines else el("p.quiet", Message("None yet.", "no merges"))
    return el("section.merges", title, listing, tabindex=0, aria_label=Message("The merges"))


def vocabulary(scenes: Scenes, scene: Scene) -> Node:
    """The size of the vocabulary, and as many of its newest tokens as fit on a line."""
    step, run = scene.step, scenes.run
    end = start = run.alphabet_size + step.number
    width = 0
    while start > 0 and width < _VOCABULARY_WIDTH:
        start -= 1
        width += len(label(scenes.piece(start))) + 2
    *older, newest = entries({id: scenes.piece(id) for id in range(start, end)}).children or [""]
    tokens: Child = [
        el("span.quiet", Message("{count} more …", "tokens that are not shown", count=start), " ")
        if start
        else None,
        older,
        el("span.lands", newest) if step.number else newest,
    ]
    parts = [
        Message("{count} in the alphabet", "tokens, as a term of a sum", count=run.alphabet_size),
        Message("{count, plural, one {# merge} other {# merges}}", count=step.number),
    ]
    if special := step.vocab_size - end:
        parts.append(
            Message(
                "{count, plural, one {# special} other {# special}}",
                "tokens, as a term of a sum",
                count=special,
            )
        )
    title = Message(
        "Vocabulary: {count, plural, one {# token} other {# tokens}}", count=step.vocab_size
    )
    return strip("vocabulary", title, joined(" + ", parts), tokens)


def strip(name: str, title: Wording, note: Child, tokens: Child) -> Node:
    """A line of tokens under the board, with its label beside it."""
    heading = el("div", el("p.title", title), el("p.note", note))
    return el(f"section.strip.{name}", heading, el("div.chips", tokens))

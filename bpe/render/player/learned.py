"""What training has learned by a step: the list of merges, and the vocabulary."""

from bpe.core.readable import counted, label
from bpe.messages import Wording
from bpe.render.chips import chip, entries, pair
from bpe.render.nodes import Child, Node, el
from bpe.render.player.scene import Scene, Scenes

_MERGES_SHOWN = 8
_VOCABULARY_WIDTH = 66  # in characters, with room for two more around each token


def merges(scenes: Scenes, scene: Scene) -> Node:
    """The latest merges, in the order learned."""
    run, number = scenes.run, scene.step.number
    start = max(0, number - _MERGES_SHOWN)
    lines = [
        el(
            "li",
            el("span.rank", f"{rank + 1:,}"),
            pair(*map(scenes.piece, run.winners[rank])),
            el("span.quiet", "→"),
            chip(scenes.piece(run.alphabet_size + rank)),
        )
        for rank in range(start, number)
    ]
    title = el("p.title", "Merges", f" · {start:,} earlier" if start else None)
    listing = el("ol", lines) if lines else el("p.quiet", "None yet.")
    return el("section.merges", title, listing, tabindex=0, aria_label="The merges")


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
        el("span.quiet", f"{start:,} more … ") if start else None,
        older,
        el("span.lands", newest) if step.number else newest,
    ]
    special = step.vocab_size - end
    parts = f"{run.alphabet_size:,} in the alphabet + {counted(step.number, 'merge')}"
    parts += f" + {special:,} special" if special else ""
    return strip("vocabulary", f"Vocabulary: {counted(step.vocab_size, 'token')}", parts, tokens)


def strip(name: str, title: Wording, note: Child, tokens: Child) -> Node:
    """A line of tokens under the board, with its label beside it."""
    heading = el("div", el("p.title", title), el("p.note", note))
    return el(f"section.strip.{name}", heading, el("div.chips", tokens))

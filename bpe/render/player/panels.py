"""What the panels of BPE and WordPiece share. A panel follows the player from elsewhere."""

from bpe.core.readable import counted
from bpe.render.chips import entries
from bpe.render.nodes import Child, Node, el, joined
from bpe.render.player.scene import Scene, Sum

_VOCABULARY_SHOWN = 24


def vocabulary(scene: Scene) -> Node:
    """The size of the vocabulary, and its newest tokens."""
    step, run = scene.step, scene.step.run
    end = run.alphabet_size + step.number
    start = max(0, end - _VOCABULARY_SHOWN)
    special = step.vocab_size - end
    size: Child = [
        f"{run.alphabet_size:,} in the alphabet + {counted(step.number, 'merge')}",
        f" + {counted(special, 'special token')}" if special else None,
        " = ",
        el("b", counted(step.vocab_size, "token")),
    ]
    earlier = el("p.quiet", f"… {counted(start, 'earlier token')}") if start else None
    return el(
        "div", el("p", size), earlier, entries({id: run.piece(id) for id in range(start, end)})
    )


def arguments(total: Sum) -> Child:
    """A pair, as it stands between the brackets of a formula."""
    return joined(", ", [el("bdi", name) for name in total.names])

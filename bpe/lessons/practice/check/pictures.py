"""A corpus to recognize, and the verdict on a list of merges."""

from bpe.core.readable import counted, visible
from bpe.inputs.corpus import Corpus
from bpe.lessons.practice.check.verdict import Verdict
from bpe.render.nodes import Child, Node, el
from bpe.render.tables import table

_EXCERPT_WORDS, _EXCERPT_LENGTH = 12, 160


def excerpt(corpus: Corpus) -> Node:
    """Enough of a corpus to recognize it by."""
    if isinstance(corpus, str):
        size, start = counted(len(corpus), "character"), visible(corpus, _EXCERPT_LENGTH)
    else:
        shown = [f"{visible(word)} ×{corpus[word]:,}" for word in list(corpus)[:_EXCERPT_WORDS]]
        size, start = counted(len(corpus), "word"), ", ".join(shown)
        start += ", …" if len(shown) < len(corpus) else ""
    return el("div", el("p.title", f"The side bar's corpus: {size}"), el("p.typed", start))


def verdict(found: Verdict) -> Node:
    """The verdict and its reason. The counts and settings behind it are folded."""
    said = el(
        "div.feedback" + (".right" if found.ok else ".wrong"),
        el("p", "✓ " if found.ok else "✗ ", found.headline),
        [el("p", note) for note in found.notes],
        role="status",
    )
    counts = [(el("bdi.typed", pair), n, "← yours" * yours) for pair, n, yours in found.counts]
    name = f"Counts at step {found.step}"
    settings = [table([title, ""], rows, title) for title, rows in found.settings]
    presets = el("p", found.preset_note) if found.presets else None
    return el(
        "div.report",
        said,
        _folded(name, table(["Pair", "Count", ""], counts, name)) if counts else None,
        _folded("The settings behind this verdict", presets, settings),
    )


def _folded(title: str, *contents: Child) -> Node:
    return el("details", el("summary", title), contents)

"""A corpus to recognize, and the verdict on a list of merges."""

from collections.abc import Sequence

from bpe.core.readable import visible
from bpe.course.keys import END_OF_WORD
from bpe.inputs.corpus import Corpus
from bpe.lessons.practice.check.tokens import Listed, shown
from bpe.lessons.practice.check.verdict import ADVICE, Need, Verdict
from bpe.lessons.practice.keys import ANY
from bpe.messages import Message, number
from bpe.render.nodes import Child, Node, el
from bpe.render.tables import table

_EXCERPT_WORDS, _EXCERPT_LENGTH = 12, 160
_MERGES_SHOWN = 30
ASKED_FOR = Message("What your course asks for")
_ADVICE: dict[Need, Message] = {
    **ADVICE,
    "split": Message(
        'To decide, open "{section}", and choose the split or give a pattern.', section=ASKED_FOR
    ),
    "marker": Message(
        'To decide, open "{section}", and choose the end of a word.', section=ASKED_FOR
    ),
    "any_marker": Message(
        'If your course marks the start of a word, set "{setting}" to "{choice}".',
        setting=END_OF_WORD.label,
        choice=ANY,
    ),
    "min_frequency": Message(
        'To decide, open "{section}", and give the minimum frequency.', section=ASKED_FOR
    ),
    "merges": Message(
        "Programs count a vocabulary in different ways. To decide, give the number of merges "
        "instead."
    ),
    "corpus": Message(
        "If your course asks for that, put the corpus in the side bar in that form. If not, open "
        '"{section}", and choose the split.',
        section=ASKED_FOR,
    ),
}


def excerpt(corpus: Corpus) -> Node:
    """Enough of a corpus to recognize it by."""
    if isinstance(corpus, str):
        title = Message(
            "The side bar's corpus: {count, plural, one {# character} other {# characters}}",
            count=len(corpus),
        )
        start = visible(corpus, _EXCERPT_LENGTH)
    else:
        title = Message(
            "The side bar's corpus: {count, plural, one {# word} other {# words}}",
            count=len(corpus),
        )
        words = list(corpus)[:_EXCERPT_WORDS]
        start = ", ".join(f"{visible(word)} ×{number(corpus[word])}" for word in words)
        start += ", …" if len(words) < len(corpus) else ""
    return el("div", el("p.title", title), el("p.typed", start))


def verdict(found: Verdict) -> Node:
    """The verdict and its reason. The counts and settings behind it are folded."""
    tone, sign = (".right", "✓ ") if found.ok else ("", "? ") if found.need else (".wrong", "✗ ")
    said = el(
        "div.feedback" + tone,
        el("p", sign, found.headline),
        [el("p", sentence) for sentence in found.details(_ADVICE)],
        role="status",
    )
    arrow = Message("← yours", "points at the student's pair")
    counts = [(el("bdi.typed", pair), n, arrow if yours else "") for pair, n, yours in found.counts]
    name = Message("Counts at step {step}", step=found.step)
    header: list[Child] = [Message("Pair"), Message("Count", "a noun: how often it occurs"), ""]
    settings = [table([title, ""], rows, title) for title, rows in found.settings]
    presets = el("p", found.preset_note) if found.presets else None
    return el(
        "div.report",
        said,
        _as_read(found.read, found.step),
        _folded(name, table(header, counts, name)) if counts else None,
        _folded(Message("The settings behind this verdict"), presets, settings),
    )


def _as_read(merges: Sequence[Listed], step: int | None) -> Node:
    """The merges as they were read. Of a long list, those around the step that is named."""
    start = max(min((step or 0) - _MERGES_SHOWN // 2, len(merges) - _MERGES_SHOWN), 0)
    some = dict(enumerate(merges[start : start + _MERGES_SHOWN], start + 1))
    title = Message("Your merges, as they were read")
    if len(some) < len(merges):
        title = Message(
            "Your merges {first} to {last} of {count}, as they were read",
            first=min(some),
            last=max(some),
            count=len(merges),
        )
    items = [
        el(
            "li.named" if place == step else "li",
            el("small", number(place)),
            el("bdi.typed", shown(left)),
            " + ",
            el("bdi.typed", shown(right)),
        )
        for place, (left, right) in some.items()
    ]
    return el("div", el("p.title", title), el("ul.as-read", items))


def _folded(title: Message, *contents: Child) -> Node:
    return el("details", el("summary", title), contents)

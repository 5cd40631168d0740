"""The first pictures of the page: the bars, and a sentence as tokens."""

from collections.abc import Sequence

from bpe.core.records import Token
from bpe.languages import bars
from bpe.languages.bars import Listing
from bpe.messages import Message, Wording
from bpe.render.charts import Figure
from bpe.render.chips import chips
from bpe.render.nodes import Node, el

_MOST_CHIPS = 400


def ranking(listing: Listing, column: str) -> Figure:
    data = listing.named(bars.ranked(listing.measures, column))
    return Figure(bars.finding(listing, column), bars.bars(listing, column), data)


def sentence_card(name: Wording, text: str, tokens: Sequence[Token]) -> Node:
    """One language's sentence, as text and as chips."""
    return el(
        "div.card",
        el(
            "p.title",
            Message(
                "{name}: {count, plural, one {# token} other {# tokens}}",
                name=el("bdi", name),
                count=len(tokens),
            ),
        ),
        el("p.quiet", text, dir="auto") if text else None,
        chips(tokens, most=_MOST_CHIPS),
    )

"""Several tokenizers side by side."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

import altair as alt
import pandas as pd

from bpe.core.alphabet import Piece
from bpe.core.readable import counted, direction
from bpe.core.records import Token
from bpe.core.tokenizer import Tokenizer
from bpe.lessons.unigram.three_ways import Contest
from bpe.render.charts import BLUE, Figure, tooltips
from bpe.render.chips import chip, chip_list, row
from bpe.render.nodes import Child, Node, el
from bpe.render.tables import scrolling, table

T = TypeVar("T")

ALIGNED_LENGTH = 600  # characters of a longer text that are aligned
_LINE = 78  # roughly, in letters


def aligned(text: str, tokenized: Mapping[str, Sequence[Token]], *, ids: bool = True) -> Node:
    """A row for each tokenizer, cut into columns wherever they all agree on a boundary."""
    starts = _column_starts([token for tokens in tokenized.values() for token in tokens])
    columns: list[dict[str, list[Node]]] = [{name: [] for name in tokenized} for _ in starts]
    widths = [dict.fromkeys(tokenized, 0.0) for _ in starts]
    for name, tokens in tokenized.items():
        place = 0
        for token, node in zip(tokens, chip_list(tokens, ids=ids), strict=True):
            if token.end > token.start:  # one that covers no text stays beside the one before it
                place = bisect_right(starts, token.start) - 1
            columns[place][name].append(node)
            widths[place][name] += max(len(token.raw) + 1.3, 3.5 * ids)
    way = direction(text) or "ltr"
    tables = [
        el(
            "table.aligned",
            [
                el("tr", el("th", name, scope="row"), [el("td", row(c[name])) for c in line])
                for name in tokenized
            ],
            dir=way,
        )
        for line in lines(columns, [1 + max(width.values(), default=0) for width in widths], _LINE)
    ]
    return scrolling(tables, "Tokens, aligned")


def lines(columns: Sequence[T], widths: Sequence[float], most: float) -> Iterator[list[T]]:
    """Wrap columns as a paragraph wraps words.

    >>> list(lines("abc", [2, 2, 2], most=4))
    [['a', 'b'], ['c']]
    """
    line: list[T] = []
    used = 0.0
    for column, width in zip(columns, widths, strict=True):
        if line and used + width > most:
            yield line
            line, used = [], 0
        line.append(column)
        used += width
    yield line


def _column_starts(tokens: Sequence[Token]) -> list[int]:
    starts, reach = [0], 0
    for start, end in sorted((token.start, token.end) for token in tokens):
        if start >= reach > 0 and end > start:
            starts.append(start)
        reach = max(reach, end)
    return starts


def differences(tokenizers: Mapping[str, Tokenizer]) -> Node:
    """What the files say about each tokenizer."""
    rows: list[tuple[Child | int, ...]] = []
    for name, tokenizer in tokenizers.items():
        special = [chip(tokenizer.piece(id)) for id in list(tokenizer.special_tokens.values())[:5]]
        more = len(tokenizer.special_tokens) - len(special)
        alphabet = "bytes" if tokenizer.model.spelling.byte_level else "characters"
        rows.append(
            (
                el("b", name),
                f"{tokenizer.model.name} on {alphabet}",
                tokenizer.vocab_size,
                "lowered" if tokenizer.lowercases else "kept",
                [special or "none", f" and {more:,} more" if more else None],
            )
        )
    return table(["Tokenizer", "Algorithm", "Size", "Case", "Special tokens"], rows, "Differences")


def vocabularies(contest: Contest) -> Node:
    rows = [
        (
            el("b", name),
            outcome.tokenizer.vocab_size,
            len(own := contest.only_in(name)),
            [chip(Piece(text, text.encode())) for text in own[:: max(1, len(own) // 8)][:8]],
        )
        for name, outcome in contest.outcomes.items()
    ]
    common = frozenset.intersection(*(outcome.pieces for outcome in contest.outcomes.values()))
    note = el("p.quiet", f"All three found {counted(len(common), 'piece')} of two letters or more.")
    header = ["Algorithm", "Size", "Pieces only it found", "For example"]
    return el("div", table(header, rows, "Vocabularies"), note)


def compression(contest: Contest) -> Figure:
    data = pd.DataFrame(
        [
            (name, outcome.token_count, round(contest.characters / max(1, outcome.token_count), 3))
            for name, outcome in contest.outcomes.items()
        ],
        columns=["algorithm", "tokens", "characters_per_token"],
    )
    chart = alt.Chart(data).encode(
        y=alt.Y("algorithm:N", title="Algorithm", sort="x"),
        x=alt.X("tokens:Q", title="Corpus length, in tokens"),
        tooltip=tooltips(data),
    )
    best = data[data.tokens == data.tokens.min()]
    title = (
        f"The corpus is shortest under {' and '.join(best.algorithm)}: "
        f"{best.characters_per_token.max():.2f} characters a token"
    )
    return Figure(title, chart.mark_bar(color=BLUE).properties(height=170), data)

"""BPE, WordPiece and Unigram at one size: their vocabularies, and how short they make a corpus."""

from collections.abc import Mapping, Sequence

import altair as alt
import pandas as pd

from bpe.algorithms.wordpiece.encoder import WordPiece
from bpe.core.alphabet import Piece
from bpe.core.records import Token
from bpe.lessons.unigram.three_ways import Comparison
from bpe.messages import Message, Wording, listed, number, sentences, tr
from bpe.render.charts import BLUE, Figure, tooltips
from bpe.render.chips import chip
from bpe.render.nodes import Node, el
from bpe.render.tables import table


def unknowns(tokenized: Mapping[Wording, Sequence[Token]]) -> Node | None:
    """Why some of a text's tokens are unknown, if any are."""
    lost = [name for name, tokens in tokenized.items() if any(t.kind == "unknown" for t in tokens)]
    said = []
    if set(lost) - {WordPiece.name}:
        said.append(Message("A letter that is not in the corpus becomes an unknown token."))
    if WordPiece.name in lost:
        said.append(
            Message(
                "WordPiece gives up a whole word as [UNK] if it is very long, or if the corpus "
                "never had one of its letters in that place: at the start of a word, or inside "
                "one. Text with no spaces in it counts as one word."
            )
        )
    return el("p", sentences(*said)) if said else None


def vocabularies(compared: Comparison) -> Node:
    rows = [
        (
            el("b", name),
            outcome.tokenizer.vocab_size,
            len(own := compared.only_in(name)),
            [chip(Piece(text, text.encode())) for text in own[:: max(1, len(own) // 8)][:8]],
        )
        for name, outcome in compared.outcomes.items()
    ]
    common = frozenset.intersection(*(outcome.pieces for outcome in compared.outcomes.values()))
    note = el(
        "p.quiet",
        Message(
            "The three have {count, plural, =0 {no piece} one {# piece} other {# pieces}} of two "
            "letters or more in common.",
            "of three algorithms",
            count=len(common),
        ),
    )
    header = [
        Message("Algorithm"),
        Message("Size", "of a vocabulary"),
        Message("Pieces only it found", "a heading in a table of algorithms"),
        Message("For example"),
    ]
    return el("div", table(header, rows, Message("Vocabularies")), note)


def compression(compared: Comparison) -> Figure:
    data = pd.DataFrame(
        [
            (name, outcome.token_count, round(compared.characters / max(1, outcome.token_count), 3))
            for name, outcome in compared.outcomes.items()
        ],
        columns=["algorithm", "tokens", "characters_per_token"],
    )
    chart = alt.Chart(data).encode(
        y=alt.Y("algorithm:N", title=tr("Algorithm"), sort="x"),
        x=alt.X("tokens:Q", title=tr("Corpus length, in tokens")),
        tooltip=tooltips(
            data,
            algorithm=Message("Algorithm"),
            tokens=Message("Tokens"),
            characters_per_token=Message("Characters per token"),
        ),
    )
    best = data[data.tokens == data.tokens.min()]
    title = Message(
        "The corpus is shortest under {algorithms}: {ratio} characters a token",
        algorithms=listed(best.algorithm),
        ratio=number(best.characters_per_token.max(), 2),
    )
    return Figure(title, chart.mark_bar(color=BLUE).properties(height=170), data)

"""Pictures for the question why subwords: three levels side by side, and what each costs."""

import random
from collections.abc import Sequence

import altair as alt
import pandas as pd

from bpe.core.readable import counted
from bpe.core.records import Token
from bpe.lessons.why_subwords.levels import Level, Study
from bpe.render.charts import BLUE, ORANGE, SERIES, Figure, tooltips
from bpe.render.chips import chip, chip_list, row
from bpe.render.nodes import Node, el
from bpe.render.tables import table


def side_by_side(study: Study, subwords: Level, text: str, *, ids: bool = False) -> Node:
    levels = {"Characters": study.levels[0], "Subwords": subwords, "Words": study.levels[-1]}
    cards = []
    for title, level in levels.items():
        words = study.split(level, text)
        tokens = [token for word in words for token in word]
        unknown = sum(token.kind == "unknown" for token in tokens)
        facts = [
            el("b", counted(len(tokens), "token")),
            el("b", f", {unknown:,} unknown") if unknown else None,
            f" · vocabulary of {level.vocab_size:,}",
        ]
        line = sentence(words, ids=ids)
        cards.append(el("div.card", el("p.finding", title), line, el("p.facts", facts)))
    return el("div.cards", cards)


def sentence(words: Sequence[Sequence[Token]], *, ids: bool = False) -> Node:
    return row([row(chip_list(word, ids=ids), "span.chips.spaced") for word in words], "div.chips")


def growth(study: Study, now: Level) -> Figure:
    rows = [
        (read, name, size)
        for read, words, characters in study.growth
        for name, size in (("Words", words), ("Characters", characters))
    ]
    rows += [(read, "Subwords (your choice)", now.vocab_size) for read in (0, study.growth[-1][0])]
    data = pd.DataFrame(rows, columns=["words_read", "level", "vocabulary"])
    chart = alt.Chart(data).encode(
        x=alt.X("words_read:Q", title="Words of the corpus read"),
        y=alt.Y("vocabulary:Q", title="Vocabulary size"),
        color=alt.Color("level:N", title=None).scale(range=SERIES).legend(orient="top"),
        strokeDash=alt.StrokeDash("level:N", title=None).legend(orient="top"),
        tooltip=tooltips(data),
    )
    _, words, characters = study.growth[-1]
    title = f"{counted(words, 'distinct word')}, from only {counted(characters, 'character')}"
    return Figure(title, chart.mark_line().properties(height=280), data)


def unknown_rate(study: Study, now: Level) -> Figure:
    title = f"{now.name}: {now.unknown_share:.1%} of held-out words hold an unknown token"
    return _by_level(study, now, "unknown_share", "Unknown rate", "%", title)


def length(study: Study, now: Level) -> Figure:
    title = f"{now.name}: {now.tokens_per_word:.2f} tokens for each held-out word"
    return _by_level(study, now, "tokens_per_word", "Tokens per word", "~f", title)


def attention(study: Study, now: Level) -> Figure:
    title = f"{now.name}: attention does {now.tokens_per_word**2:.1f} times the work of whole words"
    return _by_level(study, now, "attention", "Length squared", "~f", title)


def _by_level(study: Study, now: Level, column: str, axis: str, format: str, title: str) -> Figure:
    rows = [
        (x.name, x.vocab_size, x.unknown_share, x.tokens_per_word, x.tokens_per_word**2)
        for x in study.levels
    ]
    columns = ["level", "vocabulary", "unknown_share", "tokens_per_word", "attention"]
    data = pd.DataFrame(rows, columns=columns).round(4)[["level", "vocabulary", column]]
    chosen = alt.datum.level == now.name
    chart = alt.Chart(data).encode(
        x=alt.X("level:N", title="Level", sort=None).axis(labelAngle=-45, labelOverlap=False),
        y=alt.Y(f"{column}:Q", title=axis).axis(format=format),
        color=alt.when(chosen).then(alt.value(ORANGE)).otherwise(alt.value(BLUE)),
        tooltip=tooltips(data),
    )
    pointer = chart.transform_filter(chosen).mark_text(text="▼", dy=-9)
    return Figure(title, (chart.mark_bar() + pointer).properties(height=280), data)


def output_layers(study: Study, now: Level, width: int) -> Node:
    levels = dict.fromkeys((study.levels[0], now, study.levels[-1]))
    rows = [(level.name, level.vocab_size, level.vocab_size * width) for level in levels]
    return table(["Level", "Vocabulary", f"Weights (× {width:,})"], rows, "Output layers")


def vector_rows(tokens: Sequence[Token]) -> Node:
    """Some rows of a model's table before training, when its numbers are random."""
    rows = []
    for token in list({token.id: token for token in tokens}.values())[:5]:
        rng = random.Random(token.id)
        numbers = "  ".join(f"{rng.gauss(0, 0.3):+.2f}" for _ in range(4))
        rows.append((chip(token), token.id, el("span.typed", f"{numbers} …")))
    return table(["Token", "ID = row", "The row's vector"], rows, "Rows of the table of vectors")

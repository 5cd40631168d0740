"""One text cut in several ways, and the rows that its tokens take in a model."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from bpe.core.readable import counted
from bpe.core.records import Token
from bpe.lessons.why_subwords.cuts import Cut
from bpe.lessons.why_subwords.levels import Level, Study
from bpe.render.chips import chip, chip_list, row
from bpe.render.nodes import Node, el
from bpe.render.tables import table

_CROWDED = 28  # tokens in one line, past which all the chips are drawn smaller


class CutText(NamedTuple):
    """One way to cut the text."""

    name: str
    about: str
    cut: Cut


def lines(ways: Sequence[CutText], *, ids: bool = False) -> Node:
    """One line under another, each with its count of tokens."""
    longest = max(sum(map(len, way.cut)) for way in ways)
    selector = "div.cut-lines.crowded" if longest > _CROWDED else "div.cut-lines"
    return el(selector, [_line(way, ids) for way in ways])


def _line(way: CutText, ids: bool) -> Node:
    tokens = [token for word in way.cut for token in word]
    unknown = sum(token.kind == "unknown" for token in tokens)
    return el(
        "div.cut-line",
        el("div", el("b", way.name), el("p.quiet", way.about)),
        sentence(way.cut, ids=ids),
        el(
            "div.cut-count",
            el("b", counted(len(tokens), "token")),
            el("p.quiet", f"{unknown:,} unknown") if unknown else None,
        ),
        data_level=way.name.lower(),
    )


def side_by_side(study: Study, subwords: Level, text: str, *, ids: bool = False) -> Node:
    levels = {"Characters": study.levels[0], "Subwords": subwords, "Words": study.levels[-1]}
    ways = [
        CutText(name, f"A vocabulary of {level.vocab_size:,}", study.split(level, text))
        for name, level in levels.items()
    ]
    return lines(ways, ids=ids)


def sentence(words: Sequence[Sequence[Token]], *, ids: bool = False) -> Node:
    return row([row(chip_list(word, ids=ids), "span.chips.spaced") for word in words], "div.chips")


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

"""One text cut in several ways, and the rows that its tokens take in a model."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from bpe.core.records import Token
from bpe.lessons.why_subwords.cuts import Cut
from bpe.lessons.why_subwords.levels import CHARACTERS, SUBWORDS, WORDS, Level, Study
from bpe.messages import Message, number
from bpe.render.chips import chip, chip_list, row
from bpe.render.nodes import Node, el
from bpe.render.tables import table

_CROWDED = 28  # tokens in one line, past which all the chips are drawn smaller
_NAMES = {"characters": CHARACTERS, "subwords": SUBWORDS, "words": WORDS}


class CutText(NamedTuple):
    """One way to cut the text."""

    level: str  # a key of `_NAMES`
    about: Message
    cut: Cut


def lines(ways: Sequence[CutText], *, ids: bool = False) -> Node:
    """One line under another, each with its count of tokens."""
    longest = max(sum(map(len, way.cut)) for way in ways)
    selector = "div.cut-lines.crowded" if longest > _CROWDED else "div.cut-lines"
    return el(selector, [_line(way, ids) for way in ways])


def _line(way: CutText, ids: bool) -> Node:
    tokens = [token for word in way.cut for token in word]
    unknown = sum(token.kind == "unknown" for token in tokens)
    lost = Message("{count, plural, one {# unknown} other {# unknown}}", "of tokens", count=unknown)
    return el(
        "div.cut-line",
        el("div", el("b", _NAMES[way.level]), el("p.quiet", way.about)),
        sentence(way.cut, ids=ids),
        el(
            "div.cut-count",
            el("b", Message("{count, plural, one {# token} other {# tokens}}", count=len(tokens))),
            el("p.quiet", lost) if unknown else None,
        ),
        data_level=way.level,
    )


def side_by_side(study: Study, subwords: Level, text: str, *, ids: bool = False) -> Node:
    levels = {"characters": study.levels[0], "subwords": subwords, "words": study.levels[-1]}
    ways = [
        CutText(
            name, Message("A vocabulary of {size}", size=level.vocab_size), study.split(level, text)
        )
        for name, level in levels.items()
    ]
    return lines(ways, ids=ids)


def sentence(words: Sequence[Sequence[Token]], *, ids: bool = False) -> Node:
    return row([row(chip_list(word, ids=ids), "span.chips.spaced") for word in words], "div.chips")


def output_layers(study: Study, now: Level, width: int) -> Node:
    levels = dict.fromkeys((study.levels[0], now, study.levels[-1]))
    rows = [(level.name, level.vocab_size, level.vocab_size * width) for level in levels]
    header = [
        Message("Level", "characters, some number of merges, or words"),
        Message("Vocabulary"),
        Message("Weights (× {width})", width=width),
    ]
    return table(header, rows, Message("Output layers"))


def vector_rows(tokens: Sequence[Token]) -> Node:
    """Some rows of a model's table before training, when its numbers are random."""
    rows = []
    for token in list({token.id: token for token in tokens}.values())[:5]:
        rng = random.Random(token.id)
        numbers = "  ".join(_signed(rng.gauss(0, 0.3)) for _ in range(4))
        rows.append((chip(token), token.id, el("span.typed", f"{numbers} …")))
    header = [Message("Token"), Message("ID = row"), Message("The row's vector")]
    return table(header, rows, Message("Rows of the table of vectors"))


def _signed(value: float) -> str:
    return f"{'-' if value < 0 else '+'}{number(abs(value), 2)}"

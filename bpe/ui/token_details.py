"""What several pages say about a text's tokens."""

import re
from collections.abc import Sequence

from bpe.core.readable import counted
from bpe.core.records import Token, Tokens
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError, quoted
from bpe.render.chips import MOST_CHIPS, chips
from bpe.render.data import token_table
from bpe.render.nodes import el
from bpe.ui import controls, show, work

WINDOW = 4000  # characters of a long text that are drawn; counts are of the whole text


def count(tokenizer: Tokenizer, text: str, slot: str = "") -> int:
    return work.remembered(f"count:{slot}", (tokenizer, text), lambda: len(tokenizer.encode(text)))


def window(text: str) -> str:
    """The part of a text to draw. Of a long one the user chooses which."""
    if len(text) <= WINDOW:
        return text
    label = f"The text is long, so {WINDOW:,} characters are drawn, from character"
    start = controls.slider("window", label, 0, 0, len(text) - 1)
    return text[start : start + WINDOW]


def losses(tokenizer: Tokenizer, text: str, tokens: Tokens, name: str = "This tokenizer") -> None:
    """Say so when the tokens no longer hold the whole text."""
    if unknown := sum(token.kind == "unknown" for token in tokens):
        show.warning(f"{name} has {counted(unknown, 'unknown token')} here, so that text is lost.")
    if lost := tokenizer.lost(text):
        show.warning(f"{name} drops {counted(lost, 'character')} here, with no token at all.")


def table(tokens: Sequence[Token], name: str = "tokens") -> None:
    show.table(token_table(tokens), name, height=min(len(tokens), 8) * 35 + 38)


def decoded(tokenizer: Tokenizer, typed: str) -> None:
    """Typed IDs as chips and as text."""
    with show.refusals():
        ids = parse_ids(typed)
        text = tokenizer.decode(ids)
        pieces = [tokenizer.piece(id) for id in ids[: MOST_CHIPS + 1]]
        show.picture(chips(pieces), el("p.typed", text[:WINDOW], dir="auto"))
        if "\ufffd" in text:
            show.info("Some bytes here are no whole character. Text can only show those as �.")


def parse_ids(typed: str) -> list[int]:
    """IDs as people paste them.

    >>> parse_ids("[464, 3797]  13")
    [464, 3797, 13]
    """
    items = re.findall(r"[^\s,;\[\]()]+", typed)
    for item in items:
        if not re.fullmatch(r"[0-9]{1,18}", item):
            raise TokenizerError(f'{quoted(item)} is not an ID. Write whole numbers, as in "15 7".')
    return list(map(int, items))

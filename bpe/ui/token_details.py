"""What several pages say about a text's tokens."""

from collections.abc import Sequence

from bpe.core.readable import counted
from bpe.core.records import Token, Tokens
from bpe.core.tokenizer import Tokenizer
from bpe.render.chips import MOST_CHIPS, chips
from bpe.render.lookup import parse_ids
from bpe.render.nodes import el
from bpe.render.tables import token_table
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

"""The playground's pictures."""

from collections.abc import Sequence

import pandas as pd

from bpe.core.records import Token
from bpe.core.tokenizer import Tokenizer
from bpe.lessons.playground.excerpt import Excerpt
from bpe.messages import Message, Wording, number, sentences
from bpe.render.chips import chip, row
from bpe.render.lookup import index_of
from bpe.render.nodes import Node, el
from bpe.render.tables import table

_MOST_BLANK_LINES, _DEEPEST_INDENT = 20, 60
_MOST_BYTES = 16


def count(tokens: int, *others: Message) -> Node:
    """The number of tokens, large, with other figures beside it."""
    main = el("span.tally", _tally(tokens, data_token_count=tokens))
    return el("div.token-count", main, [el("span.quiet", str(other)) for other in others])


def _tally(tokens: int, **attributes: object) -> Message:
    return Message(
        "{count, plural, one {{figure} token} other {{figure} tokens}}",
        "the figure is the count, in bold",
        count=tokens,
        figure=el("b", number(tokens), **attributes),
    )


def bytes_per_token(size: int, tokens: int) -> Message:
    return Message("{ratio} bytes per token", ratio=number(size / tokens, 2))


def lines(text: str, tokens: Sequence[Token], chips: Sequence[Node]) -> Node:
    """The tokens' chips, on the lines and at the indents that they have in the text."""
    rows: list[list[Node]] = []
    line_start = position = 0
    for token, node in zip(tokens, chips, strict=True):
        before, position = position, max(position, _position(text, token))
        breaks = text.count("\n", before, position)
        if breaks or not rows:
            blank = min(breaks - 1 if rows else breaks, _MOST_BLANK_LINES)
            line_start = text.rfind("\n", 0, position) + 1
            rows += [[] for _ in range(blank)]
            rows.append(_indent(text[line_start:position]))
        rows[-1].append(node)
    drawn = [row(nodes, "div.chips") for nodes in rows]
    return el("div.token-lines", drawn, tabindex=0, role="group", aria_label=Message("Tokens"))


def _position(text: str, token: Token) -> int:
    """A token that has turned a line end into a space, as T5's do, belongs on the next line."""
    if b"\n" in token.bytes:
        return token.start
    return max(token.start, text.rfind("\n", token.start, token.end) + 1)


def _indent(before: str) -> list[Node]:
    """Room for spaces that a tokenizer dropped, or joined to the line end before them."""
    width = min(len(before.expandtabs(4)), _DEEPEST_INDENT)
    return [el("span.indent", style=f"width:{width}ch")] if width else []


def id_list(ids: Sequence[int]) -> Node:
    """One text, to be copied. The script finds an ID in it by its place."""
    return el(
        "p.token-ids", " ".join(map(str, ids)), tabindex=0, role="group", aria_label=Message("IDs")
    )


def remarks(shown: Excerpt) -> Node:
    """What the picture leaves out, and what the tokenizer lost."""
    said = []
    if not shown.is_whole:
        first, last = shown.first + 1, shown.first + len(shown.tokens)
        said.append(Message("Tokens {first} to {last} are drawn.", first=first, last=last))
        if len(shown.whole.starts) > 2:  # two blocks are drawn, wherever the cursor is
            said.append(Message("Move the cursor to see others."))
    if unknown := shown.whole.unknown:
        said.append(
            Message(
                "{count, plural, one {# unknown token} other {# unknown tokens}}: the vocabulary "
                "cannot spell that text.",
                count=unknown,
            )
        )
    if shown.lost:
        said.append(
            Message(
                "The tokenizer drops {count, plural, one {# character} other {# characters}} "
                "here, with no token.",
                count=shown.lost,
            )
        )
    return el("p.quiet", sentences(*said))


def card(tokenizer: Tokenizer, id: int) -> Node:
    """One token's ID, bytes and rank, and the ways to see more of it."""
    piece, rank = tokenizer.piece(id), index_of(tokenizer).rank_of.get(id)
    hex = piece.bytes[:_MOST_BYTES].hex(" ").upper() + (" …" if piece.bytes[_MOST_BYTES:] else "")
    facts: dict[Message, Wording] = {Message("ID", "a token's number"): str(id)}
    if piece.kind == "text":
        facts[Message("Bytes")] = hex
    if tokenizer.model.rules:
        facts[Message("Rank")] = (
            number(rank) if rank else Message("none: no merge made it", "of a token's rank")
        )
    look = Message("Merge tree") if rank else Message("Look it up", "a token, in the vocabulary")
    ways = {"vocabulary": look, "encode": Message("Replay", "a verb, on a button")}
    return el(
        "div",
        chip(piece),
        [el("span", el("span.quiet", f"{name} "), value) for name, value in facts.items()],
        [el("button", f"{label} →", type="button", data_leads=to) for to, label in ways.items()],
    )


def document_table(counts: pd.DataFrame) -> Node:
    """A row for each document, a column for each tokenizer, and the total of several."""
    labels = list(counts["tokenizer"].unique())
    documents = [(rows["file"].iloc[0], rows) for _, rows in counts.groupby("file", sort=False)]
    if documents[1:]:
        totals = counts.groupby("tokenizer", sort=False)[["tokens", "bytes"]].sum()
        documents.append((Message("All together", "the total of all documents"), totals))
    body = [
        [el("bdi", name), *map(_cost, rows["tokens"], rows["bytes"])] for name, rows in documents
    ]
    return el(
        "div.document-costs",
        table([Message("Document"), *labels], body, Message("Tokens in each document")),
    )


def _cost(tokens: int, size: int) -> Node:
    ratio = el("small.quiet", bytes_per_token(size, tokens)) if tokens else None
    return el("span", _tally(tokens), ratio)

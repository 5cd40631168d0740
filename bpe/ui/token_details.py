"""What several pages say about a text's tokens."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st

from bpe.core.records import Token
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError, quoted
from bpe.messages import Message, Wording, sentences, tr
from bpe.render.chips import MOST_CHIPS, chips
from bpe.render.data import headings, token_table
from bpe.render.nodes import el
from bpe.ui import cache, files, jobs, show, work
from bpe.ui.encoding import Encoded, encode_with_each, is_slow
from bpe.ui.save_menu import Csv

_MOST_DECODED = 20_000  # IDs
_LONGEST_DECODED = 4000  # characters
_THIS_TOKENIZER = Message("This tokenizer", "the subject of a sentence, in place of a name")


def encoded(tokenizers: Sequence[Tokenizer], text: str, *, matched: bool = False) -> list[Encoded]:
    """The whole text under each tokenizer, however little of it is drawn."""
    key = tuple(tokenizers), text, matched
    encode = partial(encode_with_each, tokenizers, text, match_special=matched)
    return work.result(
        "encoded", key, encode, Message("Encoding the text…"), long=is_slow(tokenizers, text)
    )


def losses(tokenizer: Tokenizer, whole: Encoded, name: Wording = _THIS_TOKENIZER) -> None:
    """Say so when the tokens no longer hold the whole text."""
    if whole.unknown:
        found = Message(
            "{tokenizer} has {count, plural, one {# unknown token} other {# unknown tokens}} here.",
            tokenizer=name,
            count=whole.unknown,
        )
        why = Message("Its vocabulary cannot spell that text, so it is lost.")
        if tokenizer.model.spelling.prefix:
            why = Message(
                "It gives up a whole word when one letter has no token for its place in the word."
            )
        show.warning(sentences(found, why))
    if whole.lost:
        show.warning(
            Message(
                "{tokenizer} drops {count, plural, one {# character} other {# characters}} here, "
                "with no token at all.",
                tokenizer=name,
                count=whole.lost,
            )
        )


def table(shown: Sequence[Token]) -> None:
    data, height = token_table(shown), min(len(shown), 8) * 35 + 38
    st.dataframe(
        data, "content", height, hide_index=True, column_config=headings(data), alt=tr("Tokens")
    )


def csv(
    tokenizers: Mapping[Wording, Tokenizer],
    text: str,
    *,
    template: bool = False,
    match_special: bool = False,
) -> Csv:
    """The whole text's tokens, for a Save menu. A worker lists those of a slow text."""
    make = partial(files.tokens_csv, tokenizers, text, template, match_special)
    return partial(jobs.call, make) if is_slow(tokenizers.values(), text, places=True) else make


def decoded(
    tokenizer: Tokenizer, ids: Sequence[int], made_with: Sequence[Wording] | None = None
) -> str:
    """Show the first IDs as chips and as text, and return that text."""
    first = ids[:_MOST_DECODED]
    text = cache.get("decoded", (tokenizer, tuple(first)), lambda: tokenizer.decode(first))
    pieces = [tokenizer.piece(id) for id in ids[:MOST_CHIPS]]
    show.picture(
        chips(pieces, total=len(ids)), title=Message("The tokens of some IDs"), made_with=made_with
    )
    if len(first) < len(ids):
        text = text.rstrip("\ufffd")  # the cut may fall inside a character
        st.caption(
            tr(
                "Only the first {most} of these {count} IDs are decoded.",
                most=len(first),
                count=len(ids),
            )
        )
    show.picture(el("p.typed", show.start_of(text, _LONGEST_DECODED), dir="auto"))
    if "\ufffd" in text:
        show.info(Message("Some bytes here are no whole character. Text can only show those as �."))
    return text


def parse_ids(typed: str) -> list[int]:
    """IDs as people paste them.

    >>> parse_ids("[464, 3797]  13")
    [464, 3797, 13]
    """
    items = re.findall(r"[^\s,;\[\]()]+", typed)
    for item in items:
        if not (item.isascii() and item.isdigit() and len(item) <= 18):
            raise TokenizerError(
                Message(
                    '{typed} is not an ID. Write whole numbers, as in "15 7".', typed=quoted(item)
                )
            )
    return list(map(int, items))

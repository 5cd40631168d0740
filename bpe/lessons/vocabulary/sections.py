"""The sections of the Vocabulary page."""

import streamlit as st

from bpe.core.readable import counted, label
from bpe.course.values import Whole
from bpe.lessons.vocabulary import charts, keys
from bpe.render import trees
from bpe.render.chips import entries
from bpe.render.lookup import Index, index_of
from bpe.ui import controls, show, tokenizers
from bpe.ui.visitor import state

MATCHES, PAGE = 30, 100


def choose() -> tuple[Index | None, str]:
    """The vocabulary to look into, if it can be had, and what to search it for."""
    left, right = st.columns([3, 1])
    with left:
        query = controls.line(keys.QUERY, "Search by text or ID")
    with right:
        name = tokenizers.choose("gpt2")
    tokenizer = tokenizers.get(name)
    if tokenizer and not tokenizer.vocab_size:
        st.info("This vocabulary is empty.")
        return None, query
    return index_of(tokenizer) if tokenizer else None, query


def search(index: Index, query: str) -> None:
    tokenizer = index.tokenizer
    if not (found := index.search(query)):
        st.info("No token holds that. Try a shorter piece of it, or an ID.")
        return
    more = f" The first {MATCHES} are shown." if found[MATCHES:] else ""
    show.sentence(f"{counted(len(found), 'token')} of {tokenizer.vocab_size:,} found.{more}")
    show.picture(entries({id: tokenizer.piece(id) for id in found[:MATCHES]}))

    left, right = st.columns([1, 3], gap="medium")
    with left:
        menu = {str(id): f"{label(tokenizer.piece(id))} (ID {id})" for id in found[:200]}
        state().concerning(str(found[0]), keys.TOKEN)
        id = int(controls.choice(keys.TOKEN, "Look closer at", menu))
        facts = {"ID": str(id), "Bytes": str(len(tokenizer.piece(id).bytes))}
        if id in index.rank_of:
            facts["Rank"] = f"{index.rank_of[id]:,}"
        if id < len(tokenizer.model.scores):
            facts["Log probability"] = f"{tokenizer.model.scores[id]:.2f}"
        show.numbers(facts)
    with right:
        show.picture(trees.forest([index.tree(id)]))
        if not index.rules:
            st.caption("This vocabulary has no merges, so a token has no rank and no tree.")
    if built := index.built_from(id):
        show.heading(f"Built from it: {counted(len(built), 'token')}")
        show.picture(entries({id: tokenizer.piece(id) for id in built[: 2 * MATCHES]}))
        if len(built) > 2 * MATCHES:
            st.caption(f"These are the first {2 * MATCHES}, in the order learned.")


def merges(index: Index) -> None:
    if index.rules:
        show.heading("The merges, in order")
        first = controls.number(
            keys.FIRST, "From rank", among=Whole(1, len(index.rules)), step=PAGE, width=200
        )
        show.table(
            index.merges(first, PAGE), "merges", 320, lambda: index.merges(1, len(index.rules))
        )
        st.caption(f"The grid lists {PAGE} at a time. The download has all {len(index.rules):,}.")


def spending(index: Index) -> None:
    show.heading("What the vocabulary is spent on")
    left, right = st.columns(2, gap="medium")
    with left:
        show.figure(charts.by_length(index.entries), "tokens-by-length")
    with right:
        show.figure(charts.by_script(index.entries), "tokens-by-script")

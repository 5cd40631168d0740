import streamlit as st

from bpe.algorithms.unigram.encoder import Unigram
from bpe.core.readable import counted, label
from bpe.render import trees as vocabulary
from bpe.render.chips import entries
from bpe.render.lookup import Index, index_of
from bpe.ui import controls, layout, show, state
from bpe.ui import tokenizers as shelf

MATCHES, PAGE = 30, 100


def one_token(index: Index, found: list[int]) -> None:
    tokenizer = index.tokenizer
    more = f" The first {MATCHES} are shown." if found[MATCHES:] else ""
    show.sentence(f"{counted(len(found), 'token')} of {tokenizer.vocab_size:,} found.{more}")
    show.picture(entries({id: tokenizer.piece(id) for id in found[:MATCHES]}))

    left, right = st.columns([1, 3], gap="medium")
    with left:
        menu = {str(id): f"{label(tokenizer.piece(id))} (ID {id})" for id in found[:200]}
        state.afresh(found[0], "token")
        id = int(controls.choice("token", "Look closer at", menu))
        facts = {"ID": str(id), "Bytes": str(len(tokenizer.piece(id).bytes))}
        if id in index.rank_of:
            facts["Rank"] = f"{index.rank_of[id]:,}"
        if isinstance(tokenizer.model, Unigram) and id < len(tokenizer.model.scores):
            facts["Log probability"] = f"{tokenizer.model.scores[id]:.2f}"
        show.numbers(facts)
    with right:
        show.picture(vocabulary.forest([index.tree(id)]))
        if not index.rules:
            st.caption("This vocabulary has no merges, so a token has no rank and no tree.")
    if built := index.built_from(id):
        show.heading(f"Built from it: {counted(len(built), 'token')}")
        show.picture(entries({id: tokenizer.piece(id) for id in built[: 2 * MATCHES]}))


def lesson(index: Index, query: str) -> None:
    if found := index.search(query):
        one_token(index, found)
    else:
        st.info("No token holds that. Try a shorter piece of it, or an ID.")

    if index.rules:
        show.heading("The merges, in order")
        first = controls.number("first", "From rank", 1, 1, len(index.rules), step=PAGE, width=200)
        show.table(index.merges(first, PAGE), "merges", height=320)

    show.heading("What the vocabulary is spent on")
    left, right = st.columns(2, gap="medium")
    with left:
        show.figure(vocabulary.by_length(index.entries), "tokens-by-length")
    with right:
        show.figure(vocabulary.by_script(index.entries), "tokens-by-script")


layout.head("A vocabulary is a record of what was frequent in its training text.")

search, choice = st.columns([3, 1])
with search:
    query = controls.line("query", "Search by text or ID", "token")
with choice:
    name = shelf.choose("gpt2")
if tokenizer := shelf.get(name):
    if tokenizer.vocab_size:
        lesson(index_of(tokenizer), query)
    else:
        st.info("This vocabulary is empty.")

"""The sections of the Vocabulary page."""

from functools import partial

import streamlit as st

from bpe.catalog import weights
from bpe.core.readable import label
from bpe.core.tokenizer import Tokenizer
from bpe.course.values import Whole
from bpe.lessons.vocabulary import charts, keys
from bpe.messages import Message, Wording, number, sentences, tr
from bpe.render import trees
from bpe.render.chips import chip, entries
from bpe.render.data import headings
from bpe.render.lookup import Index, index_of
from bpe.render.nodes import el
from bpe.ui import cache, controls, files, language_model, show, tokenizers, work
from bpe.ui.visitor import is_presenting, state

MATCHES, PAGE, NEIGHBOURS = 30, 100, 12
_LARGE_VOCABULARY = 60_000  # tokens; listing more takes over a second
_LONGEST_QUERY = 1000  # characters


def choose() -> tuple[str, Index | None, str]:
    """The tokenizer's name, its vocabulary if that can be had, and what to search it for."""
    left, right = st.columns([3, 1])
    with right:
        name = tokenizers.choose("gpt2")
    tokenizer = tokenizers.get(name)
    index = index_of(tokenizer) if tokenizer and tokenizer.vocab_size else None
    if tokenizer and tokenizer.vocab_size > _LARGE_VOCABULARY:
        _list_in_a_worker(tokenizer)
    if tokenizer and not index:
        st.info(tr("This vocabulary is empty."))
    with left:
        query = controls.line(
            keys.QUERY, Message("Search by text or ID"), index.example if index else None
        )
        if len(query) > _LONGEST_QUERY:
            st.caption(
                tr("Only the first {count} characters are searched for.", count=_LONGEST_QUERY)
            )
    return name, index, query[:_LONGEST_QUERY]


def _list_in_a_worker(tokenizer: Tokenizer) -> None:
    """Fill in the one table of its index that takes seconds to make."""
    make, shared = partial(files.entries, tokenizer), cache.is_shared(tokenizer)
    index_of(tokenizer).entries = work.result(
        "entries", tokenizer, make, Message("Listing the vocabulary…"), long=True, shared=shared
    )


def search(name: str, index: Index, query: str) -> None:
    tokenizer = index.tokenizer
    shared = cache.is_shared(tokenizer) and query == index.example
    found = cache.get("search", (index, query), partial(index.search, query), shared=shared)
    if not found:
        st.info(tr("No token holds that. Try a shorter piece of it, or an ID."))
        return
    said = [
        Message(
            "{count, plural, one {# token of {size} found.} other {# tokens of {size} found.}}",
            count=len(found),
            size=tokenizer.vocab_size,
        )
    ]
    if found[MATCHES:]:
        said.append(Message("The first {count} are shown.", "of tokens", count=MATCHES))
    if (by_id := index.id_in(query)) is not None:
        said.append(
            Message(
                "The search was read as an ID, so token number {id} comes first.", id=str(by_id)
            )
        )
        if found[1:]:
            said.append(Message("The others hold these digits in their text."))
    show.sentence(sentences(*said))
    show.picture(
        entries({id: tokenizer.piece(id) for id in found[:MATCHES]}),
        title=Message("Tokens found in the vocabulary"),
    )

    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        menu = {
            str(id): Message("{token} (ID {id})", token=label(tokenizer.piece(id)), id=str(id))
            for id in found[:200]
        }
        state().tie_to(str(found[0]), keys.TOKEN)
        id = int(
            controls.choice(
                keys.TOKEN, Message("Look closer at", "over a menu of tokens"), menu, width=300
            )
        )
        show.numbers(_facts(index, id))
    _tree(index, id)
    if is_presenting():
        return
    if name == weights.TOKENIZER and (model := language_model.at_hand()):
        _neighbours(index, id, model, shared=shared)
    if built := cache.get("built from", (index, id), partial(index.built_from, id), shared=shared):
        show.heading(
            Message(
                "Built from it: {count, plural, one {# token} other {# tokens}}",
                "“it” is a token",
                count=len(built),
            )
        )
        first = entries({id: tokenizer.piece(id) for id in built[: 2 * MATCHES]})
        show.picture(
            first, title=Message("Tokens built from “{token}”", token=label(tokenizer.piece(id)))
        )
        if len(built) > 2 * MATCHES:
            show.prose(
                Message(
                    "These are the first {count}, in the order learned.",
                    "of tokens",
                    count=2 * MATCHES,
                ),
                quiet=True,
            )


def _facts(index: Index, id: int) -> dict[Wording, Wording]:
    scores = index.tokenizer.model.scores
    facts: dict[Wording, Wording] = {
        Message("ID", "a token's number"): str(id),
        Message("Bytes"): number(len(index.tokenizer.piece(id).bytes)),
    }
    if id in index.rank_of:
        facts[Message("Rank")] = number(index.rank_of[id])
    if id < len(scores):
        facts[Message("Log probability")] = number(scores[id], 2)
    return facts


def _tree(index: Index, id: int) -> None:
    show.picture(trees.forest([index.tree(id)]), title=Message("A token's merge tree"))
    if index.rules:
        show.prose(
            Message(
                "A [[token]] stands over the two that a [[merge]] made it from. The lower its "
                "[[rank]], the earlier it was learned."
            ),
            quiet=True,
        )
    else:
        show.prose(
            Message(
                "This [[vocabulary]] has no [[merges|merge]], so a [[token]] has no [[rank]] and "
                "no tree."
            ),
            quiet=True,
        )


def _neighbours(index: Index, id: int, model: language_model.Model, *, shared: bool) -> None:
    show.heading(Message("Its nearest neighbours in {model}", "of a token", model=weights.NAME))
    nearest = [
        el("span.numbered", chip(index.tokenizer.piece(other)), el("small", number(cosine, 2)))
        for other, cosine in model.neighbours(id, NEIGHBOURS, shared=shared)
    ]
    title = Message(
        "The nearest to “{token}” in {model}, by cosine",
        token=label(index.tokenizer.piece(id)),
        model=weights.NAME,
    )
    show.picture(el("div.chips", nearest), title=title)
    show.prose(
        Message(
            "These [[tokens|token]] have the [[embeddings|embedding]] most like its own, and "
            "under each is the [[cosine]]. The model is never told how a token is spelled, and "
            "learns what is alike from how tokens are used. Near a rare token you may also find "
            "[[glitch tokens|glitch token]], which it has hardly learned."
        ),
        quiet=True,
    )


def merges(index: Index) -> None:
    if not index.rules:
        return
    with st.expander(tr("The merges, in order")):
        first = controls.number(
            keys.FIRST, Message("From rank"), among=Whole(1, len(index.rules)), step=PAGE, width=200
        )
        shared = cache.is_shared(index.tokenizer) and first == 1
        make = partial(index.merges, first, PAGE)
        grid = cache.get("merges", (index, first), make, shared=shared)
        st.dataframe(
            grid,
            "stretch",
            320,
            hide_index=True,
            column_config=headings(grid),
            alt=tr("The merges, in order"),
        )
        whole = files.maker(partial(files.rules_csv, index.tokenizer), len(index.rules))
        show.download(Message("The merges (CSV)"), whole, "merges.csv")
        st.caption(
            tr(
                "The grid lists {page} at a time. The download has all {count}.",
                "of merges",
                page=PAGE,
                count=len(index.rules),
            )
        )


def spending(index: Index) -> None:
    show.heading(Message("What the vocabulary is spent on"))
    by_length, by_script = cache.get(
        "spending",
        index,
        lambda: (charts.by_length(index.entries), charts.by_script(index.entries)),
        shared=cache.is_shared(index.tokenizer),
        worded=True,
    )
    left, right = st.columns(2, gap="medium")
    with left:
        show.figure(by_length, "tokens-by-length")
    with right:
        show.figure(by_script, "tokens-by-script")

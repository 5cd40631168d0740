"""The sections of the Encode page."""

import streamlit as st

import bpe
from bpe.algorithms.wordpiece.encoder import longest_match
from bpe.core.readable import visible
from bpe.core.records import Trace
from bpe.core.tokenizer import Tokenizer
from bpe.course.keys import SENTENCE
from bpe.course.values import Whole
from bpe.languages.words import count_words
from bpe.lessons.encode import keys
from bpe.messages import Message, number, tr
from bpe.render.chips import chips, pair
from bpe.render.lookup import index_of
from bpe.render.nodes import el
from bpe.render.player.encoding import EncodingFilm
from bpe.render.trees import forest
from bpe.ui import (
    cache,
    controls,
    corpus,
    player,
    runs,
    settings,
    show,
    token_details,
    tokenizers,
)
from bpe.ui.visitor import state

_WINDOW = 4000  # characters of a long text that are drawn
_TREES = 12


def choose() -> tuple[str, Tokenizer | None, str, bool]:
    """The tokenizer's name, the tokenizer if it can be had, the text, and `match_special`."""
    with (row := st.container(horizontal=True, vertical_alignment="center", key="encode-live")):
        text = controls.text(SENTENCE, Message("Text"), corpus.examples().sentence)
        name = tokenizers.choose("own")
        beside = st.container(width=180) if name == "own" else None
    tokenizer: Tokenizer | None
    if beside:
        chosen = corpus.choose()
        run = runs.of_bpe(chosen, settings.choose("bpe", chosen))
        tokenizer = tokenizers.at_step(run, beside)
        state().tie_to(f"{chosen.key} {run.settings}", keys.IDS)
    elif tokenizer := tokenizers.get(name):
        state().tie_to(repr(tokenizer), keys.IDS)
    with row:
        return name, tokenizer, text, tokenizers.match_special([tokenizer] if tokenizer else [])


def stepping(name: str, tokenizer: Tokenizer, text: str, *, matched: bool) -> None:
    is_example = corpus.is_built_in_example(text)
    player.play(
        (tokenizer, text, matched),
        lambda: EncodingFilm(tokenizer, text, match_special=matched),
        title=Message("Encoding a text"),
        subject=f"{name} {text}",
        shared=is_example and cache.is_shared(tokenizer),
    )


def result(tokenizer: Tokenizer, text: str, *, matched: bool) -> Trace:
    """The tokens with their IDs. Returns the trace of the part that is drawn."""
    [whole] = token_details.encoded([tokenizer], text, matched=matched)
    count = len(whole.ids)
    words = cache.get("words", text, lambda: count_words(text))
    trace = tokenizer.trace(_window(text), matched)
    left, right = st.columns([3, 2])
    with left:
        about = el("p.quiet", Message("A model gets the IDs of these tokens:"))
        drawn = el("div.encoded", about, chips(trace.tokens, ids=True))
        csv = token_details.csv({"": tokenizer}, text, match_special=matched)
        show.picture(drawn, title=Message("Tokens"), csv=csv)
    with right:
        show.numbers(
            {
                Message("Characters"): number(len(text)),
                Message("Words"): number(words),
                Message("Tokens"): number(count),
                Message("Tokens per word"): number(count / words, 2) if words else "–",
            }
        )
    token_details.losses(tokenizer, whole)
    if whole.unknown and tokenizer.model.name == "BPE":
        show.prose(
            Message(
                "[[Subwords|subword]] can build a new word, but only from letters that were in "
                "the [[corpus]]. Any other letter becomes an [[unknown token]], `<UNK>`. The next "
                "page, *Bytes*, solves this."
            )
        )
    return trace


def merge_tree(tokenizer: Tokenizer, trace: Trace) -> None:
    index = index_of(tokenizer)
    if index.rules and trace.words:
        by_text = {word.text[:60]: word for word in trace.words}
        menu = {text: visible(text) for text in by_text}
        word = by_text[
            controls.choice(keys.WORD, Message("Word"), menu, max(by_text, key=len), width=300)
        ]
        trees = forest([index.tree(token.id) for token in word.tokens[:_TREES]])
        show.picture(trees, title=Message("A word's merge tree"))
        show.prose(
            Message("Read it from the bottom up. The [[merge]] of lowest [[rank]] goes first."),
            quiet=True,
        )
        if len(word.tokens) > _TREES:
            st.caption(
                tr(
                    "These are the first {shown} of the word's {count} tokens.",
                    shown=_TREES,
                    count=len(word.tokens),
                )
            )
    else:
        st.caption(tr("No merge was used here, so there is no tree."))


def decoding(tokenizer: Tokenizer, text: str, *, matched: bool) -> None:
    [whole] = token_details.encoded([tokenizer], text, matched=matched)
    hint = " ".join(map(str, whole.ids[:100]))
    typed = controls.line(
        keys.IDS, Message("IDs. Leave it empty for those of your text."), placeholder=hint
    )
    with show.refusals():
        ids = token_details.parse_ids(typed) if typed else whole.ids
        decoded = token_details.decoded(tokenizer, ids)
        if not typed and len(decoded.split()) == 1 < len(text.split()):
            show.prose(
                Message("The spaces are gone, as no [[token]] says where a word ends."), quiet=True
            )


def replay_against_longest_match() -> None:
    example = bpe.train({"at": 5, "car": 3}, merges=2)
    small = example.tokenizer()
    merges = [el("span.spaced", pair(*map(small.piece, merge.ids))) for merge in example.merges]
    vocab = small.model.vocab
    longest = [small.piece(vocab[token]) for token in longest_match("cat", vocab)]
    show.picture(
        el(
            "p",
            Message(
                "The corpus {corpus} teaches two merges, in this order: {merges}",
                corpus="at ×5, car ×3",
                merges=el("span", merges),
            ),
        ),
        el(
            "p", Message("Replay applies the earlier merge first, so “{word}” becomes:", word="cat")
        ),
        chips(small.tokens("cat")),
        el("p", Message("Taking the longest known piece from the left would give:")),
        chips(longest),
        title=Message("Replay against the longest match"),
        made_with=["BPE"],
    )


def _window(text: str) -> str:
    """The part of a text to draw. Of a long one the user chooses which."""
    if len(text) <= _WINDOW:
        return text
    label = Message(
        "The text is long, so {count} characters are drawn, from character",
        "over a slider, which gives the number of that character",
        count=_WINDOW,
    )
    start = controls.slider(keys.WINDOW, label, among=Whole(0, len(text) - 1))
    return text[start : start + _WINDOW]

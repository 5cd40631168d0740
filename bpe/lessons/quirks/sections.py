"""The sections of the page Why models stumble."""

from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st

from bpe.catalog import weights
from bpe.core.records import Token
from bpe.core.tokenizer import Tokenizer
from bpe.course.keys import SECTION, Key
from bpe.lessons.quirks import keys, pictures
from bpe.lessons.quirks.examples import SECTIONS, Example, Section
from bpe.messages import Message, tr
from bpe.render.chips import entries
from bpe.render.nodes import Node, el
from bpe.transformer import MOST_TOKENS
from bpe.ui import controls, language_model, show, token_details, tokenizers
from bpe.ui.visitor import is_presenting, state

GUESSES, GLITCH_TOKENS = 5, 8
LONGEST_TEXT = 2000  # characters


def quirks() -> None:
    section, example, name = _choose()
    is_gpt2 = name == weights.TOKENIZER
    above = st.container()
    if not (tokenizer := tokenizers.get(name)):
        return
    with above:
        if is_gpt2:
            show.prose(example.cause)
        else:
            tokenizers.point_to(weights.TOKENIZER)
    model = language_model.at_hand() if is_gpt2 else None
    _side_by_side(example, tokenizer, model)
    if not is_gpt2:
        show.prose(
            Message(
                "{model} reads only [[GPT-2]]'s [[tokens|token]], so it is not asked.",
                model=weights.NAME,
            ),
            quiet=True,
        )
        return
    if model:
        show.prose(
            Message(
                "{model} is a small [[language model]]. It guesses the next [[token]]. It learned "
                "from English, so the examples are in English.",
                model=weights.NAME,
            ),
            quiet=True,
        )
    if model and section == "glitch" and not is_presenting():
        _glitch_tokens(tokenizer, model)
    if caveat := SECTIONS[section].caveat:
        show.prose(caveat, quiet=True, always=True)
    if not model:
        language_model.offer()


def _choose() -> tuple[str, Example, str]:
    """The section's name, the example, and the tokenizer's name."""
    top = st.container(horizontal=True, vertical_alignment="center", key="quirk-sections")
    with top:
        section = _pills(SECTION, Message("Section"), SECTIONS)
    examples = SECTIONS[section].examples
    name = (
        _pills(keys.EXAMPLE, Message("Example"), examples)
        if len(examples) > 1
        else next(iter(examples))
    )
    with top:
        if state().is_chosen(keys.TEXT) or state().is_chosen(keys.OTHER):
            st.button(tr("↺ Restore the example"), on_click=_restore, type="tertiary")
        tokenizer = tokenizers.choose(weights.TOKENIZER)
    return section, examples[name], tokenizer


def _pills(key: Key[str], label: Message, options: Mapping[str, Section | Example]) -> str:
    titles = {name: option.title for name, option in options.items()}
    return controls.pills(key, label, titles, label_visibility="collapsed")


def _restore() -> None:
    state().reset(keys.TEXT)
    state().reset(keys.OTHER)


def _side_by_side(
    example: Example, tokenizer: Tokenizer, model: language_model.Model | None
) -> None:
    text = state().get(keys.TEXT, example.text)
    usual_other = example.other_text(text)
    other = state().get(keys.OTHER, usual_other)
    first_label, second_label = example.labels
    if not example.letter_by_letter:  # whose labels say how a text is cut, and not what is in it
        first_label = first_label if text == example.text else Message("Your first text")
        second_label = second_label if other == usual_other else Message("Your second text")

    has_lines = "\n" in example.text + text + other
    field = partial(controls.text, height=140) if has_lines else controls.line
    draw = partial(_draw, tokenizer, model, has_lines=has_lines)
    left, right = st.columns(2, gap="medium")
    with left, st.container(key="quirk-text"):
        typed = field(keys.TEXT, first_label, example.text, limit=None)
        draw(typed, "first", is_example=typed == example.text)
    with right, st.container(key="quirk-other"):
        typed = field(keys.OTHER, second_label, usual_other, limit=None)
        is_example = typed == example.other_text(example.text)
        draw(typed, "second", is_example=is_example, letter_by_letter=example.letter_by_letter)


def _draw(
    tokenizer: Tokenizer,
    model: language_model.Model | None,
    text: str,
    slot: str,
    *,
    is_example: bool,
    has_lines: bool,
    letter_by_letter: bool = False,
) -> None:
    if not text:
        st.info(tr("This text is empty. Type something, to see its tokens."))
        return
    if len(text) > LONGEST_TEXT:
        st.warning(
            tr(
                "This text has {length} characters, and the limit on this page is {limit}. Use a "
                "shorter one.",
                length=len(text),
                limit=LONGEST_TEXT,
            )
        )
        return
    parts = list(text) if letter_by_letter else [text]
    tokens = [token for part in parts for token in tokenizer.tokens(part)]
    drawn = pictures.tokens(tokens, ids=not has_lines)
    answer = _answer(model, tokenizer, tokens, slot, shared=is_example) if model else None
    picture = el("div.quirk.tall" if has_lines else "div.quirk", drawn, answer)
    show.picture(picture, title=Message("What a model is given"))
    [whole] = token_details.encoded([tokenizer], text)
    token_details.losses(tokenizer, whole)


def _answer(
    model: language_model.Model,
    tokenizer: Tokenizer,
    tokens: Sequence[Token],
    slot: str,
    *,
    shared: bool,
) -> Node:
    if len(tokens) > MOST_TOKENS:
        return el(
            "p.finding",
            Message(
                "The model is not asked, as the limit is {limit} tokens. Use a shorter text.",
                limit=MOST_TOKENS,
            ),
        )
    ids = tuple(token.id for token in tokens)
    likeliest = model.likeliest(ids, GUESSES, f"answer:{slot}", shared=shared)
    return pictures.guesses(tokenizer, likeliest, weights.NAME)


def _glitch_tokens(tokenizer: Tokenizer, model: language_model.Model) -> None:
    found = model.least_trained(GLITCH_TOKENS)
    show.prose(
        Message(
            "[[Tokens|token]] that training left alone end up with almost the same [[embedding]], "
            "near the mean of all. Of the tokens that [[merges|merge]] made, these {count} are "
            "the nearest to it:",
            count=len(found),
        ),
        quiet=True,
    )
    show.picture(
        entries({id: tokenizer.piece(id) for id in found}),
        title=Message("The least trained tokens"),
    )

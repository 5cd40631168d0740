"""The playground's first section: a text, and its tokens as it is typed."""

from functools import partial
from uuid import uuid4

import streamlit as st

from bpe.core.alphabet import well_formed
from bpe.core.tokenizer import Tokenizer
from bpe.course.keys import LEARNED, MATCH_SPECIAL, SENTENCE, STEP, TOKENIZER
from bpe.course.links import Screen
from bpe.lessons.playground import keys
from bpe.lessons.playground.excerpt import in_blocks
from bpe.lessons.playground.live import Answers
from bpe.messages import Message, tr
from bpe.ui import cache, controls, routes, save_menu, show, token_details, tokenizers, work
from bpe.ui.encoding import is_slow
from bpe.ui.visitor import is_being_saved, session


def typing() -> None:
    with controls.beside_sections():
        name = tokenizers.choose("gpt2")
    tokenizer = tokenizers.get(name)
    with controls.beside_sections():
        matched = tokenizers.match_special([tokenizer] if tokenizer else [])
    left, right = st.columns([2, 3], gap="medium")
    with left, st.container(key="text-live"):
        text = controls.text(keys.TEXT, Message("Text"), height=450, label_visibility="collapsed")
    if tokenizer:
        with right, show.refusals():
            _tokens(name, tokenizer, text, matched=matched)


def _tokens(name: str, tokenizer: Tokenizer, text: str, *, matched: bool) -> None:
    raw = show.raw_form()
    settings, answers = cache.get(
        "live tokens",
        (tokenizer, matched, raw),
        lambda: (uuid4().hex, Answers(tokenizer, match_special=matched, raw=raw)),
    )
    # One slot for every text, slow or not, so that a newer text ends the older one's job.
    key, long = (tokenizer, text, matched), is_slow([tokenizer], text)
    encode = partial(in_blocks, tokenizer, text, match_special=matched)
    answers.of_page = {
        text: work.result("blocks", key, encode, Message("Encoding the text…"), long=long)
    }
    if is_being_saved():
        show.picture(answers.still_picture(text))
        return

    def lead() -> None:
        """Open Vocabulary at the token, or Encode at its word."""
        values = {TOKENIZER.name: name}
        match st.session_state["live-tokens"].get("lead"):
            case {"page": "vocabulary" as page, "id": int(id)}:
                values["query"] = str(id)
            case {"page": "encode" as page, "word": str(word)}:
                values |= {SENTENCE.name: well_formed(word), STEP.name: "0"}
                values[MATCH_SPECIAL.name] = str(int(matched))
                if name == "own":
                    values[LEARNED.name] = str(len(tokenizer.model.rules))
            case _:
                return
        session().to_open = Screen(page, values, complete=True, in_address=False)

    data = {"address": routes.offer("tokens", answers.answer), "text": text, "settings": settings}
    csv = token_details.csv({name: tokenizer}, text, match_special=matched)
    marks = save_menu.titled(Message("Tokens"), csv=csv)
    component = show.component("live-tokens", "lessons/playground/live.js")
    labels = {
        "hint": tr("Point at a token, or click to hold it."),
        "waiting": tr("This text is slow to encode, so its tokens come when you stop typing."),
    }
    component(
        key="live-tokens", data={**data, "marks": marks, "labels": labels}, on_lead_change=lead
    )

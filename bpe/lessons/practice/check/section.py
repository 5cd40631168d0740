"""The student's own list of merges, typed or uploaded, and its verdict."""

from functools import partial
from typing import Any

import streamlit as st

from bpe.algorithms.settings import checked_special_tokens
from bpe.course.corpus import LoadedCorpus
from bpe.course.keys import CHOICES
from bpe.errors import TokenizerError
from bpe.inputs.files import decode
from bpe.lessons.practice import keys
from bpe.lessons.practice.check.checker import check
from bpe.lessons.practice.check.pictures import ASKED_FOR, excerpt, verdict
from bpe.lessons.practice.check.verdict import Verdict
from bpe.messages import Message, tr
from bpe.ui import controls, corpus, show, text_files, uploads, work

_EXAMPLE = "a + n\nn + a\nb + a"  # for the page's first corpus, with a mistake to find
_LONG_CORPUS, _LONG_LIST = 10_000, 10_000  # characters; every setting and usual bug is tried


def check_my_merges() -> None:
    show.prose(
        Message(
            "Does your [[BPE]] disagree with the book? **Put your corpus in the side bar**, and "
            "your [[merges|merge]] here. The usual settings are all tried."
        )
    )
    given, found = st.columns([2, 3], gap="medium")
    listing, asked = "", None
    with given:
        with show.refusals():
            listing = _listing()
        with st.expander(str(ASKED_FOR)), show.refusals():
            asked = _asked()
    with found, show.refusals():
        chosen = corpus.choose()
        show.picture(excerpt(chosen.contents))
        if listing.strip() and asked is not None:
            show.picture(verdict(_checked(chosen, listing, asked)))
    with st.expander(tr("How should the merges be written?")):
        show.prose(
            Message(
                "As you have them: `merges.txt`, `a + b`, a Python list of tuples, minbpe's dict "
                "or `.model`, or the Train page's CSV. Write a space as `Ġ` or in quotes, and a "
                "[[marker]] as your course does. You can also paste all that your program "
                "printed, if it prints each [[pair]] in brackets or quotes, as `print((left, "
                "right))` does."
            )
        )


def _listing() -> str:
    way = controls.pills(keys.LIST_FROM, Message("Your merges"))
    if way == "typed":
        label = Message("Merges, in the order learned")
        example = _EXAMPLE if corpus.is_preset("banana") else ""
        typed = controls.text(
            keys.LIST,
            label,
            example,
            placeholder="e + s\nes + t",
            height=170,
            label_visibility="collapsed",
        )
        st.button(tr("Check", "a verb, on a button"))  # leaving the box is what sends it
        return typed
    label = Message("Merges, or a program's output")
    files = text_files.upload(keys.LIST_FILES, keys.LIST_ENCODING, label, uploads.replaced)
    if not files:
        return ""
    if len(files) > 1:
        raise TokenizerError(Message("One list is checked at a time. Remove the other files."))
    text = decode(files[0], text_files.encoding(keys.LIST_FILES, keys.LIST_ENCODING))
    if not text.strip():
        raise TokenizerError(
            Message("{file} is empty. Upload a file with merges in it.", file=files[0].name)
        )
    return text


def _asked() -> dict[str, Any]:
    """The settings that the visitor chose, as `check` takes them. All others are left open."""
    asked: dict[str, Any] = {
        "merges": controls.number(keys.ASKED, Message("Merges (0 for any number)"))
    }
    for name, key in keys.ASKED_CHOICES.items():
        if (choice := controls.choice(key, CHOICES[name].label)) != "any":
            asked[name] = choice
    asked["pattern"] = controls.line(
        keys.ASKED_PATTERN, Message("A pattern, in place of the split")
    )
    label = Message("Vocabulary size, in place of merges (0 for any)")
    asked["vocab_size"] = controls.number(keys.ASKED_VOCAB_SIZE, label)
    label = Message("Minimum frequency (0 for any)")
    asked["min_frequency"] = controls.number(keys.ASKED_MIN_FREQUENCY, label)
    special = controls.line(keys.ASKED_SPECIAL, Message("Special tokens, with spaces between"))
    asked["special_tokens"] = checked_special_tokens(special.split())
    label = Message("The corpus must be cut at its special tokens")
    asked["match_special"] = controls.toggle(keys.ASKED_MATCH_SPECIAL, label)
    return {name: value for name, value in asked.items() if value}


def _checked(own: LoadedCorpus, listing: str, asked: dict[str, Any]) -> Verdict:
    if "merges" in asked and "vocab_size" in asked:
        raise TokenizerError(
            Message("Merges and a vocabulary size are both given. Set one of them to 0.")
        )
    if "split" in asked and "pattern" in asked:
        raise TokenizerError(
            Message("A split and a pattern are both given. Keep only one of them.")
        )
    long = own.size > _LONG_CORPUS or len(listing) > _LONG_LIST or "pattern" in asked
    function = partial(check, own.contents, listing, **asked)
    key = own.key, listing, tuple(asked.items())
    return work.result("check", key, function, Message("Trying every setting…"), long=long)

"""The visitor's language: what a link or the menu has set, or else what their browser asks for."""

from collections.abc import Iterable, Mapping

import streamlit as st
from babel import Locale

from bpe.course import keys
from bpe.messages import ENGLISH, LANGUAGES, Message, language, tr
from bpe.ui import controls
from bpe.ui.visitor import drawing, session, state

COOKIE = "bpe-lab-lang"  # script/page.js keeps the menu's choice in it, for the visitor's next tab


def chosen() -> str:
    """It can be asked before the visit has begun, since the navigation is drawn first."""
    if "session" not in st.session_state:
        return _first_of([st.query_params.get(keys.LANG.name, "")]) or _of_browser()
    return state().choice(keys.LANG) or _of_browser()


def follow_link(query: Mapping[str, str]) -> None:
    """A link's `lang` lasts for this tab. One that we lack leaves the choice to the browser."""
    if code := _first_of([query.get(keys.LANG.name, "")]):
        state().record(keys.LANG, code)


def accepted(headers: Mapping[str, str]) -> str:
    """The language that a request prefers.

    >>> accepted({"Accept-Language": "gl,es-MX;q=0.9,en;q=0.8"}), accepted({})
    ('es', 'en')
    """
    tags = headers.get("Accept-Language", "").split(",")
    return _first_of(tag.partition(";")[0] for tag in tags) or ENGLISH


def menu() -> None:
    with drawing().places["tools"]:
        popover = st.popover(tr("Language", "of the app"), key="language", on_change="rerun")
    if not popover.open:
        return
    with popover:
        names = {code: _own_name(code) for code in LANGUAGES}
        label = Message("Language", "of the app")
        controls.radio(
            keys.LANG, label, names, language.get(), _remember, label_visibility="collapsed"
        )
        st.caption(
            tr(
                "BPE Lab is written in English. The other languages are model-translated, and no "
                "native speaker has reviewed them."
            ),
            width=260,
        )


def _remember() -> None:
    session().language_to_remember = state().get(keys.LANG, ENGLISH)
    st.session_state["language"] = False  # which closes the menu


def _of_browser() -> str:
    return _first_of([st.context.cookies.get(COOKIE, "")]) or accepted(st.context.headers)


def _first_of(tags: Iterable[str]) -> str:
    """The first of these languages that we have, whatever its region or letter case."""
    codes = (tag.strip().lower().replace("_", "-").partition("-")[0] for tag in tags)
    return next((code for code in codes if code in LANGUAGES), "")


def _own_name(code: str) -> str:
    name = Locale.parse(code).display_name or code
    return name[0].upper() + name[1:]

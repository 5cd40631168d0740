"""The visitor's browser tab: its address, and its backup of the state. page.js is the other end.

The tab sends a message when it knows better than the server: after Back, after a reload, and when
the connection was lost. It also passes on a clicker's keys, a step not yet reported and fields that
are still being typed in, and sends an empty message to learn when the page is up to date.
"""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl
from uuid import uuid4

import streamlit as st

from bpe.course import backup, keys, library, links, sharing
from bpe.course.links import Screen
from bpe.messages import Message, language
from bpe.ui import (
    cache,
    controls,
    language_menu,
    own_lesson,
    presenting,
    routes,
    show,
    side_bar,
    steps,
)
from bpe.ui.script_labels import script_labels
from bpe.ui.visitor import begin_session, drawing, session, state


def start(page: str) -> bool:
    """Begin a visit at the tab's address. Returns whether the page must wait for the backup."""
    if "session" in st.session_state:
        return False
    screen = _screen_at(page, st.query_params.to_dict())
    begin_session(page, screen)
    language_menu.follow_link(st.query_params)
    return bool(screen.tab)  # if the address lacks something, only the tab can have it


def listen(page: str, *, wants_backup: bool) -> None:
    """Act on the tab's message, if there is a new one."""
    current = session()
    data = {"session": current.id, "wantsBackup": wants_backup}
    data |= {"language": language.get(), "languageToRemember": current.language_to_remember}
    data["labels"] = script_labels()
    message = _script("listen", data, on_message_change=lambda: None).get("message")
    if not isinstance(message, dict) or message.get("id") == current.last_message:
        return
    current.last_message = message.get("id")
    routes.call("view", message.get("view"))
    current.typed |= controls.typed_in(message.get("fields"))
    if "backup" in message:
        if message.get("session") == current.id:
            return  # the connection only dropped for a moment, and nothing else was lost
        restored = backup.read(*map(str, message["backup"]))
        restored.page, restored.revision = page, current.state.revision
        current.state = restored
    if "address" in message:
        query = dict(parse_qsl(str(message["address"]), keep_blank_values=True))
        current.to_open = _screen_at(page, query)
        if "backup" in message:  # a link is being opened. Back leaves the language as it is
            language_menu.follow_link(query)
    steps.answer(message.get("answer"))
    presenting.carry_out(message.get("presenter"))


def update(screen: Screen) -> None:
    """Hand the tab its address and its backup."""
    current, known = session(), drawing().known_keys
    query, _ = links.to_query(sharing.for_address(screen, known, state().tab))
    small, large = backup.parts(state())
    packed, left_out = cache.get("backup", tuple(large), lambda: backup.write(large))
    about = {"session": current.id, "lastMessage": current.last_message}
    _script("large", about | {"part": packed})
    is_unsaved = bool(current.unsaved) or own_lesson.is_unsaved()
    address = {"query": query, "touched": state().touched, "unsaved": is_unsaved}
    ending = {"part": backup.write(small)[0], "download": drawing().due_download}
    ending["run"] = uuid4().hex  # the script is called only for data that has changed
    _script("small", about | address | ending)
    lost = dict.fromkeys(each.at.name for each in left_out)
    if keys.OWN_LESSON.name in lost:
        del lost[keys.OWN_LESSON.name]
        with drawing().places["notices"]:
            show.info(
                Message("Your lesson is too large to outlast a reload. Save its file under Teach.")
            )
    for name in lost:
        elsewhere = Message("what you brought to another page")
        with side_bar.end():
            show.info(
                Message(
                    "This is too large for the tab to keep, so a reload will lose it: {what}. A "
                    "lesson file, under Share, keeps all that a page shows.",
                    what=known[name].about if name in known else elsewhere,
                )
            )


def _screen_at(page: str, query: Mapping[str, str]) -> Screen:
    return library.followed(links.from_query(page, query))


def _script(role: str, data: dict[str, Any], **events: Any) -> Any:
    return show.component("page", "ui/script/page.js")(
        key=f"tab-{role}", data={"role": role, **data}, **events
    )

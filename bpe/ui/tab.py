"""The visitor's browser tab: its address, and its backup of the state. page.js is the other end.

The tab sends a message when it knows better than the server: after Back, after a reload, and when
the server has restarted. It also passes on a clicker's keys and a step not yet reported, and sends
an empty message to learn when the page is up to date.
"""

from typing import Any
from urllib.parse import parse_qsl
from uuid import uuid4

import streamlit as st

from bpe.course import backup, links, talks
from bpe.course.backup import Kept
from bpe.course.state import State
from bpe.ui import presenting, routes, show, work
from bpe.ui.visitor import drawing, state


def listen(page: str) -> None:
    """Start or restore the state, and note any address that the page is to open."""
    if "state" not in st.session_state:
        st.session_state.update(state=State(page), session=uuid4().hex, heard=None)
        st.session_state["to open"] = talks.followed(
            links.from_query(page, st.query_params.to_dict())
        )
        drawing().is_first = True
    session = st.session_state["session"]
    message = _script("listen", {"session": session}, on_message_change=lambda: None).get("message")
    if not isinstance(message, dict) or message.get("id") == st.session_state["heard"]:
        return
    st.session_state["heard"] = message.get("id")
    routes.call("view", message.get("view"))
    if "backup" in message:
        if message.get("session") == session:
            return  # the connection only dropped for a moment, and nothing was lost
        restored = backup.read(*map(str, message["backup"]))
        restored.page, restored.revision = page, state().revision
        st.session_state["state"] = restored
    if "address" in message:
        query = dict(parse_qsl(str(message["address"]), keep_blank_values=True))
        st.session_state["to open"] = talks.followed(links.from_query(page, query))
    presenting.obey(message.get("presenter"))


def tell(query: str) -> list[Kept]:
    """Hand the tab its address and its backup. Returns what is too large for the backup."""
    small, large = backup.parts(state())
    packed, left_out = work.remembered("backup", tuple(large), lambda: backup.write(large))
    about = {"session": st.session_state["session"], "heard": st.session_state["heard"]}
    _script("large", about | {"part": packed})
    part, _ = backup.write(small)
    _script("small", about | {"part": part, "query": query, "touched": state().touched})
    return left_out


def _script(role: str, data: dict[str, Any], **events: Any) -> Any:
    return show.component("page", "ui/script/page.js")(
        key=f"tab-{role}", data={"role": role, **data}, **events
    )

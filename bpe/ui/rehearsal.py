"""A visit to every page as the server starts, so that the first student finds them ready.

It fills the cache for all from what is on this machine, and downloads nothing.
"""

import asyncio

import streamlit as st
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import Runtime

from bpe.course.chapters import COURSE
from bpe.messages import ENGLISH, LANGUAGES

_MARK = "is_rehearsal"


class _NoBrowser:
    """It drops all that a page sends, and only notes when the page has ended."""

    client_context = None

    def __init__(self) -> None:
        self.has_ended = asyncio.Event()

    def write_forward_msg(self, msg: ForwardMsg) -> None:
        if msg.HasField("script_finished"):
            self.has_ended.set()


async def visit_every_page() -> None:
    runtime = Runtime.instance()
    visits = [(chapter.address, ENGLISH) for chapter in COURSE]
    visits += [("", code) for code in LANGUAGES if code != ENGLISH]  # which reads its catalog
    for address, code in visits:
        client, request = _NoBrowser(), BackMsg()
        request.rerun_script.page_name = address
        request.rerun_script.query_string = f"lang={code}"
        session = runtime.connect_session(client, {_MARK: True})
        runtime.handle_backmsg(session, request)
        await client.has_ended.wait()
        runtime.close_session(session)


def is_running() -> bool:
    """Whether the page that is running belongs to the rehearsal, and not to a visitor."""
    return bool(st.user.get(_MARK))

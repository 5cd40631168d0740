"""What the server does as it starts, and when a page fails."""

import asyncio
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import streamlit as st

from bpe.messages import in_language, tr
from bpe.ui import language_menu, owner, rehearsal

_OPEN_FILES = 10_240  # the most that macOS allows. Its usual 256 are enough for only 60 students


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    _allow_more_open_files()
    print(f"Your own address, which makes you the owner. Do not share it: {owner.address()}")
    sys.stdout.flush()
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=[owner.address()], daemon=True).start()
    warming = asyncio.create_task(rehearsal.visit_every_page())
    yield
    warming.cancel()


def _allow_more_open_files() -> None:
    if sys.platform != "win32":  # which has no such limit
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else most
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def hide_traceback(error: Exception) -> bool:
    """Returns whether it is hidden. An option would not do, since a host may override it."""
    if owner.is_owner():
        return False
    with in_language(language_menu.chosen()), st.container(key="failure"):
        st.error(
            tr(
                "This page has failed, through a fault in BPE Lab. Your work is still in this "
                "tab, so reload the page or go to another. The server's owner can find the cause "
                "in its log."
            )
        )
    return True

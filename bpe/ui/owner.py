"""Telling the server's owner from its guests.

The owner is whoever has opened the address with the key, which the server prints as it starts.
Nothing else counts, since a proxy makes a stranger's request look like one from this machine.
"""

import os
import secrets
from contextvars import ContextVar
from functools import cache
from urllib.parse import quote

import streamlit as st
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from bpe.messages import Message, in_language
from bpe.render.nodes import document, el, html
from bpe.ui import addresses, language_menu

_PARAMETER = "key"
_COOKIE_LASTS = 30 * 24 * 3600  # seconds
_WRONG_KEY = Message(
    "This is not the server's key. It prints its own address each time that it starts."
)

# For whoever started the server, and has come to it as a guest.
HOW_TO_RETURN = Message(
    "If you started this server, open the address with the key that it printed."
)

# A worker has no cookies, so the page that starts it says whose work it does.
is_vouched_for = ContextVar("is_vouched_for", default=False)


def is_owner() -> bool:
    """Whether the visitor whose page is running is the owner."""
    return is_vouched_for.get() or _is_key(st.context.cookies.get(_cookie_name(), ""))


def address() -> str:
    return f"{addresses.home()}?{_PARAMETER}={quote(_key(), safe='')}"


def key_into_cookie(app: ASGIApp) -> ASGIApp:
    """A middleware that takes the key out of the address, before any page or script can see it."""

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        has_key = scope["type"] == "http" and _PARAMETER in Request(scope).query_params
        await (_redirect(Request(scope)) if has_key else app)(scope, receive, send)

    return respond


def _redirect(request: Request) -> Response:
    # A proxy may have stripped a path from the request. So the new address is relative, and the
    # cookie gets its path from the browser.
    page = request.url.path.rpartition("/")[2]
    query = request.url.remove_query_params(_PARAMETER).query
    target, key = f"./{page}?{query}".removesuffix("?"), request.query_params[_PARAMETER]
    if not _is_key(key):
        with in_language(language_menu.accepted(request.headers)):
            said = el("p", _WRONG_KEY, " ", el("a", Message("Go on as a guest"), href=target))
            return HTMLResponse(document("BPE Lab", "", html(said)), 403)
    response, is_https = RedirectResponse(target, 303), request.url.scheme == "https"
    response.set_cookie(
        _cookie_name(), key, _COOKIE_LASTS, path=None, secure=is_https, httponly=True
    )
    return response


@cache
def _key() -> str:
    return os.environ.get("BPE_LAB_KEY") or secrets.token_hex(24)


def _is_key(given: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), _key().encode())


def _cookie_name() -> str:
    """A browser sends a cookie to every port of a host, and each may have a server of its own."""
    return f"bpe-lab-owner-{st.get_option('server.port')}"

"""What a page hands out with no rerun: frames, tokens and files. script/ask.js is the other end.

A run of a page offers functions under names, at addresses that only its visitor's tab knows. They
are called outside any run, so they cannot use Streamlit. They have that page's language.
"""

import asyncio
import json
from urllib.parse import quote
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from bpe import limits
from bpe.errors import TokenizerError
from bpe.messages import language, tr
from bpe.ui import addresses, jobs
from bpe.ui.visitor import Answer, Offers, session

_LONGEST_QUESTION = 8 * limits.TEXT_BYTES  # JSON may spell one byte with six


_by_session: WeakValueDictionary[str, Offers] = WeakValueDictionary()


def offer(name: str, answer: Answer, file_name: str = "") -> str:
    """Answer under this name while the page goes on offering it. Returns its relative address."""
    current = session()
    _by_session[current.id] = current.offers
    current.offers.language = language.get()
    current.offers[name] = answer, file_name
    current.drawing.offered.add(name)
    return f"ask/{current.id}/{name}"


def call(name: str, question: object) -> None:
    """Use an offer of the last run from within this one, if there is such an offer."""
    if offered := session().offers.get(name):
        offered[0](question)


def withdraw_the_rest() -> None:
    """At the end of a run: what it has not offered is no longer on screen."""
    current = session()
    for name in current.offers.keys() - current.drawing.offered:
        del current.offers[name]


async def _in_a_thread(answer: Answer, question: object, request: Request) -> str | bytes:
    """A job that the answer starts ends when the tab hangs up."""
    hang_up = asyncio.ensure_future(request.receive())  # all that can come after the body
    jobs.has_left.set(hang_up.done)
    jobs.visitor.set(request.path_params["session"])
    try:
        return await run_in_threadpool(answer, question)
    finally:
        hang_up.cancel()


async def _respond(request: Request) -> Response:
    offers = _by_session.get(request.path_params["session"], Offers())
    language.set(offers.language)
    if not (offered := offers.get(request.path_params["name"])):
        return PlainTextResponse(tr("The page has changed, and no longer has this."), 404)
    answer, file_name = offered
    try:
        question = await request.json()
        content = await _in_a_thread(answer, question, request)
    except TokenizerError as refusal:
        return PlainTextResponse(str(refusal.message), 422)
    except json.JSONDecodeError:
        return PlainTextResponse("The question is not JSON.", 400)
    headers = {"File-Name": quote(file_name)}
    return Response(content, headers=headers, media_type="application/octet-stream")


def route() -> Route:
    path = addresses.base_path() + "ask/{session}/{name}"
    return Route(path, _respond, methods=["POST"], max_body_size=_LONGEST_QUESTION)

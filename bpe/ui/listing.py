"""textbook.py in colour. Streamlit's own highlighter would hold the page up for half a second."""

import inspect
from functools import cache

from pygments import lex
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, String

import bpe.textbook
from bpe.messages import Message
from bpe.render.nodes import Node, el, html
from bpe.ui import show

_CLASSES = {Comment: "comment", String: "string", Keyword: "keyword", Name.Function: "function"}


def textbook() -> None:
    show.written(markup())
    show.download(Message("Download {file}", file="textbook.py"), _source().encode(), "textbook.py")


@cache
def _source() -> str:
    return inspect.getsource(bpe.textbook)


@cache
def markup() -> str:
    parts: list[Node | str] = []
    for kind, text in lex(_source(), PythonLexer()):
        name = next((name for wider, name in _CLASSES.items() if kind[: len(wider)] == wider), None)
        parts.append(el(f"span.{name}", text) if name else text)
    code = el("div.python-listing", parts, tabindex=0, role="group", aria_label="textbook.py")
    return html(el("div.bpe", code))

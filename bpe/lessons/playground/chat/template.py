"""Rendering a model's chat template, as `transformers` does.

This file imports nothing of ours, so that it starts quickly as a script: see prompt.py.
"""

import json
import pickle
import sys
from datetime import datetime
from typing import Any, ClassVar, NoReturn

from jinja2 import TemplateError, nodes
from jinja2.ext import Extension, loopcontrols
from jinja2.parser import Parser
from jinja2.sandbox import ImmutableSandboxedEnvironment

LONGEST = 1_000_000  # characters that a template may give


class _Generation(Extension):
    """`{% generation %}` marks the assistant's words for training, and changes no text."""

    tags: ClassVar[set[str]] = {"generation"}  # type: ignore[misc]

    def parse(self, parser: Parser) -> list[nodes.Node]:
        next(parser.stream)
        return parser.parse_statements(("name:endgeneration",), drop_needle=True)


def render(source: str, contexts: list[dict[str, Any]]) -> list[str]:
    """A template's text for each set of variables.

    >>> render("{% for m in messages %}<{{ m }}>{% endfor %}", [{"messages": "ab"}])
    ['<a><b>']
    """
    sandbox = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=[loopcontrols, _Generation]
    )
    sandbox.filters["tojson"] = _to_json  # Jinja's own would escape HTML
    sandbox.globals |= {"raise_exception": _refuse, "strftime_now": datetime.now().strftime}
    template = sandbox.from_string(source)
    return [template.render(context) for context in contexts]


def _to_json(value: object, ensure_ascii: bool = False, **options: Any) -> str:
    return json.dumps(value, ensure_ascii=ensure_ascii, **options)


def _refuse(message: str) -> NoReturn:
    raise TemplateError(message)


def _work() -> dict[str, object]:
    try:
        texts = render(*pickle.load(sys.stdin.buffer))
    except Exception as error:  # a template can raise whatever its expressions do
        return {"refusal": str(error)[:300] or type(error).__name__}
    if max(map(len, texts)) > LONGEST:
        return {"too_long": True}
    return {"texts": texts}


if __name__ == "__main__":
    pickle.dump(("done", _work()), sys.stdout.buffer)  # as bpe/ui/worker.py answers

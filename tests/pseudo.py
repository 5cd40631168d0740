"""A made-up language, in which every letter of ours is ｗｉｄｅ. What is not wide has escaped."""

import json
import re
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

import lxml.html

from bpe import messages

CODE = "xx"

_WIDE = {code: code + 0xFEE0 for code in range(128) if chr(code).isalpha()}
_MARKUP = re.compile(r"(</?(?:b|i|code|mark)>|\|[^|\]]+\]\]|\]\([^)]*\))")
_NOT_OURS = ".//*[@data-token] | .//bdi | .//code | .//*[contains(@class, 'verbatim')]"
_NOT_OURS += " | .//style | .//*[contains(@class, 'python-listing')]"
_READ_ALOUD = ("title", "aria-label", "alt", "placeholder", "data-title", "data-made-with")


@cache
def widened(pattern, context=""):
    """Braces alternate between text and ICU's own syntax, which must stay as it is."""
    pattern = messages.TERM.sub(lambda term: f"[[{term[1]}|{term[2] or term[1]}]]", pattern)
    depth, stretches = 0, []
    for stretch in re.split(r"('[{}][^']*'|[{}])", pattern):
        depth += {"{": 1, "}": -1}.get(stretch, 0)
        for index, part in enumerate(_MARKUP.split(stretch)):
            stretches.append(part if depth % 2 or index % 2 else part.translate(_WIDE))
    return "".join(stretches)


class _Catalog:
    def get(self, key, english):
        return widened(english)


@contextmanager
def installed():
    """Within this, `lang=xx` is a language of the app. A worker knows nothing of it."""
    real = messages._catalog
    with (
        patch.dict(messages.LANGUAGES, {CODE: "ja"}),
        patch.object(messages, "_catalog", lambda code: _Catalog() if code == CODE else real(code)),
    ):
        yield


def texts(visit):
    """All that a page says, but for tokens, code and what is in its fields."""
    for node in visit.app._tree:
        proto = getattr(node, "proto", None)
        proto = getattr(proto, "popover", None) if node.type == "popover" else proto
        if node.type == "html":
            yield from _of_markup(proto.body)
        elif node.type == "vega_lite_chart":
            yield from _titles(json.loads(proto.spec))
        elif node.type == "dataframe":
            headings = json.loads(proto.columns or "{}")
            yield from (headings.get(name, {}).get("label", name) for name in node.value.columns)
        elif node.type == "bidi_component":
            yield from _of_markup(json.loads(proto.json).get("picture", ""))
            yield from _of_film(visit.film) if proto.component_name == "player" else ()
        elif node.type != "code":
            said = [getattr(proto, name, "") for name in ("label", "help", "placeholder", "body")]
            options = getattr(proto, "options", ())
            said += [getattr(option, "content", option) for option in options]
            yield from (re.sub(r"`+.*?`+|</?dfn[^>]*>|\]\(.*?\)", " ", text) for text in said)


def _of_markup(markup):
    root = lxml.html.fragment_fromstring(markup, create_parent=True)
    for element in root.xpath(_NOT_OURS):
        element.clear(keep_tail=True)
    yield from root.itertext()
    yield from (element.get(name, "") for element in root.iter() for name in _READ_ALOUD)


def _titles(specification):
    is_dict = isinstance(specification, dict)
    for name, value in specification.items() if is_dict else enumerate(specification):
        if name == "title" and isinstance(value, str):
            yield value
        elif name != "datasets" and isinstance(value, dict | list):
            yield from _titles(value)


def _of_film(film):
    table = film["nodes"]

    def of_row(row):
        tag, attributes, *children = row
        attributes = dict(attributes)
        if "data-token" not in attributes and tag not in ("bdi", "code"):
            yield from (attributes.get(name, "") for name in _READ_ALOUD)
            for child in children:
                yield from [child] if isinstance(child, str) else of_row(table[child])

    inner = {child for row in table for child in row[2:] if isinstance(child, int)}
    for number, row in enumerate(table):
        if number not in inner:
            yield from of_row(row)

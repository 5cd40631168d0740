import ast
import re

import pytest

from bpe.course.glossary import GLOSSARY, explained
from bpe.messages import TERM, Message
from tests import paths, terms


def marked(markdown):
    return re.findall(r"<dfn[^>]*>(.*?)</dfn>", explained(markdown, lambda term: True))


@pytest.mark.parametrize("term", GLOSSARY)
def test_every_term_is_marked_whole(term):
    assert marked(Message(f"About the [[{term}]].")) == [term]


def test_a_term_is_known_in_the_plural_and_with_a_capital():
    prose = Message("[[Special tokens|special token]] pad [[batches|batch]].")
    assert marked(prose) == ["Special tokens", "batches"]


def test_code_links_names_of_controls_and_parts_of_words_are_left_alone():
    prose = "`<mask>` [token](token) *Check my merges* **Rank** WordPiece byte-level"
    assert marked(Message(prose)) == [] and terms.used_in(prose) == set()


def test_a_value_is_never_a_mark_but_a_models_name_is_explained_outside_code():
    assert marked(Message("{a} and {b}", a="[[token]]", b="token")) == []
    assert marked(Message("`fetch {name}` gets {name}.", name="distilgpt2")) == ["distilgpt2"]


def test_every_mark_in_the_source_names_the_term_that_it_spells():
    files = [*(paths.ROOT / "bpe").rglob("*.py"), *(paths.ROOT / "pages").glob("*.py")]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    calls = (node for node in nodes if isinstance(node, ast.Call))
    patterns = [call.args[0] for call in calls if getattr(call.func, "id", "") == "Message"]
    literals = [each.value for each in patterns if isinstance(each, ast.Constant)]
    marks = [mark for literal in literals for mark in TERM.findall(literal)]
    assert marks
    for written, term in marks:
        assert terms.used_in(written) == {term or written}


@pytest.mark.parametrize("address", ["/bytes", "/special-tokens", "/vocabulary", "/unigram"])
def test_a_page_explains_a_term_once(visit, offline, address):
    app = visit(address).app
    prose = " ".join(element.value for element in (*app.markdown, *app.caption))
    explanations = re.findall(r'<dfn[^>]* title="([^"]*)"', prose)
    assert len(explanations) == len(set(explanations)) > 3

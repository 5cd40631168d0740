"""Every page is drawn in a made-up language. Only names and examples may keep their letters."""

import re

import pytest

from bpe.catalog.named import CATALOG
from bpe.course.chapters import COURSE
from bpe.course.presets import PRESETS
from bpe.course.steps import STEPS
from bpe.languages.names import own_name
from bpe.languages.texts import built_in
from bpe.messages import untranslated
from tests import pseudo
from tests.visit import screens

NAMES = (
    "BPE Lab, WordPiece, Unigram, Llama, Gemma, distilgpt2, argmax, textbook.py, "
    "bpe-lab, tokenizer.json, vocab.json, merges.txt, tiktoken, WhitespaceSplit, chars, none"
)

# Examples and tokens that a page names outside quotation marks.
UNQUOTED = {
    "": "python",
    "encode": r"a␣banana␣band|abananaband|car ×",
    "compare": r"change Samsung Beijing lot 7ost for",
    "vocabulary": r"\w+ \(ＩＤ",
}


def words(text):
    return set(re.findall(r"[A-Za-z][a-z]{2,}", text))


def escaped(page):
    said, known = list(pseudo.texts(page)), names()
    assert any("ｅ" in text for text in said)
    examples = "|".join(filter(None, ["“.*?”", UNQUOTED.get(page.session.state.page)]))
    suspects = [text for text in said if words(re.sub(examples, "", text)) - known]
    return [text for text in suspects if not is_example(text, page)]


def is_example(text, page):
    """Whether it is all from a field of the page, or from the passage."""
    shown = page.session.drawing.on_screen.shown.values()
    examples = [str(each.stored) for each in shown if each.key.type.is_personal]
    return any(text.strip(" …") in example for example in (*examples, *passages()))


def passages():
    return [" ".join(sentences) for sentences in built_in().passages.values()]


def names():
    tokenizers = [f"{name} {entry.name}" for name, entry in CATALOG.items()]
    corpora = [preset.label for preset in PRESETS.values() if isinstance(preset.label, str)]
    languages = [f"{name} {own_name(tag)}" for tag, name in built_in().names.items()]
    return words(" ".join([NAMES, *tokenizers, *corpora, *languages]))


@pytest.fixture(autouse=True)
def _pseudo_language(real):
    for name in ("gpt2", "roberta", "bert", "smollm2"):
        real(name)
    with pseudo.installed():
        yield


@pytest.mark.parametrize("address", [f"/{chapter.address}" for chapter in COURSE])
def test_no_text_of_a_page_escapes_translation(visit, address):
    found = [escaped(page.run(sharing=True)) for page in screens(address, pseudo.CODE)]
    assert not any(found), str({text for texts in found for text in texts})


def test_a_sentence_that_is_no_message_is_found(visit, monkeypatch):
    step = STEPS["train"]._replace(idea=untranslated("This was forgotten."))
    monkeypatch.setitem(STEPS, "train", step)
    assert escaped(visit(f"/train?lang={pseudo.CODE}")) == ["This was forgotten."]

"""Qwen 3 and DeepSeek, as made-up files with their stages, on a server of our own."""

import json
import re
from collections import OrderedDict
from dataclasses import replace

import pytest
import tokenizers
from tokenizers import Regex, decoders, models, normalizers, pre_tokenizers, processors, trainers

import bpe
from bpe.catalog import chat, named
from bpe.catalog.named import CATALOG
from bpe.cli import main
from bpe.formats.well_known import QWEN_SPLIT
from bpe.inputs.files import File
from bpe.languages.texts import built_in
from bpe.ui import cache, owner
from bpe.ui import tokenizers as menu
from tests.catalog import test_download

server = test_download.server
either = pytest.mark.parametrize("name", ["qwen3", "deepseek"])

SIZE = 600
TEXTS = [" ".join(own[:3]) + " 1234567 a.b\r\n\n  e\u0301" for own in built_in().passages.values()]
SPLITS = {
    "qwen3": [QWEN_SPLIT.source],
    "deepseek": [
        r"\p{N}{1,3}",
        "[一-龥\u3040-ゟ゠-ヿ]+",
        r"""[!"#$%&'()*+,\-./:;<=>?@\[\\\]^_`{|}~][A-Za-z]+|[^\r\n\p{L}\p{P}\p{S}]?[\p{L}\p{M}]+"""
        r"| ?[\p{P}\p{S}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+",
    ],
}
CONFIG = json.dumps({"chat_template": "{{ messages[0].content }}"}).encode()


def made_up(name, token):
    made = tokenizers.Tokenizer(models.BPE())
    made.normalizer = normalizers.NFC() if name == "qwen3" else normalizers.Sequence([])
    splits = [pre_tokenizers.Split(Regex(pattern), "isolated") for pattern in SPLITS[name]]
    to_bytes = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
    made.pre_tokenizer = pre_tokenizers.Sequence([*splits, to_bytes])
    made.post_processor, made.decoder = processors.ByteLevel(), decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=SIZE, initial_alphabet=alphabet, show_progress=False)
    made.train_from_iterator(TEXTS, trainer)
    made.add_tokens([token])
    return made


def path(name, file):
    return f"/{CATALOG[name].repository}/resolve/main/{file}"


@pytest.fixture
def reference(server, name, monkeypatch):
    likeness = replace(CATALOG[name].likeness, size=SIZE)
    monkeypatch.setitem(CATALOG, name, replace(CATALOG[name], likeness=likeness))
    made = made_up(name, likeness.token)
    server.files[path(name, "tokenizer.json")] = made.to_str().encode()
    server.files[path(name, "tokenizer_config.json")] = CONFIG
    return made


@either
def test_it_comes_on_first_use_and_gives_the_reference_ids(server, name, reference):
    tok = bpe.load(name)
    assert (tok.name, tok.revision[:7]) == (CATALOG[name].label, "sha256:")
    for text in [*TEXTS, f"a{CATALOG[name].likeness.token}b"]:
        assert tok.encode(text, match_special=True) == reference.encode(text).ids


@either
def test_fetch_takes_it_by_name_with_its_template_and_sends_no_token(server, name, reference):
    assert main(["fetch", name]) == 0
    assert server.tokens == {None}
    server.requests.clear()
    assert bpe.load(name).vocab_size == SIZE + 1
    template = chat.of_catalog(name)
    assert (template.source, server.requests) == ("{{ messages[0].content }}", [])
    assert not template.is_trusted  # it has no hash, so it runs in the sandbox


@either
def test_another_models_file_of_the_same_size_is_refused(server, name, reference):
    other = made_up(name, "<other>").to_str().encode()
    server.files[path(name, "tokenizer.json")] = other
    with pytest.raises(bpe.TokenizerError, match="is not the right file"):
        bpe.load(name)
    with pytest.raises(bpe.TokenizerError, match="not a true copy"):
        named.install(name, [File("tokenizer.json", other)])
    named.install(name, [File("tokenizer.json", reference.to_str().encode())])
    assert bpe.load(name).encode(TEXTS[0]) == reference.encode(TEXTS[0]).ids


@either
def test_a_config_with_no_template_is_not_kept(server, name, reference):
    server.files[path(name, "tokenizer_config.json")] = b"<html>Sign in</html>"
    with pytest.raises(bpe.TokenizerError, match=r"chat template .* is not the right file"):
        chat.of_catalog(name)


def test_tiktokens_names_are_names_too(server, capsys):
    assert bpe.load("cl100k_base").name == "GPT-4 (cl100k)"
    assert main(["fetch", "cl100k_base"]) == 0
    assert main(["encode", "--tokenizer", "cl100k_base", "low"]) == 0
    assert capsys.readouterr().out.startswith("cl100k: ready\n")


@pytest.fixture
def app(server, visit, monkeypatch):
    """What is made up stays out of the caches that other tests share."""
    monkeypatch.setattr(cache, "_shared", OrderedDict())
    monkeypatch.setattr(menu, "_failures", {})
    return visit


@either
def test_a_guest_gets_it_and_its_chat_without_the_owners_token(app, server, name, reference):
    page = app(f"/playground?section=chat&tokenizer={name}")
    assert "come from the template" in page.text
    assert server.tokens == {None}


def test_the_owner_compares_several_repositories_and_a_guest_none(app, server, monkeypatch):
    for model in ("one", "two"):
        server.files[f"/some/{model}/resolve/main/tokenizer.json"] = test_download.JSON
    link = "/compare?tokenizers=english,repository-2&repository_2=some/two"
    assert "Only this server's owner" in app(link).messages
    assert not [path for _, path in server.requests if path.startswith("/some/")]

    monkeypatch.setattr(owner, "is_owner", lambda: True)
    page = app(link).press("Download its tokenizer")
    page.set(tokenizers=["repository", "repository-2"], repository="some/one")
    assert re.findall(r"Tokens in (Your [a-z ]+)", page.text) == [
        "Your repository",
        "Your second repository",
    ]

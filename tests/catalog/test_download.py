"""Downloads and the cache, against a server of our own on 127.0.0.1."""

import hashlib
import json
import threading
import time
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import bpe
from bpe.catalog import download
from bpe.catalog import named as catalog
from bpe.catalog.named import CATALOG
from bpe.formats.save import export
from bpe.inputs.files import File

TOK = bpe.train("low lower lowest", alphabet="bytes", split="gpt2").tokenizer()
[RANKS] = export(TOK, "tiktoken").values()
RANKS_PATH = "/cl100k_base.tiktoken"
GPT1_PATH = "/openai-community/openai-gpt/resolve/main/tokenizer.json"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        body = self.server.files.get(self.path)
        if self.server.silent:
            self.server.finished.wait()
            return
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Length", str(len(body or b"") + self.server.missing_bytes))
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A stand-in for both hosts, with empty caches."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests = {RANKS_PATH: RANKS}, []
        server.silent, server.missing_bytes, server.finished = False, 0, threading.Event()
        address = f"http://127.0.0.1:{server.server_port}"
        for name in ("HF_HUB_OFFLINE", "HF_HUB_CACHE", "BPE_LAB_CACHE"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setattr("huggingface_hub.get_token", lambda: None)
        monkeypatch.setenv("HF_ENDPOINT", address)
        monkeypatch.setenv("HF_HOME", str(tmp_path))
        sha256 = hashlib.sha256(RANKS).hexdigest()
        entry = replace(CATALOG["cl100k"], address=address + RANKS_PATH, sha256=sha256)
        monkeypatch.setitem(CATALOG, "cl100k", entry)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.finished.set()
        server.shutdown()


def test_a_file_is_downloaded_once_with_progress(server):
    shares = []
    assert not catalog.is_cached("cl100k")
    catalog.fetch("cl100k", shares.append)
    assert catalog.is_cached("cl100k")
    tok = bpe.load("cl100k")
    assert (tok.name, tok.encode("lowest")) == ("GPT-4 (cl100k)", TOK.encode("lowest"))
    assert server.requests == [RANKS_PATH]
    assert shares == sorted(shares) and shares[0] > 0 and shares[-1] == 1


def test_a_damaged_cache_is_mended(server, tmp_path, monkeypatch):
    monkeypatch.setenv("BPE_LAB_CACHE", str(tmp_path / "ours"))
    catalog.fetch("cl100k")
    [path] = (tmp_path / "ours").rglob("*.tiktoken")
    path.write_bytes(RANKS[:-20])
    assert bpe.load("cl100k").vocab_size == TOK.vocab_size
    assert path.read_bytes() == RANKS


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"files": {}}, "the server answered 404"),
        ({"files": {RANKS_PATH: b"<html>Log in to use this network"}}, "is not its file"),
        ({"missing_bytes": 9}, "the connection broke off"),
        ({"missing_bytes": 2**30}, "over 64 MB"),
        ({"silent": True}, "the network does not answer|there is no connection"),
    ],
)
def test_a_failed_download_says_where_to_get_the_file(server, fault, cause, monkeypatch):
    monkeypatch.setattr(download, "PATIENCE", 0.3 if "silent" in fault else download.PATIENCE)
    vars(server).update(fault)
    start = time.monotonic()
    with pytest.raises(bpe.TokenizerError, match=cause) as refusal:
        bpe.load("cl100k")
    assert time.monotonic() - start < 5
    assert CATALOG["cl100k"].url in str(refusal.value)
    assert not catalog.is_cached("cl100k")


def test_offline_nothing_is_asked_for(server, monkeypatch):
    with pytest.raises(bpe.TokenizerError, match="GPT-2 is not on this computer"):
        catalog.load_catalog("gpt2", download=False)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    for source in ("gpt2", "cl100k", "some/model"):
        with pytest.raises(bpe.TokenizerError, match=r"HF_HUB_OFFLINE is set.* http"):
            bpe.load(source)
    assert server.requests == []


def test_a_persons_copy_is_checked_and_installed(server):
    copy = [File("copy.txt", RANKS.decode().replace("\n", "\r\n").encode("utf-8-sig"))]
    assert catalog.load_as("cl100k", copy).name == "GPT-4 (cl100k)"
    assert not catalog.is_cached("cl100k")
    with pytest.raises(bpe.TokenizerError, match="not a true copy of GPT-2's file"):
        catalog.install("gpt2", copy)
    catalog.install("cl100k", copy)
    assert bpe.load("cl100k").vocab_size == TOK.vocab_size
    assert server.requests == []


def test_gpt1_is_checked_by_its_size(server):
    server.files[GPT1_PATH] = export(TOK, "tokenizer.json")["tokenizer.json"]
    with pytest.raises(bpe.TokenizerError, match="is not its file"):
        bpe.load("gpt1")
    symbols = ["<unk>", "a", "b</w>", "ab</w>", *map(chr, range(0x20000, 0x20000 + 40_474))]
    vocab = json.dumps({symbol: id for id, symbol in enumerate(symbols)}).encode()
    originals = [File("encoder_bpe_40000.json", vocab), File("vocab_40000.bpe", b"a b</w>\n")]
    server.files[GPT1_PATH] = export(catalog.load_as("gpt1", originals))["tokenizer.json"]
    tok = bpe.load("gpt1")
    assert (tok.encode("ÁB!"), "ftfy" in tok.notes[0]) == ([3, 0], True)


@pytest.mark.parametrize("format", ["tokenizer.json", "gpt2"])
def test_any_repository_loads_and_is_cached(server, format):
    for name, data in export(TOK, format).items():
        server.files[f"/some/model-1.5/resolve/main/{name}"] = data
    assert bpe.load("some/model-1.5").name == "some/model-1.5"
    server.requests.clear()
    assert bpe.load("some/model-1.5").encode(" lowest") == TOK.encode(" lowest")
    assert server.requests == []
    with pytest.raises(bpe.TokenizerError, match=r"no tokenizer\.json, vocab\.json or vocab\.txt"):
        bpe.load("some/other")

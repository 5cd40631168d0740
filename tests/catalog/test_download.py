"""Downloads and the cache, against a server of our own on 127.0.0.1."""

import hashlib
import json
import socket
import ssl
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

import bpe
from bpe.catalog import chat, download, hub, udhr_archive
from bpe.catalog import named as catalog
from bpe.catalog.named import CATALOG
from bpe.formats.save import export
from bpe.inputs.files import File

TOK = bpe.train("low lower lowest", alphabet="bytes", split="gpt2").tokenizer()
[RANKS] = export(TOK, "tiktoken").values()
JSON = export(TOK)["tokenizer.json"] + b" " * 2**20  # long enough to come in several parts
REVISION = CATALOG["gpt2"].revision
PATHS = {
    "cl100k": "/cl100k_base.tiktoken",
    "gpt2": f"/openai-community/gpt2/resolve/{REVISION}/tokenizer.json",
}
BODIES = {"cl100k": RANKS, "gpt2": JSON}
GPT1_PATH = "/openai-community/openai-gpt/resolve/main/tokenizer.json"

from_either_host = pytest.mark.parametrize("name", PATHS)


class Handler(BaseHTTPRequestHandler):
    """It answers as the Hub does."""

    def do_HEAD(self):
        self.server.requests.append((self.command, self.path))
        self.server.tokens.add(self.headers["Authorization"])
        if self.server.silent:
            self.server.finished.wait()
            return b""
        if moved := self.server.moved.get(self.path):
            self.send_response(302)
            self.send_header("Location", moved)
            self.send_header("Content-Length", "0")
            self.end_headers()
            return b""
        body = self.server.files.get(self.path, b"")
        status, code = self.server.refusal
        self.send_response(200 if body else status)
        self.send_header("X-Error-Code", "" if body else code)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", hashlib.sha1(body).hexdigest())
        self.send_header("Content-Length", str(len(body) + self.server.missing_bytes))
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A stand-in for both hosts, with empty caches. No other host can be reached."""
    look_up, hosts = socket.getaddrinfo, set()

    def only_ours(host, *rest):
        hosts.add(host)
        assert host == "127.0.0.1"
        return look_up(host, *rest)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files = {PATHS[name]: BODIES[name] for name in PATHS}
        server.requests, server.tokens, server.refusal = [], set(), (404, "EntryNotFound")
        server.moved = {}
        server.silent, server.missing_bytes, server.finished = False, 0, threading.Event()
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(socket, "getaddrinfo", only_ours)
        for name in ("HF_HUB_OFFLINE", "HF_HUB_CACHE", "BPE_LAB_CACHE"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("HF_ENDPOINT", address)
        # A process that a test starts is not offline here, so it too can reach only this server.
        for proxy in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(proxy, address)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("HF_HOME", str(tmp_path))
        monkeypatch.setenv("HF_TOKEN", "made-up")
        # The library read these on import. Its telemetry would call the real Hub.
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(udhr_archive, "ADDRESS", f"{address}/archive.zip")
        for name, place in (("cl100k", address + PATHS["cl100k"]), ("gpt2", "")):
            sha256 = hashlib.sha256(BODIES[name]).hexdigest()
            monkeypatch.setitem(CATALOG, name, replace(CATALOG[name], address=place, sha256=sha256))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.finished.set()
        server.shutdown()
    assert hosts <= {"127.0.0.1"}


@from_either_host
def test_a_file_is_downloaded_once_with_progress(server, name):
    shares = []
    assert not catalog.is_cached(name)
    catalog.fetch(name, shares.append)
    assert catalog.is_cached(name)
    assert [path for method, path in server.requests if method == "GET"] == [PATHS[name]]
    server.requests.clear()
    tok = bpe.load(name)
    assert (tok.name, tok.encode("lowest")) == (CATALOG[name].label, TOK.encode("lowest"))
    assert server.requests == []
    assert shares == sorted(shares) and shares[0] > 0 and shares[-1] == 1
    assert name != "gpt2" or shares[0] < 0.5


@from_either_host
def test_a_damaged_cache_is_mended(server, name, tmp_path, monkeypatch):
    monkeypatch.setenv("BPE_LAB_CACHE", str(tmp_path / "ours"))
    catalog.fetch(name)
    [path] = (tmp_path / "ours" / name).iterdir()
    path.write_bytes(BODIES[name][:-20])
    assert bpe.load(name).vocab_size == TOK.vocab_size
    assert path.read_bytes() == BODIES[name]


@from_either_host
def test_a_damaged_copy_is_not_cached_and_is_called_damaged(server, name, tmp_path):
    catalog.fetch(name)
    assert catalog.is_cached(name)
    [path] = (tmp_path / "bpe-lab" / name).iterdir()
    path.write_bytes(BODIES[name][:-20])
    server.files = {}
    assert not catalog.is_cached(name)
    with pytest.raises(bpe.TokenizerError, match=r"cached copy is damaged.* answered 404"):
        catalog.fetch(name)


def test_an_unchanged_copy_is_read_only_once_to_check_it(server, monkeypatch):
    catalog.fetch("gpt2")
    reads, digest = [], hashlib.file_digest
    monkeypatch.setattr(hashlib, "file_digest", lambda *given: reads.append(1) or digest(*given))
    assert [catalog.is_cached("gpt2") for _ in range(3)] == [True] * 3
    assert len(reads) == 1


def test_a_damaged_copy_of_any_repository_is_fetched_again(server, tmp_path):
    path = tmp_path / "bpe-lab" / "some--model" / "tokenizer.json"
    path.parent.mkdir(parents=True)
    path.write_bytes(JSON[:100])
    with pytest.raises(bpe.TokenizerError, match="has a damaged copy in the cache"):
        bpe.load("some/model")
    server.files["/some/model/resolve/main/tokenizer.json"] = JSON
    assert bpe.load("some/model").vocab_size == TOK.vocab_size
    assert path.read_bytes() == JSON
    server.requests.clear()
    with pytest.raises(bpe.TokenizerError, match="fixes its own split"):
        bpe.load("some/model", split="gpt2")
    assert server.requests == []


def test_a_repository_may_be_called_like_a_model_file(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    server.files["/some/name.model/resolve/main/tokenizer.model"] = RANKS
    assert bpe.load("some/name.model").encode("lowest") == TOK.encode("lowest")
    (tmp_path / "folder").mkdir()
    with pytest.raises(bpe.TokenizerError, match="There is no file"):
        bpe.load("folder/name.model")


@from_either_host
def test_an_untrusted_certificate_is_named(server, name, monkeypatch):
    def distrust(*_, **__):
        raise ssl.SSLCertVerificationError(1, "certificate verify failed")

    monkeypatch.setattr(socket, "create_connection", distrust)
    with pytest.raises(bpe.TokenizerError, match="certificate is not trusted"):
        catalog.fetch(name)


@pytest.mark.parametrize(
    ("source", "place"),
    [
        ("gpt2", "bpe-lab/gpt2/tokenizer.json"),
        ("some/model", "bpe-lab/some--model/tokenizer.json"),
        ("gpt2", f"hub/models--openai-community--gpt2/snapshots/{REVISION}/tokenizer.json"),
    ],
)
def test_a_copy_in_either_cache_needs_no_network(server, source, place, tmp_path):
    (tmp_path / place).parent.mkdir(parents=True)
    (tmp_path / place).write_bytes(JSON)
    assert bpe.load(source).vocab_size == TOK.vocab_size
    assert server.requests == []


@from_either_host
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"files": {}}, "The server answered 404"),
        ({"files": dict.fromkeys(PATHS.values(), b"<html>Log in first")}, "is not the right file"),
        ({"missing_bytes": 9}, "broke off"),
        ({"missing_bytes": 2**30}, "over 64 MB"),
        ({"silent": True}, "The network does not answer, or the server is too slow"),
    ],
)
def test_a_failed_download_says_where_to_get_the_file(server, name, fault, cause, monkeypatch):
    monkeypatch.setattr(download, "PATIENCE", 0.3 if "silent" in fault else download.PATIENCE)
    monkeypatch.setattr("time.sleep", lambda seconds: None)  # between the library's attempts
    vars(server).update(fault)
    with pytest.raises(bpe.TokenizerError, match=cause) as refusal:
        catalog.fetch(name, lambda share: None)
    assert catalog.remote(name).url in str(refusal.value)
    assert not catalog.is_cached(name)


def test_a_file_that_is_too_large_is_never_asked_for(server):
    server.missing_bytes = 2**30
    with pytest.raises(bpe.TokenizerError, match="over 64 MB"):
        catalog.fetch("gpt2")
    assert server.requests == [("HEAD", PATHS["gpt2"])]


@from_either_host
def test_a_host_that_is_never_looked_up_is_given_up_on(server, name, monkeypatch):
    def stuck(*_):
        server.finished.wait()
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", stuck)
    monkeypatch.setattr(download, "PATIENCE", 0.1)
    with pytest.raises(bpe.TokenizerError, match="The network does not answer"):
        catalog.fetch(name)


@pytest.mark.parametrize(
    ("code", "cause"),
    [("GatedRepo", "The repository is gated"), ("RepoNotFound", "no such repository")],
)
def test_a_gated_repository_is_told_from_a_missing_one(server, code, cause):
    server.refusal = 401, code
    with pytest.raises(bpe.TokenizerError, match=cause):
        bpe.load("some/model")


def test_a_users_token_is_not_sent_for_the_catalog(server):
    catalog.fetch("gpt2")
    catalog.fetch("cl100k")
    assert server.tokens == {None}
    server.files["/some/model/resolve/main/tokenizer.json"] = JSON
    bpe.load("some/model")
    assert server.tokens == {None, "Bearer made-up"}


def test_offline_nothing_is_asked_for(server, monkeypatch):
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
    with pytest.raises(bpe.TokenizerError, match="is not the right file"):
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
    with pytest.raises(bpe.TokenizerError, match=r"no tokenizer\.json, vocab\.json, vocab\.txt, "):
        bpe.load("some/other")


VOCAB_TXT = b"[UNK]\n[CLS]\n[SEP]\nLow\nlow\n"
UNCASED = b'{"do_lower_case": true, "chat_template": "Hi"}'


def test_a_repositorys_config_is_followed_and_kept(server):
    server.files["/some/model/resolve/main/vocab.txt"] = VOCAB_TXT
    server.files["/some/model/resolve/main/tokenizer_config.json"] = UNCASED
    assert bpe.load("some/model").encode("Low") == [4]
    server.requests.clear()
    assert bpe.load("some/model").encode("Low") == [4]
    assert chat.of_repository("some/model").source == "Hi"
    assert server.requests == []


def test_a_cached_vocabulary_works_offline_and_gets_its_config_once_online(
    server, tmp_path, monkeypatch
):
    folder = tmp_path / "bpe-lab" / "some--model"
    folder.mkdir(parents=True)
    (folder / "vocab.txt").write_bytes(VOCAB_TXT)
    server.files["/some/model/resolve/main/tokenizer_config.json"] = UNCASED
    with monkeypatch.context() as patch:
        patch.setenv("HF_HUB_OFFLINE", "1")
        assert bpe.load("some/model").encode("Low") == [3]
    assert bpe.load("some/model").encode("Low") == [4]


def test_offline_a_template_is_found_in_hugging_faces_cache(server, tmp_path, monkeypatch):
    theirs = tmp_path / "hub" / "models--some--model"
    (theirs / "snapshots" / REVISION).mkdir(parents=True)
    (theirs / "snapshots" / REVISION / "chat_template.jinja").write_text("Hi")
    (theirs / "refs").mkdir()
    (theirs / "refs" / "main").write_text(REVISION)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert chat.of_repository("some/model").source == "Hi"


def test_a_repository_that_leaves_its_split_open_is_downloaded_only_once(server):
    ranks = export(bpe.from_merges([(b".", b"\n")]), "tiktoken")["tokenizer.tiktoken"]
    server.files["/some/model/resolve/main/tiktoken.model"] = ranks
    with pytest.raises(bpe.TokenizerError, match='split="cl100k"'):
        bpe.load("some/model")
    server.requests.clear()
    assert bpe.load("some/model", split="cl100k").encode("a.\n") == [97, 256]
    assert server.requests == []


@pytest.mark.parametrize("source", ["gpt2", "cl100k", "some/model"])
def test_a_tokenizer_loads_though_the_cache_cannot_be_written(server, source, tmp_path):
    (tmp_path / "bpe-lab").write_text("a file, where the folder should be")
    server.files["/some/model/resolve/main/tokenizer.json"] = JSON
    assert bpe.load(source).encode("lowest") == TOK.encode("lowest")


def test_a_repository_that_is_missing_or_cannot_be_read_is_not_cached(server, tmp_path):
    server.refusal = 401, "RepoNotFound"
    with pytest.raises(bpe.TokenizerError, match="no such repository"):
        bpe.load("some/model")
    assert not (tmp_path / "bpe-lab").exists()
    server.refusal = 404, "EntryNotFound"
    server.files["/some/model/resolve/main/tokenizer.json"] = b"<html>Log in first"
    with pytest.raises(bpe.TokenizerError, match="is a web page"):
        bpe.load("some/model")
    assert not hub.is_cached("some/model")


def test_a_vocabulary_is_not_kept_without_its_config(server):
    server.files["/some/model/resolve/main/vocab.txt"] = VOCAB_TXT
    server.files["/some/model/resolve/main/config.json"] = b" " * (2**26 + 1)
    with pytest.raises(bpe.TokenizerError, match="over 64 MB"):
        bpe.load("some/model")
    assert not hub.is_cached("some/model")

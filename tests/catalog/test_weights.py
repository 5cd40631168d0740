"""Getting the model, with a tiny made-up one on a server of our own."""

import hashlib
import threading
from collections import OrderedDict

import numpy as np
import pytest
from safetensors.numpy import save

from bpe import TokenizerError, cli
from bpe.catalog import chat, named, udhr_archive, weights
from bpe.transformer import MOST_TOKENS
from bpe.ui import cache, language_model, owner
from bpe.ui.background import Download
from tests.catalog import test_download

server = test_download.server

PATH = f"/distilbert/distilgpt2/resolve/{weights.REVISION}/model.safetensors"
TOKENS, WIDTH, FAVOURITE = test_download.TOK.vocab_size, 512, ord("x")
# It has no layers, and whatever it reads it expects its favourite token.
TINY = save(
    {
        "transformer.wte.weight": np.eye(TOKENS, WIDTH, dtype=np.float32),
        "transformer.wpe.weight": np.zeros((MOST_TOKENS, WIDTH), np.float32),
        "transformer.ln_f.weight": np.zeros(WIDTH, np.float32),
        "transformer.ln_f.bias": 20 * np.eye(WIDTH, dtype=np.float32)[FAVOURITE],
    }
)


@pytest.fixture
def hub(server, monkeypatch):
    server.files[PATH] = TINY
    monkeypatch.setattr(weights, "BYTES", len(TINY))
    monkeypatch.setattr(weights, "SHA256", hashlib.sha256(TINY).hexdigest())
    return server


@pytest.fixture
def app(hub, visit, monkeypatch):
    """What is made up stays out of the caches that other tests share."""
    monkeypatch.setattr(cache, "_shared", OrderedDict())
    monkeypatch.setattr(
        language_model, "_download", Download(lambda progress: weights.fetch(progress))
    )
    monkeypatch.setattr(owner, "is_owner", lambda: True)
    return visit


def downloads(hub):
    return hub.requests.count(("GET", PATH))


def kept(tmp_path):
    return {path.name for path in (tmp_path / "bpe-lab/distilgpt2").rglob("*")}


def test_the_model_is_downloaded_once_with_progress_however_many_ask(hub):
    shares = []
    askers = [threading.Thread(target=weights.fetch, args=[shares.append]) for _ in range(2)]
    for asker in askers:
        asker.start()
    for asker in askers:
        asker.join()
    assert weights.cached_path().read_bytes() == TINY
    assert downloads(hub) == 1
    assert shares == sorted(shares) and shares[0] < 1 == shares[-1]
    assert hub.tokens == {None}


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"files": {}}, "The server answered 404"),
        ({"files": {PATH: TINY[::-1]}}, "is not the right file"),
        ({"missing_bytes": 9}, "broke off"),
        ({"missing_bytes": 2**30}, "over 400 MB"),
    ],
)
def test_a_failed_download_names_its_cause_and_leaves_nothing(
    hub, fault, cause, tmp_path, monkeypatch
):
    monkeypatch.setattr("time.sleep", lambda seconds: None)  # between the library's attempts
    vars(hub).update(fault)
    with pytest.raises(TokenizerError, match=f"{cause}.*{PATH}"):
        weights.fetch()
    assert kept(tmp_path) == set()


def test_a_damaged_copy_and_what_a_killed_download_left_are_replaced(hub, tmp_path):
    folder = tmp_path / "bpe-lab/distilgpt2"
    (folder / "draft").mkdir(parents=True)
    (folder / "draft/half.incomplete").write_bytes(TINY[:1000])
    (folder / "model.safetensors").write_bytes(TINY[::-1])
    assert weights.cached_path() is None
    weights.fetch()
    assert weights.cached_path().read_bytes() == TINY
    assert kept(tmp_path) == {"model.safetensors"}


def test_a_cache_that_cannot_be_written_is_named(hub, tmp_path):
    (tmp_path / "bpe-lab").write_text("a file, where the folder should be")
    with pytest.raises(TokenizerError, match=r"cannot be kept in .*BPE_LAB_CACHE"):
        weights.fetch()


def test_the_command_fetches_the_model_only_by_name(hub, monkeypatch):
    monkeypatch.setattr(named, "fetch", lambda name, progress: None)
    monkeypatch.setattr(chat, "of_catalog", lambda name: None)
    monkeypatch.setattr(udhr_archive, "fetch", lambda progress: None)
    assert (cli.main(["fetch"]), hub.requests) == (0, [])
    assert (cli.main(["fetch", "distilgpt2"]), downloads(hub)) == (0, 1)


def test_a_tokenizer_is_ready_though_its_chat_template_cannot_be_had(hub, monkeypatch, capsys):
    monkeypatch.setattr(named, "fetch", lambda name, progress: None)
    assert cli.main(["fetch", "smollm2"]) == 0
    assert "chat template of SmolLM2 could not be downloaded" in capsys.readouterr().err


def test_the_command_checks_a_copy_that_someone_brought(hub, tmp_path, capsys):
    copy = tmp_path / "copy"
    command = ["fetch", "distilgpt2", "--file", str(copy)]
    assert cli.main(command) == 2
    assert "cannot be read" in capsys.readouterr().err
    copy.write_bytes(TINY[:-1])
    assert cli.main(command) == 2
    assert "not a true copy" in capsys.readouterr().err
    copy.write_bytes(TINY)
    assert cli.main(command) == 0
    assert (weights.cached_path().read_bytes(), hub.requests) == (TINY, [])


def test_a_click_downloads_the_model_and_a_failure_can_be_tried_again(hub, app, monkeypatch):
    page = app("/quirks?text=low")
    assert "353 MB" in " ".join(element.value for element in page.app.markdown)
    assert "data-probability" not in page.markup
    assert ("HEAD", PATH) not in hub.requests

    del hub.files[PATH]
    page.press("Ask the model")
    language_model._download.thread.join()
    assert "could not be downloaded. The server answered 404" in page.run().messages

    hub.files[PATH], may_go_on, fetch = TINY, threading.Event(), weights.fetch
    monkeypatch.setattr(weights, "fetch", lambda note: fetch(lambda _: may_go_on.wait(60)))
    [bar] = page.press("Ask the model").set(text="lower").app.get("progress")
    assert "of 353 MB" in bar.proto.text
    may_go_on.set()
    language_model._download.thread.join()
    assert "expects nextx>99%" in page.run().text
    assert (page.control("text").value, page.messages, downloads(hub)) == ("lower", "", 1)


def test_a_guest_cannot_download_the_model_but_uses_it_once_it_is_there(hub, app, monkeypatch):
    monkeypatch.setattr(owner, "is_owner", lambda: False)
    page = app("/quirks")
    assert "Ask the model" not in [button.label for button in page.app.button]
    assert "bpe-lab fetch distilgpt2" in page.captions
    assert ("HEAD", PATH) not in hub.requests
    weights.fetch()
    assert page.run().markup.count("data-probability") == 10

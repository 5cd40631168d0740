"""The UDHR, as a made-up archive on a server of our own."""

import io
from zipfile import ZIP_DEFLATED

import pandas as pd
import pytest

import bpe
from bpe import TokenizerError
from bpe.catalog import named, udhr_archive
from bpe.cli import main
from bpe.languages import declaration, measure, standing, udhr
from bpe.languages.texts import built_in, sample
from tests import made_up_udhr
from tests.catalog import test_download

server = test_download.server

BYTES = bpe.train("a", merges=0, alphabet="bytes", split="gpt2").tokenizer()  # a token a byte
gaps_are_expected = pytest.mark.filterwarnings("ignore:Passages that a translation lacks")


@pytest.fixture
def host(server, monkeypatch, tmp_path):
    """It sends the client on to another address, as GitHub does."""
    server.copy = made_up_udhr.pin(monkeypatch, tmp_path)
    server.moved["/archive.zip"] = "/packed"
    server.files["/packed"] = server.copy.read_bytes()
    return server


def test_it_is_downloaded_once_and_with_no_token(host):
    assert list(udhr(["yor", "khm"])) == ["eng", "yor", "khm"]
    assert udhr().keys() == made_up_udhr.TRANSLATIONS.keys()
    assert host.requests.count(("GET", "/packed")) == 1
    assert host.tokens == {None}


def test_the_same_translations_pass_however_they_are_packed(host):
    host.files["/packed"] = made_up_udhr.archive(compression=ZIP_DEFLATED, folder="another")
    assert len(udhr()["yor"]) == 30


CHANGED = made_up_udhr.TRANSLATIONS | {"yor": ("yo", "Yoruba", made_up_udhr.thirty("Other"))}
UNTRUE = {
    "changed": made_up_udhr.archive(CHANGED),
    "cut": made_up_udhr.archive()[:-200],
    "damaged": made_up_udhr.archive().replace(b"Gbogbo", b"gbogbo"),
    "a page": b"<html>Sign in to this network</html>",
}


@pytest.mark.parametrize("kind", UNTRUE)
def test_another_file_is_neither_downloaded_nor_installed(host, kind, capsys):
    host.files["/packed"] = UNTRUE[kind]
    with pytest.raises(TokenizerError, match=r"is not the right file.*bpe-lab fetch udhr --file"):
        udhr()
    host.copy.write_bytes(UNTRUE[kind])
    assert main(["fetch", "udhr", "--file", str(host.copy)]) == 2
    assert "is not a true copy" in capsys.readouterr().err
    assert udhr_archive.cached_path() is None


def test_a_copy_of_the_archive_needs_no_network(host, capsys):
    assert main(["fetch", "udhr", "--file", str(host.copy)]) == 0
    assert capsys.readouterr().out == "udhr: ready\n"
    assert udhr(["eng"])["eng"][0] == "We may all sing song 01."
    assert host.requests == []


def test_plain_fetch_takes_the_udhr_and_leaves_out_the_newest_tokenizers(host, monkeypatch):
    asked = []
    monkeypatch.setattr(named, "fetch", lambda name, progress: asked.append(name))
    assert main(["fetch"]) == 0
    assert named.CATALOG.keys() - asked == {"qwen3", "deepseek"}
    assert udhr_archive.cached_path()


@pytest.mark.parametrize(
    ("asked", "keys"),
    [
        ("yo", ["yor"]),
        ("YORUBA", ["yor"]),
        ("Èdè Yorùbá", ["yor"]),
        ("Khmer", ["khm"]),
        ("pt-PT", ["por_PT"]),
        ("pt", ["por_BR", "por_PT"]),
        ("Venda", ["ven", "ven2"]),
        ("ven", ["ven"]),
    ],
)
def test_a_language_is_found_by_its_key_its_tag_or_a_name(host, asked, keys):
    assert list(udhr([asked])) == ["eng", *keys]


def test_an_unknown_language_is_refused_with_those_that_are_like_it(host):
    with pytest.raises(TokenizerError, match=r"like it: khm \(Khmer, Central\)"):
        udhr(["Khme"])
    with pytest.raises(TokenizerError, match="a list of languages"):
        udhr("yor")


def test_translations_that_share_a_tag_keep_their_own_rows_and_names(host):
    rows = measure(BYTES, udhr(["ve"]))
    assert rows.name.tolist() == ["English", "Venda [ven]", "Venda [ven2]"]
    assert rows.tokens.tolist() == [30 * 24, 30 * 20, 30 * 26]


def test_the_texts_are_in_nfc(host):
    assert udhr(["yor"])["yor"][0] == "Gbogbo wa l\u00e8 k\u1ecd orin 01."


def test_a_placeholder_a_heading_and_a_missing_article_count_on_neither_side(host):
    with pytest.warns(UserWarning, match="4 in Ganda"):
        rows = measure(BYTES, udhr(["lug", "ven"])).set_index("language")
    assert rows.passages.tolist() == [30, 26, 30]
    ganda = rows.loc["lug"]
    assert (ganda.tokens, ganda.premium, ganda.length_factor) == (26 * 36, 1.5, 1.5)
    assert (ganda.premium_low, ganda.premium_high) == (1.5, 1.5)


@gaps_are_expected
def test_what_the_baseline_lacks_is_left_out_of_every_language(host):
    rows = measure(BYTES, udhr(["lug"]), baseline="Ganda")
    assert (rows.passages.tolist(), rows.premium.tolist()) == ([26, 26], [24 / 36, 1])


@gaps_are_expected
def test_the_quick_count_agrees_with_the_full_one(real, request):
    bert = real("bert")
    request.getfixturevalue("host")
    whole = declaration.read(udhr_archive.fetch())
    counts = standing.count_ids(bert, whole)
    quick = standing.premiums(counts, sample(whole, whole.passages, "en"), bert)
    pd.testing.assert_frame_equal(quick, measure(bert, udhr())[quick.columns])
    assert quick.set_index("language").lost_text[["eng", "yor"]].tolist() == [False, True]


def test_every_language_of_the_story_has_a_usual_translation():
    assert declaration.USUAL.keys() == built_in().passages.keys()


def test_the_command_adds_english_gives_credit_and_names_the_text(host, tmp_path, capsys):
    BYTES.save(path := tmp_path / "tokenizer.json")
    assert main(["languages", "--udhr", "yo", "Khmer", "--tokenizer", str(path), "--csv"]) == 0
    out, err = capsys.readouterr()
    rows = pd.read_csv(io.StringIO(out))
    assert rows.language.tolist() == ["eng", "yor", "khm"]
    assert set(rows.text) == {"UDHR in XML, commit f93dd614154c"}
    assert "human translators" in err
    assert main(["languages", str(path), "--udhr"]) == 2
    assert "either files or --udhr" in capsys.readouterr().err

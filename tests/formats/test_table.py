"""The table of formats, and what a format gets by being in it."""

import pytest

import bpe
from bpe.formats import detect
from bpe.formats.format import Format
from bpe.formats.table import BEST_FIRST, READABLE, WRITABLE, format_for

TOK = bpe.train("low lower lowest", alphabet="bytes", split="gpt2").tokenizer()


def test_the_menus_list_the_formats_in_order():
    assert list(WRITABLE) == ["tokenizer.json", "gpt2", "tiktoken", "bpe-lab"]
    assert [format.records_split for format in WRITABLE.values()] == [True, False, False, True]
    assert str(READABLE).startswith("tokenizer.json, vocab.json with merges.txt, .tiktoken")


@pytest.mark.parametrize("path", ["a.json", "a.txt", "a.bpe", "a.model", "tiktoken", ""])
def test_a_name_that_suggests_no_other_format_suggests_tokenizer_json(path):
    assert format_for(path) == "tokenizer.json"


def test_a_folder_of_several_formats_gives_the_one_that_leaves_nothing_to_assume(tmp_path):
    for format in ("gpt2", "tiktoken", "bpe-lab"):
        TOK.save(tmp_path, format=format)
    assert bpe.load(tmp_path).name == "tokenizer.bpe-lab.json"


def test_a_binary_format_is_recognised_by_its_bytes(tmp_path, monkeypatch):
    data = bytes(range(256))
    (tmp_path / "mine").write_bytes(data)
    binary = Format(
        name="binary",
        label="Binary",
        recognises=lambda files: files.raw[0].data == data,
        read=lambda files, options: TOK,
        binary=True,
    )
    monkeypatch.setattr(detect, "BEST_FIRST", [*BEST_FIRST, binary])
    assert bpe.load(tmp_path / "mine").model is TOK.model

"""The file that students read gives exactly what the engine gives."""

import ast
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe import textbook
from bpe.languages.texts import built_in
from tests import paths

SOURCE = paths.ROOT / "bpe" / "textbook.py"
TEXTS = st.text("aab  \n'sé1語😀", max_size=60)


def assert_same_as_the_engine(corpus, unseen, steps):
    run = bpe.train(corpus, merges=steps, alphabet="bytes", split="gpt2")
    merges = textbook.train(corpus, steps)
    assert merges == [tuple(run.piece(id).bytes for id in merge.ids) for merge in run.merges]
    assert textbook.encode(unseen, merges) == run.tokenizer().encode(unseen)
    assert textbook.decode(textbook.encode(unseen, merges), merges) == unseen


def test_an_unseen_word_is_built_from_learned_pieces():
    merges = textbook.train("low\n" * 5 + "lower\n" * 2 + "newest\n" * 6 + "widest\n" * 3, 4)
    assert merges == [(b"e", b"s"), (b"es", b"t"), (b"l", b"o"), (b"lo", b"w")]
    assert textbook.encode("lowest", merges) == [259, 257]


@given(TEXTS, TEXTS)
def test_any_text_gives_the_engines_merges_and_ids(corpus, unseen):
    assert_same_as_the_engine(corpus, unseen, steps=20)


@pytest.mark.parametrize("language", ["en", "hi", "ja"])
def test_prose_gives_the_engines_merges_and_ids(language):
    sentences = built_in().passages[language]
    assert_same_as_the_engine("\n".join(sentences[:30]), "\n".join(sentences[50:]), steps=100)


def test_half_a_character_decodes_without_an_error():
    assert textbook.decode([0xC3], []) == "\ufffd"


def test_it_imports_nothing_of_ours():
    imported = set()
    for node in ast.walk(ast.parse(SOURCE.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            imported.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            imported.add(node.module)
    assert {name.partition(".")[0] for name in imported} - sys.stdlib_module_names == {"regex"}


def test_the_demonstration_runs_as_a_file_of_its_own(tmp_path):
    command = [sys.executable, "-X", "utf8", shutil.copy(SOURCE, tmp_path)]
    printed = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert "Merge 1: b'e' + b's'" in printed
    assert "b' low', b'est'" in printed
    assert printed.endswith("Decoded: the lowest café\n")

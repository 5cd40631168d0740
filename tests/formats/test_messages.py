"""What is read once is shown to each visitor in their own language."""

import pickle

import pytest

import bpe
from bpe.catalog.load import load_files
from bpe.errors import TokenizerError
from bpe.formats.save import export
from bpe.inputs.files import File
from bpe.messages import in_language
from tests import pseudo

VOCAB = File("vocab.txt", b"[UNK]\na\n##b\n")


@pytest.fixture(autouse=True)
def pseudo_language():
    with pseudo.installed():
        yield


def test_notes_and_stages_are_strings_in_the_language_of_whoever_reads_them():
    tok = pickle.loads(pickle.dumps(load_files([VOCAB])))
    [_, stage] = tok.trace("ab").stages
    assert tok.notes == ("vocab.txt has no capitals, so it gets the stages of an uncased BERT.",)
    assert stage.description.startswith("Cuts at spaces")
    with in_language(pseudo.CODE):
        assert tok.notes[0].startswith(f"vocab.txt {pseudo.widened('has no capitals')}")
        assert stage.description.startswith(pseudo.widened("Cuts at spaces"))


def test_a_saved_file_is_the_same_in_every_language():
    english = export(load_files([VOCAB]), "bpe-lab")
    with in_language(pseudo.CODE):
        assert export(load_files([VOCAB]), "bpe-lab") == english


def test_the_cause_inside_a_refusal_is_translated_too():
    with pytest.raises(TokenizerError) as field:
        load_files([File("t.json", b'{"model": {"vocab": 1, "merges": []}}')])
    with pytest.raises(TokenizerError) as pattern:
        bpe.train("a b", pattern=r"(a)\1")
    with in_language(pseudo.CODE):
        assert f"t.json: model.vocab {pseudo.widened('must be an object')}" in str(field.value)
        assert pseudo.widened("the backreference") in str(pattern.value)

from pydoc_data.topics import topics

import pytest
import tiktoken
import tokenizers

import bpe
from tests.core.pipeline.examples import PUBLISHED_PATTERNS

PROSE = "".join(topics.values())[:10_000] + " é東京 é東京 1234567"
BYTES = {byte: bytes([byte]) for byte in range(256)}


@pytest.mark.parametrize("name", ["cs336", "minbpe", "tiktoken's cl100k"])
def test_a_runs_merges_give_its_tokenizer_and_the_ids_of_tiktoken(name):
    pattern = PUBLISHED_PATTERNS[name]
    run = bpe.train(PROSE, merges=200, alphabet="bytes", pattern=pattern, special_tokens=["<s>"])
    merges = [merge.bytes for merge in run.merges]
    tok = bpe.from_merges(merges, pattern=pattern, special_tokens=["<s>"])
    ranks = {token: id for id, token in enumerate([*BYTES.values(), *map(b"".join, merges)])}
    reference = tiktoken.Encoding(
        name, pat_str=pattern, mergeable_ranks=ranks, special_tokens={"<s>": 456}
    )
    text = f"{PROSE}<s>again"
    ids = tok.encode(text, match_special=True)
    assert ids == reference.encode(text, allowed_special="all")
    assert ids == run.tokenizer().encode(text, match_special=True)


def test_a_merges_bytes_leave_out_its_markers():
    assert bpe.train("é é", end_of_word="separate").merges[0].bytes == ("é".encode(), b"")
    assert bpe.train_wordpiece("ab").merges[0].bytes == (b"a", b"b")
    assert bpe.train("é", alphabet="bytes").merges[0].bytes == (b"\xc3", b"\xa9")


def test_a_vocabulary_gives_the_ids_even_if_it_lacks_bytes():
    vocab = dict(enumerate([b" ", b"a", b"c", b"e", b"h", b"t", b"th", b" c", b"the", b"at"]))
    merges = [(b"t", b"h"), (b" ", b"c"), (b"th", b"e"), (b"a", b"t")]
    tok = bpe.from_merges(merges, vocab=vocab)
    assert tok.encode("the cat") == [8, 7, 9]
    assert "250 of the 256 bytes" in tok.notes[0]


def test_a_special_token_in_the_vocabulary_keeps_its_id(tmp_path):
    vocab = {0: "<é d>".encode(), **{id + 1: token for id, token in BYTES.items()}}
    tok = bpe.from_merges([], vocab=vocab, special_tokens=iter(["<é d>", "<new>"]))
    tok.save(path := tmp_path / "tokenizer.json")
    text = "a<é d><new>"
    assert tok.encode(text, match_special=True) == [98, 0, 257]
    assert tokenizers.Tokenizer.from_file(str(path)).encode(text).ids == [98, 0, 257]
    assert tok.decode([98, 0, 257]) == text


def test_a_repeated_merge_keeps_its_first_rank():
    assert bpe.from_merges([(b"b", b"c"), (b"a", b"b"), (b"b", b"c")]).encode("abc") == [97, 256]


@pytest.mark.parametrize(
    ("merges", "options", "cause"),
    [
        (None, {}, "must be a list"),
        ([("a", "b")], {}, "Merge 1 is .*two bytes objects"),
        ([(b"a", b"b"), (b"a", b"")], {}, "Merge 2 is"),
        ([(b"ab", b"c")], {}, "Merge 1 needs \"b'ab'\""),
        ([(b"a", b"b")], {"vocab": BYTES}, "Merge 1 needs \"b'ab'\""),
        ([], {"vocab": {b"a": 0}}, "bytes of each ID"),
        ([], {"vocab": {0: b"a", 1: b"a"}}, "both the ID 0 and 1"),
        ([], {"vocab": {"0": b"a"}}, "whole number"),
        ([], {"split": "gpt5"}, "gpt5"),
    ],
)
def test_bad_merges_are_refused_with_the_cause(merges, options, cause):
    with pytest.raises(bpe.TokenizerError, match=cause):
        bpe.from_merges(merges, **options)

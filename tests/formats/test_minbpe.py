"""minbpe's .model files. Its IDs are the 256 bytes, and then the merges in order."""

import pytest

import bpe
from bpe.catalog.load import load_files
from bpe.formats.save import export
from bpe.inputs.files import File

GPT4_PATTERN = (
    r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]++[\r\n]*"
    r"|\s*[\r\n]|\s+(?!\S)|\s+"
)


def loaded(*lines):
    return load_files([File("m.model", "\n".join(["minbpe v1", *lines, ""]).encode())])


def test_the_textbook_example_has_its_known_ids():
    tok = loaded("", "0", "97 97", "256 97", "257 98")
    assert tok.encode("aaabdaaabac") == [258, 100, 258, 97, 99]


def test_the_pattern_and_special_tokens_are_followed_and_saved():
    tok = loaded(GPT4_PATTERN, "1", "<|endoftext|> 100257", "51 52", "49 50")
    again = load_files([File(*item) for item in export(tok, "bpe-lab").items()])
    text, ids = "1234<|endoftext|>", [257, 51, 52, 100257]
    assert tok.encode(text, match_special=True) == again.encode(text, match_special=True) == ids
    assert (tok.decode(ids), tok.notes) == (text, ())


def test_text_that_the_pattern_does_not_match_is_dropped_as_in_minbpe():
    assert loaded("[a-z]+", "0").encode("a, b") == [97, 98]


def test_a_space_that_begins_the_pattern_belongs_to_it():
    assert loaded(" ?[a-z]+", "0", "32 98").encode("a b") == [97, 256]


def test_a_folder_gives_the_model_and_not_the_vocab_beside_it(tmp_path):
    (tmp_path / "m.model").write_text("minbpe v1\n\n0\n111 120\n")
    (tmp_path / "m.vocab").write_text("[\\u0000] 0\n")
    assert bpe.load(tmp_path).encode("ox") == [256]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "ends before its special tokens"),
        (["", "2", "<a> 300"], "ends before its last special token"),
        (["", "none"], 'Line 3, "none": This line is not the number'),
        (["", "0", "97"], "Line 4, .* is not a merge"),
        (["", "0", "97 256"], "no earlier merge"),
        (["", "0", "97 98", "97 98"], "same token as the ID 256"),
        (["", "1", "<a> 97"], "repeats a token or an ID"),
        (["", "0", "97 97", *(f"{id} {id}" for id in range(256, 300))], "the limit is 64 MB"),
        (["(a", "0"], "is not valid"),
        (["(a)b", "0"], "capturing group"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(lines, cause):
    with pytest.raises(bpe.TokenizerError, match=f"m.model: .*{cause}"):
        loaded(*lines)

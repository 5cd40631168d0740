"""Adding special tokens, and matching some or all of them."""

import random

import pytest
import tokenizers

import bpe

BYTES = bpe.train("low lower", merges=2, alphabet="bytes", split="gpt2").tokenizer()
CHAT = BYTES.with_special_tokens(["<|user|>", "<|end|>", "<|end|><|end|>"])


def test_new_tokens_follow_the_highest_id_and_the_old_tokenizer_is_unchanged():
    assert CHAT.special_tokens == {"<|user|>": 258, "<|end|>": 259, "<|end|><|end|>": 260}
    assert BYTES.special_tokens == {}


def test_a_spelling_that_is_a_token_keeps_its_id():
    assert CHAT.with_special_tokens(["low", "<|end|>"]).vocab_size == CHAT.vocab_size
    assert BYTES.with_special_tokens(["low"]).special_tokens == {"low": 257}


def test_the_unknown_id_is_not_given_away():
    old = bpe.train("ab", merges=0).tokenizer()
    assert old.with_special_tokens(["<s>"]).encode("?<s>", match_special=True) == [2, 3]


@pytest.mark.parametrize("old", [BYTES, CHAT, bpe.train_unigram("low lower é").tokenizer()])
def test_chosen_ids_are_the_same_in_tokenizers(old, tmp_path):
    top = max(old.symbols)
    tok = old.with_special_tokens({"<é b>": top + 5, "<s>": top + 2})
    tok.save(path := tmp_path / "tokenizer.json")
    text = "low<é b>er<s>"
    ids = tok.encode(text, match_special=True)
    assert ids[-1] == top + 2
    assert ids == tokenizers.Tokenizer.from_file(str(path)).encode(text).ids
    assert ids == bpe.load(path).encode(text, match_special=True)


@pytest.mark.parametrize(
    ("tokens", "cause"),
    [
        ("<s>", "a list"),
        ([""], "a list"),
        ({"<s>": 97}, 'belongs to "a"'),
        ({"<s>": 300, "</s>": 300}, 'belongs to "<s>"'),
        ({"<|end|>": 300}, "already has the ID 259"),
        ({"<s>": -1}, "whole number"),
        (["Ġ"], "writes another token"),
    ],
)
def test_a_clash_is_refused(tokens, cause):
    with pytest.raises(bpe.TokenizerError, match=cause):
        CHAT.with_special_tokens(tokens)


def test_only_the_named_tokens_are_matched():
    text, only = "<|user|><|end|><|end|>", {"<|end|>"}
    expected = [*b"<|user|>", 259, 259]
    assert CHAT.encode(text, match_special=only) == expected
    assert [token.id for token in CHAT.tokens(text, match_special=only)] == expected
    assert [token.id for token in CHAT.trace(text, match_special=only).tokens] == expected
    assert CHAT.encode(text, match_special=set()) == CHAT.encode(text)
    assert CHAT.encode(text, match_special=True) == [258, 260]


@pytest.mark.parametrize(("only", "cause"), [({"<s>"}, "not a special"), ("<|end|>", "or a set")])
def test_matching_what_is_no_special_token_is_refused(only, cause):
    with pytest.raises(bpe.TokenizerError, match=cause):
        CHAT.encode("low", match_special=only)


@pytest.mark.parametrize("lstrip", [False, True])
@pytest.mark.parametrize("rstrip", [False, True])
def test_an_added_line_end_swallows_spaces_as_in_tokenizers(lstrip, rstrip, tmp_path):
    BYTES.save(path := tmp_path / "tokenizer.json")
    reference = tokenizers.Tokenizer.from_file(str(path))
    reference.add_tokens([tokenizers.AddedToken("\n", lstrip=lstrip, rstrip=rstrip)])
    reference.save(str(path))
    tok, rng = bpe.load(path), random.Random(0)
    texts = ["".join(rng.choices(["\n", " ", "a"], k=6)) for _ in range(50)]
    for text in ["\n\n", *texts]:
        assert tok.encode(text) == reference.encode(text).ids

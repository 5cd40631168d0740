"""A trained tokenizer: places, decoding, unknowns, and being shared."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import bpe
from bpe.core import word_cache
from bpe.core.split import sentencepiece_words

LOW = {"low": 5, "lower": 2, "newest": 6, "widest": 3}
PROSE = "The cat sat on the mat.\n  É o café, é o 東京 ▁ cat's </w> ##at. "
BYTES = bpe.train(PROSE, merges=30, alphabet="bytes", split="gpt2").tokenizer()
UNIGRAM = bpe.train_unigram(PROSE, vocab_size=45).tokenizer()


@given(st.text())
def test_bytes_restore_any_text_and_every_token_knows_its_place(text):
    tokens = BYTES.tokens(text)
    assert BYTES.decode(BYTES.encode(text)) == text
    assert [token.id for token in tokens] == BYTES.encode(text)
    assert b"".join(token.bytes for token in tokens) == text.encode()
    assert all(token.bytes in text[token.start : token.end].encode() for token in tokens)


@given(st.text(st.sampled_from(PROSE)))
@example(" ▁cat▁  \n")
def test_sentencepiece_restores_spaces_and_its_own_mark(text):
    trace = UNIGRAM.trace(text)
    assert UNIGRAM.decode(UNIGRAM.encode(text)) == text
    assert "".join(token.text for token in trace.tokens) == (text and f" {text}")
    assert sorted(w.text for w in trace.words) == sorted(sentencepiece_words(text).elements())


@pytest.mark.parametrize("alphabet", ["chars", "bytes"])
@pytest.mark.parametrize("end_of_word", ["separate", "fused"])
def test_a_marker_decodes_to_a_space_and_its_spelling_to_itself(alphabet, end_of_word):
    text = "a</w>b a</w>b é</w>b a"
    tok = bpe.train(text, merges=6, alphabet=alphabet, end_of_word=end_of_word).tokenizer()
    assert tok.decode(tok.encode(text)) == text


@pytest.mark.parametrize("split", ["whitespace", "gpt2"])
def test_wordpiece_keeps_literal_hashes(split):
    tok = bpe.train_wordpiece("##a ##a ba ##a", merges=3, split=split).tokenizer()
    assert tok.decode(tok.encode("##a ba ##a")) == "##a ba ##a"


def test_a_separate_marker_covers_no_text():
    tokens = bpe.train(LOW, merges=0, end_of_word="separate").tokenizer().tokens(" lo w")
    places = [(token.raw, token.start, token.end) for token in tokens]
    assert places == [("l", 1, 2), ("o", 2, 3), ("</w>", 3, 3), ("w", 4, 5), ("</w>", 5, 5)]


def test_the_unknown_id_lies_past_the_vocabulary():
    tok = bpe.train(LOW, merges=4, special_tokens=["<EOS>"]).tokenizer()
    [token] = tok.tokens("?")
    assert (token.id, token.raw, token.text, token.kind) == (15, "<UNK>", "?", "unknown")
    assert (tok.vocab_size, tok.ids, tok.special_tokens) == (15, tuple(range(15)), {"<EOS>": 14})
    assert tok.decode([15, 14]) == "<UNK><EOS>"
    assert tok.piece(14).kind == "special"
    assert bpe.train_wordpiece(LOW).tokenizer().tokens("low?")[0].raw == "[UNK]"


@pytest.mark.parametrize(
    ("ids", "message"),
    [
        ([9999], "No token has the ID 9999"),
        ([-1], "No token has the ID -1"),
        ([10**5000], "No token has"),
        ([1.0], '"1.0" is not an ID'),
        ([True], "is not an ID"),
        ([[1]], "is not an ID"),
        ("12", "takes a list of IDs"),
        (12, "takes a list of IDs"),
    ],
    ids=range(8),
)
def test_decode_refuses_what_is_no_id(ids, message):
    with pytest.raises(bpe.TokenizerError, match=message):
        BYTES.decode(ids)


def test_decode_takes_an_array():
    assert BYTES.decode(np.array([104, 105])) == "hi"


def test_encode_refuses_what_is_no_text():
    with pytest.raises(bpe.TokenizerError, match="takes a text, not bytes"):
        BYTES.encode(b"cat")


@pytest.mark.parametrize("tok", [BYTES, UNIGRAM], ids=repr)
def test_a_tokenizer_survives_pickling(tok):
    before = tok.trace(PROSE)
    assert pickle.loads(pickle.dumps(tok)).trace(PROSE) == before


def test_threads_share_a_tokenizer_whose_cache_stays_small(monkeypatch):
    monkeypatch.setattr(word_cache, "_MOST_WORDS", 20)
    texts = [" ".join(map(str, range(start, start + 500))) for start in range(16)]
    with ThreadPoolExecutor(8) as pool:
        assert list(map(BYTES.decode, pool.map(BYTES.encode, texts))) == texts
    assert len(BYTES._cache) <= 20 + 8

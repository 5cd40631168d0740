import pickle
import random
from pathlib import Path

import pytest
import tokenizers

import bpe
from bpe.core.alphabet import BYTE_ALPHABET

PASSAGES = Path(bpe.__file__).parent / "languages" / "passage"
ENGLISH = (PASSAGES / "en.txt").read_text("utf-8")
_LINES = (PASSAGES / "pt.txt").read_text("utf-8").splitlines(keepends=True)
PORTUGUESE, HELD_OUT = "".join(_LINES[:45]), "".join(_LINES[45:])


def english():
    options = {"alphabet": "bytes", "split": "cl100k", "special_tokens": ["<s>"]}
    return bpe.train(ENGLISH, merges=200, **options).tokenizer()


@pytest.fixture(params=["gpt2", "own", "tiktoken"])
def old(request, real, tmp_path):
    if request.param == "tiktoken":
        english().save(path := tmp_path / "own.tiktoken", format="tiktoken")
        return bpe.load(path, split="cl100k").with_special_tokens({"<s>": 470})
    return english() if request.param == "own" else real(request.param)


def test_old_ids_stay_and_held_out_text_gets_shorter_in_tokenizers_too(old, tmp_path):
    run = bpe.extend(old, PORTUGUESE, merges=150)
    new = run.tokenizer()
    assert old.symbols.items() <= new.symbols.items()
    assert new.special_tokens == old.special_tokens
    assert new.vocab_size == run.step(150).vocab_size == old.vocab_size + 150
    assert len(new.encode(HELD_OUT)) < 0.92 * len(old.encode(HELD_OUT))
    assert run.step(0).token_count == len(old.encode(PORTUGUESE))
    assert run.step(70).token_count == len(run.tokenizer(70).encode(PORTUGUESE))

    new.save(path := tmp_path / "tokenizer.json")
    text = HELD_OUT + "".join(old.special_tokens) + ENGLISH
    ids = new.encode(text, match_special=True)
    assert ids == tokenizers.Tokenizer.from_file(str(path)).encode(text).ids
    assert new.decode(ids) == text


@pytest.mark.parametrize("end_of_word", ["none", "fused", "separate"])
@pytest.mark.parametrize("ties", ["first", "max"])
def test_extending_on_the_same_corpus_is_training_for_longer(end_of_word, ties):
    rng = random.Random(0)
    for _ in range(10):
        text = "".join(rng.choices("aaabé ", k=300))
        whole = bpe.train(text, merges=30, alphabet="bytes", end_of_word=end_of_word, ties=ties)
        run = bpe.extend(whole.tokenizer(10), text, merges=20, ties=ties)
        assert run.merges == whole.merges[10:]
        assert run.step(20).words == whole.step(30).words
        assert run.tokenizer().encode(text) == whole.tokenizer().encode(text)


def test_no_merge_spells_a_token_that_the_vocabulary_has():
    vocab = {byte: bytes([byte]) for byte in range(256)} | {256: b"ab"}
    old = bpe.from_merges([], vocab=vocab, split="whitespace", special_tokens=["<>"])
    run = bpe.extend(old, "ab ab ab <> <> abc", merges=5)
    assert run.learned() == [("b", "c"), ("a", "bc")]
    assert run.step(0).pairs == run.step(0).top
    assert run.tokenizer().encode("ab <> abc") == [*b"ab<>", 259]


def test_extending_takes_the_options_of_training():
    old = bpe.from_merges([], special_tokens=["<end>"])
    corpus = iter(["ab<end>ab<end>", "cd<end>"])
    run = bpe.extend(old, corpus, vocab_size=300, min_frequency=2, match_special=True)
    assert run.learned() == [("a", "b")]
    assert pickle.loads(pickle.dumps(run)).tokenizer().encode("ab") == [257]
    assert "BPE training" in run._repr_html_()
    assert bpe.extend(old, "").tokenizer().model.vocab.keys() == set(BYTE_ALPHABET)


def test_bytes_that_a_tokenizer_drops_teach_nothing():
    old = bpe.from_merges([], vocab={0: b"a", 1: b"b"})
    assert bpe.extend(old, "ab ? ab").learned() == [("a", "b")]


def test_progress_can_abandon_the_work():
    def stop(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bpe.extend(english(), PORTUGUESE, progress=stop)


@pytest.mark.parametrize(
    ("old", "cause"),
    [
        ("gpt2", "takes a tokenizer"),
        (bpe.train("ab").tokenizer(), "is BPE on characters"),
        (bpe.train_wordpiece("ab").tokenizer(), "is WordPiece"),
        (bpe.from_merges([], special_tokens={"<s>": 10**9}), "no room"),
    ],
)
def test_what_cannot_be_extended_is_refused(old, cause):
    with pytest.raises(bpe.TokenizerError, match=cause):
        bpe.extend(old, "ab")

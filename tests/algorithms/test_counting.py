"""What training counts: patterns, special tokens as boundaries, and streams."""

import json
from collections import Counter
from dataclasses import asdict
from pydoc_data.topics import topics

import pytest
import regex
import tokenizers

import bpe
from bpe import limits
from bpe.algorithms import counting
from bpe.algorithms.counting import ChunkedText, corpus_words
from bpe.algorithms.settings import Settings
from tests.core.pipeline.examples import PUBLISHED_PATTERNS

PROSE = "".join(topics.values())[:12_000] + " 1234567 é東京"
END = "<|endoftext|>"
STORIES = ["Once upon a time", "a cat sat.", "The end of a text"] * 5
TRAINERS = [bpe.train, bpe.train_wordpiece, bpe.train_unigram]


@pytest.mark.parametrize("source", [*PUBLISHED_PATTERNS.values(), r"(\p{L}+)|(\d)"])
def test_a_pattern_is_saved_and_gives_the_same_ids_in_tokenizers(source, tmp_path):
    tok = bpe.train(PROSE, merges=60, alphabet="bytes", pattern=source).tokenizer()
    tok.save(path := tmp_path / "tokenizer.json")
    ids = tok.encode(PROSE)
    assert ids == tokenizers.Tokenizer.from_file(str(path)).encode(PROSE).ids
    assert ids == bpe.load(path).encode(PROSE)
    assert tok.decode(ids) == PROSE


@pytest.mark.parametrize("source", PUBLISHED_PATTERNS.values())
def test_a_patterns_words_are_its_matches(source, monkeypatch):
    monkeypatch.setattr(counting, "_BLOCK", 500)
    words = corpus_words(PROSE, Settings(pattern=source))
    assert list(words.items()) == list(Counter(regex.findall(source, PROSE)).items())


@pytest.mark.parametrize("train", [bpe.train, bpe.train_wordpiece])
def test_text_between_matches_is_kept_as_words(train):
    tok = train("ab, 12", pattern=r"\p{L}+|\d").tokenizer()
    assert [word.text for word in tok.trace("ab, 12").words] == ["ab", ", ", "1", "2"]


def test_settings_can_be_passed_as_keywords():
    settings = Settings(split="gpt2", pattern=r"\w+", min_frequency=2, match_special=True)
    assert bpe.train("a b", **asdict(settings)).settings == settings


def test_a_minimum_frequency_stops_where_tokenizers_stops():
    reference = tokenizers.Tokenizer(tokenizers.models.BPE())
    reference.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
    trainer = tokenizers.trainers.BpeTrainer(min_frequency=7, show_progress=False)
    reference.train_from_iterator([PROSE], trainer)
    run = bpe.train(PROSE, merges=30_000, split="whitespace", ties="ids", min_frequency=7)
    assert list(map(list, run.learned())) == json.loads(reference.to_str())["model"]["merges"]
    assert "7 times" in str(run.notes[0])


@pytest.mark.parametrize("train", TRAINERS)
def test_matched_special_tokens_divide_the_corpus_into_documents(train):
    options = {"vocab_size": 45, "special_tokens": [END]}
    cut = train(END.join(STORIES), match_special=True, **options)
    assert cut.learned() == train(iter(STORIES), **options).learned()
    assert "|" not in "".join(cut.tokenizer().model.vocab)
    assert "|" in "".join(train(END.join(STORIES), **options).tokenizer().model.vocab)


def test_counted_words_are_cut_at_special_tokens_and_nowhere_else():
    settings = Settings(special_tokens=(END,), match_special=True)
    assert corpus_words({f"a b{END}c": 2, "c": 1, END: 9}, settings) == {"a b": 2, "c": 3}


def test_no_word_crosses_two_texts():
    assert bpe.train(iter(["a", "b", "", "a", "b"]), split="none").merges == []


@pytest.mark.parametrize("train", TRAINERS)
def test_a_text_in_chunks_trains_as_the_whole_does(train, monkeypatch):
    monkeypatch.setattr(counting, "_BLOCK", 200)
    text = PROSE[:2000]
    chunks = ChunkedText(text[start : start + 7] for start in range(0, len(text), 7))
    assert train(chunks, vocab_size=150).learned() == train(text, vocab_size=150).learned()


def test_the_limit_is_on_the_distinct_words_and_not_on_the_stream(monkeypatch):
    monkeypatch.setattr(limits, "DISTINCT_WORD_CHARACTERS", 100)
    assert bpe.train(["ab ab"] * 500, merges=1).merges[0].count == 1000
    with pytest.raises(bpe.TokenizerError, match="distinct words have over 100 characters"):
        bpe.train(map(str, range(10**9)))


def test_a_wrong_number_of_merges_is_refused_before_the_stream_is_read():
    stream = iter(STORIES)
    with pytest.raises(bpe.TokenizerError, match="number of merges"):
        bpe.train(stream, merges=-1)
    assert list(stream) == STORIES

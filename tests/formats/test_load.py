"""Tokenizer files as people save them, and files that are damaged."""

import io
import json
import random
from contextlib import suppress
from pathlib import Path

import pytest
from subword_nmt import apply_bpe, learn_bpe

import bpe
from bpe.catalog.load import load_files
from bpe.core.pipeline import patterns
from bpe.formats.save import export
from bpe.formats.table import WRITABLE
from bpe.inputs.files import File
from tests import paths

CASES_FILE = paths.CASES / "edge-cases.json"
CASES = [case for case in json.loads(CASES_FILE.read_bytes()) if isinstance(case["expected"], list)]
CORPUS = "low low lower newest newest widest café café # ## #a\n"
TEXT = "lowest café <EOS> ##"

BYTES = bpe.train(CORPUS, alphabet="bytes", split="gpt2", special_tokens=["<EOS>"]).tokenizer()
SAMPLES = {
    "tokenizer.json": export(BYTES, "tokenizer.json"),
    "gpt2": export(BYTES, "gpt2"),
    "tiktoken": export(BYTES, "tiktoken"),
    "bpe-lab": export(bpe.train(CORPUS, end_of_word="fused").tokenizer(), "bpe-lab"),
    "wordpiece": export(bpe.train_wordpiece(CORPUS).tokenizer(), "bpe-lab"),
    "unigram": export(bpe.train_unigram(CORPUS, vocab_size=25).tokenizer(), "tokenizer.json"),
    "vocab.txt": {"vocab.txt": b"[UNK]\n[CLS]\n[SEP]\nlow\n##est\ncafe\n#\n"},
    "minbpe": {"m.model": b"minbpe v1\n\\w+|\\W\n1\n<EOS> 258\n108 111\n256 119\n"},
    "codes": {"codes": "#version: 0.2\nl o\ns t</w>\nf é</w>\n# #</w>\n".encode()},
}


def loaded(files, **choices):
    as_bytes = {name: d.encode() if isinstance(d, str) else d for name, d in files.items()}
    return load_files([File(*item) for item in as_bytes.items()], **choices)


def document(**changes):
    model = {"type": "BPE", "vocab": {"a": 0, "b": 1, "ab": 2}, "merges": ["a b"]}
    model |= changes.pop("model", {})
    return {"tokenizer.json": json.dumps({"model": model, **changes})}


def split_by(regex):
    return document(
        pre_tokenizer={"type": "Split", "pattern": {"Regex": regex}, "behavior": "Isolated"}
    )


def nested(depth):
    stage = {"type": "NFC"}
    for _ in range(depth):
        stage = {"type": "Sequence", "normalizers": [stage]}
    return stage


@pytest.mark.parametrize("case", [c for c in CASES if "model" not in c], ids=lambda c: c["kind"])
def test_an_edge_case_of_a_file_gives_the_known_ids(case):
    given = case["input"]
    if "vocab_txt" in given:
        forms = [{"vocab.txt": given["vocab_txt"]}]
    elif "merges_txt" in given:
        forms = [{"vocab.json": json.dumps(given["vocab"]), "merges.txt": given["merges_txt"]}]
    else:
        lists = [given[key] for key in ("merges", "merges_legacy") if key in given]
        forms = [document(model={"vocab": given["vocab"], "merges": merges}) for merges in lists]
    assert forms
    for files in forms:
        assert loaded(files).encode(given["text"]) == case["expected"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("sample", SAMPLES)
def test_encodings_line_ends_and_names_change_nothing(sample, encoding, line_end):
    files = SAMPLES[sample]
    saved = {
        f"upload {number}": data.decode().replace("\n", line_end).encode(encoding)
        for number, data in enumerate(reversed(files.values()))
    }
    assert loaded(saved).tokens(TEXT) == loaded(files).tokens(TEXT)


def test_a_tokenizers_file_that_is_not_unicode_is_refused_at_its_line():
    with pytest.raises(bpe.TokenizerError, match=r"codes, line 4.*UTF-8"):
        loaded({"codes": SAMPLES["codes"]["codes"].decode().encode("cp1252")})


def test_subword_nmt_codes_split_as_subword_nmt_does():
    text, codes = "lowest a\xa0b newer", io.StringIO()
    learn_bpe.learn_bpe(io.StringIO(f"{CORPUS} a\xa0b"), codes, 12, min_frequency=1)
    for saved in (codes.getvalue(), "l o\ne s\nes t\nest </w>\ne r\nlo w\n"):
        expected = apply_bpe.BPE(io.StringIO(saved)).segment(text).replace("@@", "").split(" ")
        tokens = loaded({"codes": saved}).tokens(text)
        assert [token.text for token in tokens if token.text] == expected


def test_vocab_txt_is_read_as_bert_reads_it():
    assert loaded(SAMPLES["vocab.txt"]).encode("Lowest Café!", template=True) == [1, 3, 4, 5, 0, 2]
    assert not loaded({"vocab.txt": "[UNK]\nLow\n"}).lowercases


def test_what_a_format_leaves_open_is_noted_and_can_be_set():
    assert loaded(SAMPLES["gpt2"]).notes == (
        'merges.txt does not record its split. Its tokens fit "gpt2", so that is used.',
    )
    chosen = loaded(SAMPLES["gpt2"], split="whitespace", alphabet="chars")
    assert (chosen.notes, [token.raw for token in chosen.tokens(" é")]) == ((), ["é"])
    with pytest.raises(bpe.TokenizerError, match="fixes its own split"):
        loaded(SAMPLES["tokenizer.json"], split="gpt2")
    with pytest.raises(bpe.TokenizerError, match="Choose from chars, bytes"):
        loaded(SAMPLES["gpt2"], alphabet="runes")


def test_a_models_folder_gives_its_tokenizer(tmp_path):
    (tmp_path / "config.json").write_text("{}")
    for name, data in zip(["encoder.json", "vocab.bpe"], SAMPLES["gpt2"].values(), strict=True):
        (tmp_path / name).write_bytes(data)
    assert bpe.load(str(tmp_path)).encode(TEXT) == BYTES.encode(TEXT)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("gpt-2", "There is no tokenizer .* gpt2, roberta"),
        ("models/missing.json", "There is no file"),
        ("./missing", "There is no file"),
        (Path(__file__).parent, "holds no one tokenizer"),
        (None, "Give the name or path"),
    ],
)
def test_a_source_that_is_not_there_is_refused(source, message):
    with pytest.raises(bpe.TokenizerError, match=message):
        bpe.load(source)


VOCAB, MERGES = SAMPLES["gpt2"].values()
RANKS = SAMPLES["tiktoken"]["tokenizer.tiktoken"]
DOUBLING = {"type": "Replace", "pattern": {"String": "a"}, "content": "aa"}
REFUSALS = {
    "not 0": {},
    "is empty": {"tokenizer.json": " "},
    "not valid JSON .Unterminated string": {
        "tokenizer.json": SAMPLES["tokenizer.json"]["tokenizer.json"][:900]
    },
    "is nested too deeply": {"tokenizer.json": "[" * 100_000},
    "normalizer is nested too deeply": document(normalizer=nested(150)),
    "times longer": document(normalizer={"type": "Sequence", "normalizers": [DOUBLING] * 40}),
    "but not a tokenizer": {"config.json": '{"model_type": "gpt2"}'},
    "a web page": {"tokenizer.json": "<!DOCTYPE html><html>"},
    "Git LFS pointer": {"tokenizer.json": "version https://git-lfs.github.com/spec/v1\n"},
    "SentencePiece model": {"spiece.model": b"\n\x0e\n\x05<unk>\x15\0\0\0\0"},
    'Its normalizer is "Rot13"': document(normalizer={"type": "Rot13"}),
    'Its pre_tokenizer is "UnicodeScripts"': document(pre_tokenizer={"type": "UnicodeScripts"}),
    'Its decoder is "CTC"': document(decoder={"type": "CTC"}),
    'Its post_processor is "Other"': document(post_processor={"type": "Other"}),
    'Its model is "WordLevel"': document(model={"type": "WordLevel"}),
    "dropout": document(model={"dropout": 0.1}),
    'Merge 1 needs "ba"': document(model={"merges": ["b a"]}),
    "both have the ID 0": document(model={"vocab": {"a": 0, "b": 0}}),
    "lone surrogate": document(model={"vocab": {"\ud800": 0}}),
    "unk_token is": document(model={"vocab": {"a": 2**32 - 1}, "merges": [], "unk_token": "?"}),
    "vocabulary disagrees": document(added_tokens=[{"id": 0, "content": "<s>"}]),
    "template uses the ID 9": document(
        post_processor={"type": "BertProcessing", "cls": ["a", 0], "sep": ["z", 9]}
    ),
    "tokenizer.json: .* table is damaged": document(
        normalizer={"type": "Precompiled", "precompiled_charsmap": "AAAAAA=="}
    ),
    "is not valid": split_by("(a"),
    "is too large": split_by("((a{999}){999}){999}"),
    "calls itself": split_by("(?R)"),
    "never finishes": split_by("(a|aa)+$"),
    "are not one tokenizer": {"a.json": VOCAB, "b.json": VOCAB},
    "only a vocabulary": {"vocab.json": VOCAB},
    "merges but no IDs": {"merges.txt": MERGES},
    "so it is cut short": {"vocab.json": VOCAB, "merges.txt": b"\n".join(MERGES.split(b"\n")[:5])},
    "line 12: .* is not a merge": {"vocab.json": VOCAB, "merges.txt": MERGES + b"lo"},
    'line 12 needs "zz"': {"vocab.json": VOCAB, "merges.txt": MERGES + b"z z"},
    "repeats a token or a rank": {"a.tiktoken": RANKS[:-2]},
    "not a token in base64": {"a.tiktoken": RANKS[:-6]},
    "lacks 255 of the 256 bytes": {"a.tiktoken": "AA== 0\n"},
    "SentencePiece model's pieces. Load the .model": {"m.vocab": "<unk>\t0\n▁a\t-2.5\n"},
    "minbpe model's tokens. Load the .model": {"m.vocab": "[\\u0000] 0\n[\\u0001] 1\n"},
    "only counts tokens": {"vocab.txt": "ox 9\no@@ 2\n"},
    '"ByteLevel" twice': document(
        pre_tokenizer={"type": "Sequence", "pretokenizers": [{"type": "ByteLevel"}] * 2}
    ),
    "no .UNK. line": {"vocab.txt": "cat\ndog\n"},
    "not a tokenizer. Use": {"story.txt": "Once upon a time there was a cat.\n"},
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_bad_file_is_refused_with_the_cause(cause, monkeypatch):
    monkeypatch.setattr(patterns, "_SECONDS", 0.2)
    with pytest.raises(bpe.TokenizerError, match=cause) as refusal:
        loaded(REFUSALS[cause])
    assert "\n" not in str(refusal.value)


def test_an_oversized_file_is_refused_unread():
    with pytest.raises(bpe.TokenizerError, match="the limit is 64 MB"):
        loaded({"tokenizer.json": bytes(65 * 2**20)})


def test_a_regex_that_sticks_only_on_some_texts_is_refused_then(monkeypatch):
    monkeypatch.setattr(patterns, "_SECONDS", 0.2)
    tok = loaded(split_by("(b|bb)+$"))
    assert tok.encode("ab") == [0, 1]
    with pytest.raises(bpe.TokenizerError, match="never finishes"):
        tok.encode("b" * 60 + "a")


ODD_VALUES = [
    None,
    True,
    -1,
    0,
    7,
    2**70,
    1e999,
    "",
    " ",
    "a",
    "\ud800",
    "(",
    [],
    [[]],
    {},
    {"a": 1},
]
EVERY_STAGE = {
    "normalizer": {
        "type": "Sequence",
        "normalizers": [{"type": "BertNormalizer", "strip_accents": True}, DOUBLING],
    },
    "pre_tokenizer": {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "first"},
    "added_tokens": [{"id": 3, "content": "<EOS>", "normalized": True, "lstrip": True}],
    "decoder": {"type": "Strip", "content": " ", "start": 1, "stop": 1},
    "post_processor": {
        "type": "TemplateProcessing",
        "single": [{"Sequence": {"id": "A"}}, {"SpecialToken": {"id": "e", "type_id": 1}}],
        "pair": [{"Sequence": {"id": "A"}}, {"Sequence": {"id": "B"}}],
        "special_tokens": {"e": {"ids": [3]}},
    },
}
FUZZED = {
    **SAMPLES,
    "stages": {name: text.encode() for name, text in document(**EVERY_STAGE).items()},
}


def with_odd_value(value, rng):
    if not value or not isinstance(value, dict | list) or rng.random() < 0.1:
        return rng.choice(ODD_VALUES)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = with_odd_value(value[key], rng)
    return value


def damaged(data, rng):
    if data.startswith(b"{") and rng.random() < 0.8:
        return json.dumps(with_odd_value(json.loads(data), rng)).encode()
    start = rng.randrange(len(data))
    noise = rng.choice([b"", b"\n", b" ", b"</w>", b"\\ud800", rng.randbytes(2)])
    return data[:start] + noise + data[start + rng.choice([0, 1, 5, len(data)]) :]


@pytest.mark.parametrize("sample", FUZZED)
def test_a_damaged_file_works_or_is_refused(sample):
    rng, files, outcomes = random.Random(sample), FUZZED[sample], set()
    for _ in range(200):
        name = rng.choice(list(files))
        try:
            tok = loaded({**files, name: damaged(files[name], rng)})
        except bpe.TokenizerError:
            outcomes.add("refused")
            continue
        outcomes.add("works")
        ids = tok.encode(TEXT, "a", template=True, match_special=True)
        assert [t.id for t in tok.tokens(TEXT, "a", template=True, match_special=True)] == ids
        assert [t.id for t in tok.trace(TEXT).tokens] == tok.encode(TEXT)
        assert set(ids) <= {*tok.ids, tok.model.unknown}
        again = loaded(export(tok, "bpe-lab"))
        assert again.encode(TEXT, "a", template=True, match_special=True) == ids
        assert again.decode(ids) == tok.decode(ids)
        assert [again.piece(id) for id in tok.ids] == [tok.piece(id) for id in tok.ids]
        with suppress(bpe.TokenizerError):  # the other formats may refuse it, but never crash
            export(tok, rng.choice(list(WRITABLE)))
    assert outcomes == {"works", "refused"}


@pytest.mark.parametrize("sample", ["gpt2", "tiktoken", "vocab.txt", "codes"])
def test_a_pattern_takes_the_place_of_a_split(sample):
    tok = loaded(SAMPLES[sample], pattern="[a-z]{2}")
    assert [word.text for word in tok.trace("lowest!?").words] == ["lo", "we", "st", "!?"]
    assert not any("split" in note for note in tok.notes)


@pytest.mark.parametrize("format", ["gpt2", "tiktoken"])
def test_a_file_without_a_split_can_hold_a_tokenizer_with_a_pattern(format):
    tok = loaded(SAMPLES["tiktoken"], pattern="[a-z]{2}")
    assert loaded(export(tok, format), pattern="[a-z]{2}").encode(TEXT) == tok.encode(TEXT)


def test_a_pattern_is_never_ignored():
    with pytest.raises(bpe.TokenizerError, match="fixes its own pattern"):
        loaded(SAMPLES["tokenizer.json"], pattern="a")
    with pytest.raises(bpe.TokenizerError, match="fixes its own pattern"):
        bpe.load("gpt2", pattern="a")
    with pytest.raises(bpe.TokenizerError, match="split or pattern, not both"):
        loaded(SAMPLES["gpt2"], split="gpt2", pattern="a")

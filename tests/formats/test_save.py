"""What we save, others load with our IDs; what a format cannot hold, it refuses."""

import base64
import json
from itertools import product
from pathlib import Path

import pytest
import tiktoken
import tokenizers

import bpe
from bpe.catalog.load import load_files
from bpe.core.split import PATTERNS
from bpe.formats.save import export
from bpe.inputs.files import File
from tests import paths

CORPUS = "The cat's sat on the mat, 1234 times.\n  É o café, é o 東京 aaaaaaa cat. " * 2
TEXT = "The mat's café\n\n sat  on 12345 東 aaaaa ▁zebras!"
SPLITS = ["whitespace", "gpt2", "cl100k", "o200k", "none"]
SPECIAL = [(), ("<EOS>", "at"), ("<EOS>", "<UNK>")]

TRAINED = {
    f"{alphabet}-{split}-{marker}": bpe.train(
        CORPUS,
        merges=25,
        alphabet=alphabet,
        split=split,
        end_of_word=marker,
        special_tokens=special,
    ).tokenizer()
    for place, (alphabet, split, marker) in enumerate(
        product(["chars", "bytes"], SPLITS, ["none", "fused", "separate"])
    )
    for special in [SPECIAL[place // 3 % 3]]
}
for place, special in enumerate(SPECIAL):
    run = bpe.train_wordpiece(CORPUS, merges=25, split=SPLITS[place], special_tokens=special)
    TRAINED[f"wordpiece-{place}"] = run.tokenizer()
    run = bpe.train_unigram(CORPUS, vocab_size=45, special_tokens=special)
    TRAINED[f"unigram-{place}"] = run.tokenizer()


def reloaded(tok, format, **choices):
    return load_files([File(*item) for item in export(tok, format).items()], **choices)


def in_tokenizers(tok):
    return tokenizers.Tokenizer.from_buffer(export(tok, "tokenizer.json")["tokenizer.json"])


@pytest.mark.parametrize("name", [name for name in TRAINED if "separate" not in name])
def test_tokenizers_loads_a_tokenizer_json_with_our_ids(name):
    tok, text = TRAINED[name], f"{TEXT}<EOS> cat"
    theirs, ours = in_tokenizers(tok), reloaded(tok, "tokenizer.json")
    ids = tok.encode(text, match_special=True)
    assert theirs.encode(text).ids == ours.encode(text, match_special=True) == ids
    assert theirs.decode(ids, skip_special_tokens=False) == ours.decode(ids) == tok.decode(ids)
    assert ours.encode(text) == tok.encode(text)


@pytest.mark.parametrize("name", TRAINED)
def test_our_own_format_holds_everything(name):
    tok, again = TRAINED[name], reloaded(TRAINED[name], "bpe-lab")
    assert again.trace(f"{TEXT} <EOS> </w>") == tok.trace(f"{TEXT} <EOS> </w>")
    assert (again.pipeline, again.ids, again.symbols) == (tok.pipeline, tok.ids, tok.symbols)


def test_a_file_of_version_1_still_loads():
    tok = bpe.load(paths.CASES / "version-1.bpe-lab.json")
    tokens = tok.tokens("lowest?<EOS>", match_special=True)
    assert [token.raw for token in tokens] == ["low", "est", "<UNK>", "</w>", "<EOS>"]
    assert tok.decode(tok.encode("low newest")) == "low newest"


def test_a_file_of_version_2_still_loads():
    tok = bpe.load(paths.CASES / "version-2.bpe-lab.json")
    assert tok.encode("lowest<br> newer") == [7, 8, 3, 10, 4]  # as `sentencepiece` gave them
    assert tok.decode([7, 8, 3, 10, 4]) == "lowest<br> newer"


def test_only_the_newest_version_is_written():
    tok = bpe.load(paths.CASES / "version-1.bpe-lab.json")
    assert json.loads(*export(tok, "bpe-lab").values())["version"] == 2


@pytest.mark.parametrize(
    ("fact", "advice"),
    [
        (
            "a.tiktoken does not record the split; gpt2 was assumed.",
            " If the tokenizer was made with another split, these IDs are wrong. To change it, "
            "load it with a split or a pattern of your choice.",
        ),
        (
            "a.tiktoken was taken for Qwen, by its 151,643 tokens, and got that tokenizer's "
            "settings.",
            " If it is another tokenizer, these IDs may be wrong.",
        ),
        ("21 bytes have no token, and there is no unknown token: they are dropped.", ""),
    ],
)
def test_a_stored_note_keeps_its_fact_and_loses_advice_that_cannot_be_followed(fact, advice):
    stored = json.loads((paths.CASES / "version-1.bpe-lab.json").read_bytes())
    file = File("a.json", json.dumps(stored | {"notes": [fact + advice]}).encode())
    assert load_files([file]).notes == (fact,)


def test_a_newer_version_is_refused():
    with pytest.raises(bpe.TokenizerError, match=r"version 3 .* Update BPE Lab"):
        load_files([File("a.json", b'{"format": "bpe-lab", "version": 3}')])


@pytest.mark.parametrize("split", SPLITS)
def test_tiktoken_loads_our_ranks_with_our_ids(split):
    tok = TRAINED[f"bytes-{split}-none"]
    lines = map(bytes.split, export(tok, "tiktoken")["tokenizer.tiktoken"].splitlines())
    ranks = {base64.b64decode(token): int(rank) for token, rank in lines}
    pattern = PATTERNS[split].replace(r"\Z", "$")
    theirs = tiktoken.Encoding("ours", pat_str=pattern, mergeable_ranks=ranks, special_tokens={})
    ours = reloaded(tok, "tiktoken", split=split)
    assert theirs.encode(TEXT) == ours.encode(TEXT) == tok.encode(TEXT)


@pytest.mark.parametrize(
    "name",
    [
        "bytes-gpt2-none",
        "bytes-whitespace-fused",
        "chars-whitespace-none",
        "chars-whitespace-fused",
    ],
)
def test_a_gpt2_folder_loads_with_our_ids(name, tmp_path):
    tok = TRAINED[name]
    tok.save(tmp_path / "new", format="gpt2")
    model = tokenizers.models.BPE.from_file(
        str(tmp_path / "new" / "vocab.json"),
        str(tmp_path / "new" / "merges.txt"),
        unk_token="<UNK>",
        end_of_word_suffix="</w>" if "fused" in name else "",
    )
    theirs = tokenizers.Tokenizer(model)
    theirs.pre_tokenizer = in_tokenizers(tok).pre_tokenizer
    assert theirs.encode(TEXT).ids == tok.encode(TEXT)
    assert bpe.load(tmp_path / "new").encode(TEXT) == tok.encode(TEXT)
    assert bpe.load(tmp_path / "new" / "merges.txt").encode(TEXT) == tok.encode(TEXT)


@pytest.mark.parametrize("name", ["roberta", "bert", "t5", "smollm2"])
def test_a_real_tokenizer_is_saved_whole(real, name):
    tok, text = real(name), f"{TEXT} ------- <mask> </s>"
    ids = tok.encode(text, "b", template=True, match_special=True)
    assert in_tokenizers(tok).encode(text, "b").ids == ids
    assert reloaded(tok, "bpe-lab").encode(text, "b", template=True, match_special=True) == ids


@pytest.mark.parametrize("format", ["gpt2", "tiktoken"])
def test_all_of_gpt2s_merges_come_back(real, format):
    again = reloaded(real("gpt2"), format)
    assert again.model.rules == real("gpt2").model.rules
    assert again.special_tokens == {"<|endoftext|>": 50256}


@pytest.mark.parametrize(
    ("name", "format", "message"),
    [
        *(
            ("chars-whitespace-separate", f, 'symbol of its own. Use the "bpe-lab"')
            for f in ("tokenizer.json", "gpt2", "tiktoken")
        ),
        ("chars-whitespace-none", "tiktoken", 'other than the 256 bytes. Use the "tokenizer.json"'),
        ("bytes-gpt2-fused", "tiktoken", "an end-of-word marker"),
        ("chars-gpt2-none", "gpt2", "a merge with a space"),
        ("wordpiece-0", "gpt2", "a WordPiece model"),
        ("unigram-0", "tiktoken", "a Unigram model"),
        ("unigram-0", "pickle", "Choose from tokenizer.json, gpt2, tiktoken, bpe-lab"),
    ],
)
def test_a_refusal_names_the_setting_and_leaves_the_old_file(name, format, message, tmp_path):
    (path := tmp_path / "old").write_text("old")
    with pytest.raises(bpe.TokenizerError, match=message):
        TRAINED[name].save(path, format=format)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_stages_and_merge_orders_that_plain_files_lack_are_refused(real):
    with pytest.raises(bpe.TokenizerError, match="the stages Digits and ByteLevel"):
        export(real("smollm2"), "gpt2")
    with pytest.raises(bpe.TokenizerError, match="do not follow from the IDs"):
        export(real("roberta"), "tiktoken")


def test_a_special_token_that_a_reader_could_not_tell_apart_is_refused():
    with pytest.raises(bpe.TokenizerError, match='the special token "END"'):
        export(bpe.train(CORPUS, special_tokens=["END"]).tokenizer(), "gpt2")


def test_a_marker_that_the_corpus_also_spells_needs_our_format():
    tok = bpe.train("a</w>b a</w>c a</w>d a", merges=4, end_of_word="fused").tokenizer()
    with pytest.raises(bpe.TokenizerError, match='"a</w>" both as text and with a marker'):
        export(tok, "tokenizer.json")
    assert reloaded(tok, "bpe-lab").encode("a a</w>b") == tok.encode("a a</w>b")


def test_a_learned_spelling_of_the_unknown_token_keeps_its_own_id():
    tok = bpe.train("<UNK> <UNK>", merges=4, split="whitespace").tokenizer()
    assert in_tokenizers(tok).encode("<UNK> ?").ids == tok.encode("<UNK> ?") == [8, 9]


def test_a_disk_that_fails_midway_leaves_the_old_files(tmp_path, monkeypatch):
    TRAINED["bytes-gpt2-none"].save(tmp_path, format="gpt2")
    before = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    write = Path.write_bytes

    def fill_up(path, data):
        write(path, data[:10])
        if data.startswith(b"#version"):
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(bpe.TokenizerError, match="No space left"):
        TRAINED["chars-whitespace-none"].save(tmp_path, format="gpt2")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == before
    assert json.loads(before["vocab.json"])["a"] == 97

"""Each stage against the same stage of `tokenizers`, inside a tokenizer.json that both load."""

import json
from itertools import product

import pytest
import tokenizers
from hypothesis import example, given, settings
from hypothesis import strategies as st
from tokenizers import AddedToken, Regex, decoders, models, processors
from tokenizers import normalizers as n
from tokenizers import pre_tokenizers as p
from tokenizers.trainers import BpeTrainer

from bpe.catalog.load import load_files
from bpe.core.split import PATTERNS, count_words, split_words
from bpe.formats.save import export
from bpe.inputs.files import File

TRICKY = list(" \t\r\n\x1c\xa0\u3000'sSſ.,-#▁aA1½éΣİﬁ東한ㄱㅏｶﾞʕ\u0301\u0323\u088f\u1abf\ua7dc😀")
texts = st.lists(st.sampled_from(TRICKY) | st.characters(codec="utf-8"), max_size=14).map("".join)

LLAMA_3 = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)
BEHAVIORS = ["removed", "isolated", "merged_with_previous", "merged_with_next", "contiguous"]
NORMALIZERS = [
    *(cls() for cls in (n.NFC, n.NFD, n.NFKC, n.NFKD, n.Lowercase, n.StripAccents, n.Nmt, n.Strip)),
    n.BertNormalizer(),
    n.BertNormalizer(lowercase=False),
    n.BertNormalizer(False, False, True, False),
    n.Strip(left=False),
    n.Replace(Regex(r" {2,}|\s$"), "_"),
    n.Sequence([n.Prepend("▁"), n.Sequence([n.Replace(" ", "▁")])]),
]
SPLITTERS = [
    *(cls() for cls in (p.Whitespace, p.WhitespaceSplit, p.BertPreTokenizer, p.Digits)),
    p.Digits(individual_digits=True),
    p.CharDelimiterSplit("-"),
    p.Punctuation("contiguous"),
    p.Split(Regex(LLAMA_3), "isolated"),
    p.Split(Regex(r" ?[^(\s|[.,!?…])]+"), "isolated"),
    p.Split(Regex(r"\h+|\x{6771}|\s+\z|(?=')"), "isolated"),
    p.Split(". ", "removed"),
    *(p.Split(Regex(r"[\s.]"), b, invert) for b, invert in product(BEHAVIORS, [False, True])),
    *(
        p.Metaspace(prepend_scheme=s, split=cut)
        for s, cut in product(["always", "never"], [True, False])
    ),
    p.Sequence([p.WhitespaceSplit(), p.Metaspace(prepend_scheme="first")]),
]


def ours(reference):
    return load_files([File("tokenizer.json", reference.to_str().encode())])


def with_stages(model=None, **stages):
    reference = tokenizers.Tokenizer(model or models.BPE({"?": 0}, [], unk_token="?"))
    for name, stage in stages.items():
        setattr(reference, name, stage)
    return reference


def assert_places_are_in_order(tokens, text):
    assert all(0 <= token.start <= token.end <= len(text) for token in tokens)
    assert [token.start for token in tokens] == sorted(token.start for token in tokens)


@pytest.mark.parametrize("normalizer", NORMALIZERS, ids=repr)
def test_a_normalizer_agrees_with_the_reference(normalizer):
    tok = ours(with_stages(normalizer=normalizer))

    @settings(max_examples=60)
    @given(texts)
    @example("".join(TRICKY))
    @example("e" + "\u0301\u0323\u0f73\uff9e" * 50)
    def check(text):
        trace, expected = tok.trace(text), normalizer.normalize_str(text)
        assert "".join(word.text for word in trace.words) == expected
        assert len(tok.encode(text)) == len(trace.tokens) == len(expected)
        assert_places_are_in_order(trace.tokens, text)

    check()


@pytest.mark.parametrize("splitter", SPLITTERS, ids=repr)
def test_a_splitter_agrees_with_the_reference(splitter):
    tok = ours(with_stages(pre_tokenizer=splitter))

    @settings(max_examples=40)
    @given(texts)
    @example("".join(TRICKY))
    @example(" a. . b  ..c--")
    def check(text):
        words = [(w.text, (w.tokens[0].start, w.tokens[-1].end)) for w in tok.trace(text).words]
        assert words == splitter.pre_tokenize_str(text)
        assert tok.encode(text) == [token.id for token in tok.tokens(text)]

    check()


@pytest.mark.parametrize("name", PATTERNS)
@given(text=texts)
@example(text="a\u088f's aʕA \x1c\U0001e6c0's")
def test_training_splits_as_the_reference_does(name, text):
    splitter = p.Split(Regex(PATTERNS[name].replace("(?s:", "(?m:")), "removed", invert=True)
    expected = [word for word, _ in splitter.pre_tokenize_str(text)]
    assert split_words(text, name) == expected
    assert list(count_words(text, name)) == list(dict.fromkeys(expected))


def test_whitespace_has_other_word_characters_than_a_files_regex():
    text = "m²a\u200db"
    words = ours(with_stages(pre_tokenizer=p.Whitespace())).trace(text).words
    assert [w.text for w in words] == [word for word, _ in p.Whitespace().pre_tokenize_str(text)]


@pytest.mark.parametrize("later", [p.Digits(), p.Punctuation(), p.Split(Regex("Ġ|.."), "isolated")])
def test_a_splitter_after_bytelevel_cuts_the_letters_of_the_byte_alphabet(later):
    reference = with_stages(models.BPE(), pre_tokenizer=p.ByteLevel(), decoder=decoders.ByteLevel())
    text = "a ü² 東京 12345, ñ¡ Ġ😀"
    alphabet = p.ByteLevel.alphabet()
    reference.train_from_iterator(
        [text], BpeTrainer(initial_alphabet=alphabet, show_progress=False)
    )
    reference.pre_tokenizer = p.Sequence([p.ByteLevel(add_prefix_space=False), later])
    tok, expected = ours(reference), reference.encode(text)
    tokens = tok.tokens(text)
    assert tok.encode(text) == [token.id for token in tokens] == expected.ids
    assert [(token.start, token.end) for token in tokens] == expected.offsets
    assert b"".join(token.bytes for token in tokens).decode() == tok.decode(expected.ids) == text
    saved = tokenizers.Tokenizer.from_buffer(export(tok)["tokenizer.json"])
    assert saved.encode(text).ids == expected.ids


SYMBOLS = ["a", "▁b", "▁", "##c", "d</w>", ".", "n't", "Ġe", "Ã", "©", "<0xC3>", "<0xA9>"]
DECODERS = [
    decoders.WordPiece(),
    decoders.WordPiece(cleanup=False),
    decoders.BPEDecoder(),
    decoders.ByteLevel(),
    decoders.Metaspace(),
    decoders.Metaspace(prepend_scheme="never"),
    decoders.Sequence(
        [
            decoders.Replace("▁", " "),
            decoders.ByteFallback(),
            decoders.Fuse(),
            decoders.Strip(" ", 1, 0),
        ]
    ),
]


@pytest.mark.parametrize("decoder", DECODERS, ids=repr)
def test_a_decoder_agrees_with_the_reference(decoder):
    model = models.BPE({symbol: id for id, symbol in enumerate(SYMBOLS)}, [])
    reference = with_stages(model, decoder=decoder)
    tok = ours(reference)
    for ids in product(range(len(SYMBOLS)), repeat=3):
        assert tok.decode(ids) == reference.decode(list(ids))
    assert tok.decode([]) == ""


@pytest.mark.parametrize("match_special", [True, False])
def test_added_tokens_are_found_as_the_reference_finds_them(match_special):
    letters = {letter: id for id, letter in enumerate(" <>abcsx")}
    reference = with_stages(models.BPE(letters, []), normalizer=n.Lowercase())
    reference.add_special_tokens(["<s>", "<s>x", AddedToken("<S", lstrip=True, normalized=False)])
    reference.add_tokens([AddedToken("AB", single_word=True), AddedToken("c", rstrip=True)])
    reference.encode_special_tokens = not match_special
    tok = ours(reference)

    @settings(max_examples=300)
    @given(st.lists(st.sampled_from(["<s>", "<S", " ", "ab", "Ab", "c", "x", ">"])).map("".join))
    def check(text):
        expected = reference.encode(text)
        tokens = tok.tokens(text, match_special=match_special)
        assert tok.encode(text, match_special=match_special) == expected.ids
        assert [(token.start, token.end) for token in tokens] == expected.offsets

    check()


@pytest.mark.parametrize("template", [True, False])
@pytest.mark.parametrize("pair", [None, "", "ba"])
@pytest.mark.parametrize(
    "processor",
    [
        None,
        processors.BertProcessing(("]", 3), ("[", 2)),
        processors.RobertaProcessing(("]", 3), ("[", 2)),
        processors.Sequence(
            [
                processors.ByteLevel(),
                processors.TemplateProcessing("[ $A", "$B:2 ]:1 $A", [("[", 2), ("]", 3)]),
            ]
        ),
    ],
)
def test_a_template_gives_the_same_ids_and_segments(processor, pair, template):
    model = models.BPE({"a": 0, "b": 1, "[": 2, "]": 3}, [])
    reference = with_stages(model, post_processor=processor)
    expected = reference.encode("ab", pair, add_special_tokens=template)
    tokens = ours(reference).tokens("ab", pair, template=template)
    assert [token.id for token in tokens] == expected.ids
    assert [token.segment for token in tokens] == expected.type_ids
    assert all((token.kind == "special") == (token.start == token.end) for token in tokens)


BYTES = {f"<0x{byte:02X}>": 10 + byte for byte in range(256)}
LETTERS = {"<unk>": 0, "a": 1, "b": 2, "ab": 3, "aba": 4, "##b": 5, "b</w>": 6, "ab</w>": 7}


@pytest.mark.parametrize(
    "model",
    [
        models.BPE(LETTERS, [("a", "b")]),
        models.BPE(LETTERS, [("a", "b")], unk_token="<unk>", fuse_unk=True),
        models.BPE(LETTERS, [("a", "b")], unk_token="<unk>", ignore_merges=True),
        models.BPE(LETTERS | BYTES, [("a", "b")], unk_token="<unk>", byte_fallback=True),
        models.BPE(LETTERS, [("a", "##b")], unk_token="<unk>", continuing_subword_prefix="##"),
        models.BPE(LETTERS, [("a", "b</w>")], unk_token="<unk>", end_of_word_suffix="</w>"),
        models.WordPiece(LETTERS, unk_token="<unk>", max_input_chars_per_word=4),
        models.Unigram([("<unk>", 0.0), ("a", -1.0), ("ab", -1.5), ("ba", -1.2)], 0),
        models.Unigram([("<unk>", 0.0), ("ab", -1.0), *((b, -9.0) for b in BYTES)], 0, True),
    ],
)
def test_a_model_agrees_with_the_reference_even_when_its_type_is_not_named(model):
    reference = with_stages(model)
    document = json.loads(reference.to_str())
    del document["model"]["type"]
    tok = load_files([File("tokenizer.json", json.dumps(document).encode())])
    for word in ("".join(letters) for k in range(6) for letters in product("abé", repeat=k)):
        for text in (word, word * 50):
            assert (
                tok.encode(text) == [t.id for t in tok.tokens(text)] == reference.encode(text).ids
            )

"""A file's pattern must match as it does in `tokenizers`, or else be refused by name."""

import random

import pytest
from tokenizers import Regex, pre_tokenizers

from bpe import TokenizerError
from bpe.core.pipeline.patterns import Pattern
from bpe.core.pipeline.splitters import Split

POSIX = "alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit"
PATTERNS = [
    *(r"\d{1,2}+1", r"a{2}+", r"ba{2}?", r"a{1,2}?", r"a{,2}b", r"a{2}{2}", r"a++a|b*+1", r"a+*b"),
    *(r"\w+", r"\W+", r"[\w]+", r"[^\W\d]+", r"\p{Word}+", r"\b.", r"\B.", r"\h+", r"[\H]+"),
    *(f"[[:{name}:]]+" for name in POSIX.split()),
    *(r"[[:^alpha:]1]+", r"\p{XDigit}+", r"\p{^Lu}+", r"\p{Punct}+", r"[^\P{L}]+"),
    *(r"(?m).+", r"(?im)A.", r"(?m:a(?-m:.))", r"a(?i)b|1", r"(?i)\p{Lu}+", r"(?i:[a-b]+)"),
    *(r"^.", r"\n^", r".$", r".\Z", r".\z", r"\A.", r"\R", r"\N+", r"a\O", r"\Ga", r"a\Kb"),
    *(r"[a||b~~1]+", r"[+--]+", r"[]a-]+", r"[\w&&[^a]]+", r"[a[1b]]+", r"[\s\-1]+", r"[\d-]+"),
    *(r"\x61\u0062|\x{6771}|\e", r"a{e<=1}", r"(a|b)\1", r"(?<x>a)b(?#no)", "(?x) a [ b] # no"),
    *(r"^|a.", r"\b|\s+", "a*?", r"(?i)[\p{Lu}]+", r"(?i)[^\p{Ll}1]+", r"(?i)[\P{Lu}]+"),
    r"\d{1,150}(?=(?:\d{150})*$)|\G\d{150}",
]
PARTS = [*"aaaabbAB1112  \n\n\r\t.,+-|~]_$éĸ²Ⓐ٣東\x1b\x1c\xa0\u200d\u0301", "aa", "{e<=1}"]
RNG = random.Random(0)
TEXTS = ["".join(RNG.choices(PARTS, k=RNG.randint(1, 20))) for _ in range(150)]


@pytest.mark.parametrize("source", PATTERNS)
def test_a_pattern_cuts_as_in_the_reference(source):
    [ours] = Split(Pattern(source, is_regex=True), "Isolated").operations()
    reference = pre_tokenizers.Split(Regex(source), "isolated")
    for text in TEXTS:
        assert ours.run(text) == [word for word, _ in reference.pre_tokenize_str(text)], text


@pytest.mark.parametrize(
    ("source", "construct"),
    [
        (r"a\y", r"\y"),
        (r"\pL", r"\pL"),
        (r"\xC3\xA9", r"\xC3"),
        ("(?~a)", "(?~"),
        ("(?W)a", "(?W"),
        ("a(?x) b", "(?x"),
        ("a{,}", "{,}"),
        ("[a&&]", "[a&&]"),
    ],
)
def test_what_has_no_translation_is_refused_by_its_name(source, construct):
    with pytest.raises(TokenizerError, match="cannot follow exactly") as refusal:
        Pattern(source, is_regex=True).check()
    assert f'has "{construct}' in str(refusal.value)


@pytest.mark.parametrize("source", ["a)", "(a", "[a", "*a", "a\\", r"\p{Nonsense}", "(" * 5000])
def test_a_broken_pattern_is_refused(source):
    with pytest.raises(TokenizerError, match="The tokenizer's pattern"):
        Pattern(source, is_regex=True).check()

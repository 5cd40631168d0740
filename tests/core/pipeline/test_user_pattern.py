"""A student's pattern must cut as `regex` does, both here and in `tokenizers`."""

import pickle
import random
from itertools import pairwise

import pytest
import regex
import tiktoken
import tokenizers

import bpe
from bpe import TokenizerError
from bpe.core.pipeline import patterns
from bpe.core.pipeline.splitters import Split
from bpe.core.pipeline.user_pattern import user_pattern
from tests.core.pipeline.examples import PUBLISHED_PATTERNS, random_pattern

OWN_PATTERNS = [
    r"\p{L}+|\d",
    r"(\w+)|(?P<mark>[^\w\s])",
    r"\b\w\w+\b|\B-",
    r"^\w|\w$|\s\Z",
    r"(?m)^\w|\w$",
    r"(?s)a.|(?s:b.)",
    r"(?i)[a-s]+",
    r"\d{2}?1|a{,2}b|s{1,2}?",
    r"[][&&a|~-]+|[^\W\d]+|[+--]",
    r"[\xe0-\xff]+|\u6771\N{DIGIT ONE}?|\U0001F600",
    r"\pL\p{Script=Latin}|\p{Han}+|\P{Letter}",
    r"(?<=a|\d)\S|(?<!b)\s(?#a comment)",
    "(?x) \\d+ (?: \\. \\d+ )?  # a number [or so\n | [ ]? \\p{L}+",
]
PARTS = [*"aabsS11 \n\r\t.-&|[]é²東😀_\u200d\u0301", "'s", "'LL", "  ", "2024"]


def python_words(source, text):
    cuts = sorted({0, len(text), *(i for m in regex.finditer(source, text) for i in m.span())})
    return [text[start:end] for start, end in pairwise(cuts)]


def assert_cuts_alike(source, texts):
    pattern = user_pattern(source)
    [ours] = Split(pattern, "Isolated").operations()
    reference = tokenizers.pre_tokenizers.Split(tokenizers.Regex(pattern.source), "isolated")
    for text in texts:
        theirs = [word for word, _ in reference.pre_tokenize_str(text)]
        assert ours.run(text) == theirs == python_words(source, text), (source, text)


def random_texts(rng, number):
    return ["".join(rng.choices(PARTS, k=rng.randint(1, 25))) for _ in range(number)]


@pytest.mark.parametrize("source", [*PUBLISHED_PATTERNS.values(), *OWN_PATTERNS])
def test_a_pattern_cuts_as_it_does_in_python(source):
    assert_cuts_alike(source, random_texts(random.Random(0), 150))


@pytest.mark.parametrize(
    "source",
    [
        r"\p{Han}+| ?[\p{L}&&[^\p{Han}]]+",
        r"[\p{L}&&\P{Han}]+|[^[a-s]&&[^b]]{2}",
        r"[\p{L}\d&&[^ab]&&\P{Han}]+",
        r"[a-s1&&[^b]&&[^\d]]+|[\S&&[^[a]1]]{2}",
    ],
)
def test_sets_combine_as_they_do_in_tiktoken(source):
    """With every stretch of the text as a token, tiktoken's tokens are the pattern's matches."""
    pattern = user_pattern(source)
    for text in random_texts(random.Random(0), 20):
        data = text.encode()
        stretches = {data[i:j] for j in range(len(data) + 1) for i in range(j)}
        ranks = {stretch: rank for rank, stretch in enumerate(stretches)}
        theirs = tiktoken.Encoding("", pat_str=source, mergeable_ranks=ranks, special_tokens={})
        matches = [theirs.decode([id]) for id in theirs.encode(text)]
        assert [text[start:end] for start, end in pattern.find(text)] == matches
        saved = tokenizers.pre_tokenizers.Split(tokenizers.Regex(pattern.source), "removed", True)
        assert [word for word, _ in saved.pre_tokenize_str(text)] == matches


def test_a_random_pattern_cuts_alike_or_is_refused():
    rng, accepted = random.Random(1), 0
    for source in (random_pattern(rng) for _ in range(200)):
        try:
            user_pattern(source)
        except TokenizerError:
            continue
        assert_cuts_alike(source, random_texts(rng, 10))
        accepted += 1
    assert accepted > 80


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("(a", r"not valid.*missing \)"),
        (r"\p{Nonsense}", "not valid"),
        ("", "no characters at all"),
        (r"\w*|\s+", "no characters at all"),
        ("(a+)+b", "may never finish"),
        (r"(\w+\s?)*$", "may never finish"),
        ("a{99999}", "too large"),
        ("a{1,999999999}", "count above"),
        ("a" * 6000, "shorter"),
        ("(" * 900 + "a" + ")" * 900, "is nested too deeply"),
        (r"(.)\1", "backreference"),
        (r"\X", r"escape \\X"),
        ("a(?R)?b", r"\(\?R\)"),
        ("a(?i)b", "at the start"),
        ("[[:punct:]]", "POSIX"),
        ("[[:alpha:]&&[^a]]", "POSIX"),
        (r"[\p{L}--[a-z]]", "between two sets"),
        (r"\p{InGreek}", "InGreek"),
        (r"\p{Sidetic}", "Sidetic"),
        (r"(?i)\p{Lu}", "case is ignored"),
        (r"a(?:b|$)+", "repeat of an anchor"),
        ("(?:ab){e<=1}", "begins no count"),
        ("(?<=a+)b", "lookbehind"),
        (regex.compile("a"), "is a str"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_pattern_is_refused_by_its_cause(source, cause):
    with pytest.raises(TokenizerError, match=cause):
        user_pattern(source)


@pytest.mark.parametrize("depth", [250, 450, 900])
@pytest.mark.parametrize("opening", ["(", "(?:", "(b|", "(?="])
def test_deep_nesting_is_called_so(opening, depth):
    with pytest.raises(TokenizerError, match=r"^The pattern .* is nested too deeply\. Use a"):
        user_pattern("a" + opening * depth + "a" + ")" * depth)


def test_a_slow_pattern_is_quoted_as_it_was_typed(monkeypatch):
    tok = bpe.train("xx", pattern="(x|xx)+$|.").tokenizer()
    monkeypatch.setattr(patterns, "_SECONDS", 0.05)
    with pytest.raises(TokenizerError) as at_once:
        user_pattern("(a|aa)+$")
    assert (
        str(at_once.value)
        == 'The pattern "(a|aa)+$" cannot be used. It never finishes. Use a simpler one.'
    )
    text = "x" * 60 + "!"
    for later in (
        lambda: tok.encode(text),
        lambda: pickle.loads(pickle.dumps(tok)).tokens(text),
        lambda: bpe.train(text, pattern="(x|xx)+$|."),
    ):
        with pytest.raises(TokenizerError) as refusal:
            later()
        assert (
            str(refusal.value)
            == 'The pattern "(x|xx)+$|." cannot be used. It never finishes. Use a simpler one.'
        )

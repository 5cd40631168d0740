import json
import pprint
from collections import Counter, OrderedDict

import pytest

from bpe import TokenizerError
from bpe.algorithms.settings import Settings
from bpe.lessons.practice.check.checker import Checker
from bpe.lessons.practice.check.listing import read_merges
from tests.lessons.practice import students

WORDS = "low " * 5 + "lower " * 2 + "newest " * 6 + "widest " * 3
AWKWARD = """it's it's "a+b" "a+b" (so), (so), [1] [1] -> -> 12 12 \\n \\n and and pair: pair:\n"""
CHECKERS = {WORDS: Checker(WORDS), AWKWARD: Checker(AWKWARD)}
PLAIN = students.train(WORDS, 10, spell=students.with_marker)
SPACED = students.train(AWKWARD, 30, split=lambda text: [text])
BEFORE = "Loaded 16 words from corpus.txt\nVocabulary: ['d', 'e', 'i']\nTraining...\n" + "=" * 20
AFTER = "Learned 10 merges in 0.02 s\nFinal vocab size: 21\nTokens: ['l', 'o']\nDone."

# These print tokens so that any can be read back.
QUOTING = [
    "Iteration {n}: {pair}",
    "Best pair: {pair}",
    "Step {n}: merged {pair}",
    "{list}",
    "{n} {list} 9",
    "Merge #{n:>3}/30 | pair={pair} | freq=9",
    "2026-03-01 10:00:{n:02},5 INFO root: merging {a!r} + {b!r} -> {ab!r}",
    "[{n}] Merging {a!r} and {b!r} into {ab!r} (9 times)",
    "New token {ab!r} from {a!r} and {b!r}",
    "Most frequent pair: ({pair}, 9)",
    "merge {n}: {bytes}",
    "{json}",
    "--- Step {n} ---\nPair counts: Counter({{('q', 'r'): 9, ('x', 'y'): 2}})\nBest: {pair}",
    "Step {n}: {pair}\nStep {n}: vocabulary has {n} tokens",
    "Best pair: {pair}\nMerged {a!r} + {b!r}\nCorpus: {{'l o w': 5}}",
    "Top pairs:\n  ('q', 'r'): 9\n  ('x', 'y'): 2\nChosen: {pair}",
    "{pair}\n{{'l o w </w>': 5, 'l o w e r </w>': 2}}",
]
BARE = [
    "{a} {b}",
    "{n}. {a} + {b}",
    "Iteration {n}: {a} {b}",
    "Merge {n}: {a} + {b} -> {ab} (count: 9)",
    "Merged: {a}+{b}",
    "Best pair: {a}, {b}",
    "Best pair is ({a}, {b}) with count 9",
    "Merging {a} and {b}",
    "Merging {a} {b} into {ab}",
    "merge {n}: '{a}' + '{b}' = '{ab}'",
    "Rule {n}: {ab} = {a} + {b}",
    "Epoch {n}: [{a}, {b}]",
    "[{a}][{b}] -> [{ab}] {n}",
]
WHOLE = [
    lambda pairs: f"Merges: {pairs}",
    lambda pairs: f"Learned merges:\n{pprint.pformat(pairs)}",
    lambda pairs: f"merges = {OrderedDict((pair, n) for n, pair in enumerate(pairs))}",
    lambda pairs: f"Merge rules: { {a + b: (a, b) for a, b in pairs} }",
    lambda pairs: json.dumps({"vocab": {"a": 0}, "merges": pairs}, indent=2),
    lambda pairs: json.dumps([{"pair": pair, "count": 9} for pair in pairs], indent=2),
    lambda pairs: "\n".join(f"Merges so far: {pairs[:n]}" for n in range(1, len(pairs) + 1)),
    lambda pairs: f"{printed('Step {n}: {pair}', pairs)}\nFirst 3 merges: {pairs[:3]}",
    lambda pairs: f"Pairs: {Counter(pairs[::-1])}\nMerges: {pairs}",
]


def printed(form, pairs):
    return "\n".join(
        form.format(
            n=n,
            a=a,
            b=b,
            ab=a + b,
            pair=(a, b),
            list=[a, b],
            bytes=(a.encode(), b.encode()),
            json=json.dumps({"step": n, "pair": [a, b], "count": 9}),
        )
        for n, (a, b) in enumerate(pairs, 1)
    )


def assert_is_read(corpus, output, pairs):
    for text in (output, f"{BEFORE}\n{output}\n{AFTER}"):
        verdict = CHECKERS[corpus].check(text)
        assert (verdict.outcome, verdict.merges) == ("right", len(pairs))


@pytest.mark.parametrize("form", QUOTING + BARE)
def test_a_line_for_each_merge_is_read_among_other_output(form):
    assert_is_read(WORDS, printed(form, PLAIN), PLAIN)
    assert_is_read(WORDS, printed(form, PLAIN[:1]), PLAIN[:1])


@pytest.mark.parametrize("form", [*QUOTING, *BARE, *WHOLE])
def test_a_wrong_merge_is_never_passed_over(form):
    for at in (0, 4, 9):
        pairs = [*PLAIN[:at], ("wi", "lo"), *PLAIN[at + 1 :]]
        output = form(pairs) if callable(form) else printed(form, pairs)
        verdict = CHECKERS[WORDS].check(f"{BEFORE}\n{output}\n{AFTER}")
        assert (verdict.outcome, verdict.step, verdict.merges) == ("wrong", at + 1, 10)


@pytest.mark.parametrize("form", QUOTING)
def test_quoted_tokens_may_hold_anything(form):
    assert_is_read(AWKWARD, printed(form, SPACED), SPACED)


@pytest.mark.parametrize("form", WHOLE)
def test_a_whole_list_is_read_among_other_output(form):
    assert_is_read(WORDS, form(PLAIN), PLAIN)
    assert_is_read(AWKWARD, form(SPACED), SPACED)


@pytest.mark.parametrize(
    "listing",
    [
        "{(97, 97): 256, (256, 97): 257, (257, 98): 258}",
        "{(97, 97): 300, (300, 97): 301, (301, 98): 302}",
        "{256: (97, 97), 257: (256, 97), 258: (257, 98)}",
        "[(97, 97), (256, 97), (257, 98)]",
        "97 97\n256 97\n257 98",
        "97 97 256\n256 97 257\n257 98 258",
        "Merge 1: 97 + 97 -> 256\nMerge 2: 256 + 97 -> 257\nMerge 3: 257 + 98 -> 258",
        "merge 1/3: (97, 97) -> 256 (b'aa') had 4 occurrences\n"
        "merge 2/3: (256, 97) -> 257 (b'aaa') had 2 occurrences\n"
        "merge 3/3: (257, 98) -> 258 (b'aaab') had 2 occurrences",
        "merging (97, 97) into a new token 257\nmerging (257, 97) into a new token 258\n"
        "merging (258, 98) into a new token 259\ntokens length: 11\ncompression ratio: 2.20X",
        "minbpe v1\n\n0\n97 97\n256 97\n257 98\n",
        "minbpe v1\r\n ?\\p{L}+|\\d\r\n1\r\n<|endoftext|> 259\r\n97 97\r\n256 97\r\n257 98\r\n",
    ],
)
def test_minbpes_ids_are_spelled_out(listing):
    assert read_merges(listing) == [(b"a", b"a"), (b"aa", b"a"), (b"aaa", b"b")]


def test_quotes_that_escape_nothing_are_read():
    output = "Merge 1: 't' + '''\nMerge 2: 't'' + '\\'\nMerge 3: 't'\\' + 's'"
    assert Settings() in Checker("t'\\s").check(output).fits


def test_the_verdict_says_what_was_passed_over():
    log, bare = (f"{BEFORE}\n{printed(form, PLAIN)}" for form in ("Best: {pair}", "{a} {b}"))
    assert "found in lines 5 to 14" in str(CHECKERS[WORDS].check(log))
    assert '4 lines, starting with "Loaded 16' in str(CHECKERS[WORDS].check(bare))


def test_a_token_that_looks_like_a_remark_is_still_a_token():
    pairs = students.train("Total:4", 6)
    assert Checker("Total:4").check(printed("{a} {b}", pairs)).merges == 6


def test_a_space_that_was_printed_bare_is_pointed_out():
    report = str(CHECKERS[WORDS].check("Merge 1: e + s\nMerge 2:   + l -> l"))
    assert 'Line 2: the + in "+ l -> l" was read as a token' in report


def test_two_words_that_may_be_a_remark_are_quoted():
    verdict = CHECKERS[WORDS].check("e s\nes t\nTraining complete")
    assert not verdict.ok
    assert '"Training complete" was read as a merge' in verdict.mistake


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("Best: e + s\nBest:   + l\nBest: es + t", "Line 2: .* so that a space shows"),
        ("Iteration 1:   l\nIteration 2: e s", "Line 1: .* so that a space shows"),
        ("Best: ('e', 's')\nBest: ('es', 't')\nBest: ('l', ", "Line 3: "),
        ("['e', 's']\n['es', 't'\n['l', 'o']", "Line 2: "),
        ("Best: ('e', 's')\n\nMerged ('s', 't')", "Line 1 and line 3 each begin a list"),
        ("Merges: [('e', 's')]\nMerges: [('s', 't')]", "Line 1 and line 2 each begin a list"),
        ("\n".join([printed("Iteration {n}: {pair}", PLAIN)] * 2), "Line 11 begins the merges"),
        ("Merges: [('e', 's'), ('es', 't'), ...]", "Line 1: "),
        ("Merges: [('e', 's'),\n ('es', 't'),\n ('l', 'o'),", "Line 1: "),
        ("minbpe v1\n\n0\n101 115\n256", 'Line 5: "256" is not two IDs'),
        ("Traceback (most recent call last):\n  File 'a.py', line 3\nKeyError: (1, 2)", "Line 1"),
    ],
    ids=lambda value: value[:20],
)
def test_doubtful_output_is_refused_with_its_line(output, cause):
    with pytest.raises(TokenizerError, match=cause):
        read_merges(output)

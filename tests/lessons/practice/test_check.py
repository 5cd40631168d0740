import json
import random
from collections import Counter
from itertools import product

import pytest

import bpe
from bpe import TokenizerError, limits
from bpe.algorithms.settings import CHOICES, Settings
from bpe.course.presets import PRESETS, everyday_passage
from bpe.lessons.practice.check.checker import Checker, Task, check
from bpe.render.data import csv_bytes, merge_table
from tests import paths
from tests.lessons.practice import students

CASES = json.loads((paths.CASES / "training.json").read_text("utf-8"))
CHECKERS = {case["name"]: Checker(case["corpus"]) for case in CASES}
EVERY_SETTING = [Settings(*choices) for choices in product(*CHOICES.values())]
LOW = {"low": 5, "lower": 2, "newest": 6, "widest": 3}
AWKWARD = """She said "it's a+b = c", (so) -> [1, 2] #x #y _a_ __b ĠĠ é é 1. 1) 12 12 @=\n\n""" * 2
AWKWARD_CHECKER = Checker(AWKWARD)


def lines(form, pairs, space="Ġ"):
    shown = [[token.replace(" ", space) for token in pair] for pair in pairs]
    return "\n".join(form.format(a, b, n=n) for n, (a, b) in enumerate(shown, 1))


def as_the_command_prints(run):
    def spelled(token):
        return json.dumps(token) if any(c.isspace() or c == '"' for c in token) else token

    return "\n".join(f"{spelled(m.left)} {spelled(m.right)}" for m in run.merges)


def trained(corpus, settings, merges):
    return bpe.train(corpus, merges=merges, **vars(settings))


FORMS = {
    "merges.txt": lambda pairs: "#version: 0.2\n" + lines("{} {}", pairs) + "\n",
    "Windows": lambda pairs: "\ufeff" + lines(" {}\t{} \r\n\r", pairs),
    "plus": lambda pairs: lines("{} + {}", pairs, "␣"),
    "tight plus": lambda pairs: lines("{0}+{1} → {0}{1}", pairs),
    "arrow": lambda pairs: lines("{0} {1} -> {0}{1}", pairs),
    "equals": lambda pairs: lines("{0} + {1} = {0}{1}", pairs),
    "comma": lambda pairs: lines("{}, {}", pairs),
    "numbered": lambda pairs: "My merges:\n" + lines("{n}. {} + {} (9)", pairs),
    "bare numbers": lambda pairs: lines("{n} {} {}", pairs),
    "steps": lambda pairs: lines("Step {n}: ({0}, {1}) => {0}{1}", pairs),
    "counts": lambda pairs: lines("{} {} 14", pairs),
    "quoted": lambda pairs: lines("'{}' + '{}'", pairs, " "),
    "underscore": lambda pairs: lines("{} {}", pairs).replace("</w>", "_"),
    "printed tuples": lambda pairs: "\n".join(map(repr, pairs)),
    "Python": lambda pairs: f"# mine\nmerges = {pairs!r}",
    "Python bytes": lambda pairs: repr([(a.encode(), b.encode()) for a, b in pairs]),
    "Python dict": lambda pairs: repr({(a, b): a + b for a, b in pairs}),
    "JSON": lambda pairs: json.dumps(pairs, indent=2),
    "fenced": lambda pairs: f"```json\n// my merges\n{json.dumps(pairs)}\n```\n",
    "swapped columns": lambda pairs: "right , left\n" + lines("{1} , {0}", pairs),
    "table": lambda pairs: "Homework\n\nN;Left;Right\n" + lines("{n};{};{}", pairs, " "),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_every_preset_is_identified_in_every_form(case, form):
    verdict = CHECKERS[case["name"]].check(FORMS[form]([(a, b) for a, b, *_ in case["merges"]]))
    assert verdict.ok
    assert Settings(**case["settings"]) in verdict.fits
    assert str(PRESETS[case["name"]].label) in str(verdict)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_settings_that_fit_are_exactly_those_that_train_the_list(case):
    pairs = [(a, b) for a, b, *_ in case["merges"]]

    def gives_the_list(settings):
        merges = trained(case["corpus"], settings, len(pairs)).merges
        return [(m.left.replace("Ġ", " "), m.right) for m in merges] == pairs

    verdict = CHECKERS[case["name"]].check(repr(pairs))
    assert set(verdict.fits) == set(filter(gives_the_list, EVERY_SETTING)) != set()


@pytest.mark.parametrize("settings", EVERY_SETTING[::7], ids=repr)
def test_our_own_lists_are_read_back_whatever_the_tokens_hold(settings):
    run = trained(AWKWARD, settings, 60)
    assert settings in AWKWARD_CHECKER.check(as_the_command_prints(run)).fits
    assert settings in AWKWARD_CHECKER.check(csv_bytes(merge_table(run)).decode()).fits
    if settings.alphabet == "bytes":
        merges_txt = "\n".join(f"{m.left} {m.right}" for m in run.merges)
        assert settings in AWKWARD_CHECKER.check(merges_txt).fits


@pytest.mark.parametrize("symbol", "[({#+,-*1\"'=_:;")
def test_a_list_may_begin_with_any_symbol(symbol):
    for word in (symbol * 2 + "ab", symbol + "(ab", "a" + symbol + "b"):
        merges = bpe.train({word: 1}).merges
        assert check({word: 1}, "\n".join(f"{m.left} {m.right}" for m in merges)).ok


def test_an_accent_typed_as_two_characters_is_the_corpuss_letter():
    assert check({"thé": 2}, "t h\nth e\u0301").ok


def test_the_report_names_the_settings():
    assert str(check(LOW, "s t</w>\ne st</w>\nl o\nw est</w>")) == (
        "All 4 merges are right.\n"
        "Presets that give these merges: subword-nmt.\n\n"
        "Settings that fit:\n"
        "  Alphabet: Any [chars, bytes]\n"
        "  End of a word: </w> on the last symbol [fused]\n"
        "  A tie goes to: Last in alphabetical order [max]"
    )


def test_sennrichs_spelled_out_words_are_a_corpus():
    corpus = {" ".join(word) + " </w>": count for word, count in LOW.items()}
    assert Settings(end_of_word="separate") in check(corpus, "e s\nes t\nest </w>").fits


def test_a_list_with_a_tie_break_of_its_own_is_valid_and_says_so():
    verdict = check(LOW, "e s\nes t\no w\nl ow")
    assert verdict.ok and not verdict.fits
    assert "some other tie-break" in str(verdict.headline)
    assert "by step 3" in str(verdict)


def test_a_wrong_list_gets_its_first_wrong_step_with_the_counts():
    verdict = check(LOW, "e s\nes t\nw i\nl o", end_of_word="none")
    assert (verdict.outcome, verdict.step) == ("wrong", 3)
    assert verdict.counts[0] == ("l + o", 7, False)
    assert verdict.counts[-1] == ("w + i", 3, True)


STORIES = "<|endoftext|>".join(["a cat sat.", "the cat ran.", "the rat sat, and ran."] * 3)


@pytest.mark.parametrize(
    ("split", "token"),
    [(students.keeping_spaces, "<|endoftext|>"), (str.split, "</s>"), (lambda t: [t], "[SEP]")],
)
def test_a_trainer_that_cuts_at_a_special_token_is_right(split, token):
    text = STORIES.replace("<|endoftext|>", token)
    pairs = students.train(text, 12, lambda text: [w for t in text.split(token) for w in split(t)])
    verdict = check(text, repr(pairs))
    assert verdict.fits and all(fit.special_tokens == (token,) for fit in verdict.fits)
    assert f"Special tokens: Cut at {token}" in str(verdict)


def test_a_special_token_of_any_look_can_be_named():
    text, task = STORIES.replace("<|endoftext|>", "@@@"), Task(fixed={"special_tokens": ("@@@",)})
    listing = repr(students.train(text.replace("@@@", " "), 12))
    assert Checker(text, task).check(listing).fits and not check(text, listing).ok


@pytest.mark.parametrize(
    ("task", "length", "outcome"),
    [
        (Task(merges=4), 4, "right"),
        (Task(merges=4), 1, "too short"),
        (Task(merges=4), 5, "too long"),
        (Task(merges=50), 12, "right"),  # no pair is left
        (Task(merges=50), 10, "too short"),
        (Task(merges=50, fixed={"min_frequency": 3}), 10, "right"),
        (Task(fixed={"min_frequency": 3}), 11, "wrong"),
        (Task(vocab_size=14), 4, "right"),
        (Task(vocab_size=260), 4, "right"),
        (Task(vocab_size=261, fixed={"special_tokens": ("<s>",)}), 4, "right"),
        (Task(vocab_size=260, fixed={"alphabet": "chars"}), 4, "too short"),
        (Task(fixed={"ties": "max"}), 4, "other ties"),
        (Task(fixed={"end_of_word": "separate"}), 4, "wrong"),
    ],
)
def test_a_list_is_held_to_what_was_asked_for(task, length, outcome):
    pairs = students.train(" ".join(Counter(LOW).elements()), length)
    assert Checker(LOW, task).check(repr(pairs)).outcome == outcome


def test_one_right_line_is_not_ten_merges():
    verdict = check(LOW, "e s", merges=10)
    assert (verdict.ok, str(verdict.headline)) == (
        False,
        "The list has 1 merge, and should have 10.",
    )


def test_a_verdict_does_not_depend_on_the_lists_before_it():
    corpus = {"a_b a b_ _a ab a_ b a": 1}
    rng, shared = random.Random(1), Checker(corpus)
    for _ in range(12):
        listing = lines("{} {}", [rng.choices(["a", "b", "_", " ", "a_"], k=2) for _ in range(2)])
        assert shared.check(listing) == check(corpus, listing)


def test_progress_is_reported_up_to_the_end():
    shares = []
    check(everyday_passage(), "t h", shares.append)
    assert shares == sorted(shares) and shares[-1] == 1


@pytest.mark.parametrize(
    ("listing", "cause"),
    [
        (" \n", "no merges"),
        ("[]", "no merges"),
        ("e s\n\nest", 'Line 3: "est" is not a merge'),
        ("merges = [\n('e', 's'),\n('es' 't'", "Line 3: this is not a Python list"),
        ("[('e', 's'), ('est',)]", "Item 2"),
        ("{('e', 's'), ('es', 't')}", "a set has none"),
        ("[(101, 115), (300, 116)]", "Merge 2 uses an ID"),
        ("left,right\ne,s\nes", "Line 3: a merge needs"),
        ("[" * 500, "not a Python list"),
        ("e s\n" * (limits.MERGES + 1), "the limit is 100,000"),
        ("e" * (limits.TEXT_BYTES + 1), "the limit is 2 MB"),
        (repr([(97, 97), *((id, id) for id in range(256, 356))]), "the limit is 32 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_list_that_cannot_be_read_is_refused_with_the_cause(listing, cause):
    with pytest.raises(TokenizerError, match=cause):
        check(LOW, listing)


def test_an_empty_corpus_is_refused():
    with pytest.raises(TokenizerError, match="corpus is empty"):
        check(" \n", "a b")


def test_python_is_never_run(tmp_path):
    with pytest.raises(TokenizerError, match="never run"):
        check(LOW, f"[('e', open({str(tmp_path / 'made')!r}, 'w'))]")
    assert not list(tmp_path.iterdir())


def test_a_damaged_list_gives_a_verdict_or_one_line_of_refusal():
    rng = random.Random(0)
    samples = [form([("e", "s"), ("es", "t</w>"), (" ", "l")]) for form in FORMS.values()]
    samples.append("{(101, 115): 256, (256, 116): 257}")
    samples.append("Start\nBest 1: ('e', 's')\nBest 2: ('es', 't')\nMerges: [('e', 's')]")
    scraps = [*"\"'\\()[]{},:+#_ \n\r\0\ud800é9-b", "\\x", "\\ud800", "9" * 5000, "None", "1e9j"]
    checker, refused = Checker({"est": 2, " l": 1}), 0
    for _ in range(1500):
        text = rng.choice(samples)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(["", *scraps]) + text[at + rng.randint(0, 3) :]
        try:
            str(checker.check(text)).encode()
        except TokenizerError as error:
            assert "\n" not in str(error)
            refused += 1
    assert 100 < refused < 1400


def test_the_page_holds_a_list_to_the_number_of_merges_asked_for(visit):
    page = visit("/practice?section=check&asked=2&list=a+n")
    assert "The list has 1 merge, and should have 2" in page.text
    assert "The merge is right" in page.set(asked=1).text


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ("asked_alphabet=bytes&asked_vocab_size=258", "All 2 merges are right"),
        ("asked_alphabet=bytes&asked_vocab_size=260", "The list has 2 merges, and should"),
        ("asked_alphabet=bytes&asked_vocab_size=259&asked_special=<s>", "All 2 merges are right"),
        ("asked_ties=min", "Step 2 breaks a tie"),
        ("asked_min_frequency=8", "no pair occurs 8 times"),
        ("asked_pattern=(", "is not valid"),
        ("asked=2&asked_vocab_size=9", "Set one of them to 0"),
    ],
)
def test_the_page_takes_the_settings_of_the_command(visit, asked, said):
    page = visit(f"/practice?section=check&list=a+n%0Ab+an&{asked}")
    assert said in page.text + page.messages


def test_the_page_shows_the_merges_as_it_read_them(visit):
    page = visit("/practice?section=check").set(list="{(97, 110): 256, (98, 256): 257}")
    assert "as they were read1a + n2b + an" in page.text
    assert "merges 1 to 30 of 40" in page.set(list="a n\n" * 40).text


def test_the_pages_first_list_has_a_mistake_to_find(visit):
    assert "is wrong" in visit("/practice?section=check").text

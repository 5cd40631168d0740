import pytest

import bpe
from bpe import TokenizerError
from bpe.inputs.files import File
from bpe.languages.texts import Texts, built_in
from bpe.lessons.languages.experiment import pictures
from bpe.lessons.languages.experiment.material import Material, from_books, from_texts, read_books
from bpe.lessons.languages.experiment.trials import SHARES, Design, sweep, trial


@pytest.fixture(scope="module")
def material():
    return from_texts(built_in(), ["pt", "en"])


@pytest.fixture(scope="module")
def swept(material):
    return sweep(material, Design("pt", {"en": 1}, material.most_bytes, 300))


def book(word, sentences=40):
    return [f"{word} {number}." for number in range(sentences)]


def test_training_never_sees_a_sentence_that_is_measured(material):
    for tag, sentences in material.held_out.items():
        assert len(sentences) == 15
        assert not any(sentence.encode() in material.training[tag] for sentence in sentences)


def test_a_repeated_sentence_cannot_leak_into_training():
    twice = Texts({"en": book("one", 9) * 2, "pt": book("um", 9) * 2})
    material = from_texts(twice, ["en", "pt"])
    assert not set(material.training["en"].decode().split("\n")) & set(material.held_out["en"])


def test_every_mix_has_the_same_size_and_vocabulary(swept):
    assert {sum(swept.design.mix(share).values()) for share in SHARES} == {swept.design.size}
    assert {len(each.learned) for each in swept.trials.values()} == {300}


def test_more_portuguese_makes_portuguese_cheaper_and_english_dearer(swept):
    portuguese, english = (
        [swept.tokens_per_word(share, tag) for share in (0, 50, 100)] for tag in ("pt", "en")
    )
    assert portuguese == sorted(portuguese, reverse=True)
    assert english == sorted(english)
    assert swept.premium(50) - 1 < (swept.premium(0) - 1) / 2


def test_the_length_at_each_merge_is_that_of_encoding_with_so_many_merges(material):
    found = trial(material, {"en": 2000}, 120).lengths["en"]
    text = material.training["en"][:2000].decode()
    run = bpe.train(text, merges=120, alphabet="bytes", split="gpt2", ties="ids")
    steps = map(run.tokenizer, range(121))
    assert found == [sum(len(tok.encode(s)) for s in material.held_out["en"]) for tok in steps]


def test_a_merge_serves_the_language_whose_text_it_applied_to():
    training = {"en": b"ab\nab\nab\nab\nab\nxy\nxy", "pt": b"cd\ncd\ncd\nxy\nxy"}
    done = trial(Material(training, {"en": ["ab"], "pt": ["cd"]}, True), {"en": 99, "pt": 99}, 3)
    assert [piece.raw for piece in done.learned] == ["ab", "xy", "cd"]
    assert done.uses == {"en": [5, 2, 0], "pt": [0, 2, 3]}
    assert [done.served(merge) for merge in range(3)] == ["en", None, "pt"]


def test_a_text_too_small_for_any_merge_is_still_drawn():
    material = from_texts(built_in(), ["zh", "en", "ru"])
    done = sweep(material, Design("zh", {"en": 1, "ru": 1}, size=1, merges=5))
    assert str(pictures.served(done, 50).title).endswith("gets 0 of 0 merges, and 0 are shared")
    assert pictures.by_merge(done, 50).chart.to_dict()


def test_books_in_the_passages_languages_are_measured_on_the_passages():
    material = from_books({"por": book("um"), "en": book("one")}, built_in())
    assert material.aligned
    assert material.held_out["por"] == built_in().passages["pt"]


def test_other_books_are_measured_on_their_own_held_out_part_and_have_no_premium():
    material = from_books({"alice": book("one"), "pt": book("um")}, built_in())
    assert not material.aligned
    assert material.held_out["alice"][:2] == ["one 3.", "one 7."]


def test_books_in_one_language_are_joined():
    files = [
        File("a.en.txt", b"One."),
        File("b.en.txt", b"Two."),
        File("zh.txt", "一。二。".encode()),
    ]
    assert read_books(files).passages == {"en": ["One.", "Two."], "zh": ["一。", "二。"]}


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: read_books([File("en.txt", b"One.")]), "two languages"),
        (lambda: read_books([File("en.txt", b"One."), File("pt.txt", b"\n")]), "pt.txt is empty"),
        (lambda: from_texts(Texts({"en": ["a"], "pt": ["b"]}), ["en", "pt"]), "has 1 sentence"),
        (lambda: from_books({"en": built_in().passages["en"]}, built_in()), "none is left"),
    ],
)
def test_material_that_cannot_serve_is_refused_with_its_cause(attempt, message):
    with pytest.raises(TokenizerError, match=message):
        attempt()

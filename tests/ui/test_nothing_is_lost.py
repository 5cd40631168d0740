"""What a user typed, chose and uploaded stays theirs, and each page shows only what acts on it."""

import io
import random

import pandas as pd
import pytest

import bpe
from bpe.formats.save import export
from bpe.languages.texts import built_in

PROSE = "The software protects itself. It was written with care."
JAPANESE = "".join(built_in().passages["ja"][:12])
LOW = "low 5, lower 2, newest 6, widest 3"


def own(page, text):
    return page.set(preset="own", corpus=text)


def tokenizer_files(word, format="tokenizer.json"):
    return export(bpe.train(word, merges=9, alphabet="bytes", split="gpt2").tokenizer(), format)


def test_editing_a_preset_leaves_the_users_own_text_alone(visit):
    page = own(visit("/train"), PROSE).set(preset="banana", corpus="zoo ×9")
    assert "count of 9" in page.story
    assert visit(page.link).story == page.story
    assert page.set(preset="own").control("corpus").value == PROSE
    page.set(preset="banana").press("Back to the original")
    assert "count of 14" in page.story
    assert "count of 9" in page.press("Bring back").story


def test_prose_pasted_over_a_preset_of_counts_is_read_as_prose(visit):
    page = visit("/train").set(corpus=PROSE)
    assert (page.control("kind").value, page.control("split").value) == ("text", "gpt2")
    assert not page.messages


def test_each_corpus_keeps_its_settings_sentence_and_step(visit):
    page = visit("/train?corpus=abab+abc&step=2").set(merges=5000, ties="max", sentence="mine")
    page.set(preset="low")
    assert (page.control("merges").value, page.control("sentence").value) == (12, "lowest")
    assert page.film["view"]["step"] == 0
    page.set(preset="own")
    shown = [page.control(key).value for key in ("merges", "ties", "sentence", "kind")]
    assert (shown, page.film["view"]["step"]) == ([5000, "max", "mine", "text"], 2)


def test_the_text_that_back_replaces_is_one_click_away(visit):
    page = own(visit("/train"), "the first")
    earlier = page.link
    page.go("/encode").set(corpus="the second").open(earlier)
    assert page.control("corpus").value == "the first"
    assert page.press("Bring back").control("corpus").value == "the second"


def test_a_setting_of_one_corpus_never_spoils_the_start_page(visit):
    before = visit("/").text
    assert visit("/train").set(ties="max").set(preset="low").go("/").text == before


def test_typed_counts_are_offered_in_one_click_and_spell_the_test_sentence(visit):
    page = own(visit("/train"), LOW)
    assert page.control("kind").value == "text"
    page.press("Read it as word counts").set(sentence="lowest newer")
    assert "count of 9" in page.story
    assert "unknown" not in page.go("/encode").messages


def test_an_old_link_that_says_text_still_means_text(visit):
    page = visit("/train?kind=text&corpus=ab+5")
    assert "Next is a + b, the highest, with a count of 1" in page.story


def test_an_uploaded_table_is_counts_and_later_uploads_add_to_it(visit):
    page = visit("/train").set(preset="file").upload("corpus_files", {"a.csv": "word,count\nab,5"})
    page.set(preset="low").set(preset="file").upload("corpus_files", {"b.csv": "ab,2"})
    assert "count of 7" in page.story
    assert "In use: a.csv In use: b.csv" in page.captions
    assert "count of 2" in page.press("Remove").story


def test_a_marker_brings_the_split_that_suits_it_and_a_bad_pair_is_explained(visit):
    page = own(visit("/encode"), PROSE).set(end_of_word="fused", sentence="The software")
    page.unfold("decoding")
    assert 'dir="auto">The software</p>' in page.markup
    assert "turns each marker into one more" in page.set(split="gpt2").messages
    assert "a space is unknown" in visit("/train?preset=low&split=gpt2").messages


@pytest.mark.parametrize("name", ["tokenizer.json", "tokenizer (1).json"])
def test_a_new_tokenizer_replaces_the_old(visit, name):
    page = visit("/encode?tokenizer=file&sentence=low+new")
    page.upload("tokenizer_files", tokenizer_files("low"))
    page.upload("tokenizer_files", {name: tokenizer_files(" new")["tokenizer.json"]})
    assert page.chips[:4] == ["l", "o", "w", "Ġnew"]
    assert page.captions.count("In use") == 1 and f"In use: {name}" in page.captions


def test_a_vocabulary_and_its_merges_may_come_one_after_the_other(visit):
    page = visit("/encode?tokenizer=file&sentence=low").upload("tokenizer_files", {"a.json": "{"})
    assert "not valid JSON" in page.messages
    for name, data in tokenizer_files("low", "gpt2").items():
        page.upload("tokenizer_files", {name: data})
    assert page.chips[0] == "low"


def test_an_uploaded_tokenizer_is_on_offer_wherever_one_is_used(visit, offline):
    page = visit("/compare?tokenizers=file").upload("tokenizer_files", tokenizer_files("Olá"))
    assert "OlÃ¡" in page.go("/bytes").set(tokenizer="file").chips
    assert "Your file" in page.go("/special-tokens").set(section="frames").text
    assert "Matched" in page.set(section="typed", tokenizer="file").text
    for address, section in (("/unigram", "lattice"), ("/wordpiece", "encode")):
        page.go(address).set(section=section, tokenizer="file")
        assert "holds a BPE tokenizer" in page.messages


def test_what_a_reload_would_lose_is_said_on_every_page(visit):
    data = random.Random(0).randbytes(2**21)
    page = visit("/compare?tokenizers=file").upload("tokenizer_files", {"big.json": data})
    assert "a reload will lose it: your tokenizer's file" in page.go("/train").messages


@pytest.mark.parametrize(
    "address",
    [
        "/train?",
        "/encode?",
        "/wordpiece?section=encode&",
        "/unigram?section=lattice&",
        "/unigram?section=three&",
    ],
)
def test_every_example_comes_from_the_corpus_and_can_be_spelled(visit, address):
    page = own(visit(address), JAPANESE)
    example = page.control("sentence" if "sentence" in page.controls else "text").value
    assert example and example in JAPANESE
    drawn = page.markup if "three" in address else page.markup + str(page.film["nodes"])
    assert "data-token" in drawn and "chip unknown" not in drawn


@pytest.mark.parametrize(
    ("address", "controls"),
    [
        ("/encode?tokenizer=english", set()),
        ("/bytes?tokenizer=english", set()),
        ("/languages?tokenizer=english&section=cost", set()),
        ("/wordpiece", {"preset", "corpus", "merges", "ties", "pattern", "special", "raw"}),
        ("/unigram", {"preset", "corpus", "vocab_size", "by_hand", "special", "raw"}),
        ("/practice?section=check", {"preset", "corpus"}),
    ],
)
def test_the_side_bar_holds_only_what_acts_on_the_page(visit, address, controls):
    assert visit(address).side_bar == controls


def test_a_chosen_size_outlives_an_edit_and_an_unchosen_one_follows_it(visit):
    page = own(visit("/unigram"), "abab")
    small = page.control("vocab_size").value
    assert page.set(corpus=PROSE).control("vocab_size").value > small
    assert page.set(vocab_size=40).set(corpus=PROSE + "!").control("vocab_size").value == 40


def test_a_baseline_that_was_worked_out_is_worked_out_again(visit):
    page = visit("/languages?tokenizer=english&section=own").set(typed="fr: Oui\nde: Ja\npt: Sim")
    assert page.control("baseline").value == "fr"
    assert visit(page.link).set(texts="passage").control("baseline").value == "en"


def test_the_experiments_size_follows_its_material(visit):
    page = visit("/languages?section=experiment")
    usual, books = page.control("mix_bytes").value, {"en.txt": "A b. C.", "pt.txt": "Um. Dois."}
    assert page.set(train_on="books").upload("books", books).control("mix_bytes").value < 20
    assert page.set(train_on="texts").control("mix_bytes").value == usual


def test_counts_and_downloads_cover_all_of_a_long_text(visit):
    text = "lowest " * 1000
    page = visit("/encode?preset=low&merges=4").unfold("table", "decoding").set(sentence=text)
    assert "The first 300 characters become 86 tokens" in page.story
    assert "first 4,000 of these 6,000 characters" in page.captions  # as decoded
    assert len(page.ask("download-tokens-csv").splitlines()) == 1 + 2000
    page.go("/compare").set(tokenizers=["own"], text=text * 4)
    assert "first 600 of these 28,000 characters" in page.captions
    assert len(page.ask("download-one-text-several-tokenizers-csv").splitlines()) == 1 + 8000


def test_the_language_charts_data_names_its_tokenizer_and_a_small_price_is_written_out(visit):
    saved = visit("/languages?tokenizer=english").ask("download-languages-csv")
    assert set(pd.read_csv(io.BytesIO(saved)).tokenizer) == {"Small English BPE"}
    page = visit("/languages?tokenizer=english&section=cost&price=0.075&words=10")
    assert page.control("price").value == "0.075"
    assert "Its price0.00000" in page.text


def test_ids_to_decode_end_with_their_corpus(visit):
    page = visit("/encode?preset=low").unfold("decoding").set(ids="1 2").set(learned=3)
    assert page.control("ids").value == "1 2"
    assert page.set(preset="hug").control("ids").value == ""


def test_homework_and_worksheets_each_have_a_level(visit):
    page = visit("/teach?section=homework&level=medium").set(section="worksheets", level="hard")
    assert page.set(section="homework").control("level").value == "medium"


def test_a_split_that_would_cut_counted_words_is_named(visit):
    assert "cuts" in visit("/train?preset=scripts&split=gpt2").messages
    assert not visit("/train?preset=scripts").messages

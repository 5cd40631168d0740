import subprocess
import sys
import unicodedata
from hashlib import sha256

import pandas as pd
import pytest

import bpe
from bpe import TokenizerError
from bpe.languages import bars, chart, measure
from bpe.languages.matrix import table
from bpe.languages.texts import Texts, built_in
from bpe.lessons.languages import heat_map, pictures
from bpe.lessons.languages.costs import costs
from bpe.lessons.languages.typed import parse_typed

BYTES = bpe.train("a", merges=0, alphabet="bytes", split="gpt2").tokenizer()  # a token a byte
LATIN = bpe.train("the cat o gato", merges=2, split="gpt2").tokenizer()
CATS = {"en": ["the cat"], "pt": ["o gato the gato"], "zh": ["猫"]}


def by_language(*arguments, **options):
    return measure(*arguments, **options).set_index("language")


def test_importing_the_engine_does_not_import_pandas():
    code = "import sys, bpe; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_passage_has_60_sentences_in_24_languages_and_12_scripts_all_in_nfc():
    texts = built_in()
    assert len(texts.passages) == 24
    assert {len([s for s in own if s.strip()]) for own in texts.passages.values()} == {60}
    assert len(set(texts.scripts.values())) >= 12
    assert texts.changed_by_nfc.passages == {}


def test_the_documented_columns_come_first():
    first = ["language", "tokens", "words", "tokens_per_word", "premium", "unknown_share"]
    assert list(measure(BYTES, CATS).columns[:6]) == first


def test_every_measure_of_a_small_text_is_as_counted_by_hand():
    row = by_language(BYTES, {"en": ["I am"], "zh": ["我喜欢书。"]}).loc["zh"]
    assert (row.tokens, row.words, row.characters, row.bytes) == (15, 3, 5, 15)
    assert (row.tokens_per_word, row.premium, row.bytes_per_token) == (5, 15 / 4, 1)
    assert (row.whole_word_share, row.partial_share, row.lost_text) == (0, 1, False)
    assert (row.length_factor, row.utf8_factor, row.merge_factor) == (5 / 4, 3, 1)


def test_gpt2_gives_the_worked_sentence_its_15_tokens(real):
    texts = {"en": ["The cat sat on the mat."], "pt": ["O Brasil é gigante pela própria natureza."]}
    rows = by_language(real("gpt2"), texts)
    assert (rows.tokens.tolist(), rows.words.tolist()) == ([7, 15], [6, 7])
    assert rows.whole_word_share.tolist() == [1, 2 / 7]  # only "O" and "é"


def test_the_factors_multiply_to_the_premium():
    rows = measure(LATIN, {tag: built_in().passages[tag] for tag in ("en", "pt", "th")})
    product = rows.length_factor * rows.utf8_factor * rows.merge_factor
    assert product.tolist() == pytest.approx(rows.premium.tolist())


def test_the_interval_is_seeded_holds_the_premium_and_narrows_with_more_passages():
    few = {tag: built_in().passages[tag][:10] for tag in ("en", "ru")}
    small, again = by_language(BYTES, few).loc["ru"], by_language(BYTES, few).loc["ru"]
    large = by_language(BYTES, {tag: own * 16 for tag, own in few.items()}).loc["ru"]
    assert small.equals(again)
    assert small.premium_low < small.premium < small.premium_high
    widths = [row.premium_high - row.premium_low for row in (small, large)]
    assert widths[0] / widths[1] == pytest.approx(4, rel=0.25)


def test_one_passage_has_no_interval():
    assert measure(BYTES, CATS).premium_low.isna().tolist() == [True] * len(CATS)


@pytest.mark.parametrize("baseline", ["por_Latn", "pt", "Portuguese"])
def test_a_baseline_is_found_however_it_is_spelled(baseline):
    rows = measure(BYTES, {"eng_Latn": ["ab"], "por_Latn": ["abcd"]}, baseline)
    assert rows.premium.tolist() == [0.5, 1]


def test_a_passage_that_one_language_lacks_is_left_out_of_all_with_a_warning():
    with pytest.warns(UserWarning, match=r"1 passage \(2\), missing in Portuguese"):
        rows = measure(BYTES, {"en": ["ab", "left out"], "pt": ["abc", " "]})
    assert (rows.tokens.tolist(), rows.passages.tolist()) == ([2, 3], [1, 1])


def test_text_without_words_has_no_tokens_per_word():
    row = by_language(BYTES, {"en": ["a"], "emoji": ["😀"]}).loc["emoji"]
    assert pd.isna(row.tokens_per_word)
    assert row.premium == 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("gpt2",), "not a tokenizer"),
        ((BYTES, {}), "texts must give"),
        ((BYTES, {"en": "a text"}), "list of strings"),
        ((BYTES, {"en": [None]}), "list of strings"),
        ((BYTES, {"pt": ["Olá"]}), 'no text in "en"'),
        ((BYTES, {"en": ["a", "b"], "pt": ["a"]}), "2 in en; 1 in pt"),
        ((BYTES, {"en": ["a", ""], "pt": ["", "b"]}), "No passage is present"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, message):
    with pytest.raises(TokenizerError, match=message):
        measure(*arguments)


def test_nfc_joins_accents_before_counting():
    texts = {"en": ["e"], "fr": [unicodedata.normalize("NFD", "é")]}
    assert table({"b": BYTES}, texts).tokens.tolist() == [1, 3]
    assert table({"b": BYTES}, texts, nfc=True).tokens.tolist() == [1, 2]


def test_text_that_is_dropped_without_an_unknown_token_is_lost_too(real):
    row = by_language(real("smollm2"), {"en": ["a"], "odd": ["a\x04"]}).loc["odd"]
    assert (row.unknown_share, row.lost_share, row.lost_text) == (0, 0.5, True)


def test_lost_text_is_ranked_last_and_crossed_though_its_count_is_lowest():
    rows = measure(LATIN, CATS)
    assert rows.set_index("language").premium.idxmin() == "zh"
    listing = bars.Listing("Mine", rows, "en", "zh", by_script=False)
    figure = pictures.ranking(listing, "premium")
    assert bars.row_order(figure.data).rows == [
        "English",
        "Portuguese",
        "✕ Text lost",
        "Chinese",
    ]
    assert str(figure.title).startswith("Mine loses 100.0% of the Chinese text")
    assert bars.value_labels(figure.data, "premium", ".2f")[-1].startswith("✕")


def test_lost_text_never_wins_a_comparison_and_has_no_price():
    both = table({"Latin": LATIN, "Bytes": BYTES}, CATS)
    figure = heat_map.grouped(both, "premium", "en", Texts(CATS).shown, ["zh", "pt"])
    assert "Chinese" not in str(figure.title)
    bills = costs(measure(LATIN, CATS), "en", words=100, window=100, price=1)
    assert bills.price.isna().tolist() == [False, False, True]


def test_languages_can_be_grouped_by_script():
    rows = measure(BYTES, {"en": ["a"], "ru": ["я"], "pt": ["abc"]})
    order = bars.row_order(bars.ranked(rows, "premium"), by_script=True)
    assert order.rows == ["Latin script", "English", "Portuguese", "Cyrillic script", "Russian"]


def test_typed_lines_keep_their_colons_and_an_empty_line_starts_a_passage():
    texts = parse_typed("en: At 9:30\r\n中文：九点半\n\nElvish: Mae govannen\nen: Hello")
    assert texts.passages == {
        "en": ["At 9:30", "Hello"],
        "zh": ["九点半", ""],
        "Elvish": ["", "Mae govannen"],
    }
    assert list(map(str, texts.notes)) == ['"Elvish" names no known language, and keeps its name.']


@pytest.mark.parametrize(
    ("typed", "message"),
    [("en: Hi\nOlá", 'Line 2: "Olá"'), ("en: Hi", "two languages"), ("", "two")],
)
def test_typed_lines_that_cannot_be_compared_are_refused(typed, message):
    with pytest.raises(TokenizerError, match=message):
        parse_typed(typed)


def test_marks_that_a_tokenizer_strips_are_lost_text(real):
    bert, yoruba = real("bert"), {"en": ["a b"], "yo": ["ọkọ̀ oko"]}
    assert bert.encode("ọkọ̀") == bert.encode("oko")
    row = by_language(bert, yoruba).loc["yo"]
    assert (row.unknown_share, row.lost_share, row.lost_text) == (0, 3 / 8, True)
    assert not measure(real("gpt2"), yoruba).lost_text.any()


@pytest.mark.parametrize("name", ["bert", "xlm-roberta"])
def test_lower_case_and_plain_variants_are_no_loss(real, name):
    assert real(name).stripped("The ﬁrst ＡＢＣ 한국") == []


def test_joining_a_mark_to_its_letter_is_no_loss(real):
    assert real("xlm-roberta").stripped("e\u0301 é") == []


def test_a_script_whose_words_cannot_be_found_has_a_premium_and_no_tokens_per_word():
    rows = measure(BYTES, {"en": ["abc"], "bo": ["བོད་"]})
    assert rows.premium.tolist() == [1, 4]
    assert rows[["words", "tokens_per_word", "whole_word_share"]].isna().sum().tolist() == [1] * 3
    assert "takes 4.00 times as many tokens" in chart(rows).to_dict()["title"]["text"]


def test_a_table_names_its_text_its_tokenizers_revision_and_our_version(real, tmp_path):
    row = measure(real("gpt2")).iloc[0]
    assert (row.tokenizer, row.tokenizer_revision[:7]) == ("GPT-2", "607a30d")
    assert (row.text, row.bpe_lab_version) == (
        "built-in passage, model-translated",
        bpe.__version__,
    )
    BYTES.save(path := tmp_path / "tokenizer.json")
    row = measure(bpe.load(path), CATS).iloc[0]
    assert row.tokenizer_revision == f"sha256:{sha256(path.read_bytes()).hexdigest()}"


def test_a_notebook_gets_the_pages_chart_under_its_finding():
    rows = measure(BYTES, CATS)
    drawn = chart(rows, "premium", "pt").to_dict()
    page = pictures.ranking(bars.Listing("BPE", rows, "en", "pt", by_script=False), "premium")
    assert drawn["layer"] == page.specification["layer"]
    assert (
        drawn["title"]["text"] == "Under BPE, Portuguese takes 2.14 times as many tokens as English"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((CATS,), "takes the table"),
        ((table({"a": BYTES, "b": LATIN}, CATS),), "one tokenizer"),
        ((measure(BYTES, CATS)[1:],), "baseline's row"),
        ((measure(BYTES, CATS), "words"), '"tokens_per_word" or "premium"'),
        ((measure(BYTES, CATS), None, "de"), '"de" is not in'),
    ],
)
def test_a_chart_of_something_else_is_refused(arguments, message):
    with pytest.raises(TokenizerError, match=message):
        chart(*arguments)

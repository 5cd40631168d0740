import json

import pytest

import bpe
from bpe.course.corpus import Source
from bpe.inputs.files import File
from bpe.languages.texts import built_in
from bpe.lessons.languages.experiment.extension import extension
from bpe.lessons.languages.experiment.material import from_texts, read_books
from bpe.lessons.languages.measuring import passage_seen_by

EXTEND = "/languages?section=experiment&remedy=extend"


def test_the_length_at_each_new_token_is_that_of_encoding_with_so_many():
    material = from_texts(built_in(), ["pt", "en"])
    old = bpe.train(material.training["en"].decode(), merges=50, alphabet="bytes", split="gpt2")
    done = extension(old.tokenizer(), material, size=2000, merges=30)
    for step in (0, 7, 30):
        tokenizer = done.run.tokenizer(step)
        assert tokenizer.vocab_size == 256 + 50 + step
        for tag, sentences in material.held_out.items():
            assert done.lengths[tag][step] == sum(len(tokenizer.encode(s)) for s in sentences)


def test_gpt2_learns_portuguese_at_a_row_for_each_new_token(visit, real):
    real("gpt2")
    page = visit(EXTEND)
    assert "from 2.15 to 1.84 tokens a word in Portuguese, and stays at 1.13" in page.text
    assert "Ġjanela" in page.chips
    assert "New embedding rows40Premium" in visit(page.set(new_tokens=40).link).text
    assert "Old IDs kept50,257" in page.text


def test_with_no_network_the_stand_in_is_extended_whatever_the_chart_showed(visit, offline):
    page = visit("/languages?tokenizer=bert").set(section="experiment", remedy="extend")
    assert "stands in" in page.messages
    assert "With 300 new tokens, Small English BPE goes from" in page.text
    assert "As it is, Small English BPE spends" in page.set(new_tokens=0).text


def test_the_experiment_says_why_hindi_levels_off(visit):
    page = visit("/languages?section=experiment&added=hi&share=0&mix_merges=1&mix_bytes=9")
    assert "No training takes Hindi under 2.87 tokens a word" in page.text
    assert "With none of the training text, Hindi takes" in page.text
    assert "100%" not in page.text
    assert "No training takes" not in page.set(mix_split="o200k").text
    assert "No training takes" not in page.set(mix_split="gpt2", added="fr").text


def test_books_may_be_json_lines_or_documents():
    files = [File("en.jsonl", b'{"text": "One.\\u00a0Two."}'), File("pt.html", b"<p>Um.</p>")]
    books = read_books(files)
    assert (books.passages, books.notes) == ({"en": ["One.", "Two."], "pt": ["Um."]}, ())


@pytest.mark.parametrize("name", ["both.jsonl", "both.json"])
def test_records_of_translations_give_a_book_for_each_language(name):
    record = json.dumps({"translation": {"en": "One. Two.", "pt": "Um. Dois."}})
    books = read_books([File(name, record.encode())])
    assert books.passages == {"en": ["One.", "Two."], "pt": ["Um.", "Dois."]}


def test_decomposed_accents_in_a_file_get_one_note(visit):
    page = visit("/languages?tokenizer=english&texts=files&section=own")
    page.upload("translations", {"en.txt": "a", "fr.txt": "e\u0301"})
    assert len([m for m in (*page.app.warning, *page.app.info) if "NFC" in m.value]) == 1


def test_a_tokenizer_trained_on_a_translation_is_known_to_have_seen_it():
    portuguese = Source("passage", None, (), "text", "auto", "pt")
    assert passage_seen_by("own", portuguese) == "pt"
    assert passage_seen_by("gpt2", portuguese) == ""

import pytest

import bpe
from bpe.formats.save import export


def said(page):
    return " ".join(frame["say"] for frame in page.film["frames"])


def test_the_start_page_shows_three_levels_and_what_related_words_share(visit):
    page = visit("/?corpus=" + "run+sing+ring+" * 9 + "&text=run+running&level=5")
    assert page.chips[:10] == list("runrunning")
    assert page.chips[10:].count("run") >= 3
    assert "<UNK>running" in page.text


def test_encode_replays_the_merges_and_goes_back_from_ids(visit):
    page = visit("/encode?preset=low&merges=4")
    assert "e + s has rank 1. It is the earliest learned of the 2 pairs" in said(page)
    assert "Tokens per word2.00" in page.text
    assert '<p class="typed" dir="auto">estlow</p>' in page.set(ids="[11, 13]").markup
    assert "is not an ID" in page.set(ids="1 two").messages
    assert "No token has the ID 99" in page.set(ids="99").messages


def test_encode_shows_a_normalizer_and_a_splitter_as_stages(visit, real):
    real("bert")
    story = said(visit("/encode?tokenizer=bert&sentence=Tokenization"))
    assert (
        story.index("BertNormalizer") < story.index("BertPreTokenizer") < story.index("##ization")
    )


def test_a_long_text_is_counted_whole_and_drawn_in_a_window(visit):
    page = visit("/encode?preset=low&merges=4").set(sentence="lowest " * 50_000)
    assert "Tokens100,000" in page.text
    assert len(page.markup) < 400_000


def test_a_text_past_the_limit_is_refused_and_kept(visit):
    page = visit("/encode").set(sentence="a" * 3_000_000)
    assert "the limit is 2 MB" in page.messages
    assert len(page.control("sentence").value) == 3_000_000


def test_bytes_counts_gpt2s_vocabulary_from_its_file(visit, real):
    real("gpt2")
    page = visit("/bytes")
    assert "256 bytes + 50,000 merges + 1 special token = 50,257" in page.text
    assert "c66asa15462" in page.text
    assert "␣cas6124a64" in page.text


def test_compare_shows_the_nonsense_of_the_wrong_decoder(visit, real):
    real("gpt2"), real("roberta")
    page = visit("/compare?tokenizers=gpt2,roberta")
    assert "Tokens in GPT-215" in page.text
    assert " change Samsung Beijing lot 7ost for" in page.text
    assert "Tokens in RoBERTa17" in page.set(template=True).text


def test_compare_takes_all_three_kinds_of_the_users_own(visit):
    page = visit("/compare?preset=hug&text=hugs&tokenizers=own,own-wordpiece,own-unigram")
    assert all(f"{name} on characters" in page.text for name in ("BPE", "WordPiece", "Unigram"))


def test_a_tokenizer_that_cannot_be_had_is_asked_for_as_a_file(visit, offline):
    page = visit("/compare?tokenizers=gpt2,own")
    assert "no network" in page.messages
    assert "Tokens in Your BPE" in page.text
    page.control("gpt2_file").upload("tokenizer.json", b"{}")
    assert "not a true copy" in page.run().messages


def test_an_uploaded_tokenizer_says_what_was_assumed(visit):
    trained = bpe.train("low low", merges=2, alphabet="bytes", split="gpt2").tokenizer()
    page = visit("/encode?tokenizer=file&sentence=low")
    for name, data in export(trained, "gpt2").items():
        page.control("tokenizer_files").upload(name, data)
    assert page.run().chips[0] == "low"
    assert "assumed" in page.messages


def test_vocabulary_finds_a_token_by_id_and_draws_its_tree(visit, real):
    real("gpt2")
    page = visit("/vocabulary?query=262")
    assert "Rank7" in page.text
    assert "Ġthe Ġt Ġ t he h e" in " ".join(page.chips)
    assert "Ġthey" in page.chips


@pytest.mark.parametrize("name", ["own", "own-wordpiece", "own-unigram"])
def test_vocabulary_searches_the_users_own(visit, name):
    assert "g" in visit(f"/vocabulary?preset=hug&tokenizer={name}&query=g").chips[0]


def test_longest_match_tries_each_prefix_and_can_lose_a_word(visit):
    story = said(visit("/wordpiece?section=encode&preset=hug&text=bum"))
    assert "bum is not in the vocabulary" in story
    assert "gives up the whole word" in story


def test_viterbi_runs_on_t5s_vocabulary(visit, real):
    real("t5")
    page = visit("/unigram?section=lattice&tokenizer=t5&text=tokenization")
    assert "The runners-up are below it" in said(page)


def test_real_frames_come_from_the_models_templates(visit, real):
    for name in ("bert", "roberta", "t5", "gpt2"):
        real(name)
    page = visit("/special-tokens?section=frames&first=a+<mask>&second=b")
    assert page.chips[:6] == ["[CLS]", "a", "[MASK]", "[SEP]", "b", "[SEP]"]
    assert page.chips[6:13] == ["<s>", "a", "<mask>", "</s>", "</s>", "b", "</s>"]
    assert "Segment000011" in page.text


def test_a_batch_can_be_padded_on_the_left(visit):
    page = visit("/special-tokens?sentences=a+b%0Ac").set(padding="left")
    assert page.chips[4:] == ["<PAD>", "<SOS>", "c", "<EOS>"]


def test_a_format_that_cannot_hold_the_run_names_one_that_can(visit):
    assert "bpe-lab" in visit("/train?preset=sennrich").set(format="tokenizer.json").messages

def test_compare_shows_the_nonsense_of_the_wrong_decoder(visit, real):
    real("gpt2"), real("roberta")
    page = visit("/compare?tokenizers=gpt2,roberta")
    assert "Tokens in GPT-215" in page.text
    assert " change Samsung Beijing lot 7ost for" in page.text
    assert "Tokens in RoBERTa17" in page.set(template=True).text


def test_compare_takes_all_three_kinds_of_the_users_own(visit):
    page = visit("/compare?preset=hug&text=hugs&tokenizers=own,own-wordpiece,own-unigram")
    assert all(f"{name} on characters" in page.text for name in ("BPE", "WordPiece", "Unigram"))


def test_a_link_that_names_tokenizers_by_their_labels_still_opens(visit):
    page = visit("/compare?tokenizers=own,english&writer=Small+English+BPE&reader=Your+BPE")
    assert "The link sets" not in page.messages
    assert (page.control("writer").value, page.control("reader").value) == ("english", "own")
    assert "writer=english&reader=own" in page.link

from bpe.lessons.why_subwords import levels


def test_the_start_page_shows_three_levels_and_what_related_words_share(visit):
    page = visit("/?corpus=" + "run+sing+ring+" * 9 + "&text=run+running&level=5")
    assert page.chips[:10] == list("runrunning")
    assert page.chips[10:].count("run") >= 3
    assert "<UNK>running" in page.text


def test_held_out_words_are_unknown_only_to_the_word_level():
    study = levels.study("ab " * 9 + "ba")
    assert [(x.key, x.tokens_per_word, x.unknown_share) for x in study.levels] == [
        ("0", 2, 0),
        ("1", 2, 0),
        ("words", 1, 1),
    ]

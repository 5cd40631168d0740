def test_longest_match_tries_each_prefix_and_can_lose_a_word(visit):
    story = visit("/wordpiece?section=encode&preset=hug&text=bum").story
    assert "bum is not in the vocabulary" in story
    assert "gives up the whole word" in story

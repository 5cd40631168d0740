"""Unigram: start from too many pieces and prune; encode by the most probable split."""

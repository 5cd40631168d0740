"""Unigram: prune a large vocabulary, and encode by the most probable split."""

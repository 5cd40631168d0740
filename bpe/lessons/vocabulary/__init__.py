"""Vocabulary: the tokens of a real model."""

"""Encode: the merges, replayed on new text."""

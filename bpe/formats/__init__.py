"""Tokenizer files, read and written, and the catalog of real tokenizers."""

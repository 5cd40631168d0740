"""Tokenizer files, read and written: a module for each format, and one table of them."""

"""Compare: one text through several tokenizers."""

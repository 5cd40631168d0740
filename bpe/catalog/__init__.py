"""Real tokenizers: their names, their downloads, and `load`."""

"""Real tokenizers: their names, their downloads, and `load`. Also one model's weights."""

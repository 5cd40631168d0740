"""A tokenizer and its tokens, whichever algorithm made it."""

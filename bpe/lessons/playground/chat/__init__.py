"""A chat as the one text that a model gets."""

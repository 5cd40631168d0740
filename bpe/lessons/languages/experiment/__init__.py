"""The experiment: train on mixes of languages, and see which gain."""

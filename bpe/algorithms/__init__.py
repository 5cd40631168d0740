"""The three ways to find subwords. Each has a trainer and an encoder."""

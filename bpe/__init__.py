"""Tokenization that can be watched, step by step."""

from bpe.errors import TokenizerError

__all__ = ["TokenizerError"]

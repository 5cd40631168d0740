"""Tokenization that can be watched, step by step."""

from bpe.algorithms.run import Merge, Run, Step
from bpe.algorithms.train import train, train_wordpiece
from bpe.algorithms.unigram.train import train_unigram
from bpe.errors import TokenizerError
from bpe.formats.load import load
from bpe.records import Token
from bpe.text.corpus import read_corpus
from bpe.tokenizer import Tokenizer

__all__ = [
    "Merge",
    "Run",
    "Step",
    "Token",
    "Tokenizer",
    "TokenizerError",
    "load",
    "read_corpus",
    "train",
    "train_unigram",
    "train_wordpiece",
]

"""Tokenization that can be watched, step by step."""

from importlib import import_module
from typing import TYPE_CHECKING

from bpe.algorithms.run import Merge, Run, Step
from bpe.algorithms.train import train, train_wordpiece
from bpe.errors import TokenizerError
from bpe.records import Token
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

if TYPE_CHECKING:
    from bpe.algorithms.unigram.train import train_unigram
    from bpe.formats.load import load
    from bpe.text.corpus import read_corpus
else:
    # Imported when first used: they would add a tenth to the memory that BPE needs for a book.
    _ON_DEMAND = {
        "load": "bpe.formats.load",
        "read_corpus": "bpe.text.corpus",
        "train_unigram": "bpe.algorithms.unigram.train",
    }

    def __getattr__(name: str) -> object:
        if name not in _ON_DEMAND:
            raise AttributeError(f"module 'bpe' has no attribute {name!r}")
        return getattr(import_module(_ON_DEMAND[name]), name)

    def __dir__() -> list[str]:
        return __all__

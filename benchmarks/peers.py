"""The other libraries, each called as its own documentation calls it.

Each function imports its own library, so that no peer's memory includes another's.
"""

import io
import re
from contextlib import redirect_stderr
from typing import Any

# As GPT-2 and tiktoken write it.
GPT2_PATTERN = r"'(?:[sdmt]|ll|ve|re)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"


def documents(text: str) -> list[str]:
    """The text in parts of about 1 kB, which `tokenizers` takes faster than one long string.

    Each cut is just before a space that follows a word, so the words stay the same.
    """
    return re.findall(r"(?s).{1000}.*?\S(?= )|.+", text)


def tokenizers_bpe(parts: list[str], merges: int) -> Any:
    from tokenizers import Tokenizer, models, pre_tokenizers, trainers

    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(
        vocab_size=256 + merges, initial_alphabet=alphabet, show_progress=False
    )
    tokenizer.train_from_iterator(parts, trainer)
    return tokenizer


def tokenizers_unigram(parts: list[str], vocab_size: int) -> Any:
    from tokenizers import Tokenizer, models, pre_tokenizers, trainers

    tokenizer = Tokenizer(models.Unigram())
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    trainer = trainers.UnigramTrainer(
        vocab_size=vocab_size, special_tokens=["<unk>"], unk_token="<unk>", show_progress=False
    )
    tokenizer.train_from_iterator(parts, trainer)
    return tokenizer


def tokenizers_loaded(saved: str) -> Any:
    from tokenizers import Tokenizer

    return Tokenizer.from_str(saved)


def tokenizers_ids(tokenizer: Any, parts: list[str]) -> list[int]:
    """Its quickest call, which keeps no offsets."""
    return [id for encoding in tokenizer.encode_batch_fast(parts) for id in encoding.ids]


def rustbpe(parts: list[str], merges: int) -> Any:
    from rustbpe import Tokenizer

    tokenizer = Tokenizer()
    tokenizer.train_from_iterator(iter(parts), 256 + merges, pattern=GPT2_PATTERN)
    return tokenizer


def subword_nmt(text: str, merges: int) -> Any:
    """It has neither bytes nor GPT-2's split: it merges characters, between spaces."""
    from subword_nmt.apply_bpe import BPE
    from subword_nmt.learn_bpe import learn_bpe

    codes = io.StringIO()
    with redirect_stderr(io.StringIO()):  # its progress bar
        learn_bpe(io.StringIO(text), codes, merges, min_frequency=1)
    return BPE(codes)


def tiktoken_educational(text: str, merges: int) -> dict[bytes, int]:
    from tiktoken._educational import bpe_train

    return bpe_train(text, 256 + merges, GPT2_PATTERN, visualise=None)


def tiktoken_encoding(ranks: dict[bytes, int]) -> Any:
    from tiktoken import Encoding

    return Encoding("benchmark", pat_str=GPT2_PATTERN, mergeable_ranks=ranks, special_tokens={})

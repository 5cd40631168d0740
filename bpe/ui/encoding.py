"""Encoding a visitor's text: whether it needs a worker, and a result that is cheap to hand back.

A worker imports this, so nothing here needs Streamlit.
"""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import countOf

from bpe.algorithms.settings import Progress
from bpe.catalog.named import CATALOG
from bpe.core.pipeline.normalizers import Replace
from bpe.core.pipeline.splitters import Split
from bpe.core.split import PATTERNS
from bpe.core.tokenizer import Tokenizer
from bpe.core.word_cache import LONGEST_CACHED

# Seconds for a byte, with the slowest kind of tokenizer.
_ANY_BYTE, _BYTE_OF_A_NEW_WORD, _BYTE_UNDER_OWN_PATTERN = 1e-6, 7e-6, 1e-4
_TIMES_SLOWER_WITH_PLACES = 3  # `Tokenizer.tokens` and a table of them, against `encode`


def is_slow(tokenizers: Iterable[Tokenizer], text: str, *, places: bool = False) -> bool:
    """Whether encoding a text with each tokenizer may take over a second in all.

    `places` says that each token is wanted as a record, and not only its ID.
    """
    data = text.encode()
    seconds = sum(_seconds(tokenizer, data) for tokenizer in tokenizers)
    return seconds * (_TIMES_SLOWER_WITH_PLACES if places else 1) > 1


def _seconds(tokenizer: Tokenizer, data: bytes) -> float:
    """A short word is encoded only once, so prose costs far less than one long word does."""
    if _has_own_pattern(tokenizer):
        return len(data) * _BYTE_UNDER_OWN_PATTERN
    least = len(data) * _ANY_BYTE
    if least > 1:
        return least
    cuts_at_spaces = len(tokenizer.trace("a b c").words) >= 3
    repeated = _repeated_bytes(data) if cuts_at_spaces else 0
    return least + (len(data) - repeated) * _BYTE_OF_A_NEW_WORD


def _repeated_bytes(data: bytes) -> int:
    """In the short words that have come before, each with one space.

    >>> _repeated_bytes(b"to be or not to be")
    6
    """
    short = [word for word in data.split() if len(word) <= LONGEST_CACHED]
    return len(b" ".join(short)) - len(b" ".join(set(short)))


def _has_own_pattern(tokenizer: Tokenizer) -> bool:
    """Whether it runs a regular expression that we do not know, and which may backtrack."""
    if any(tokenizer.name == entry.name for entry in CATALOG.values()):
        return False
    stages = tokenizer.pipeline.normalizers + tokenizer.pipeline.splitters
    patterns = [stage.pattern for stage in stages if isinstance(stage, Replace | Split)]
    return any(pattern.is_regex and pattern.source not in PATTERNS.values() for pattern in patterns)


@dataclass(frozen=True, eq=False)
class Encoded:
    """A whole text under one tokenizer."""

    ids: Sequence[int]  # an array, in which a million IDs are one object
    unknown: int  # tokens
    lost: int  # characters that got no token
    stripped: int  # characters that lost a mark


def encode_with_each(
    tokenizers: Sequence[Tokenizer],
    text: str,
    *,
    match_special: bool,
    progress: Progress | None = None,
) -> list[Encoded]:
    results = []
    for tokenizer in tokenizers:
        ids = tokenizer.encode(text, match_special=match_special)
        unknown = countOf(ids, tokenizer.model.unknown)
        lost, stripped = tokenizer.lost(text), len(tokenizer.stripped(text))
        results.append(Encoded(array("L", ids), unknown, lost, stripped))
        if progress:
            progress(len(results) / len(tokenizers))
    return results

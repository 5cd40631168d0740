"""The starting symbols of all distinct words, as one row of numbers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bpe.core.alphabet import Spelling

NONE = -1


def lay_out(words: Sequence[str], alphabet: Sequence[str], spelling: Spelling) -> NDArray[np.int32]:
    """The ID of each symbol, with NONE on both sides of every word.

    >>> lay_out(["ba", "b"], ["a", "b"], Spelling()).tolist()
    [-1, 1, 0, -1, 1, -1]
    """
    if spelling.prefix or spelling.suffix:
        ids = {symbol: id for id, symbol in enumerate(alphabet)} | {"": NONE}
        row = (ids[symbol] for word in words for symbol in (*spelling.symbols(word), ""))
        return np.insert(np.fromiter(row, np.int32), 0, NONE)
    if spelling.byte_level:  # a byte's ID is its value
        letters = np.frombuffer("".join(words).encode(), np.uint8).astype(np.int32)
        sizes = [len(word.encode()) for word in words]
    else:  # a character's ID is its place among the sorted characters
        points = np.frombuffer("".join(words).encode("utf-32-le"), "<i4")
        letters = np.searchsorted(list(map(ord, alphabet)), points).astype(np.int32)
        sizes = list(map(len, words))
    return np.insert(letters, np.cumsum([0, *sizes]), NONE)


def places_of_each(row: NDArray[np.int32], ids: int) -> list[NDArray[np.intp]]:
    """For each ID, its positions in the row.

    >>> places_of_each(np.array([NONE, 1, 0, 1]), ids=2)
    [array([2]), array([1, 3])]
    """
    keys = narrowed(row - NONE)
    ends = np.bincount(keys, minlength=ids + 1).cumsum()
    return np.split(np.argsort(keys, kind="stable"), ends)[1:-1]


def narrowed(numbers: NDArray[np.integer]) -> NDArray[np.integer]:
    """Natural numbers in the smallest type that holds them, which is also the quickest to sort."""
    return numbers.astype(np.min_scalar_type(numbers.max()))

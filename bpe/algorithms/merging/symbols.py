"""How the tokens of a run are spelled. A long one is read from the corpus when it is asked for."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bpe import limits
from bpe.core.alphabet import Spelling
from bpe.core.unspelled import HEAD, UnspelledVocab


class Symbols(Sequence[str]):
    """The symbol of each ID: the alphabet, and then one for each merge."""

    def __init__(self, alphabet: list[str], row: NDArray[np.int32], spelling: Spelling) -> None:
        """`row` is the corpus, laid out in the alphabet."""
        self._alphabet, self._row, self._prefix = alphabet, row, spelling.prefix
        self.heads = [symbol[:HEAD] for symbol in alphabet]
        self.sizes = list(map(len, alphabet))
        self._long: dict[int, tuple[int, int]] = {}  # where in the row each long token was made

    def add(self, left: int, right: int, place: int, length: int) -> None:
        """The token that a merge has made, of `length` starting symbols from `place` on."""
        heads, sizes = self.heads, self.sizes
        size = sizes[left] + sizes[right] - len(self._prefix)
        if size > HEAD:
            self._long[len(sizes)] = place, place + length
        heads.append((heads[left] + heads[right].removeprefix(self._prefix))[:HEAD])
        sizes.append(size)

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, id: Any) -> Any:
        if self.sizes[id] <= HEAD:
            return self.heads[id]
        if (id := id % len(self)) not in self._long:
            return self._alphabet[id]
        start, end = self._long[id]
        rest = self._without_prefix[self._row[start + 1 : end]].tolist()
        return self._alphabet[self._row[start]] + "".join(rest)

    def letters(self, end: int) -> int:
        """The size of all the symbols before the ID `end`."""
        return sum(self.sizes[:end])

    def vocab(self, ids: range, known: Mapping[str, int]) -> Mapping[str, int]:
        """Some IDs, added to a `known` part of the alphabet. It is a dict unless it is huge."""
        if self.letters(ids.stop) <= limits.VOCABULARY_LETTERS:
            return {**known, **{self[id]: id for id in ids}}
        every = (*known.values(), *ids)
        return UnspelledVocab({id: (self.heads[id], self.sizes[id]) for id in every}, self)

    @cached_property
    def _without_prefix(self) -> NDArray[np.object_]:
        return np.array([symbol.removeprefix(self._prefix) for symbol in self._alphabet], object)

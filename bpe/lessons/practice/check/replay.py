"""Making a student's merges on a corpus, whatever BPE would have chosen."""

import heapq
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise, product
from unicodedata import normalize

import numpy as np

from bpe.algorithms.merging.chain import BASE, Chain, Code, IdPair
from bpe.algorithms.merging.layout import NONE
from bpe.core.alphabet import Spelling, spell_bytes, well_formed
from bpe.core.readable import SIGNS, label
from bpe.inputs.tables import is_formula
from bpe.lessons.practice.check.literals import Listed, literal

MARKERS = ("</w>", "_")
# The app's own signs, among which Ġ is a letter, and then those of vocabulary files as well.
_SHOWN_SIGNS = {ord(sign): ord(character) for character, sign in SIGNS.items()}
_SIGNS = _SHOWN_SIGNS | str.maketrans("ĠĊĉč▁", " \n\t\r ")


class Replay:
    """A corpus under one spelling, part of the way through a list of merges."""

    def __init__(self, words: Mapping[str, int], spelling: Spelling) -> None:
        self.chain = Chain(words, spelling)
        self.ids = {symbol: id for id, symbol in enumerate(self.chain.symbols)}
        self.made: list[IdPair] = []
        self._heap = [(-count, code) for code, count in self.chain.counts.items()]
        heapq.heapify(self._heap)

    def count(self, pair: IdPair | None) -> int:
        return self.chain.counts.get(pair[0] * BASE + pair[1], 0) if pair else 0

    def top_count(self) -> int:
        """The highest count. An entry of the heap that is out of date is dropped when met."""
        while self._heap and -self._heap[0][0] != self.chain.counts.get(self._heap[0][1]):
            heapq.heappop(self._heap)
        return -self._heap[0][0] if self._heap else 0

    def leading(self, most: int) -> list[IdPair]:
        """The most frequent pairs. Level ones come as they are met."""
        counts, first = self.chain.counts, self.chain.first
        codes = heapq.nsmallest(most, counts, key=lambda code: (-counts[code], first(code)))
        return [divmod(code, BASE) for code in codes]

    def meanings(self, token: str | bytes) -> list[int]:
        """The tokens, among those made so far, that the student may mean."""
        return [self.ids[s] for s in symbols(token, self.chain.spelling) if s in self.ids]

    def find(self, merge: Listed) -> IdPair | None:
        """The pair that a merge names. If it can be read in two ways, the kinder one is taken."""
        left, right = merge
        return max(product(self.meanings(left), self.meanings(right)), key=self.count, default=None)

    def merge(self, pair: IdPair) -> set[Code]:
        """Join a pair that occurs. Returns the pairs whose count changed."""
        self.made.append(pair)
        changed = self.chain.merge(pair, len(self.made))
        self.ids[self.chain.symbols[-1]] = len(self.chain.symbols) - 1
        for code in changed:
            if count := self.chain.counts.get(code):
                heapq.heappush(self._heap, (-count, code))
        return changed

    def name(self, pair: IdPair) -> str:
        return " + ".join(label(self.chain.spelling.read(self.chain.symbols[id])) for id in pair)

    def words(self) -> Iterator[tuple[list[int], int]]:
        """Each distinct word's tokens, and its count."""
        chain = self.chain
        standing = np.flatnonzero(chain.token != NONE)
        tokens = chain.token[standing].tolist()
        edges = pairwise(np.searchsorted(standing, chain.starts).tolist())
        counts = chain.word_counts.tolist()
        return ((tokens[start:end], n) for (start, end), n in zip(edges, counts, strict=True))


def symbols(token: str | bytes, spelling: Spelling) -> Iterator[str]:
    """Every symbol that a written token may stand for.

    >>> sorted(set(symbols("Ġr", Spelling())))
    [' r', 'Ġr']
    """
    for form in _unquoted(token):
        yield from _letters(form, spelling)
        for marker in MARKERS if spelling.suffix else ():
            if form[-len(marker) :] in (marker, marker.encode()):
                yield from (s + spelling.suffix for s in _letters(form[: -len(marker)], spelling))


def _unquoted(token: str | bytes) -> Iterator[str | bytes]:
    yield token
    if isinstance(token, bytes):
        return
    if token.startswith("'") and is_formula(token[1:]):
        yield token[1:]  # a CSV file guards what a spreadsheet would take for a formula
    if len(token) > 2 and token.endswith(("'", '"')):
        for read in (json.loads, literal):
            with suppress(ValueError, SyntaxError, RecursionError):
                if isinstance(value := read(token), str | bytes):
                    yield well_formed(value) if isinstance(value, str) else value


def _letters(form: str | bytes, spelling: Spelling) -> Iterator[str]:
    if isinstance(form, bytes):
        with suppress(UnicodeDecodeError):
            yield spell_bytes(form) if spelling.byte_level else form.decode()
        return
    yield form
    unsigned = form.translate(_SHOWN_SIGNS), form.translate(_SIGNS), form.replace("_", " ")
    for plain in (form, *unsigned, normalize("NFC", form)):
        yield spelling.letters(plain)

"""Encoding with Unigram. Each piece has a probability, and the most probable split wins.

A word's splits are the paths through its lattice, where each piece is an edge between two cuts:

    0 ─ h ─ 1 ─ u ─ 2 ─ g ─ 3
    ├───── hu ──────┘       │
    │       └───── ug ──────┤
    └───────── hug ─────────┘
"""

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import ClassVar, NamedTuple

from bpe.core.alphabet import Spelling
from bpe.core.model import Rule, Span

UNKNOWN_PENALTY = 10.0  # SentencePiece scores an unknown letter this far below its rarest piece


class Edge(NamedTuple):
    """A piece that fits a word from `start` to `end`, or a letter that no piece spells."""

    start: int
    end: int
    id: int | None  # None only for an unknown letter, in a model with no unknown token
    score: float  # the log of its probability


class Decision(NamedTuple):
    """Viterbi's decision at one cut: the best way to get there."""

    end: int
    edges: tuple[Edge, ...]  # those that end here, longest first
    totals: tuple[float, ...]  # for each: its score, plus the best total at its start
    kept: int  # the index of the winner: the first with the highest total


class Path(NamedTuple):
    """One split of a word, and the sum of its scores."""

    edges: tuple[Edge, ...]
    total: float


@dataclass(frozen=True, eq=False)
class Unigram:
    """A vocabulary, and the log probability of each ID.

    >>> model = Unigram({"a": 0, "b": 1, "ab": 2}, [-1.0, -2.0, -2.5], Spelling(), unknown=3)
    >>> model.encode("aab??")
    [0, 2, 3]
    >>> [path.total for path in model.best_paths("ab", 5)]
    [-2.5, -3.0]
    """

    name: ClassVar[str] = "Unigram"
    unknown_symbol: ClassVar[str] = "<UNK>"
    rules: ClassVar[Sequence[Rule]] = ()
    score_bits: ClassVar[int] = 64  # the precision in which scores are added up

    vocab: Mapping[str, int] = field(repr=False)
    scores: Sequence[float] = field(repr=False)
    spelling: Spelling
    unknown: int | None

    def encode(self, word: str) -> list[int]:
        return [span.id for span in self.spans(word)]

    def encode_all(self, words: Sequence[str]) -> list[list[int]]:
        return list(map(self.encode, words))

    def spans(self, word: str) -> list[Span]:
        """The best path, with neighbouring unknowns fused into one."""
        letters = self.spelling.letters(word)
        spans: list[Span] = []
        for id, group in groupby(self._best_path(letters), key=itemgetter(0)):
            if id is None or id == self.unknown:
                _, starts, ends = zip(*group, strict=True)
                spans += self._unknown_spans(letters, starts[0], ends[-1])
            else:
                spans += [Span(id, start, end) for _, start, end in group]
        return spans

    def covered(self, word: str) -> list[Span]:
        return self.spans(word)

    def total(self, ids: Iterable[int]) -> float:
        """The log probability of a split into pieces of the vocabulary."""
        return sum(self.scores[id] for id in ids)

    def edges(self, word: str) -> list[Edge]:
        """The word's lattice, by start and then by end."""
        return [Edge(*edge) for edge in self._edges(self.spelling.letters(word))]

    def viterbi(self, word: str) -> list[Decision]:
        """The search for the best path in slow motion: one choice for each cut after the first."""
        best = [0.0]
        choices = []
        for end, edges in self._arrivals(word):
            totals = tuple(self._add(best[edge.start], edge.score) for edge in edges)
            best.append(max(totals))
            choices.append(Decision(end, edges, totals, totals.index(best[end])))
        return choices

    def best_paths(self, word: str, k: int) -> list[Path]:
        """The `k` most probable splits, best first. It is Viterbi, keeping `k` at each cut."""
        # At each cut, a path is its total, its last edge, and the rank of the path that it extends.
        kept: list[list[tuple[float, Edge | None, int]]] = [[(0.0, None, 0)]]
        for _, edges in self._arrivals(word):
            longer = (
                (self._add(total, edge.score), edge, rank)
                for edge in edges
                for rank, (total, _, _) in enumerate(kept[edge.start])
            )
            kept.append(heapq.nlargest(k, longer, key=itemgetter(0)))
        paths = []
        for total, last, rank in kept[-1]:
            backwards = []
            while last is not None:
                backwards.append(last)
                _, last, rank = kept[last.start][rank]
            paths.append(Path(tuple(reversed(backwards)), total))
        return paths

    def _add(self, total: float, score: float) -> float:
        return total + score

    @property
    def _pieces(self) -> Mapping[str, int]:
        """The part of the vocabulary that a text can spell."""
        return self.vocab

    @cached_property
    def _lengths(self) -> list[int]:
        """Trying only these at each letter keeps encoding linear, with no trie to build."""
        return sorted(set(map(len, self.vocab)) - {0})

    @cached_property
    def _unknown_score(self) -> float:
        return min(self.scores, default=0.0) - UNKNOWN_PENALTY

    def _edges(self, letters: str) -> Iterator[tuple[int, int, int | None, float]]:
        id_of, scores, lengths, size = self._pieces.get, self.scores, self._lengths, len(letters)
        for start, letter in enumerate(letters):
            if id_of(letter) is None:
                yield start, start + 1, self.unknown, self._unknown_score
            for length in lengths:
                if (end := start + length) > size:
                    break
                if (id := id_of(letters[start:end])) is not None:
                    yield start, end, id, scores[id]

    def _arrivals(self, word: str) -> Iterator[tuple[int, tuple[Edge, ...]]]:
        """Each cut after the first, with the edges that end there, longest first."""
        by_end = itemgetter(1)
        for end, edges in groupby(sorted(self.edges(word), key=by_end), key=by_end):
            yield end, tuple(edges)

    def _best_path(self, letters: str) -> list[tuple[int | None, int, int]]:
        """`viterbi` at full speed: the ID, start and end of each edge on the best path."""
        best = [0.0] * (len(letters) + 1)
        last: dict[int, tuple[int | None, int, int]] = {}
        for start, end, id, score in self._edges(letters):
            total = best[start] + score
            if end not in last or total > best[end]:
                best[end], last[end] = total, (id, start, end)
        return self._path_to(len(letters), last)

    @staticmethod
    def _path_to(
        end: int, last: Mapping[int, tuple[int | None, int, int]]
    ) -> list[tuple[int | None, int, int]]:
        """Follow the best edge into each cut, back to the start."""
        backwards = []
        while end:
            backwards.append(last[end])
            end = last[end][1]
        return backwards[::-1]

    def _unknown_spans(self, letters: str, start: int, end: int) -> list[Span]:
        """A run of unknown letters: its bytes if it can be, or else one unknown token."""
        run = letters[start:end]
        if run in self._pieces:  # `tokenizers` looks the fused text up again
            return [Span(self.vocab[run], start, end)]
        if self.spelling.byte_fallback:
            names = [(f"<0x{b:02X}>", i) for i in range(start, end) for b in letters[i].encode()]
            if all(name in self.vocab for name, _ in names):
                return [Span(self.vocab[name], i, i + 1) for name, i in names]
        return [] if self.unknown is None else [Span(self.unknown, start, end)]

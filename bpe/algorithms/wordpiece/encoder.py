"""Encoding with WordPiece. The merges are forgotten: take the longest piece that fits."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, NamedTuple

from bpe.core.alphabet import Spelling
from bpe.core.model import Rule, Span
from bpe.core.unspelled import HEAD, outlines_of


class Lookup(NamedTuple):
    """A look-up of the word's letters from `start` to `end`. `id` is None when it fails."""

    symbol: str
    start: int
    end: int
    id: int | None


@dataclass(frozen=True, eq=False)
class WordPiece:
    """A vocabulary in which the pieces that continue a word have a prefix."""

    name: ClassVar[str] = "WordPiece"
    unknown_symbol: ClassVar[str] = "[UNK]"
    rules: ClassVar[Sequence[Rule]] = ()
    scores: ClassVar[Sequence[float]] = ()

    vocab: Mapping[str, int] = field(repr=False)
    spelling: Spelling
    unknown: int
    longest_word: int = 100  # a longer one is unknown without a look

    @cached_property
    def _longest_head(self) -> int:
        return max((len(head) for head, _ in outlines_of(self.vocab)), default=0)

    @cached_property
    def _long_sizes(self) -> dict[str, int]:
        """For the head of each long symbol, the size of the longest that has it."""
        return dict(sorted((head, size) for head, size in outlines_of(self.vocab) if size > HEAD))

    def encode(self, word: str) -> list[int]:
        return [span.id for span in self.spans(word)]

    def encode_all(self, words: Sequence[str]) -> list[list[int]]:
        return list(map(self.encode, words))

    def spans(self, word: str) -> list[Span]:
        """The attempts that succeed. If they stop short of the end, the whole word is unknown."""
        length = len(self.spelling.letters(word))
        found = [Span(a.id, a.start, a.end) for a in self.attempts(word) if a.id is not None]
        complete = (found[-1].end if found else 0) == length
        return found if complete else [Span(self.unknown, 0, length)]

    def covered(self, word: str) -> list[Span]:
        return self.spans(word)

    def attempts(self, word: str, *, every_prefix: bool = False) -> Iterator[Lookup]:
        """Each look-up in turn: the rest of the word, then ever shorter prefixes of it.

        Prefixes longer than any symbol cannot succeed, and are tried only with `every_prefix`.
        """
        letters = self.spelling.letters(word)
        if len(letters) > self.longest_word:
            return
        start = 0
        while start < len(letters):
            prefix = self.spelling.prefix if start else ""
            reach = len(letters) if every_prefix else self._reach(prefix, letters, start)
            for end in range(min(start + reach, len(letters)), start, -1):
                symbol = prefix + letters[start:end]
                id = self.vocab.get(symbol)
                yield Lookup(symbol, start, end, id)
                if id is not None:
                    break
            else:
                return
            start = end

    def _reach(self, prefix: str, letters: str, start: int) -> int:
        """No symbol that fits here has more letters than this."""
        head = (prefix + letters[start : start + HEAD])[:HEAD]
        return self._long_sizes.get(head, self._longest_head)


def longest_match(word: str, vocabulary: Iterable[str]) -> list[str]:
    """How plain tokens and single letters would split a word, if their merges were forgotten.

    >>> longest_match("abc", {"ab", "bc"})
    ['ab', 'c']
    """
    model = WordPiece(dict.fromkeys([*word, *vocabulary], 0), Spelling(), 0, len(word))
    return [word[start:end] for _, start, end in model.spans(word)]

"""A vocabulary whose tokens are too long to be spelled all at once.

Once no pair occurs twice, training on unsplit text adds one neighbour after another to the same
token. Each of those tokens is nearly the whole of the next, and 150 kB of text gives gigabytes of
them. So a long symbol is known by its outline, and is spelled only when someone looks at it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, ValuesView
from typing import NoReturn

from bpe import limits
from bpe.errors import TokenizerError
from bpe.messages import Message

HEAD = 64  # a symbol of up to this many letters is its own head

Outline = tuple[str, int]  # a symbol's head, which is its first letters, and its size in letters


def outline(symbol: str) -> Outline:
    return symbol[:HEAD], len(symbol)


def check_letters(letters: int) -> None:
    """Refuse to spell out a vocabulary that has this many letters, if they are too many."""
    if letters > limits.VOCABULARY_LETTERS:
        raise _too_long(letters)


def _too_long(letters: int) -> TokenizerError:
    return TokenizerError(
        Message(
            "This vocabulary is too large to save or list. Its tokens have {letters} letters in "
            "all, and the limit is {limit}. Make fewer merges, or split the text into shorter "
            "words.",
            letters=letters,
            limit=limits.VOCABULARY_LETTERS,
        )
    )


class UnspelledVocab(Mapping[str, int]):
    """The ID of each symbol. Any symbol can be looked up, but to list them all is refused."""

    def __init__(self, outlines: Mapping[int, Outline], symbols: Sequence[str]) -> None:
        """`symbols` spells an ID when it is asked to."""
        self.outlines = outlines
        self.by_id = _Spellings(outlines, symbols)
        self._alike: dict[Outline, list[int]] = defaultdict(list)
        for id, known in outlines.items():
            self._alike[known].append(id)

    def __getitem__(self, symbol: str) -> int:
        for id in self._alike.get(outline(symbol), ()):
            if len(symbol) <= HEAD or self.by_id[id] == symbol:
                return id
        raise KeyError(symbol)

    def __len__(self) -> int:
        return len(self.outlines)

    def __iter__(self) -> NoReturn:
        raise _too_long(sum(size for _, size in self.outlines.values()))

    def values(self) -> ValuesView[int]:
        return {id: id for id in self.outlines}.values()


class _Spellings(Mapping[int, str]):
    def __init__(self, outlines: Mapping[int, Outline], symbols: Sequence[str]) -> None:
        self._outlines, self._symbols = outlines, symbols

    def __getitem__(self, id: int) -> str:
        head, size = self._outlines[id]
        return head if size <= HEAD else self._symbols[id]

    def __contains__(self, id: object) -> bool:
        return id in self._outlines

    def __iter__(self) -> Iterator[int]:
        return iter(self._outlines)

    def __len__(self) -> int:
        return len(self._outlines)


def check_spelled(vocab: Mapping[str, int]) -> None:
    """Refuse a vocabulary that cannot be listed, before any work that would go through it."""
    iter(vocab)  # an UnspelledVocab refuses here


def outlines_of(vocab: Mapping[str, int]) -> Iterator[Outline]:
    """The outline of each symbol of any vocabulary."""
    if isinstance(vocab, UnspelledVocab):
        return iter(vocab.outlines.values())
    return map(outline, vocab)

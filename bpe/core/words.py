"""What a tokenizer asks of any model about one word: its IDs, their places, and what is lost."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from bpe.core.model import Model, Span

_MOST_WORDS = 50_000
LONGEST_REMEMBERED = 40  # characters; a longer word seldom comes again
_MANY_WORDS = 2000


class WordCache(dict[str, tuple[int, ...]]):
    """Each word's IDs, worked out when first asked for. When it is full it starts afresh.

    It needs no lock: at worst, two threads work out the same answer.
    """

    def __init__(self, model: Model) -> None:
        self._model = model

    def __missing__(self, word: str) -> tuple[int, ...]:
        ids = tuple(self._model.encode(word))
        self._remember(word, ids)
        return ids

    def ids_of_each(self, words: list[str]) -> Iterable[Sequence[int]]:
        """Among many words, the new ones go to the model together."""
        if len(words) < _MANY_WORDS:
            return map(self.__getitem__, words)
        # All places of a word share one list, which is filled afterwards.
        ids_of: dict[str, list[int]] = defaultdict(list)
        in_order = list(map(ids_of.__getitem__, words))
        new = []
        for word, ids in ids_of.items():
            if known := self.get(word):
                ids += known
            else:
                new.append(word)
        for word, ids in zip(new, self._model.encode_all(new), strict=True):
            ids_of[word] += ids
            self._remember(word, ids)
        return in_order

    def _remember(self, word: str, ids: Sequence[int]) -> None:
        if len(self) >= _MOST_WORDS:
            self.clear()
        if len(word) <= LONGEST_REMEMBERED:
            self[word] = tuple(ids)  # unlike a list, the garbage collector soon ignores it


def in_characters(model: Model, word: str, spans: Iterable[Span]) -> list[Span]:
    """A word's spans, counted in its characters where the model counts in bytes."""
    owners = _owners(model, word)
    converted = []
    for id, start, end in spans:
        if start < end:
            converted.append(Span(id, owners[start], owners[end - 1] + 1))
        else:  # a separate end-of-word marker
            converted.append(Span(id, len(word), len(word)))
    return converted


def dropped(model: Model, word: str) -> str:
    """The characters of a word that have a letter for which the model gives no token."""
    if model.unknown is not None:
        return ""
    if model.rules and all(symbol in model.vocab for symbol in model.spelling.symbols(word)):
        return ""  # merging loses nothing
    kept = {letter for span in model.covered(word) for letter in range(span.start, span.end)}
    lost = {owner for letter, owner in enumerate(_owners(model, word)) if letter not in kept}
    return "".join(word[owner] for owner in sorted(lost))


def _owners(model: Model, word: str) -> Sequence[int]:
    """For each letter of a word, the index of the character that it is part of."""
    if word.isascii() or not model.spelling.byte_level:
        return range(len(word))
    return [i for i, character in enumerate(word) for _ in character.encode()]

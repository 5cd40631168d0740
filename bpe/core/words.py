"""What a tokenizer asks of any model about one word: its IDs, their places, and what is lost."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count, islice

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
        ids = tuple(self._model.encode(word))  # unlike a list, the garbage collector ignores it
        self._remember({word: ids})
        return ids

    def ids(self, words: list[str]) -> list[int]:
        """The IDs of some words, end to end. Among many, the new ones go to the model together."""
        ids: list[int] = []
        if len(words) < _MANY_WORDS:
            for word in words:
                ids += self[word]
            return ids

        # Looking a word up is most of the work, so it is done once, to give the word a number.
        number_of: dict[str, int] = defaultdict(count().__next__)
        numbers = list(map(number_of.__getitem__, words))
        new = [word for word in number_of if word not in self]
        encoded = dict(zip(new, map(tuple, self._model.encode_all(new)), strict=True))
        by_number = [encoded.get(word) or self[word] for word in number_of]
        self._remember(encoded)
        for number in numbers:
            ids += by_number[number]
        return ids

    def _remember(self, encoded: Mapping[str, tuple[int, ...]]) -> None:
        if len(self) + len(encoded) > _MOST_WORDS:
            self.clear()
        for word, ids in islice(encoded.items(), _MOST_WORDS):
            if len(word) <= LONGEST_REMEMBERED:
                self[word] = ids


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

"""What a tokenizer asks of any model about one word: its IDs, their places, and what is lost."""

from collections.abc import Iterable, Sequence

from bpe.core.model import Model, Span

_MOST_WORDS = 50_000
_LONGEST_WORD = 40  # a longer one seldom comes again


class WordCache(dict[str, tuple[int, ...]]):
    """Each word's IDs, worked out when first asked for. When it is full it starts afresh.

    It needs no lock: at worst, two threads work out the same answer.
    """

    def __init__(self, model: Model) -> None:
        self._encode = model.encode

    def __missing__(self, word: str) -> tuple[int, ...]:
        ids = tuple(self._encode(word))  # unlike a list, the garbage collector soon ignores it
        if len(self) >= _MOST_WORDS:
            self.clear()
        if len(word) <= _LONGEST_WORD:
            self[word] = ids
        return ids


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
    kept = {letter for span in model.covered(word) for letter in range(span.start, span.end)}
    lost = {owner for letter, owner in enumerate(_owners(model, word)) if letter not in kept}
    return "".join(word[owner] for owner in sorted(lost))


def _owners(model: Model, word: str) -> Sequence[int]:
    """For each letter of a word, the index of the character that it is part of."""
    if word.isascii() or not model.spelling.byte_level:
        return range(len(word))
    return [i for i, character in enumerate(word) for _ in character.encode()]

"""Where a word's tokens stand in it, and which of its characters get no token."""

from collections.abc import Iterable, Sequence

from bpe.core.model import Model, Span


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

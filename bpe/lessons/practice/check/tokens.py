"""What a token may mean, as a student or their program wrote it."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from unicodedata import normalize

from bpe.core.alphabet import END_OF_WORD, Spelling, spell_bytes, well_formed
from bpe.core.readable import SIGNS
from bpe.inputs.tables import is_formula
from bpe.lessons.practice.check.literals import literal

_MARKERS = ("</w>", "_", "</W>", "<eow>", "<EOW>", "$")
# The app's own signs, among which Ġ is a letter, and then those of vocabulary files as well.
_SHOWN_SIGNS = {ord(sign): ord(character) for character, sign in SIGNS.items()}
_SIGNS = _SHOWN_SIGNS | str.maketrans("ĠĊĉč▁", " \n\t\r ")
_MARKED = Spelling(suffix=END_OF_WORD), Spelling(byte_level=True, suffix=END_OF_WORD)
_LONGEST_KEPT = 100  # characters of a token whose meanings are cached


def symbols(token: str | bytes, spelling: Spelling) -> tuple[str, ...]:
    """Every symbol that a written token may stand for, the most literal first.

    >>> symbols("Ġr", Spelling())
    ('Ġr', ' r')
    """
    read = _symbols if len(token) <= _LONGEST_KEPT else _symbols.__wrapped__
    return read(token, spelling)


def meanings(token: str | bytes) -> set[str]:
    """The symbols that a token may stand for under any settings."""
    return {symbol for spelling in _MARKED for symbol in symbols(token, spelling)}


def is_letter(token: str | bytes) -> bool:
    """Whether a token can be in an alphabet, as both of a first merge must be.

    >>> is_letter("'t</w>'"), is_letter("es")
    (True, False)
    """
    return any(len(symbol.removesuffix(END_OF_WORD)) <= 1 for symbol in meanings(token))


def has_marker(token: str | bytes) -> bool:
    return any(symbol.endswith(END_OF_WORD) for symbol in meanings(token))


def written(token: str | bytes) -> str:
    """A token for a message, without the quotes that it was printed in."""
    if isinstance(token, bytes):
        return token.decode(errors="backslashreplace")
    return token[1:-1] if len(token) > 2 and token[0] == token[-1] in "'\"" else token


@lru_cache(maxsize=20_000)
def _symbols(token: str | bytes, spelling: Spelling) -> tuple[str, ...]:
    found: list[str] = []
    for form in _unquoted(token):
        found += _letters(form, spelling)
        for marker in _MARKERS if spelling.suffix else ():
            if form[-len(marker) :] in (marker, marker.encode()):
                found += (s + spelling.suffix for s in _letters(form[: -len(marker)], spelling))
    return tuple(dict.fromkeys(found))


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
        if token[0] == token[-1]:
            yield token[1:-1]  # f"'{token}'" escapes nothing


def _letters(form: str | bytes, spelling: Spelling) -> Iterator[str]:
    if isinstance(form, bytes):
        with suppress(UnicodeDecodeError):
            yield spell_bytes(form) if spelling.byte_level else form.decode()
        return
    yield form
    unsigned = form.translate(_SHOWN_SIGNS), form.translate(_SIGNS), form.replace("_", " ")
    for plain in (form, *unsigned, normalize("NFC", form)):
        yield spelling.letters(plain)

"""What a token may mean, as a student or their program wrote it."""

import ast
import json
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from unicodedata import normalize

from bpe.core.alphabet import END_OF_WORD, Piece, Spelling, spell_bytes, well_formed
from bpe.core.readable import SIGNS, label
from bpe.inputs.tables import is_formula
from bpe.messages import Message

Listed = tuple[str | bytes, str | bytes]  # a merge, with its tokens as the student wrote them

MARKER = "</w>"  # markers.py finds any other spelling
# The app's own signs, among which Ġ is a letter, and then those of vocabulary files as well.
_SHOWN_SIGNS = {ord(sign): ord(character) for character, sign in SIGNS.items()}
_SIGNS = _SHOWN_SIGNS | str.maketrans("ĠĊĉč▁", " \n\t\r ")
_LONGEST_KEPT = 100  # characters of a token whose meanings are cached


class NotPlainData(SyntaxError):
    """Python that is valid, but that we do not read."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason


def symbols(token: str | bytes, spelling: Spelling) -> tuple[str, ...]:
    """Every symbol that a written token may stand for, the most literal first.

    >>> symbols("Ġr", Spelling())
    ('Ġr', ' r')
    """
    read = _symbols if len(token) <= _LONGEST_KEPT else _symbols.__wrapped__
    return read(token, spelling)


def plain(token: str | bytes) -> bytes:
    """A token without its quotes and escapes, as bytes, so that any two can be joined.

    >>> plain(r"'a\\n'"), plain("é")
    (b'a\\n', b'\\xc3\\xa9')
    """
    as_written, *unquoted = _unquoted(token)
    form = unquoted[0] if unquoted else as_written
    return form if isinstance(form, bytes) else form.encode()


def unsigned(text: str) -> str:
    """A text with spaces and line ends in place of the signs for them."""
    return text.translate(_SIGNS)


def shown(token: str | bytes) -> str:
    """A token for a message or a picture, without the quotes that it was printed in."""
    return label(Piece("", plain(token)))


def literal(text: str) -> object:
    """The value that a text spells out. All that is not plain data is a SyntaxError."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about escapes such as "\d"
            return ast.literal_eval(text)
    except (ValueError, TypeError, OverflowError):
        raise NotPlainData(
            Message(
                "It holds more than plain values, and code is never run.", "of a text in Python"
            )
        ) from None
    except (MemoryError, RecursionError):
        raise NotPlainData(Message("It is nested too deeply.", "of a text in Python")) from None


@lru_cache(maxsize=50_000)
def _symbols(token: str | bytes, spelling: Spelling) -> tuple[str, ...]:
    found: list[str] = []
    for form in _unquoted(token):
        found += _letters(form, spelling)
        if spelling.suffix == END_OF_WORD and form[-len(MARKER) :] in (MARKER, MARKER.encode()):
            found += (s + END_OF_WORD for s in _letters(form[: -len(MARKER)], spelling))
    return tuple(dict.fromkeys(found))


def _unquoted(token: str | bytes) -> Iterator[str | bytes]:
    yield token
    if isinstance(token, bytes):
        return
    if len(token) > 2 and token.endswith(("'", '"')):
        for read in (json.loads, literal):
            with suppress(ValueError, SyntaxError, RecursionError):
                if isinstance(value := read(token), str | bytes):
                    yield well_formed(value) if isinstance(value, str) else value
        if token[0] == token[-1]:
            yield token[1:-1]  # f"'{token}'" escapes nothing
    if token.startswith("'") and is_formula(token[1:]):
        yield token[1:]  # a CSV file guards what a spreadsheet would take for a formula


def _letters(form: str | bytes, spelling: Spelling) -> Iterator[str]:
    if isinstance(form, bytes):
        with suppress(UnicodeDecodeError):
            yield spell_bytes(form) if spelling.byte_level else form.decode()
        return
    yield form
    spaced = form.translate(_SHOWN_SIGNS), unsigned(form), form.replace("_", " ")
    for text in (form, *spaced, normalize("NFC", form)):
        yield spelling.letters(text)

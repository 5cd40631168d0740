"""How vocabularies spell tokens: the byte alphabet, and the markers for a word's edges."""

import codecs
import re
from dataclasses import dataclass
from typing import Literal

# Markers are lone surrogates, which `well_formed` keeps out of all text. So a corpus that
# contains "</w>" or "##" can never be mistaken for a marker.
END_OF_WORD = "\ud800"
CONTINUES = "\ud801"
# SentencePiece writes a space as "▁". Our own vocabularies write a "▁" that was in the text as
# a noncharacter, which Unicode sets aside for such uses, so that decoding tells the two apart.
SPACE_MARK = "▁"
LITERAL_SPACE_MARK = "\ufdd0"
_SURROGATE = re.compile("[\ud800-\udfff]")
_FALLBACK_BYTE = re.compile("<0x([0-9A-F]{2})>")

# Vocabulary files spell 188 bytes as themselves, and move the 68 invisible ones to U+0100 onward.
_INVISIBLE = [*range(0x21), *range(0x7F, 0xA1), 0xAD]
_MOVED = {byte: 0x100 + place for place, byte in enumerate(_INVISIBLE)}
BYTE_ALPHABET = "".join(chr(_MOVED.get(byte, byte)) for byte in range(256))
_BYTE_OF = {ord(letter): byte for byte, letter in enumerate(BYTE_ALPHABET)}


def well_formed(text: str) -> str:
    """Replace each lone surrogate, which UTF-8 cannot hold, with U+FFFD."""
    try:
        text.encode()  # which is several times quicker than a search
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text


def spell_bytes(data: bytes) -> str:
    """Spell bytes in the byte alphabet, a letter for each.

    >>> spell_bytes(" é\\n".encode())
    'ĠÃ©Ċ'
    """
    return codecs.charmap_decode(data, "strict", BYTE_ALPHABET)[0]


def read_bytes(letters: str) -> bytes:
    """Undo `spell_bytes`. What is not written in the byte alphabet is ordinary text.

    >>> read_bytes("ĠÃ©Ċ").decode()
    ' é\\n'
    """
    try:
        return codecs.charmap_encode(letters, "strict", _BYTE_OF)[0]
    except UnicodeEncodeError:
        return letters.encode()


def fallback_byte(symbol: str) -> bytes:
    """The byte that a symbol such as "<0xE6>" names. For any other symbol, nothing."""
    match = _FALLBACK_BYTE.fullmatch(symbol)
    return bytes.fromhex(match[1]) if match else b""


def raw_form(symbol: str) -> str:
    """A symbol as a vocabulary file writes it.

    >>> raw_form("est" + END_OF_WORD)
    'est</w>'
    """
    return symbol.replace(END_OF_WORD, "</w>").replace(CONTINUES, "##")


@dataclass(frozen=True, slots=True)
class Piece:
    """An entry of a vocabulary, apart from any text that it occurs in."""

    raw: str
    bytes: bytes  # what it stands for, without markers
    prefix: str = ""  # "##" if it continues a word
    suffix: str = ""  # "</w>" if it ends one
    kind: Literal["text", "special", "unknown"] = "text"

    @property
    def text(self) -> str:
        """The bytes as text, with any part of a character in hex.

        >>> Piece("ðŁ", b"\\xf0\\x9f").text
        '\\\\xf0\\\\x9f'
        """
        return self.bytes.decode(errors="backslashreplace")


@dataclass(frozen=True)
class Spelling:
    """One vocabulary's conventions. A *symbol* is a token as spelled by them."""

    byte_level: bool = False
    prefix: str = ""  # on every symbol but a word's first
    suffix: str = ""  # on a word's last symbol...
    separate_suffix: bool = False  # ...or after it, as a symbol of its own
    space: str = " "  # SentencePiece writes "▁"
    byte_fallback: bool = False  # "<0xE6>" is a byte

    def letters(self, word: str) -> str:
        """A word in the alphabet: its characters, or a letter for each of its bytes."""
        return spell_bytes(word.encode()) if self.byte_level else word

    def symbols(self, word: str) -> list[str]:
        """The symbols that a word starts from, before any merge.

        >>> Spelling(suffix="</w>").symbols("low")
        ['l', 'o', 'w</w>']
        """
        symbols = list(self.letters(word))
        if self.prefix:
            symbols[1:] = [self.prefix + letter for letter in symbols[1:]]
        if self.separate_suffix:
            symbols.append(self.suffix)
        elif self.suffix and symbols:
            symbols[-1] += self.suffix
        return symbols

    def join(self, left: str, right: str) -> str:
        """The symbol that a merge makes.

        >>> Spelling(prefix="##").join("##g", "##s")
        '##gs'
        """
        return left + right.removeprefix(self.prefix)

    def read(self, symbol: str) -> Piece:
        """What a symbol stands for.

        >>> Spelling(byte_level=True).read("Ġthe").text
        ' the'
        """
        if self.byte_fallback and (byte := fallback_byte(symbol)):
            return Piece(symbol, byte)
        prefix = self.prefix if symbol.startswith(self.prefix) and symbol != self.prefix else ""
        suffix = self.suffix if symbol.endswith(self.suffix) else ""
        body = symbol[len(prefix) : len(symbol) - len(suffix)]
        return Piece(raw_form(symbol), self.meaning(body), raw_form(prefix), raw_form(suffix))

    def meaning(self, letters: str) -> bytes:
        """The bytes that some letters stand for."""
        if self.byte_level:
            return read_bytes(letters)
        if self.space != " ":
            letters = letters.replace(self.space, " ").replace(LITERAL_SPACE_MARK, self.space)
        return letters.encode()

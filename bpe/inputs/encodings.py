"""Which encoding a file has: chardet tells, or else the user is asked."""

import chardet

from bpe.errors import OpenSetting, TokenizerError, quoted
from bpe.messages import Message, Wording

# For menus and messages. Any other codec of Python's may be named too.
ENCODINGS: dict[str, Wording] = {
    "utf-8": "UTF-8",
    "cp1252": Message("Windows-1252 (Western European)"),
    "mac-roman": "Mac Roman",
    "cp850": Message("DOS (Western European)"),
    "cp1250": Message("Windows-1250 (Central European)"),
    "iso8859-2": Message("ISO 8859-2 (Central European)"),
    "cp1251": Message("Windows-1251 (Cyrillic)"),
    "koi8-r": Message("KOI8-R (Russian)"),
    "cp1253": Message("Windows-1253 (Greek)"),
    "cp1254": Message("Windows-1254 (Turkish)"),
    "cp1255": Message("Windows-1255 (Hebrew)"),
    "cp1256": Message("Windows-1256 (Arabic)"),
    "cp1257": Message("Windows-1257 (Baltic)"),
    "cp1258": Message("Windows-1258 (Vietnamese)"),
    "cp874": Message("Windows-874 (Thai)"),
    "gb18030": Message("GB 18030 (Simplified Chinese)"),
    "cp950": Message("Big5 (Traditional Chinese)"),
    "cp932": Message("Shift JIS (Japanese)"),
    "euc_jis_2004": Message("EUC-JP (Japanese)"),
    "cp949": Message("EUC-KR (Korean)"),
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
}
_EVIDENT = ("utf-8", "utf-8-sig", "utf-16", "utf-32")  # the last three have a byte-order mark
_SURE = 0.4  # of chardet's confidence; below it, its answer is often wrong


def encoding_of(name: str, data: bytes, given: str | None = None) -> str:
    """The encoding of the file called `name`.

    `given` does not apply to a file that shows what it is, by a byte-order mark or by characters
    in UTF-8. So one choice can serve a mix of files.

    >>> encoding_of("a.txt", "né".encode(), "cp1251"), encoding_of("a.txt", b"n\\xe9", "cp1251")
    ('utf-8', 'cp1251')
    """
    if given and not is_encoding(given):
        raise TokenizerError(
            Message(
                "{name} is not a text encoding. Use a name such as utf-8 or cp1252.",
                name=quoted(given),
            )
        )
    found = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True, compat_names=False)
    guess = found["encoding"]
    if guess in _EVIDENT:
        return guess
    if given:
        return given
    if not guess:
        problem = Message(
            "{file} seems to be binary data. If it is text, say which encoding it has.", file=name
        )
        raise OpenSetting(problem, "encoding", ["utf-8"])
    if found["confidence"] < _SURE:
        problem = Message(
            "{file} is not UTF-8, and its encoding is unclear. It may be {encoding}.",
            file=name,
            encoding=label_of(guess),
        )
        raise OpenSetting(problem, "encoding", list(dict.fromkeys([guess, "cp1252", "utf-8"])))
    return guess


def is_encoding(name: str) -> bool:
    """Whether Python can turn bytes into text with the codec of this name."""
    try:
        b"text".decode(name, "ignore")
    except (LookupError, ValueError):
        return False
    return True


def label_of(encoding: str) -> Wording:
    return ENCODINGS.get(encoding, encoding.upper().removesuffix("-SIG"))

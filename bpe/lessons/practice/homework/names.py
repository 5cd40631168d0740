"""Students' names: how one is shown, and when two are the same student's."""

import re
from unicodedata import ucd_3_2_0

from bpe.core.alphabet import well_formed
from bpe.core.unicode import WHITE_SPACE

LONGEST_NAME = 80
_GAPS = re.compile(rf"[{WHITE_SPACE}\x00-\x1f\x7f-\x9f]+")
_ALIKE = str.maketrans({"İ": "i", "ı": "i", "’": "'", "‘": "'"})  # keyboards differ on these


def tidied(text: str) -> str:
    """On one line, with single spaces, and nothing that a terminal would obey."""
    return _GAPS.sub(" ", well_formed(text)).strip(" ")


def identity(name: str) -> str:
    """What a student's questions follow from. Spacing and letter case make no difference.

    Python keeps the tables of Unicode 3.2 for good, and a letter's folded case never changes.
    Newer characters stay as they are, since one machine may know them and another not.

    >>> identity("Ana Silva") == identity(" ana  silva") == "ana silva"
    True
    """
    normal = ucd_3_2_0.normalize("NFKC", name).translate(_ALIKE)
    return tidied("".join(map(_folded, normal)))


def _folded(character: str) -> str:
    category = ucd_3_2_0.category(character)
    if category == "Cf":  # invisible, such as the direction mark that comes with a pasted name
        return ""
    return character if category == "Cn" else character.casefold()

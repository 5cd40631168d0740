"""Students' names: how one is shown, and when two are the same student's."""

import re
from itertools import groupby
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
    runs = ((is_new, "".join(run)) for is_new, run in groupby(name, _is_new))
    return tidied("".join(run if is_new else _folded(run) for is_new, run in runs))


def _is_new(character: str) -> bool:
    return ucd_3_2_0.category(character) == "Cn"


def _folded(text: str) -> str:
    """Without what is invisible, such as the direction mark that comes with a pasted name."""
    shown = "".join(c for c in text if ucd_3_2_0.category(c) != "Cf")
    return ucd_3_2_0.normalize("NFKC", shown).translate(_ALIKE).casefold()

"""Reading a typed answer.

It is read in one way for all languages, since a teacher may mark in another than the student's.
No answer is a fraction, so a point or a comma before three digits is a mark between thousands.
"""

import re

from bpe.errors import TokenizerError, quoted
from bpe.messages import Message

_AS_ASCII = str.maketrans("，．＝\u00a0\u2009\u202f\u3000", ",.=    ")
_NUMBER = re.compile(
    r"""
    (?:.*=\ *)?                          # a sum
    (?P<digits>
        (?![0０])\d{1,3} (?P<mark>[ ,.'’]) \d{3} (?:(?P=mark)\d{3}){0,3}
        | \d{1,15}
    )
    (?:[.,]0)?
    (?P<noun>[^\d=]*)                    # in any language
    """,
    re.VERBOSE,
)
# What would make it another number: "2 mil" and "2千" are not 2.
_NO_NOUN = re.compile(r"(?i) *(?:[十百千万萬亿億½¼¾²³]|(?:k|mil)\b|mil[hl]|hundred|thousand)")


def whole_number(typed: str) -> str:
    """A whole number, with or without its noun and a mark between the thousands.

    >>> [whole_number(typed) for typed in (" 50,257 tokens", "1.234", "１４个", "4 + 3 = 7")]
    ['50257', '1234', '14', '7']
    """
    match = _NUMBER.fullmatch(typed.translate(_AS_ASCII).strip())
    if not match or _NO_NOUN.match(match["noun"]):
        raise TokenizerError(
            Message("{answer} is not a whole number. Write one, such as 14.", answer=quoted(typed))
        )
    return str(int(re.sub(r"\D", "", match["digits"])))

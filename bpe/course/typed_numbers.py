"""Numbers in a text field, as the visitor's language writes them. A link always has 0.5."""

import re
import unicodedata
from decimal import Decimal

from babel.numbers import NumberFormatError, get_decimal_symbol, get_group_symbol, parse_decimal

from bpe.errors import TokenizerError, quoted
from bpe.messages import Message, locale

_DIGITS_AND_MARKS = re.compile(r"[0-9.,]{1,24}")
_ONE_MARK = re.compile(r"[0-9]{1,12}[.,][0-9]{1,12}")


def written(value: float) -> str:
    """With no thousands mark, so that it can be read again in only one way.

    >>> written(1234.5), written(2.0), written(1e-7)
    ('1234.5', '2', '0.0000001')
    """
    digits = f"{Decimal(str(value)).normalize():f}"
    return digits.replace(".", get_decimal_symbol(locale()))


def read(typed: str, most: float) -> float:
    """A number from 0 to `most`. One that another country would read otherwise is refused.

    A lone mark that cannot separate thousands is a decimal mark, as the point is in Mexico.

    >>> read("1,234.5", most=2000), read("0,5", most=2000)
    (1234.5, 0.5)
    """
    text = unicodedata.normalize("NFKC", typed).strip()  # a Chinese keyboard has wide digits
    value = _parsed(text)
    if value is not None and re.fullmatch(rf"\d+[{get_group_symbol(locale())}]\d+", text):
        raise TokenizerError(
            Message(
                "{typed} can be read in two ways. Write {whole} or {fraction}.",
                typed=quoted(typed),
                whole=written(value),
                fraction=written(value / 1000),
            )
        )
    if value is None and _ONE_MARK.fullmatch(text):
        value = float(text.replace(",", "."))
    if value is None or value > most:
        raise TokenizerError(
            Message(
                "{typed} cannot be used. Write a number from 0 to {most}, as in {example}.",
                typed=quoted(typed),
                most=round(most),
                example=written(0.5),
            )
        )
    return value


def _parsed(text: str) -> float | None:
    if not _DIGITS_AND_MARKS.fullmatch(text):
        return None
    try:
        return float(parse_decimal(text, locale(), strict=True))
    except NumberFormatError:
        return None

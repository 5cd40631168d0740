"""Numbers in the current language, and a cache for what is worded."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar, TypeVarTuple

from babel.numbers import get_decimal_symbol

from bpe.messages import language, locale, number

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


def cached_by_language(most: int) -> Callable[[Callable[[*Ts], T]], Callable[[*Ts], T]]:
    """`lru_cache`, for a function whose result holds worded text. Each language has its own."""

    def decorate(function: Callable[[*Ts], T]) -> Callable[[*Ts], T]:
        @lru_cache(maxsize=most)
        def cached(_language: str, arguments: tuple[*Ts]) -> T:
            return function(*arguments)

        @wraps(function)
        def in_current_language(*arguments: *Ts) -> T:
            return cached(language.get(), arguments)

        return in_current_language

    return decorate


@cached_by_language(4096)
def whole(value: int) -> str:
    """With its thousands marks. A frame has dozens of numbers, and most come again in the next."""
    return str(number(value))


def significant(value: float, digits: int) -> str:
    """
    >>> significant(0.00544218, 4), significant(1.5e-9, 4)
    ('0.005442', '1.5e-09')
    """
    return f"{value:.{digits}g}".replace(".", get_decimal_symbol(locale()))

"""All that a visitor reads, as whole messages that are worded in the visitor's language.

A message's English pattern is its key in the gettext catalogs of `locale/`. Patterns are in ICU's
MessageFormat. Outside the app the language is always English.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, partial, reduce
from importlib.resources import files
from numbers import Integral, Real
from typing import Any, Literal, LiteralString, TypeAlias, TypeVar

from babel.lists import format_list
from babel.messages.pofile import read_po
from icu4py.messageformat import MessageFormat

T = TypeVar("T")

# The name of each in links and of its catalog, and the locale of its numbers, lists and plurals.
LANGUAGES = {
    "en": "en_GB",
    "pt": "pt_BR",
    "es": "es",
    "zh": "zh_Hans",
}
ENGLISH = "en"

language = ContextVar("language", default=ENGLISH)

TAG = re.compile(r"<(/?)(b|i|code|mark)>")  # becomes an element in a picture
TERM = re.compile(r"\[\[([^|\]]+)(?:\|([^\]]+))?\]\]")  # of the glossary: [[pair]], [[pairs|pair]]
_SLOT = "\0"  # stands around a value's name, so that ICU never reads a user's text
_GROUPED = "group-on-aligned"  # or Spanish would have 5340 beside a pattern's or an axis's 5.340


class OwnWords(str):
    """A stretch of a message that is no value. Only here do tags and terms count as such."""


class Message:
    """A pattern and its values. It is put into words only when it is shown, so it can be kept.

    A value is a number, a text, another message, or a picture. A `context` tells apart two meanings
    of one English pattern, and explains it to a translator.

    >>> merges = Message("{count, plural, one {# merge} other {# merges}}", count=1200)
    >>> print(Message("{name} has learned {merges}.", name="{BPE}", merges=merges))
    {BPE} has learned 1,200 merges.
    """

    def __init__(self, pattern: LiteralString, context: LiteralString = "", /, **values: object):
        self.pattern: str = pattern
        self.context, self.values = context, values

    def parts(self) -> Iterator[object]:
        """Its own words and its values, in the order that the language gives them."""
        arguments: dict[str, Any] = {
            name: _argument(name, value) for name, value in self.values.items()
        }
        worded = _formatter(self._local_pattern(), locale()).format(arguments)
        for index, stretch in enumerate(worded.split(_SLOT)):
            value = self.values[stretch] if index % 2 else OwnWords(stretch)
            if isinstance(value, Message):
                yield from value.parts()
            elif value != "":
                yield value

    def _local_pattern(self) -> str:
        return translation(self.pattern, self.context)

    def __str__(self) -> str:
        return "".join(plain(p) if isinstance(p, OwnWords) else str(p) for p in self.parts())

    def __repr__(self) -> str:
        return f"Message({in_english(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.pattern, self.context))


Wording: TypeAlias = Message | str  # a `str` is a name, a user's text, or worded already


def tr(pattern: LiteralString, context: LiteralString = "", /, **values: object) -> str:
    """A message, translated at once. It is for the screen, and must not be kept."""
    return str(Message(pattern, context, **values))


def in_english(words: Wording) -> str:
    """For what must be the same whoever makes it, such as a CSV or a file's name."""
    with in_language(ENGLISH):
        return str(words)


def untranslated(text: str) -> Message:
    """What only a programmer or the command's user can see, and so stays in English."""
    return _Neutral("{text}", text=text)


def number(value: float, decimals: int = 0) -> Message:
    """
    >>> print(number(1234.56, 1))
    1,234.6
    """
    return _Neutral(f"{{value, number, ::{_GROUPED} .{'0' * decimals}}}", value=value)


def percent(share: float, decimals: int = 0) -> Message:
    """
    >>> print(percent(0.256))
    26%
    """
    return _Neutral(f"{{share, number, ::%x100 .{'0' * decimals}}}", share=share)


def listed(items: Iterable[object], style: Literal["standard", "or"] = "standard") -> Message:
    """
    >>> print(listed("abc"), "/", listed([1, 2], "or"))
    a, b and c / 1 or 2
    """
    return _List(style, **{f"item{index}": item for index, item in enumerate(items)})


def sentences(*whole: Wording | None) -> Message:
    """Whole sentences, one after another. Those that are None or empty are left out.

    >>> print(sentences("It is right.", None, "Go on."))
    It is right. Go on.
    """
    first, *rest = [each for each in whole if each] or [""]
    start = first if isinstance(first, Message) else untranslated(first)
    return reduce(_followed, rest, start)


def _followed(first: Message, second: Wording) -> Message:
    return Message("{first} {second}", "two sentences", first=first, second=second)


class _Neutral(Message):
    """A pattern that has no words, and so no translation."""

    def _local_pattern(self) -> str:
        return self.pattern


class _List(Message):
    def _local_pattern(self) -> str:
        slots = [f"{{{name}}}" for name in self.values]
        return format_list(slots, "or" if self.pattern == "or" else "standard", locale())


@contextmanager
def in_language(code: str) -> Iterator[None]:
    before = language.set(code)
    try:
        yield
    finally:
        language.reset(before)


def bound(function: Callable[..., T]) -> Callable[..., T]:
    """The function, tied to the current language, for another thread or process to call."""
    return partial(_call_in, language.get(), function)


def _call_in(code: str, function: Callable[..., T], /, *arguments: object, **named: object) -> T:
    with in_language(code):
        return function(*arguments, **named)


def locale() -> str:
    """The current language, as Babel and ICU know it."""
    return LANGUAGES[language.get()]


def translation(english: str, context: str = "") -> str:
    """What the current language's catalog has for a pattern, or for a built-in lesson's text."""
    return _catalog(language.get()).get((english, context), english)


def plain(words: str) -> str:
    """Own words without their tags, and without the marks around terms."""
    return TAG.sub("", TERM.sub(r"\1", words))


@cache
def _catalog(code: str) -> dict[tuple[str, str], str]:
    if code == ENGLISH:
        return {}
    with (files("bpe") / "locale" / f"{code}.po").open("rb") as file:
        entries = [entry for entry in read_po(file) if entry.string and not entry.fuzzy]
    return {(str(e.id), e.context or ""): str(e.string) for e in entries if e.id}


@lru_cache(maxsize=10_000)
def _formatter(pattern: str, locale: str) -> MessageFormat:
    return MessageFormat(pattern, locale)


def _argument(name: str, value: object) -> int | float | str:
    if isinstance(value, Integral):
        return int(value)
    return float(value) if isinstance(value, Real) else f"{_SLOT}{name}{_SLOT}"

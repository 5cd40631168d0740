"""The types of value that a key can have, and how each is written in a link."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar
from urllib.parse import quote, unquote

from bpe.inputs.files import File
from bpe.messages import Message, Wording, listed

T = TypeVar("T")

Uploads = tuple[File, ...]
Stored = str | Uploads  # a value as links and lesson files hold it
# From some files, their encoding and their kind, plain files that hold only what is read of them.
AsRead = Callable[[Uploads, str | None, str | None], Uploads]


class ValueType(ABC, Generic[T]):
    is_personal: ClassVar[bool] = False  # whether a value may hold someone's own words

    @abstractmethod
    def expected(self) -> Wording:
        """What a value may be, for the notice about a link that gives another."""

    @abstractmethod
    def parse(self, stored: Stored) -> T:
        """The value, or a ValueError if it is not of this type."""

    def store(self, value: T) -> Stored:
        return str(value)


@dataclass(frozen=True)
class Text(ValueType[str]):
    is_personal: ClassVar[bool] = True

    description: Wording = Message("a text")  # noqa: RUF009 (it never changes)
    fits: Callable[[str], bool] = lambda _: True

    def expected(self) -> Wording:
        return self.description

    def parse(self, stored: Stored) -> str:
        if not self.fits(text := _text(stored)):
            raise ValueError(stored)
        return text


class Flag(ValueType[bool]):
    def expected(self) -> Wording:
        return Message("0 or 1")

    def parse(self, stored: Stored) -> bool:
        if stored not in ("0", "1"):
            raise ValueError(stored)
        return stored == "1"

    def store(self, value: bool) -> str:
        return "1" if value else "0"


@dataclass(frozen=True)
class Whole(ValueType[int]):
    least: int = 0
    most: int = 10**9

    def expected(self) -> Wording:
        return Message("a whole number from {least} to {most}", least=self.least, most=self.most)

    def parse(self, stored: Stored) -> int:
        if not self.least <= (number := int(_text(stored))) <= self.most:
            raise ValueError(stored)
        return number


@dataclass(frozen=True)
class Amount(ValueType[float]):
    most: float

    def expected(self) -> Wording:
        return Message("a number from 0 to {most}", most=round(self.most))

    def parse(self, stored: Stored) -> float:
        if not 0 <= (number := float(_text(stored))) <= self.most:
            raise ValueError(stored)
        return number


@dataclass(frozen=True)
class OneOf(ValueType[str]):
    """`options` maps each stable value to its label. Without any, the page supplies them."""

    options: Mapping[str, Wording] = field(default_factory=dict)

    def expected(self) -> Wording:
        if names := list(self.options)[:20]:
            return Message("one of {names}", names=listed(names, "or"))
        return Message("one of those on its menu")

    def parse(self, stored: Stored) -> str:
        if (value := _text(stored)) not in self.options:
            raise ValueError(stored)
        return value


@dataclass(frozen=True)
class SomeOf(ValueType[Sequence[str]]):
    options: Mapping[str, Wording] = field(default_factory=dict)
    most: int | None = None

    def expected(self) -> Wording:
        return Message("some of those on its menu, with commas between")

    def parse(self, stored: Stored) -> list[str]:
        picked = list(dict.fromkeys(unquote(item) for item in _text(stored).split(",") if item))
        if not self.options.keys() >= set(picked):
            raise ValueError(stored)
        return picked[: self.most]

    def store(self, value: Sequence[str]) -> str:
        return ",".join(quote(item) for item in value)


@dataclass(frozen=True)
class Files(ValueType[Uploads]):
    is_personal: ClassVar[bool] = True

    limit: int  # bytes
    as_read: AsRead | None = None  # for Share; None if all of each file is read
    encoding_key: str = ""  # the name of the key that says how they are decoded

    def expected(self) -> Wording:
        return Message("uploaded files")

    def parse(self, stored: Stored) -> Uploads:
        if isinstance(stored, str):
            raise ValueError(stored)
        return stored

    def store(self, value: Uploads) -> Uploads:
        return value


def _text(stored: Stored) -> str:
    if not isinstance(stored, str):
        raise ValueError(stored)
    return stored

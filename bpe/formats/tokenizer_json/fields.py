"""Reading a JSON object whose every field may be missing or of the wrong kind."""

import dataclasses
from dataclasses import MISSING, dataclass
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from bpe.core.alphabet import well_formed
from bpe.core.pipeline.patterns import Pattern
from bpe.errors import TokenizerError, quoted

T = TypeVar("T")

LARGEST_ID = 2**32 - 1
_KINDS = {
    bool: "true or false",
    int: f"a whole number from 0 to {LARGEST_ID:,}",
    str: "a text",
    list: "a list",
    dict: "an object",
}


def is_id(value: object) -> bool:
    return type(value) is int and 0 <= value <= LARGEST_ID


@dataclass(frozen=True)
class Fields:
    """A JSON object, and its place in the file, for messages.

    >>> Fields({"size": "big"}, "model").get("size", bool)
    Traceback (most recent call last):
    bpe.errors.TokenizerError: model.size must be true or false. Correct it, or use the original.
    """

    values: dict[str, Any]
    place: str = ""
    markers: str = ""  # the lone surrogates that its texts may hold

    def wrong(self, key: str, problem: str) -> TokenizerError:
        return TokenizerError(f"{self._at(key)} {problem}. Correct it, or use the original.")

    def has(self, key: str) -> bool:
        return self.values.get(key) is not None

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        """A field's value. With no default, it must be there."""
        value = self.values[key] if self.has(key) else default
        if value is None:
            raise self.wrong(key, "is missing")
        if type(value) is not kind or (kind is int and not is_id(value)):
            raise self.wrong(key, f"must be {_KINDS[kind]}")
        if isinstance(value, str):
            self.check_text(key, value)
        return value

    def check_text(self, key: str, text: str) -> None:
        for marker in self.markers:
            text = text.replace(marker, "")
        if well_formed(text) != text:
            raise self.wrong(key, "holds half of a character (a lone surrogate)")

    def texts(self, key: str) -> list[str]:
        """A list of texts."""
        texts = self.get(key, list)
        if not all(isinstance(text, str) for text in texts):
            raise self.wrong(key, "must be a list of texts")
        self.check_text(key, "".join(texts))
        return texts

    def child(self, key: str) -> "Fields":
        return Fields(self.get(key, dict), self._at(key), self.markers)

    def children(self, key: str) -> list["Fields"]:
        """A list of objects."""
        items = {f"{key}[{i}]": item for i, item in enumerate(self.get(key, list, []))}
        listed = Fields(items, self.place, self.markers)
        return [listed.child(name) for name in items]

    def build(self, cls: type[T]) -> T:
        """A dataclass, from the fields that have the names of its own."""
        kinds = get_type_hints(cls)
        own = dataclasses.fields(cls)  # type: ignore[arg-type]
        wanted = [field.name for field in own if self.has(field.name) or field.default is MISSING]
        return cls(**{name: self._setting(name, kinds[name]) for name in wanted})

    def _setting(self, key: str, kind: Any) -> object:
        if kind is Pattern:
            pattern = self.child(key)
            is_regex = pattern.has("Regex")
            return Pattern(pattern.get("Regex" if is_regex else "String", str), is_regex)
        if get_origin(kind) is Literal:
            if (choice := self.get(key, str)) not in get_args(kind):
                choices = ", ".join(get_args(kind))
                raise self.wrong(key, f"is {quoted(choice)}, and must be one of {choices}")
            return choice
        if get_origin(kind) is tuple:
            return tuple(self.texts(key))
        if isinstance(kind, UnionType):  # such as bool | None
            kind = get_args(kind)[0]
        return self.get(key, kind)

    def _at(self, key: str) -> str:
        shown = quoted(key)[1:-1]
        return f"{self.place}.{shown}" if self.place else shown

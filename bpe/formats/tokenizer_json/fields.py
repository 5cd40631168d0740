"""Reading a JSON object whose every field may be missing or of the wrong kind."""

import dataclasses
from dataclasses import MISSING, dataclass
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from bpe.core.alphabet import well_formed
from bpe.core.pipeline.patterns import Pattern
from bpe.errors import quoted
from bpe.formats.refusals import wrong
from bpe.messages import Message, listed

T = TypeVar("T")

LARGEST_ID = 2**32 - 1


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

    def has(self, key: str) -> bool:
        return self.values.get(key) is not None

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        """A field's value. With no default, it must be there."""
        value = self.values[key] if self.has(key) else default
        if value is None:
            raise wrong(Message("{field} is missing.", field=self.at(key)))
        if type(value) is not kind or (kind is int and not is_id(value)):
            raise wrong(_must_be(kind, self.at(key)))
        if isinstance(value, str):
            self.check_text(key, value)
        return value

    def check_text(self, key: str, text: str) -> None:
        if not self._is_whole(text):
            raise wrong(
                Message("{field} holds half of a character (a lone surrogate).", field=self.at(key))
            )

    def check_tokens(self) -> None:
        """The same for the keys of an object that gives tokens their IDs."""
        if not self._is_whole("".join(self.values)):
            raise wrong(Message("A token holds half of a character (a lone surrogate)."))

    def _is_whole(self, text: str) -> bool:
        for marker in self.markers:
            text = text.replace(marker, "")
        return well_formed(text) == text

    def texts(self, key: str) -> list[str]:
        """A list of texts."""
        texts = self.get(key, list)
        if not all(isinstance(text, str) for text in texts):
            raise wrong(Message("{field} must be a list of texts.", field=self.at(key)))
        self.check_text(key, "".join(texts))
        return texts

    def child(self, key: str) -> "Fields":
        return Fields(self.get(key, dict), self.at(key), self.markers)

    def children(self, key: str) -> list["Fields"]:
        """A list of objects."""
        items = {f"{key}[{i}]": item for i, item in enumerate(self.get(key, list, []))}
        entries = Fields(items, self.place, self.markers)
        return [entries.child(name) for name in items]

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
                raise wrong(
                    Message(
                        "{field} is {value}, and must be one of {choices}.",
                        field=self.at(key),
                        value=quoted(choice),
                        choices=listed(get_args(kind), "or"),
                    )
                )
            return choice
        if get_origin(kind) is tuple:
            return tuple(self.texts(key))
        if isinstance(kind, UnionType):  # such as bool | None
            kind = get_args(kind)[0]
        return self.get(key, kind)

    def at(self, key: str) -> str:
        """A field's place in the file, such as model.vocab."""
        shown = quoted(key)[1:-1]
        return f"{self.place}.{shown}" if self.place else shown


def _must_be(kind: type, field: str) -> Message:
    problems: dict[type, Message] = {
        bool: Message(
            "{field} must be true or false.", "true and false are words of JSON", field=field
        ),
        int: Message(
            "{field} must be a whole number from 0 to {most}.", field=field, most=LARGEST_ID
        ),
        str: Message("{field} must be a text.", field=field),
        list: Message("{field} must be a list.", field=field),
        dict: Message("{field} must be an object.", field=field),
    }
    return problems[kind]

"""What a key is: one thing that a visitor can choose, type or upload."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Generic, TypeVar

from bpe.course.values import OneOf, Stored, ValueType
from bpe.messages import Wording

if TYPE_CHECKING:
    from bpe.course.state import State

T = TypeVar("T")


class Scope(Enum):
    """What keeps a value of its own for a key."""

    APP = "all pages"
    CORPUS = "each corpus"
    PAGE = "each page"
    PAGE_AND_CORPUS = "each corpus on each page"
    PRIVATE = "this tab, and never a link"


@dataclass(frozen=True, eq=False)
class Key(Generic[T]):
    name: str
    about: (
        Wording  # "the corpus", for the manual; a message if a notice may name it, as it may a text
    )
    type: ValueType[T]
    default: T | None = None  # None if the page works it out
    scope: Scope = Scope.PAGE
    older: Mapping[str, str] = field(default_factory=dict)  # values that earlier links spelled so
    kept_for: Callable[["State"], str] | None = None  # names a part of a page with its own value
    public: str | None = None  # a pattern for the values that are no one's words; see `is_public`

    def is_public(self, stored: Stored) -> bool:
        """Whether the browser's address may hold this value."""
        if not stored or self.public is None:
            return not stored or not self.type.is_personal
        return isinstance(stored, str) and bool(re.fullmatch(self.public, stored, re.DOTALL))


@dataclass(frozen=True, eq=False, kw_only=True)
class Setting(Key[T]):
    """An argument of the trainers. Its control, its flag and its place in a link follow from it."""

    scope: Scope = Scope.CORPUS
    argument: str
    label: Wording
    algorithms: tuple[str, ...]  # those for which the side bar shows it
    help: Wording = ""
    is_folded: bool = True  # under More settings
    is_list: bool = False  # typed with spaces between

    @property
    def options(self) -> Mapping[str, Wording]:
        return self.type.options if isinstance(self.type, OneOf) else {}

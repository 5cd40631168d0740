"""The keys that one run of a page has shown. They are its screen, which is what a link holds."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from bpe.course import keys
from bpe.course.keys import Key, Scope
from bpe.course.links import Screen
from bpe.course.state import Location, State, default_of
from bpe.course.values import Stored, ValueType
from bpe.errors import quoted
from bpe.messages import Message

T = TypeVar("T")


class Shown(NamedTuple):
    key: Key[Any]
    at: Location
    stored: Stored
    default: Stored
    is_choice: bool  # if not, it is the default
    allowed: ValueType[Any]


@dataclass
class OnScreen:
    shown: dict[str, Shown] = field(default_factory=dict)

    def read(
        self, state: State, key: Key[T], default: T | None = None, among: ValueType[T] | None = None
    ) -> T:
        """`state.get`, for a value that the page shows."""
        default, choice = default_of(key, default), state.choice(key, among)
        value = default if choice is None else choice
        if key.scope is not Scope.PRIVATE:
            stored, usual = key.type.store(value), key.type.store(default)
            at, is_choice = state.location(key), choice is not None
            self.shown[key.name] = Shown(key, at, stored, usual, is_choice, among or key.type)
        return value

    def settle_link(self, state: State) -> None:
        """Once the page is drawn, judge what a link has set. Only now are its defaults known."""
        for name, shown in self.shown.items():
            if (was_chosen := state.from_link.pop(shown.at, None)) is None:
                continue
            if not shown.is_choice:
                state.notices.append(
                    Message(
                        "The link sets {name} to {value}, which is not valid. Expected: "
                        "{allowed}. It now has the value {default}.",
                        name=name,
                        value=quoted(str(state.values[shown.at])),
                        allowed=shown.allowed.expected(),
                        default=quoted(str(shown.default)),
                    )
                )
                state.drop(shown.at)
            elif not was_chosen and shown.stored == shown.default:
                state.drop(shown.at)  # a default there and here, so it follows its inputs

    def screen(self, state: State) -> Screen:
        """All that was shown. Where that includes the corpus, it is the whole corpus."""
        values = {name: shown.stored for name, shown in self.shown.items()}
        chosen = {
            name
            for name, shown in self.shown.items()
            if shown.is_choice and shown.at in state.values
        }
        if keys.PRESET.name in values:
            corpus = state.corpus
            for at, stored in state.values.copy().items():  # the player reports at any time
                if at.corpus == corpus and not at.page and at.name not in values:
                    values[at.name] = stored
                    chosen.add(at.name)
        if not state.is_chosen(keys.CORPUS):
            values.pop(keys.CORPUS.name, None)  # a preset's name stands for its text
        values = {name: stored for name, stored in values.items() if stored != ()}
        return Screen(state.page, values, frozenset(chosen & values.keys()), complete=True)

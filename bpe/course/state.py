"""One visitor's state: what they have chosen, typed and uploaded, and nothing else.

A default is never stored. Whoever reads a key says what its default is now, so it follows its
inputs. The reads of one run of a page are its `screen`, which is what a link holds.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from bpe.course import keys
from bpe.course.chapters import chapter_at
from bpe.course.keys import Key, Scope
from bpe.course.links import Screen, size_of
from bpe.course.values import Flag, OneOf, SomeOf, Stored, ValueType
from bpe.errors import quoted

T = TypeVar("T")


class Location(NamedTuple):
    """Where a value is kept. A part that the key's scope ignores is empty."""

    corpus: str
    page: str
    name: str


@dataclass
class State:
    page: str = ""
    values: dict[Location, Stored] = field(default_factory=dict)
    brought: set[Location] = field(default_factory=set)  # typed or uploaded, and not from a link
    displaced: dict[Location, list[Stored]] = field(default_factory=dict)  # by a link or by Back
    notices: list[str] = field(default_factory=list)
    touched: bool = False  # whether anything has changed since a link was opened
    revision: int = 0  # goes up whenever the player must leave its own place for the state's
    _shown: dict[str, tuple[Stored, bool]] = field(default_factory=dict)  # and whether chosen
    _has_read_input: bool = False
    _unread: dict[Location, bool] = field(default_factory=dict)  # from a link; whether chosen there
    _subjects: dict[Location, str] = field(default_factory=dict)

    @property
    def corpus(self) -> str:
        """The corpus in use. Until the user chooses one, each page has its own example."""
        return self.peek(keys.PRESET, chapter_at(self.page).example)

    def location(self, key: Key[Any]) -> Location:
        of_corpus = key.scope in (Scope.CORPUS, Scope.PAGE_AND_CORPUS)
        of_page = key.scope in (Scope.PAGE, Scope.PAGE_AND_CORPUS)
        if key is keys.PRESET and not chapter_at(self.page).follows_corpus:
            of_page = True
        return Location(
            self.corpus if of_corpus else "", f"/{self.page}" if of_page else "", key.name
        )

    def begin(self, page: str) -> None:
        """A page starts to draw."""
        if page != self.page:
            self.page = page
            self.revision += 1
            self.touch()
        self._shown.clear()
        self._has_read_input = False

    def get(self, key: Key[T], default: T | None = None, among: ValueType[T] | None = None) -> T:
        """A key's value, which is now on screen. `among` narrows its type to what fits now."""
        value, chosen = self._read(key, default, among or key.type)
        if key.scope is not Scope.PRIVATE:
            self._shown[key.name] = key.type.store(value), chosen
        return value

    def peek(self, key: Key[T], default: T | None = None) -> T:
        """The same, for what is not itself on screen."""
        return self._read(key, default, key.type)[0]

    def is_chosen(self, key: Key[Any]) -> bool:
        at = self.location(key)
        return at in self.values and self._unread.get(at, True)

    def shows_own_input(self) -> bool:
        """Whether this run has so far read anything but defaults and choices from menus."""
        return self._has_read_input

    def set(self, key: Key[T], value: T, at: Location | None = None) -> None:
        """The user's own act. `at` is where the key was kept when its control was drawn."""
        at = at or self.location(key)
        self.values[at] = key.type.store(value)
        self._unread.pop(at, None)
        if key is keys.PRESET:  # a choice on any page holds for those that follow the corpus
            self.values[Location("", "", key.name)] = self.values[at]
        self.touch()

    def bring(self, key: Key[T], value: T, at: Location | None = None) -> None:
        """`set`, for what the user typed or uploaded. No link will ever destroy it."""
        at = at or self.location(key)
        self.set(key, value, at)
        self.brought.add(at)

    def reset(self, key: Key[Any]) -> None:
        self._displace(self.location(key), None)
        self.touch()

    def bring_back(self, at: Location, stored: Stored) -> None:
        """Return to one of the `displaced`. If the present value was typed, it takes that place."""
        self._displace(at, stored)
        self.touch()

    def touch(self) -> None:
        self.touched = True
        self.notices.clear()

    def rewind(self) -> None:
        """Send this page's player to its start."""
        for key in (keys.STEP, keys.PICK):
            self.values.pop(self.location(key), None)
        self.revision += 1

    def concerning(self, subject: str, *answers: Key[Any]) -> None:
        """Say what some keys answer. When the question changes, they are cleared."""
        for at in map(self.location, answers):
            if self._subjects.get(at, subject) != subject and at not in self._unread:
                self.values.pop(at, None)
            self._subjects[at] = subject

    def screen(self) -> Screen:
        """All that this run has read. Where that includes the corpus, it is the whole corpus."""
        shown = dict(self._shown)
        if keys.PRESET.name in shown:
            for at, stored in self.values.copy().items():  # the player reports at any time
                if at.corpus == self.corpus and not at.page:
                    shown.setdefault(at.name, (stored, True))
        if not self.is_chosen(keys.CORPUS):
            shown.pop(keys.CORPUS.name, None)  # a preset's name stands for its text
        values = {name: stored for name, (stored, _) in shown.items() if stored != ()}
        chosen = frozenset(name for name in values if shown[name][1])
        return Screen(self.page, values, chosen, complete=True)

    def open(self, screen: Screen, own_keys: Mapping[str, Key[Any]]) -> None:
        """Show what a link or a lesson file says. `own_keys` are those of its page."""
        known = keys.shared() | dict(own_keys)
        values = _with_implied(screen)
        self.page, self.notices = screen.page, list(screen.problems)
        self.revision += 1
        self.touched = not screen.in_address
        for key in known.values():  # the choice of corpus comes first, as others depend on it
            if key.scope is Scope.PRIVATE:
                continue
            at, stored = self.location(key), values.get(key.name)
            if key.name in screen.left_out:
                self._check_left_out(key, screen.left_out[key.name])
            elif stored is not None:
                self._displace(
                    at, key.older.get(stored, stored) if isinstance(stored, str) else stored
                )
                self._unread[at] = screen.chosen is None or key.name in screen.chosen
            elif self._says_default(screen, key):
                self._displace(at, None)

    def _says_default(self, screen: Screen, key: Key[Any]) -> bool:
        """Whether a key that a link does not name has its default, or else is left as it is."""
        is_own_text = key is keys.CORPUS and self.corpus == "own" and not screen.complete
        if key.default == () or is_own_text:
            return False
        if screen.complete:  # it names all that is on screen, and says nothing of other tabs
            return key.scope is Scope.CORPUS and keys.PRESET.name in screen.values
        return True

    def _check_left_out(self, key: Key[Any], size: int | None) -> None:
        stored = self.values.get(self.location(key))
        if not stored or size_of(stored) != size:
            self.notices.append(
                f"This link had no room for {key.about}. Bring that again, or open a lesson file."
            )

    def _displace(self, at: Location, new: Stored | None) -> None:
        old, earlier = self.values.pop(at, None), self.displaced.pop(at, [])
        if at in self.brought and old and old not in earlier:
            earlier.append(old)
        self.brought.discard(at)
        if new is not None:
            self.values[at] = new
        if new in earlier:
            earlier.remove(new)
            self.brought.add(at)
        if earlier:
            self.displaced[at] = earlier

    def _read(self, key: Key[T], default: T | None, type: ValueType[T]) -> tuple[T, bool]:
        """A value, and whether the user chose it. A choice that does not fit now is passed over."""
        default = key.default if default is None else default
        assert default is not None, f"{key.name} needs a default"
        at = self.location(key)
        chosen_in_link = self._unread.pop(at, None)
        if at not in self.values:
            return default, False
        try:
            value = type.parse(self.values[at])
        except ValueError:
            if chosen_in_link is not None:
                self.notices.append(
                    f"The link sets {key.name} to {quoted(str(self.values.pop(at)))}, which is not "
                    f"{type}. It now has the value {quoted(str(type.store(default)))}."
                )
            return default, False
        if chosen_in_link is False and type.store(value) == type.store(default):
            del self.values[at]  # it was a default where the link was made, and is one here too
            return default, False
        self._has_read_input |= bool(value) and not isinstance(key.type, OneOf | SomeOf | Flag)
        return value, True


def _with_implied(screen: Screen) -> Mapping[str, Stored]:
    """A link's values, and those that a link written by hand takes for granted."""
    values = dict(screen.values)
    if keys.CORPUS.name in values:
        values.setdefault(keys.PRESET.name, "own")
    if not screen.complete and values.get(keys.PRESET.name) in ("own", "file"):
        values.setdefault(keys.SPLIT.name, "whitespace")
    return values

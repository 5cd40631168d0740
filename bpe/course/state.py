"""One visitor's state: what they have chosen, typed and uploaded, and nothing else.

A default is never stored. Whoever reads a key says what its default is now, so it follows its
inputs. Reading changes nothing: on_screen.py keeps the list of what a page has shown.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar
from uuid import uuid4

from bpe.course import keys
from bpe.course.chapters import chapter_at
from bpe.course.keys import Key, Scope
from bpe.course.links import Screen, size_of
from bpe.course.values import Stored, ValueType
from bpe.messages import Message, Wording

T = TypeVar("T")


class Location(NamedTuple):
    """Where a value is kept. A part that the key's scope ignores is empty."""

    corpus: str
    page: str
    name: str


@dataclass
class State:
    page: str = ""
    tab: str = field(default_factory=lambda: uuid4().hex[:8])  # tells its own addresses from copies
    values: dict[Location, Stored] = field(default_factory=dict)
    entered: set[Location] = field(default_factory=set)  # typed or uploaded, and not from a link
    replaced: dict[Location, list[Stored]] = field(default_factory=dict)  # by a link or by Back
    # What a link has set and no page has shown yet, with whether the link's maker chose it.
    from_link: dict[Location, bool] = field(default_factory=dict)
    subjects: dict[Location, str] = field(default_factory=dict)  # see `tie_to`
    notices: list[Wording] = field(default_factory=list)
    touched: bool = False  # whether anything has changed since a link was opened
    revision: int = 0  # goes up whenever the player must leave its own place for the state's

    # Reading

    @property
    def corpus(self) -> str:
        """The corpus in use. Until the user chooses one, each page has its own example."""
        return self.get(keys.PRESET, chapter_at(self.page).example)

    def location(self, key: Key[Any]) -> Location:
        of_corpus = key.scope in (Scope.CORPUS, Scope.PAGE_AND_CORPUS)
        of_page = key.scope in (Scope.PAGE, Scope.PAGE_AND_CORPUS)
        if key is keys.PRESET and not chapter_at(self.page).follows_corpus:
            of_page = True
        page = f"/{self.page}" if of_page else ""
        if key.kept_for:
            page += f"#{key.kept_for(self)}"
        return Location(self.corpus if of_corpus else "", page, key.name)

    def get(self, key: Key[T], default: T | None = None, among: ValueType[T] | None = None) -> T:
        """A key's value. `among` narrows its type: a choice that does not fit is passed over."""
        value = self.choice(key, among)
        return default_of(key, default) if value is None else value

    def choice(self, key: Key[T], among: ValueType[T] | None = None) -> T | None:
        """The value that is stored for a key, if there is one and it fits."""
        try:
            return (among or key.type).parse(self.values[self.location(key)])
        except (KeyError, ValueError):
            return None

    def is_chosen(self, key: Key[Any]) -> bool:
        at = self.location(key)
        return at in self.values and self.from_link.get(at, True)

    # The user's own acts

    def go_to(self, page: str) -> None:
        if page != self.page:
            self.page = page
            self.revision += 1
            self.touch()

    def set(self, key: Key[T], value: T, at: Location | None = None) -> None:
        """`at` is where the key was kept when its control was drawn."""
        at = at or self.location(key)
        self._put(at, key.type.store(value))
        if key is keys.PRESET:  # a choice on any page holds for those that follow the corpus
            self._put(Location("", "", key.name), self.values[at])

    def enter(self, at: Location, stored: Stored) -> None:
        """Keep what the user typed or uploaded. No link will ever destroy it."""
        self._put(at, stored)
        self.entered.add(at)
        if at.name == keys.CORPUS.name:  # a link's defaults were worked out for the text before
            for other, was_chosen in self.from_link.copy().items():
                if other.corpus == at.corpus and not was_chosen:
                    self.drop(other)

    def reset(self, key: Key[Any]) -> None:
        """Return to the default. What was entered is offered back."""
        self._replace(self.location(key), None)
        self.touch()

    def erase(self, key: Key[Any]) -> None:
        """Return to the default, and keep nothing."""
        at = self.location(key)
        self.drop(at)
        self.replaced.pop(at, None)
        self.touch()

    def restore(self, at: Location, stored: Stored) -> None:
        """Return to one of the `replaced`. A present value that was entered takes its place."""
        self._replace(at, stored)
        self.touch()

    def touch(self) -> None:
        self.touched = True
        self.notices.clear()

    # What follows from them

    def tie_to(self, subject: str, *tied: Key[Any]) -> str:
        """Say what some keys belong to, such as a run or a question. They end when that changes.

        Returns a short name for the subject.
        """
        name = blake2b(subject.encode(errors="replace"), digest_size=8).hexdigest()
        for at in map(self.location, tied):
            if self.subjects.get(at, name) != name:
                self.drop(at)
            self.subjects[at] = name
        return name

    def record(self, key: Key[T], value: T) -> None:
        """Keep an outcome, such as a score. It is no choice, so the address stays as it is."""
        self.values[self.location(key)] = key.type.store(value)

    def drop(self, at: Location) -> None:
        self.values.pop(at, None)
        self.from_link.pop(at, None)
        self.entered.discard(at)

    # Links

    def open(self, screen: Screen, own_keys: Mapping[str, Key[Any]]) -> None:
        """Show what a link or a lesson file says. `own_keys` are those of its page."""
        known = keys.shared() | dict(own_keys)
        shareable = [key for key in known.values() if key.scope is not Scope.PRIVATE]
        values = _with_implied(screen)
        self.page, self.notices = screen.page, list(screen.problems)
        self.revision += 1
        self.touched = not screen.in_address
        opened = []
        for key in shareable:  # the choice of corpus comes first, as others depend on it
            at, stored = self.location(key), values.get(key.name)
            if stored is not None:
                self._take(key, at, stored, screen.chosen is None or key.name in screen.chosen)
            elif key.name not in screen.left_out:
                if not self._says_default(screen, key):
                    continue
                self._replace(at, None)
            opened.append(at)
        self._supply([key for key in shareable if key.name in screen.left_out], screen, opened)

    def _supply(self, left_out: list[Key[Any]], screen: Screen, opened: list[Location]) -> None:
        """Find here what a link has left out, or else say that it is lacking."""
        unchanged = [self._find_again(self.location(k), screen.left_out[k.name]) for k in left_out]
        if all(unchanged):  # so the link's step and its like belong to the run that it opens
            for at in opened:
                self.subjects.pop(at, None)
        lacking = [key for key in left_out if not self._has_left_out(self.location(key), screen)]
        self.notices += [self._lack_of(key, screen) for key in lacking]
        if lacking:  # the link's defaults were worked out for what it lacks
            for at in opened:
                if self.from_link.get(at) is False and at.name != keys.PRESET.name:
                    self.drop(at)

    def _take(self, key: Key[Any], at: Location, stored: Stored, was_chosen: bool) -> None:
        if not was_chosen and key.default is not None and stored == key.type.store(key.default):
            self._replace(at, None)
            return
        self._replace(at, key.older.get(stored, stored) if isinstance(stored, str) else stored)
        self.from_link[at] = was_chosen

    def _says_default(self, screen: Screen, key: Key[Any]) -> bool:
        """Whether a key that a link does not name has its default, or else is left as it is."""
        is_own_text = key is keys.CORPUS and self.corpus == "own" and not screen.complete
        if key.default == () or is_own_text or key is keys.OWN_LESSON:
            return False
        if screen.complete:  # it names all that is on screen, and says nothing of other tabs
            return key.scope is Scope.CORPUS and keys.PRESET.name in screen.values
        return True

    def _find_again(self, at: Location, size: int | None) -> bool:
        """Whether a value that a link left out is here. One that was replaced since comes back."""
        if at in self.values and size_of(self.values[at]) == size:
            return True
        for earlier in reversed(self.replaced.get(at, [])):
            if size_of(earlier) == size:
                self._replace(at, earlier)
                return True
        return False

    def _has_left_out(self, at: Location, screen: Screen) -> bool:
        if at not in self.values:
            return False
        if screen.tab:
            return screen.tab == self.tab  # Back shows the text as it is now
        return size_of(self.values[at]) == screen.left_out[at.name]

    def _lack_of(self, key: Key[Any], screen: Screen) -> Message:
        if not screen.tab:
            return Message(
                "There was no room in the link for this: {what}. Bring that again, or open a "
                "lesson file.",
                what=key.about,
            )
        if screen.tab == self.tab:
            return Message(
                "The tab no longer has this: {what}. Bring that again, or open a lesson file.",
                what=key.about,
            )
        return Message(
            "The address was copied from a browser, so it lacks this: {what}. Ask for the link "
            "under Share, which has it.",
            what=key.about,
        )

    def _put(self, at: Location, stored: Stored) -> None:
        self.values[at] = stored
        self.from_link.pop(at, None)
        self.touch()

    def _replace(self, at: Location, new: Stored | None) -> None:
        old, earlier = self.values.get(at), self.replaced.pop(at, [])
        if at in self.entered and old and old not in earlier:
            earlier.append(old)
        self.drop(at)
        if new is not None:
            self.values[at] = new
        if new in earlier:
            earlier.remove(new)
            self.entered.add(at)
        if earlier:
            self.replaced[at] = earlier


def default_of(key: Key[T], given: T | None) -> T:
    """The default that a page has worked out, or else the key's own."""
    default = key.default if given is None else given
    assert default is not None, f"{key.name} needs a default"
    return default


def _with_implied(screen: Screen) -> Mapping[str, Stored]:
    """A link's values, and those that a link written by hand takes for granted."""
    values = dict(screen.values)
    if keys.CORPUS.name in values:
        values.setdefault(keys.PRESET.name, "own")
    if not screen.complete and values.get(keys.PRESET.name) in ("own", "file"):
        values.setdefault(keys.SPLIT.name, "whitespace")
    return values

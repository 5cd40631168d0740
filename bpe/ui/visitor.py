"""What the server holds for one visitor: their session, and in it their state."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import uuid4

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe.course import keys
from bpe.course.keys import Key
from bpe.course.lesson import Stop
from bpe.course.links import Screen
from bpe.course.on_screen import OnScreen
from bpe.course.state import Location, State
from bpe.course.values import ValueType
from bpe.messages import ENGLISH, Wording
from bpe.render.palette import Palette
from bpe.render.saved_lesson.figures import Drawn

T = TypeVar("T")

Answer = Callable[[Any], str | bytes]  # from what the tab asks, which came as JSON


class Offers(dict[str, tuple[Answer, str]]):
    """Functions by name, each with the name of the file that it makes, if any. See routes.py."""

    language = ENGLISH  # of the page that made them


@dataclass
class Drawing:
    """One run of a page."""

    own_keys: dict[str, Key[Any]] = field(default_factory=dict)  # those that the page declares
    on_screen: OnScreen = field(default_factory=OnScreen)
    places: dict[str, DeltaGenerator] = field(default_factory=dict)  # containers, filled later
    palette: Palette = field(default_factory=Palette)  # a token has one colour on a page
    tokenizers: list[Wording] = field(default_factory=list)  # for its figures to name
    drawn: set[str] = field(default_factory=set)
    offered: set[str] = field(default_factory=set)
    last_step: int | None = None  # of its player
    due_download: str = ""  # the key of one that was asked for before its file was made
    refusals: list[Wording] = field(default_factory=list)
    figures: list[Drawn] | None = None  # all that it has drawn, if the page is being saved

    @property
    def known_keys(self) -> dict[str, Key[Any]]:
        return keys.shared() | self.own_keys

    def once(self, what: str) -> bool:
        """Whether this is the first time that the run has asked for `what`."""
        is_new = what not in self.drawn
        self.drawn.add(what)
        return is_new


@dataclass
class Widget:
    """The widget that stands for a key, and the value that it has in the browser."""

    id: str
    value: object


@dataclass
class Session:
    """Only `state` outlives it, in the tab's backup."""

    state: State
    id: str = field(default_factory=lambda: uuid4().hex)
    drawing: Drawing = field(default_factory=Drawing)
    language: str = ENGLISH  # of its widgets
    language_to_remember: str = ""  # the menu's last choice
    to_open: Screen | None = None  # a link, a lesson file or a stop, until its page is drawn
    typed: dict[Location, str] = field(default_factory=dict)  # as the tab reports its fields
    last_message: object = None  # the ID of the last message from the tab
    cache: dict[str, tuple[Hashable, Any]] = field(default_factory=dict)
    offers: Offers = field(default_factory=Offers)
    widgets: dict[tuple[str, Location], Widget] = field(default_factory=dict)  # by page and key
    uploads: Counter[str] = field(default_factory=Counter)  # how many each drop zone has taken
    unsaved: set[str] = field(default_factory=set)  # work that closing the tab would lose
    file_problems: dict[tuple[str, int], Wording] = field(default_factory=dict)  # of lesson files
    removed_stop: tuple[int, Stop] | None = None  # the last one, with its place in the lesson
    may_download: set[str] = field(default_factory=set)  # places of repositories, in this run


def begin_session(page: str, to_open: Screen) -> bool:
    """Make the visitor's session, unless there is one. Returns whether it is new."""
    if "session" in st.session_state:
        return False
    st.session_state["session"] = Session(State(page), to_open=to_open)
    return True


def session() -> Session:
    found: Session = st.session_state["session"]
    return found


def state() -> State:
    return session().state


def drawing() -> Drawing:
    return session().drawing


def on_screen(key: Key[T], default: T | None = None, among: ValueType[T] | None = None) -> T:
    """`state().get`, for a value that the page shows. A link to this screen will hold it."""
    current = session()
    return current.drawing.on_screen.read(current.state, key, default, among)


def is_being_saved() -> bool:
    """Whether the page runs in a worker, for a saved lesson. See web_page.py."""
    return drawing().figures is not None


def is_presenting() -> bool:
    """Whether the page is a stop of a lesson on the projector, where it must fit one screen."""
    is_stop = state().page != keys.TEACH_PAGE and bool(state().get(keys.LESSON))
    return is_stop and state().get(keys.PROJECTOR)

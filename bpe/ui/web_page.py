"""A lesson as one web page. Each stop's own page is run, and what it draws is kept.

This happens in a worker, where Streamlit has no server and its widgets do nothing.
"""

import logging
import runpy
from dataclasses import dataclass

import streamlit as st

from bpe import limits
from bpe.algorithms.settings import Progress
from bpe.course import keys, library, links
from bpe.course.chapters import chapter_at
from bpe.course.labels import TOKENIZER_LABELS
from bpe.course.lesson import Lesson, Stop
from bpe.course.links import Screen
from bpe.course.state import State
from bpe.errors import TokenizerError, quoted
from bpe.messages import Message, number
from bpe.render.saved_lesson.figures import Drawn, as_html
from bpe.render.saved_lesson.page import SavedStop, page
from bpe.ui import owner, static
from bpe.ui.folders import app_folder
from bpe.ui.visitor import Drawing, Session, drawing


@dataclass(frozen=True)
class WebPage:
    data: bytes
    problems: tuple[Message, ...]  # the stops that show a refusal


def make(lesson: Lesson, home: str, progress: Progress, *, for_owner: bool) -> WebPage:
    """`home` is the app's public address, if it has one. The page is in the current language."""
    logging.disable(logging.WARNING)  # Streamlit would warn at each call that it has no server
    owner.is_vouched_for.set(for_owner)
    stops, sizes, problems = [], [], []
    for place, stop in enumerate(lesson.stops, 1):
        drawn = _run(library.screen_at(library.OWN, lesson, place, projector="1"))
        figures = "".join(as_html(each, stop.until or 0) for each in drawn)
        stops.append(SavedStop(stop, _about(stop), figures, _link(home, stop.screen)))
        sizes.append(len(figures.encode()))
        _check_size(lesson, sizes)
        problems += [
            Message(
                "Stop {number} shows this message: {message}",
                "a stop is one screen of a lesson",
                number=place,
                message=message,
            )
            for message in drawing().refusals
        ]
        progress(place / len(lesson.stops))
    title = lesson.title or Message("A lesson from BPE Lab")
    return WebPage(page(title, stops, static.all_styles()), tuple(problems))


def _run(screen: Screen) -> list[Drawn]:
    drawn: list[Drawn] = []
    places = {"tools": st.container(), "notices": st.container()}
    run = Drawing(places=places, figures=drawn)
    st.session_state["session"] = Session(State(screen.page), drawing=run, to_open=screen)
    runpy.run_path(str(app_folder() / "pages" / f"{chapter_at(screen.page).script}.py"))
    return drawn


def _about(stop: Stop) -> str:
    """What the page's title and its menu of tokenizers would have said."""
    shown, title = drawing().on_screen.shown, chapter_at(stop.screen.page).title
    menus = [shown[key.name] for key in (keys.TOKENIZER, keys.TOKENIZERS) if key.name in shown]
    names = [name for menu in menus for name in str(menu.stored).split(",")]
    labels = [TOKENIZER_LABELS[name] for name in names if name in TOKENIZER_LABELS]
    return " · ".join(map(str, [title, *dict.fromkeys(labels)]))


def _link(home: str, screen: Screen) -> str:
    if not home:
        return ""
    query, without = links.to_query(screen)
    return "" if without else f"{home}{screen.page}?{query}"


def _check_size(lesson: Lesson, sizes: list[int]) -> None:
    if sum(sizes) > limits.WEB_PAGE_BYTES:
        largest = sizes.index(max(sizes))
        raise TokenizerError(
            Message(
                "A web page can take {limit} MB, and this one needs more. Stop {stop}, {title}, "
                "is too large: it takes {size} MB. Remove it, or show an earlier step or a "
                "shorter text there.",
                limit=limits.WEB_PAGE_BYTES // limits.MB,
                stop=largest + 1,
                title=quoted(lesson.stops[largest].title),
                size=number(max(sizes) / limits.MB, 1),
            )
        )

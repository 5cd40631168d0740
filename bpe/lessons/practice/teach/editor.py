"""One's own lesson, with fields and buttons for each stop."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from bpe.course import keys
from bpe.course.chapters import chapter_at
from bpe.course.lesson import Lesson, Stop
from bpe.course.library import OWN
from bpe.messages import Message, tr
from bpe.ui import controls, own_lesson, presenting


def edit(lesson: Lesson) -> None:
    def retitle(title: str) -> None:
        own_lesson.change(lambda old: replace(old, title=title))

    controls.part(
        st.text_input, "lesson title", Message("The lesson's title"), lesson.title, retitle
    )
    for number, stop in enumerate(lesson.stops, 1):
        with st.container(border=True, key=f"stop-{stop.id}", gap="xsmall"):
            _buttons(stop, number, len(lesson.stops))
            _fields(stop)


def _buttons(stop: Stop, number: int, count: int) -> None:
    def move(label: str, way: str, by: int) -> None:
        def moved(lesson: Lesson) -> Lesson:
            return lesson.moved(stop.id, by)

        key, is_at_end = f"{way}:{stop.id}", not 1 <= number + by <= count
        st.button(label, key, on_click=own_lesson.change, args=(moved,), disabled=is_at_end)

    with st.container(horizontal=True, vertical_alignment="center"):
        page = chapter_at(stop.screen.page).title
        st.markdown(
            tr(
                "**Stop {number}** · {page}",
                "a noun: one screen of a lesson",
                number=number,
                page=page,
            ),
            width="stretch",
        )
        label = tr("Show", "a verb, on a button")
        st.button(label, f"show:{stop.id}", on_click=presenting.start, args=(OWN, number))
        move(tr("Move up"), "up", -1)
        move(tr("Move down"), "down", 1)
        st.button(
            tr("Remove", "a verb, on a button"),
            f"remove:{stop.id}",
            on_click=own_lesson.remove,
            args=(stop.id,),
        )


def _fields(stop: Stop) -> None:
    def store(field: str, value: object) -> None:
        own_lesson.change(lambda lesson: lesson.edited(stop.id, **{field: value}))

    def control(widget: Callable[..., object], field: str, label: Message, **more: object) -> None:
        name, value = f"stop {stop.id} {field}", getattr(stop, field)
        controls.part(widget, name, label, value, partial(store, field), **more)

    short, question, answer = st.columns([2, 3, 3])
    with short:
        control(st.text_input, "title", Message("Title"))
        if keys.STEP.name in stop.screen.values or stop.until is not None:
            label = Message("Page Down plays to step", "before a field for the number of a step")
            control(
                st.number_input,
                "until",
                label,
                min_value=0,
                placeholder=Message("the last", "step"),
            )
    with question:
        control(st.text_area, "question", Message("Question"))
    with answer:
        control(st.text_area, "answer", Message("Answer", "a noun"))

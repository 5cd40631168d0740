"""The task and the question of a step of Learn, on its page."""

import streamlit as st

from bpe.course import keys, steps
from bpe.course.exercises import Exercise, Named, Task
from bpe.course.keys import Scope
from bpe.course.on_screen import Shown
from bpe.course.steps import STEPS
from bpe.messages import tr
from bpe.render import steps as pictures
from bpe.ui import cache, show, tokenizers
from bpe.ui.visitor import drawing, state


def exercise(address: str) -> Exercise:
    step = STEPS[address]
    names = tuple(map(tokenizers.or_stand_in, step.tokenizers))
    given = [Named(tokenizers.LABELS[name], tokenizers.built_in(name)) for name in names]
    return cache.get("exercise", (address, names), lambda: step.exercise(*given), shared=True)


def mark(address: str) -> None:
    answered = [steps.is_answered(state(), each) for each in STEPS]
    with st.container(width="content"):
        show.picture(pictures.mark(list(STEPS).index(address) + 1, answered))


def task_and_question(address: str) -> None:
    with st.container(key="task", gap=None):
        _task(exercise(address).task, STEPS[address].relies_on)
    question(address)


def question(address: str) -> None:
    asked = exercise(address).question
    show.picture(pictures.question(address, asked, steps.tried(state(), address, asked)))


def _task(task: Task, relies_on: tuple[str, ...]) -> None:
    """A task is about the step's own example. A student who has left that is shown the way back."""
    shown = drawing().on_screen.shown
    relied_on = [shown[name] for name in relies_on if name in shown]
    changed = [each for each in relied_on if each.stored != each.default]
    show.picture(pictures.task(task, with_answer=not changed))
    if changed:
        st.button(tr("↩ Back to the example of this task"), on_click=_restore, args=(changed,))


def _restore(changed: list[Shown]) -> None:
    """A corpus that is left keeps its text and its settings."""
    leaves_corpus = any(each.key is keys.PRESET for each in changed)
    for each in changed:
        if not (leaves_corpus and each.key.scope in (Scope.CORPUS, Scope.PAGE_AND_CORPUS)):
            state().reset(each.key)


def answer(message: object) -> None:
    """Store the option that the tab says was chosen."""
    match message:
        case {"page": str(address), "option": str(option)}:
            steps.record(state(), address, option)

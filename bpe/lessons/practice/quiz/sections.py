"""Questions on the page: one at a time with feedback, and the score at the end of a round."""

import streamlit as st

from bpe.course.chapters import chapter_at
from bpe.course.values import Text
from bpe.lessons.practice import keys, widgets
from bpe.lessons.practice.quiz import pictures
from bpe.lessons.practice.quiz.question import Feedback, Question, judge
from bpe.lessons.practice.quiz.questions import ROUND, TOPICS, Quiz
from bpe.lessons.practice.quiz.score import MISSED, RIGHT, Score, round_of
from bpe.messages import Message, tr
from bpe.ui import cache, controls, layout, show
from bpe.ui.visitor import on_screen, state

_TAUGHT_OUTSIDE_LEARN = {"wordpiece": "wordpiece", "unigram": "unigram", "mask": "special-tokens"}


def questions() -> None:
    quiz = widgets.quiz(keys.LEVEL, keys.SOURCE)
    number = on_screen(keys.QUESTION)
    made_from = repr((quiz, number))
    state().tie_to(made_from, keys.ANSWER, keys.SOLUTION, keys.FINISHED)
    state().tie_to(repr((quiz, round_of(number))), keys.MARKS)
    score = Score(round_of(number), state().get(keys.MARKS))
    if state().get(keys.FINISHED):
        _result(quiz, score)
        return

    question = cache.get("question", made_from, lambda: quiz.question(number))
    heading = st.container()
    with st.container(border=True):
        marked = _ask(question, about=f"{quiz.seed} {quiz.level} {number}")
    is_shown = on_screen(keys.SOLUTION)
    if marked or is_shown:
        score = score.after_try(number, right=bool(marked and marked.right and not is_shown))
        state().record(keys.MARKS, score.marks)
    with heading:
        show.picture(pictures.progress(score, number, TOPICS[quiz.topic_of(number)].label))

    with st.container(horizontal=True, vertical_alignment="center"):
        is_first, is_last = number == score.numbers[0], number == score.numbers[-1]
        controls.button(Message("Previous question"), keys.QUESTION, number - 1, disabled=is_first)
        if not is_last:
            controls.button(Message("Next question"), keys.QUESTION, number + 1)
        if is_last or score.tried == ROUND:
            controls.button(Message("See my score"), keys.FINISHED, True, type="primary")
        controls.toggle(keys.SOLUTION, Message("Show the answer"))
        if page := _TAUGHT_OUTSIDE_LEARN.get(quiz.topic_of(number)):
            layout.link(
                page, Message("The page “{title}” explains this.", title=chapter_at(page).title)
            )


def _ask(question: Question, about: str) -> Feedback | None:
    """Draw a question and take its answer. Returns the verdict, if there is an answer to judge."""
    show.picture(pictures.statement(question), title=Message("A question"))
    answer = _typed() if question.form == "number" else _clicked(question)
    marked = None
    with show.refusals():
        marked = judge(question, answer) if answer.strip() else None
    solved = on_screen(keys.SOLUTION) or bool(marked and marked.solved)
    widgets.clickable(
        keys.ANSWER,
        None if question.form == "number" else pictures.answer_buttons(question, answer),
        pictures.feedback(question, marked, solved=solved),
        about=about,
    )
    return marked


def _result(quiz: Quiz, score: Score) -> None:
    with st.container(border=True):
        show.picture(pictures.result(score))
        buttons = st.container(horizontal=True)
        for number in score.numbers:
            if (mark := score.mark_of(number)) == RIGHT:
                continue
            topic = TOPICS[quiz.topic_of(number)].label
            label = tr("Question {number} has no answer yet: {topic}", number=number, topic=topic)
            if mark == MISSED:
                label = tr("Look at question {number} again: {topic}", number=number, topic=topic)
            buttons.button(label, on_click=_go_to, args=(number,))
    if (following := score.numbers.stop) <= keys.LAST_QUESTION:
        label = tr("Try {count} new questions", count=ROUND)
        st.button(label, on_click=_go_to, args=(following,), type="primary")


def _go_to(number: int) -> None:
    state().set(keys.QUESTION, number)
    state().erase(keys.FINISHED)


def _typed() -> str:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = controls.line(keys.ANSWER, Message("Your answer"), width=160, autocomplete="off")
        st.button(tr("Check", "a verb, on a button"))  # leaving the box is what sends it
    return typed


def _clicked(question: Question) -> str:
    def fits(answer: str) -> bool:
        return not answer or question.can_be_clicked(answer)

    return on_screen(keys.ANSWER, among=Text("an answer to this question", fits))

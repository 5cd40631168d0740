"""The student's screen: their name, their questions, and the file to hand in."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import streamlit as st

from bpe import limits
from bpe.course.keys import SECTION, Key
from bpe.course.values import Uploads
from bpe.errors import TokenizerError
from bpe.inputs.files import File
from bpe.inputs.places import within
from bpe.lessons.practice import keys, widgets
from bpe.lessons.practice.homework import sitting
from bpe.lessons.practice.homework.assignment import Assignment, file_name, read_assignment
from bpe.lessons.practice.homework.class_link import STUDENTS_SECTION
from bpe.lessons.practice.homework.names import LONGEST_NAME
from bpe.lessons.practice.homework.sitting import Sitting
from bpe.lessons.practice.homework.submission import LONGEST_ANSWER, read_submission
from bpe.lessons.practice.homework.teachers_file import key_in
from bpe.lessons.practice.quiz import pictures
from bpe.lessons.practice.quiz.numbers import whole_number
from bpe.lessons.practice.quiz.question import Question
from bpe.messages import Message, tr
from bpe.render.nodes import el
from bpe.ui import cache, controls, show, uploads
from bpe.ui.visitor import on_screen, session, state

T = TypeVar("T")


def open_homework() -> None:
    """For a student who comes by the tabs, and not by the link."""
    st.write(
        tr("Open the link that your teacher gave you, or the students' copy of the assignment.")
    )
    if text := state().get(keys.ASSIGNMENT):
        with st.container(horizontal=True):
            controls.button(
                Message("Back to the homework"), SECTION, STUDENTS_SECTION, type="primary"
            )
            show.download(Message("↓ Students' copy"), text.encode(), "assignment.json")
    _assignment_upload()


def do_homework() -> None:
    show.picture(el("div.doing-homework"))  # the style sheets then hide the rest of the lesson
    with show.refusals():
        if text := on_screen(keys.ASSIGNMENT):
            source = tr("This link", "the subject of a sentence, in place of a file's name")
            _homework(read_assignment(File(source, text.encode())))
        else:
            st.write(
                tr("This link holds no assignment. Ask your teacher for the link or the file.")
            )
            _assignment_upload()
    st.button(tr("Leave for the other exercises"), on_click=_leave, type="tertiary")


def _homework(assignment: Assignment) -> None:
    about = Message(
        "{count, plural, one {# question} other {# questions}} · assignment {code}",
        count=len(assignment.topics),
        code=assignment.code,
    )
    show.picture(el("header.homework-title", el("h1", el("bdi", assignment.title)), el("p", about)))
    own = sitting.current(state(), assignment, on_screen(keys.SITTING))
    session().unsaved.discard(assignment.code)
    if not own:
        _ask_for_name(assignment)
        return
    if own.is_unsaved:
        session().unsaved.add(assignment.code)
    _name_row(own)
    made_from = assignment.code, own.began_as
    questions = cache.get("homework", made_from, partial(assignment.questions, own.began_as))
    unanswered = []
    for number, question in enumerate(questions, 1):
        with st.container(border=True, gap="xsmall"):
            heading = el("h2.homework-number", Message("Question {number}", number=number))
            show.picture(heading, pictures.statement(question))
            if not _answer(own.answer_key(number), number, question):
                unanswered.append(number)
    _hand_in(own, unanswered)


def _ask_for_name(assignment: Assignment) -> None:
    st.write(tr("Your name decides which questions you get, so write it as your teacher asked."))
    _name_form(
        Message("Start", "a verb, on a button"), "", partial(sitting.begin, state(), assignment)
    )

    def resume(file: File) -> None:
        with within(file.name):
            sitting.resume(state(), assignment, read_submission(file))

    with st.expander(tr("Go on from a file that you downloaded")):
        _upload("own_answers", Message("Your file of answers"), resume)


def _name_row(own: Sitting) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(tr("Name: {student}", student=own.student), width="content")
        with st.popover(tr("Correct my name"), key=f"rename:{own.token}:{own.student}"):
            st.caption(tr("You keep the answers that you have given."))
            _name_form(
                Message("Correct it", "on a button: correct the student's name"),
                own.student,
                own.rename,
            )
        with st.popover(tr("I am someone else"), key=f"leave:{own.token}"):
            st.write(tr("This erases the name and the answers from this tab. Download them first."))
            with st.container(horizontal=True):
                _download(own, Message("↓ Download these answers"), "answers-to-erase")
                st.button(tr("Erase them and start again"), on_click=own.erase)


def _name_form(action: Message, name: str, take: Callable[[str], None]) -> None:
    widget = f"widget:student:{name}"
    with (
        st.form(f"name:{name}", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        label = tr("Your name or student number")
        st.text_input(label, name, LONGEST_NAME, widget, autocomplete="off", width=300)
        st.form_submit_button(
            str(action), on_click=lambda: _attempt(take, st.session_state[widget]), type="primary"
        )


def _answer(key: Key[str], number: int, question: Question) -> bool:
    """Take the answer to a question. Returns whether there is one that can be marked."""
    if question.form != "number":
        clicked = on_screen(key)
        widgets.answer_pad(key, pictures.answer_buttons(question, clicked, check=False))
        return question.can_be_clicked(clicked)
    label = Message("Your answer to question {number}", number=number)
    typed = controls.line(key, label, width=240, max_chars=LONGEST_ANSWER, autocomplete="off")
    with show.refusals():
        if typed.strip():
            whole_number(typed)
            return True
    return False


def _hand_in(own: Sitting, unanswered: list[int]) -> None:
    if unanswered:
        st.write(
            tr(
                "**Not answered yet:** {question_numbers}",
                question_numbers=", ".join(map(str, unanswered)),
            )
        )
    else:
        st.write(tr("**All are answered.**", "the questions"))
    _download(own, Message("↓ Download my answers"), "answers")
    st.caption(
        tr(
            "Hand that file in where your teacher asked: this page sends them nothing. A reload "
            "keeps your work, but closing the tab does not, so download it before you stop."
        )
    )


def _download(own: Sitting, label: Message, key: str) -> None:
    submission = own.submission()

    def data() -> bytes:
        own.note_saved(submission)
        return submission.data()

    name = file_name(own.assignment.title, own.student)
    show.download(label, data, name, key=key, changes_page=True)


def _assignment_upload() -> None:
    def take(file: File) -> None:
        state().set(keys.ASSIGNMENT, read_assignment(file).text())
        state().set(keys.SITTING, "")
        state().set(SECTION, STUDENTS_SECTION)
        if key_in(file):
            state().notices.append(
                Message(
                    "{file} is the teacher's file, and must not be handed out: its key shows "
                    "every answer. The assignment was opened without that key.",
                    file=file.name,
                )
            )

    _upload("assignment_to_do", Message("The students' copy"), take)


def _upload(name: str, label: Message, take: Callable[[File], None]) -> None:
    def take_last(files: Uploads) -> None:
        _attempt(take, files[-1])

    uploads.drop_zone(name, label, limits.MB, take_last)


def _attempt(action: Callable[[T], None], given: T) -> None:
    """Act on what a control was given. A refusal is shown at the top of the page."""
    state().touch()
    try:
        action(given)
    except TokenizerError as error:
        state().notices.append(error.message)


def _leave() -> None:
    state().set(SECTION, "do")

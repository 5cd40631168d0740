"""The teacher's screens: setting an assignment, and marking what was handed in."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from bpe.course.keys import Key, Scope
from bpe.course.values import Text, Uploads
from bpe.lessons.practice import widgets
from bpe.lessons.practice.homework import pictures, tables
from bpe.lessons.practice.homework.assignment import (
    LONGEST_TITLE,
    MOST_WORDS,
    Assignment,
    file_name,
    new_assignment,
)
from bpe.lessons.practice.homework.class_link import class_query
from bpe.lessons.practice.homework.collecting import from_uploads
from bpe.lessons.practice.homework.marking import MarkedFile, Status, mark_class
from bpe.lessons.practice.homework.teachers_file import new_key, read_for_marking, teachers_file
from bpe.lessons.practice.quiz.pictures import statement
from bpe.lessons.practice.quiz.questions import MIXED_TOPICS, TOPICS
from bpe.lessons.practice.teach import keys
from bpe.messages import Message, sentences, tr
from bpe.render.data import csv_bytes
from bpe.render.nodes import el
from bpe.ui import cache, controls, share, show, uploads, work
from bpe.ui.visitor import on_screen, state

_QUICK_ANSWERS = 200  # marking more than this many is long work
_FEW_NOTES = 5
_ROW_HEIGHT, _ROWS_IN_VIEW = 35, 10
_COLUMNS = {
    "student": Message("Student"),
    "score": Message("Score", "a student's grade"),
    "status": Message("Status"),
    "file": Message("File"),
    "note": Message("Note", "a remark"),
}
_STATUSES: dict[Status, Message] = {
    "marked": Message("marked", "a file that was graded"),
    "duplicate": Message("duplicate", "a student's second file"),
    "damaged": Message("damaged", "a file"),
    "foreign": Message("foreign", "a file that is not of this homework"),
}
# An upload holds a key, so it stays in the tab. A link may still bring a file of version 1.
_TEACHERS_FILE = replace(keys.ASSIGNMENT_FILE, scope=Scope.PRIVATE)


def homework() -> None:
    with controls.beside_sections():
        task = controls.pills(keys.TASK, Message("Homework"), label_visibility="collapsed")
    {"set": _set, "mark": _mark}[task]()


def _set() -> None:
    """A key is kept only once its file is downloaded, and a link is shown only for a kept key."""
    with_key = _chosen_assignment()
    choices = with_key(key="").code  # the same choices find their key again
    kept = Key(f"teachers-key-{choices}", Message("your homework's key"), Text(), "", Scope.PRIVATE)
    saved_key = state().get(kept)
    key = saved_key or cache.get("unsaved key", choices, new_key)
    assignment = with_key(key=key)
    held = state()

    def keep() -> None:
        held.set(kept, key)
        if held.choice(keys.TITLE) is None:  # in another language, it would be another assignment
            held.set(keys.TITLE, assignment.title)

    file_column, link_column = st.columns(2, gap="medium")
    with file_column:
        _offer_file(assignment, key, then=keep)
    with link_column:
        st.write(tr("**2. Give the class its link.** Each student gets questions of their own."))
        if saved_key:
            _hand_out(assignment)
        else:
            st.caption(tr("The link appears here once you have saved the teacher's file."))
    st.caption(
        tr("A student can work the answers out with this app: it is for learning, not exams.")
    )
    with st.expander(tr("One student's questions")):
        example = partial(assignment.questions, "An example")
        questions = cache.get("example homework", assignment.code, example)
        show.picture(el("ol.marked-paper", [el("li", statement(each)) for each in questions]))


def _offer_file(assignment: Assignment, key: str, then: Callable[[], None]) -> None:
    def data() -> bytes:
        then()
        return teachers_file(assignment, key)

    st.write(
        tr(
            "**1. Save the teacher's file, and keep it.** Only this file can mark the homework, "
            "and it cannot be made again once this tab is closed. Do not hand it out."
        )
    )
    name = file_name(assignment.title, assignment.code, "teacher only")
    show.download(Message("↓ Teacher's file"), data, name, key="teachers-file", changes_page=True)
    st.caption(
        tr(
            "Its name holds the code {code}. Any change above makes another assignment, with "
            "another file. For the link of an earlier one, open its file under **Mark**.",
            "of the teacher's file",
            code=assignment.code,
        )
    )


def _hand_out(assignment: Assignment) -> None:
    share.link("practice", class_query(assignment))
    name = file_name(assignment.title, "for students")
    label = Message("↓ Students' copy, for those who run their own BPE Lab")
    show.download(label, assignment.text().encode(), name, key="students-copy", quiet=True)


def _chosen_assignment() -> partial[Assignment]:
    """All of it but the key."""
    with st.container(horizontal=True):
        # It is live, or the link could be copied with a title that is no longer the file's.
        title = controls.line(
            keys.TITLE,
            Message("Title"),
            tr("Tokenization homework"),
            width=280,
            max_chars=LONGEST_TITLE,
            live="150ms",
        )
        level = controls.choice(
            keys.LEVEL, Message("Level", "how hard the questions are"), width=125
        )
        length = controls.number(keys.LENGTH, Message("Questions", "how many"), width=150)
        source = controls.choice(
            keys.SOURCE,
            Message("Words from", "above a menu: where the words of the questions come from"),
            width=200,
        )
    labels = {name: topic.label for name, topic in TOPICS.items()}
    topics = controls.choices(
        keys.TOPICS_SET, Message("Topics, which take turns"), labels, MIXED_TOPICS
    )
    if len(topics) > length:
        st.caption(
            tr(
                "{count, plural, one {With # question, only the first topic will be asked.} other "
                "{With # questions, only the first # topics will be asked.}}",
                count=length,
            )
        )
    pool = widgets.pool() if source == "corpus" else None
    if pool:
        carried = Message("The assignment carries the corpus's words.")
        if len(pool) > MOST_WORDS:
            carried = Message(
                "The assignment carries the corpus's {count} most frequent words.", count=MOST_WORDS
            )
        used = Message("A question takes a few of them, and gives them counts of its own.", "words")
        st.caption(str(sentences(carried, used)))
    return partial(new_assignment, title, level, topics, length, pool)


def _mark() -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        own = uploads.files(_TEACHERS_FILE, Message("The teacher's file"), uploads.replaced)
        own = own or on_screen(keys.ASSIGNMENT_FILE)
    with right:
        handed_in = uploads.files(
            keys.SUBMISSIONS, Message("The students' files, or a zip"), _all_of
        )
    assignment = read_for_marking(own[-1]) if own else None
    if assignment:
        with left, st.expander(tr("The class's link to assignment {code}", code=assignment.code)):
            _hand_out(assignment)
    if not assignment or not handed_in:
        st.caption(
            tr("Upload both to mark the class. A course site's zip can be used as it comes.")
        )
        return
    rows = _marked(assignment, handed_in)
    show.picture(
        el("p.finding", el("bdi", assignment.title), " · ", tables.summary(assignment, rows))
    )
    marks = tables.marks(assignment, rows)
    _show_marks(marks, rows)
    with st.container(horizontal=True):
        show.download(Message("↓ Marks (CSV)"), lambda: csv_bytes(marks), "marks.csv")
        answers = partial(tables.answers, assignment, rows)
        show.download(Message("↓ Every answer (CSV)"), lambda: csv_bytes(answers()), "answers.csv")
    _set_aside(rows)
    if students := sum(row.status == "marked" for row in rows):
        _charts(assignment, rows, students)
        _one_student(assignment, rows)


def _show_marks(marks: pd.DataFrame, rows: Sequence[MarkedFile]) -> None:
    """In the teacher's language, which the CSV is not."""
    titles = {name: str(title) for name, title in _COLUMNS.items()}
    for n in range(1, len(marks.columns) - len(_COLUMNS) + 1):
        titles[f"q{n}"] = tr("Q{number}", "short for Question, above a narrow column", number=n)
    statuses = [str(_STATUSES[row.status]) for row in rows]
    st.dataframe(
        marks.assign(status=statuses, note=[str(row.note or "") for row in rows]),
        column_config=titles,
        height=_ROW_HEIGHT * (1 + min(len(rows), _ROWS_IN_VIEW)) + 3,
        hide_index=True,
        placeholder="",
        alt=tr("The marks", "the grades of a class"),
    )


def _all_of(old: Uploads, new: Uploads) -> Uploads:
    """Two students' files may have one name, so only the very same file is dropped."""
    return tuple(dict.fromkeys(old + new))


def _marked(assignment: Assignment, handed_in: Uploads) -> list[MarkedFile]:
    files = cache.get("handed in", handed_in, partial(from_uploads, handed_in))
    mark, made_from = partial(mark_class, assignment, files), (assignment, handed_in)
    long = len(files) * len(assignment.topics) > _QUICK_ANSWERS
    return work.result("marks", made_from, mark, Message("Marking…", "grading homework"), long=long)


def _set_aside(rows: Sequence[MarkedFile]) -> None:
    """The notes in full, since the table has no room for them."""
    if noted := [row for row in rows if row.note]:
        title = tr(
            "Notes on {count, plural, one {# file} other {# files}}", "remarks", count=len(noted)
        )
        with st.expander(title, expanded=len(noted) <= _FEW_NOTES):
            notes = (
                Message("{file}: {problem}", file=el("b", el("bdi", row.name)), problem=row.note)
                for row in noted
            )
            show.picture(el("ul", [el("li", note) for note in notes]))


def _charts(assignment: Assignment, rows: Sequence[MarkedFile], students: int) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        show.figure(pictures.missed_chart(tables.missed(assignment, rows), students), "missed")
    with right:
        if len(mistakes := tables.mistakes(rows)):
            show.figure(pictures.mistakes_chart(mistakes, students), "mistakes")
        else:
            show.picture(el("p.finding", Message("Nobody made a known mistake")))


def _one_student(assignment: Assignment, rows: Sequence[MarkedFile]) -> None:
    papers = {str(index): row for index, row in enumerate(rows) if row.marks}
    labels = {index: _paper_label(row) for index, row in papers.items()}
    row = papers[controls.choice(keys.PAPER, Message("One student's answers"), labels, width=420)]
    assert row.submission
    show.picture(pictures.marked_paper(assignment.questions(row.submission.began_as), row.marks))


def _paper_label(row: MarkedFile) -> Message:
    student, score, questions = row.student, row.score, len(row.marks)
    if row.status == "duplicate":
        return Message(
            "{student}: {score} of {questions} (duplicate, {file})",
            student=student,
            score=score,
            questions=questions,
            file=row.name,
        )
    return Message(
        "{student}: {score} of {questions}", student=student, score=score, questions=questions
    )

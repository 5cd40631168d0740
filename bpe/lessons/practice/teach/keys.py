"""The keys of the Teach page."""

from dataclasses import replace

from bpe import limits
from bpe.course import keys as shared
from bpe.course.keys import Key, Scope
from bpe.course.state import State
from bpe.course.values import Files, OneOf, SomeOf, Text, Whole
from bpe.lessons.practice import keys as of_practice
from bpe.lessons.practice.homework.collecting import UPLOAD_BYTES
from bpe.lessons.practice.quiz.questions import TOPICS
from bpe.lessons.practice.quiz.worksheets import MOST_QUESTIONS, MOST_VARIANTS
from bpe.messages import Message


def _kind_of_work(state: State) -> str:
    """Homework has a level, a source and a length of its own."""
    return state.get(shared.SECTION, "other", OneOf({"homework": ""}))


# Worksheets choose their questions as Practice does.
TOPIC = of_practice.TOPIC
LEVEL = replace(of_practice.LEVEL, kept_for=_kind_of_work)
SEED = of_practice.SEED
SOURCE = replace(of_practice.SOURCE, kept_for=_kind_of_work)
VARIANTS = Key("variants", "the number of worksheets", Whole(1, MOST_VARIANTS), 3)
LENGTH = Key("length", "the questions on each", Whole(1, MOST_QUESTIONS), 8, kept_for=_kind_of_work)

# Homework
TASK = Key(
    "task",
    "what is done with homework",
    OneOf(
        {
            "set": Message("Set", "a verb: give homework to a class"),
            "mark": Message("Mark", "a verb: grade homework"),
        }
    ),
    "set",
)
TITLE = Key("title", Message("the title of the homework"), Text())
TOPICS_SET = Key("topics", "its topics", SomeOf(dict.fromkeys(TOPICS, "")))
ASSIGNMENT_FILE = Key("assignment_file", Message("the assignment to mark"), Files(limits.MB), ())
SUBMISSIONS = Key(
    "submissions", Message("the students' files"), Files(UPLOAD_BYTES), (), Scope.PRIVATE
)
PAPER = Key("paper", "whose answers are shown", OneOf(), scope=Scope.PRIVATE)

"""The keys of the Practice page."""

from bpe import limits
from bpe.course import keys as shared
from bpe.course.keys import Key, Scope, encoding_key
from bpe.course.values import Files, Flag, OneOf, Text, Whole
from bpe.lessons.practice.material import LEVELS
from bpe.lessons.practice.quiz.questions import MIXED, TOPICS
from bpe.lessons.practice.quiz.score import BLANK
from bpe.lessons.practice.race.game import MOST_TURNS
from bpe.messages import Message

# Questions. A seed names the same questions on every machine.
_TOPICS = {MIXED: Message("A bit of everything")} | {
    name: topic.label for name, topic in TOPICS.items()
}
_LEVELS = {name: level.label for name, level in LEVELS.items()}
_SOURCES = {"generated": Message("Generated words"), "corpus": Message("The side bar's corpus")}
LAST_QUESTION = 10_000
TOPIC = Key("topic", "the topic of the questions", OneOf(_TOPICS), MIXED)
LEVEL = Key("level", "their level", OneOf(_LEVELS), "easy")
SEED = Key("seed", "their seed", Whole(0, 999_999_999), 1)
SOURCE = Key("source", "where their words come from", OneOf(_SOURCES), "generated")
QUESTION = Key("question", "the number of the question", Whole(1, LAST_QUESTION), 1)
ANSWER = Key("answer", Message("the answer given"), Text(), "")
SOLUTION = Key("solution", "whether the right answer is shown", Flag(), False)
MARKS = Key("marks", Message("your score"), Text(), BLANK, Scope.PRIVATE)
FINISHED = Key("finished", "whether your score is shown", Flag(), False, Scope.PRIVATE)

# Homework. An address may hold the assignment, which the teacher has handed out as a link.
ASSIGNMENT = Key(
    "assignment", Message("the assignment that is being done"), Text(), "", public=".*"
)
SITTING = Key(
    "sitting", Message("which of this tab's students is at work"), Text(), "", public="[0-9a-f]*"
)

# Check my merges
_WAYS = {"typed": Message("Type or paste"), "file": Message("Upload a file")}
LIST_FROM = Key("list_from", "how the merges are given", OneOf(_WAYS), "typed")
LIST = Key("list", Message("your list of merges"), Text())
LIST_FILES = Key("list_files", Message("your file of merges"), Files(limits.TEXT_BYTES), ())
LIST_ENCODING = encoding_key("list_encoding", "that file")

# The race
_TRACKS = {
    "puzzle": Message("A puzzle that greedy loses"),
    "corpus": Message("The side bar's corpus"),
}
TRACK = Key("track", "what the race is on", OneOf(_TRACKS), "puzzle")
PUZZLE = Key("puzzle", "the number of the puzzle", Whole(1, 999), 1)
TURNS = Key("turns", "the merges that each side makes", Whole(1, MOST_TURNS), 3)
MOVES = Key("moves", Message("the merges made so far"), Text(), "", public="[0-9,]*")
BEST = Key("best", "whether the best merges are shown", Flag(), False)

# Check my merges, against an assignment
ANY = Message("Any", "any choice of a setting is allowed")
ASKED = Key("asked", "the number of merges asked for, or 0 for any", Whole(0, limits.MERGES), 0)
ASKED_CHOICES = {
    name: Key(
        f"asked_{name}",
        f'the choice of "{setting.label}" asked for',
        OneOf({"any": ANY, **setting.options}),
        "any",
    )
    for name, setting in shared.CHOICES.items()
}
ASKED_VOCAB_SIZE = Key("asked_vocab_size", "the vocabulary size asked for, or 0", Whole(), 0)
ASKED_PATTERN = Key(
    "asked_pattern", Message("the pattern asked for, in place of the split"), Text(), ""
)
ASKED_MIN_FREQUENCY = Key(
    "asked_min_frequency", "the minimum frequency asked for, or 0", Whole(), 0
)
ASKED_SPECIAL = Key("asked_special", Message("the special tokens asked for"), Text(), "")
ASKED_MATCH_SPECIAL = Key("asked_match_special", "whether they must cut the corpus", Flag(), False)

"""The lessons that a teacher can present. docs/teaching.md is written from these."""

from dataclasses import replace
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from bpe import limits
from bpe.course import keys, links
from bpe.course.links import Screen


class Stop(NamedTuple):
    minute: int
    title: str
    link: str
    question: str
    answer: str
    until: int | None = None  # the clicker walks the player as far as this step, or else to its end

    @property
    def screen(self) -> Screen:
        address = urlsplit(self.link)
        return links.from_query(address.path.strip("/"), dict(parse_qsl(address.query)))

    @property
    def first_step(self) -> int:
        return int(str(self.screen.values.get(keys.STEP.name, 0)))

    @property
    def ending(self) -> dict[str, str]:
        """The keys that show the stop as the clicker leaves it."""
        step = limits.MERGES if self.until is None else self.until  # no film is longer
        beat = "pick" if keys.SLOWLY.name in self.screen.values else "all"
        return {keys.REVEALED.name: "1", keys.STEP.name: str(step), keys.BEAT.name: beat}


class Talk(NamedTuple):
    title: str
    stops: tuple[Stop, ...]


_HOW_BPE_WORKS = (
    Stop(
        0,
        "Three levels",
        "/",
        "Why not one token for each word? Why not one for each letter?",
        "A new word would be lost, and letters make the text long. Subwords lie between.",
    ),
    Stop(
        3,
        "Count the pairs",
        "/train?preset=banana&slowly=1",
        "There are only two words. Why is the count of a + n so high?",
        "A word counts as often as it occurs, and each of these holds the pair twice.",
        until=0,
    ),
    Stop(
        4,
        "Merge, and count again",
        "/train?preset=banana&slowly=1&step=1&beat=merge",
        "What does each merge do to the corpus? And to the vocabulary?",
        "The corpus gets shorter, and the vocabulary gains one token.",
        until=2,
    ),
    Stop(
        6,
        "Predict the merge",
        "/train?preset=low&slowly=1&predict=1",
        "Which pair is next? Can two answers be right?",
        "Yes, when two pairs tie. A rule has to choose, and libraries differ in their rules.",
        until=2,
    ),
    Stop(
        9,
        "A new word",
        "/encode?preset=low&merges=4",
        "Training never saw this word. What will it become?",
        "Pieces of words that it did see. Nothing is counted now: the merges are replayed in "
        "order.",
    ),
)
_LANGUAGES = Stop(
    12,
    "Languages",
    "/languages",
    "These all say the same. Is Portuguese a longer language than English?",
    "No. The tokenizer's merges were learned from text with little Portuguese in it.",
)
_IN_PRACTICE = (
    Stop(
        12,
        "Questions, in pairs",
        "/practice?section=questions",
        "Answer these in pairs. What did the feedback say that you had missed?",
        "Most often, that a word counts as many times as it occurs.",
    ),
    Stop(
        20,
        "A real text",
        "/train?preset=python",
        "Which is the first whole word? Are the early tokens units of meaning?",
        "Seldom. BPE knows only what is frequent, and meaning is a side effect.",
        until=12,
    ),
    Stop(
        25,
        "Bytes",
        "/bytes",
        "Type your name in any script. Why is there no unknown token?",
        "Every text is made of bytes, and every byte is in the alphabet.",
    ),
    Stop(
        30,
        "Bytes joining",
        "/train?preset=scripts",
        "Step until a Hindi letter is whole. Which merges did English not need?",
        "Those that only put a letter together. An English letter is one byte from the start.",
        until=8,
    ),
    Stop(
        33,
        "Numbers",
        "/compare?tokenizers=gpt2,bert,t5&text=1234+%2B+56789+%3D+58023",
        "Why might a model find arithmetic hard?",
        "Numbers are cut by what was frequent, so the digits of a sum do not line up.",
    ),
    Stop(
        38,
        "The experiment",
        "/languages?section=experiment",
        "Add more of a second language. What does English lose, and what does the other gain?",
        "A small share removes much of the premium, and costs English little.",
    ),
    Stop(
        45,
        "The race",
        "/practice?section=race",
        "Try to beat BPE. Is the most frequent pair always the best?",
        "No. BPE is greedy: a rarer pair can prepare better merges later.",
    ),
)
_OTHER_ALGORITHMS = (
    Stop(
        50,
        "WordPiece",
        "/wordpiece?preset=hug",
        "Why does a rare pair win? What would BPE take?",
        "Its two tokens are seldom seen apart. BPE would take the most frequent pair.",
        until=2,
    ),
    Stop(
        58,
        "Longest match in BERT",
        "/wordpiece?section=encode&tokenizer=bert&text=tokenization",
        "Where did the merges go?",
        "WordPiece keeps only its vocabulary, and takes the longest token that fits.",
    ),
    Stop(
        65,
        "Unigram by hand",
        "/unigram?preset=hug",
        "Why can a piece cost nothing to remove?",
        "Every word that uses it has another cut that is as likely.",
        until=2,
    ),
    Stop(
        73,
        "A lattice",
        "/unigram?preset=hug&section=lattice",
        "Why is one number enough to keep at each cut?",
        "The best path through a cut begins with the best path to that cut.",
    ),
    Stop(
        82,
        "A batch",
        "/special-tokens",
        "Without the mask, the loss is lower. Is that model better?",
        "No. It is being rewarded for predicting padding, which is easy and useless.",
    ),
)

TALKS = {
    "demo": Talk("A 15-minute demonstration", (*_HOW_BPE_WORKS, _LANGUAGES)),
    "50": Talk("A 50-minute lesson", _HOW_BPE_WORKS + _IN_PRACTICE),
    "90": Talk("A 90-minute lesson", _HOW_BPE_WORKS + _IN_PRACTICE + _OTHER_ALGORITHMS),
}


def screen_at(name: str, number: int, **more: str) -> Screen:
    """What a stop opens, with `more` keys set. Stops are counted from 1."""
    screen = TALKS[name].stops[number - 1].screen
    place = {keys.LESSON.name: name, keys.STOP.name: str(number)}
    return replace(screen, values={**screen.values, **place, **more}, in_address=False)


def followed(screen: Screen) -> Screen:
    """A link written by hand may name only a lesson and a stop. It then means that stop's screen.

    >>> followed(Screen("", {"lesson": "demo", "stop": "5"})).page
    'encode'
    """
    name = str(screen.values.get(keys.LESSON.name))
    if screen.complete or name not in TALKS:
        return screen
    number = str(screen.values.get(keys.STOP.name, 1))
    if number not in map(str, range(1, len(TALKS[name].stops) + 1)):
        return screen
    stop = screen_at(name, int(number), projector="1")
    return replace(stop, values={**stop.values, **screen.values})

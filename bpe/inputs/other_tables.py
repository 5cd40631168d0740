"""Refusing a table that has the shape of word counts, but whose numbers count nothing."""

from collections.abc import Sequence

from bpe.errors import quoted
from bpe.inputs import headings
from bpe.inputs.entries import CountEntry
from bpe.inputs.places import ProblemAt
from bpe.inputs.tables import Row
from bpe.messages import Message, listed, sentences

_HEADINGS = {
    Message("IDs", "in: a table holds text with IDs"): headings.IDS,
    Message("ranks", "in: a table holds text with ranks"): headings.RANKS,
    Message("labels", "in: a table holds text with labels"): headings.LABELS,
}
_FEWEST_IN_A_NUMBERING = 10  # a few real counts may well be 1, 2 and 3
_FEWEST_WORDS_IN_A_SENTENCE = 4  # people do count phrases, such as "new york city"
_ADVICE = Message(
    "To train on the text, save it alone as a .txt file. "
    'If the numbers are counts, put them in a column headed "count".'
)


def refuse_other_headings(header: Row, numeric: Sequence[int]) -> None:
    """Refuse a table in which every column of numbers is headed as IDs, ranks or labels."""
    meanings = {
        column: meaning
        for column, heading in enumerate(header.cells)
        for meaning, pattern in _HEADINGS.items()
        if headings.means(pattern, heading)
    }
    if meanings and all(column in meanings for column in numeric):
        problem = Message(
            "a table headed {row} seems to hold text with {columns}, not word counts.",
            "follows a place and a colon",
            row=header.quoted(),
            columns=listed(dict.fromkeys(meanings.values())),
        )
        raise ProblemAt(header.line, sentences(problem, _ADVICE))


def refuse_other_entries(entries: Sequence[CountEntry]) -> None:
    """With no heading to go by, refuse sentences, and numbers that only go up by one."""
    first = entries[:100]
    long = [each for each in first if len(each.word.split()) >= _FEWEST_WORDS_IN_A_SENTENCE]
    if 2 * len(long) > len(first):
        problem = Message(
            "{text} seems to be a sentence with its ID or label, not a word with its count.",
            text=quoted(long[0].word),
        )
        raise long[0].refusal(sentences(problem, _ADVICE))
    refuse_numbering(first)


def refuse_numbering(entries: Sequence[CountEntry]) -> None:
    """Refuse a ranking, or a vocabulary with its IDs."""
    numbers = [entry.count for entry in entries[:100]]
    if len(numbers) >= _FEWEST_IN_A_NUMBERING and is_numbering(numbers):
        first, second, third = numbers[:3]
        problem = Message(
            "the numbers run {first}, {second}, {third} and so on, so they seem to be IDs or "
            "ranks, not word counts.",
            "follows a place and a colon",
            first=first,
            second=second,
            third=third,
        )
        raise entries[0].refusal(sentences(problem, _ADVICE))


def is_numbering(cells: list[str]) -> bool:
    """Whether the cells go up by one, from 0 or 1.

    >>> is_numbering(["1", "2", "3"]), is_numbering(["3", "2", "1"])
    (True, False)
    """
    first = 0 if cells[0] == "0" else 1
    return cells == [str(first + i) for i in range(len(cells))]

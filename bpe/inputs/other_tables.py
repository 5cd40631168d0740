"""Refusing a table that has the shape of word counts, but whose numbers count nothing."""

from collections.abc import Sequence

import regex

from bpe.errors import TokenizerError, quoted
from bpe.inputs.entries import CountEntry
from bpe.inputs.tables import Row

_HEADINGS = {
    "IDs": r"(.*[ _])?(ids?|idx|index)|(row|line|sentence|token|word|text|doc)[ _]?(id|no|number)",
    "ranks": r"(.*[ _])?(rank|ranking|rang|position)|#",
    "labels": r"(.*[ _])?(labels?|class|category|target|sentiment|polarity|rating|stars)",
}
_FEWEST_IN_A_NUMBERING = 10  # a few real counts may well be 1, 2 and 3
_FEWEST_WORDS_IN_A_SENTENCE = 4  # people do count phrases, such as "new york city"
_ADVICE = (
    "To train on the text, save it alone as a .txt file. "
    'If the numbers are counts, put them in a column headed "count".'
)


def refuse_other_headings(header: Row, numeric: Sequence[int]) -> None:
    """Refuse a table in which every column of numbers is headed as IDs, ranks or labels."""
    meanings = {
        column: meaning
        for column, heading in enumerate(header.cells)
        for meaning, pattern in _HEADINGS.items()
        if regex.fullmatch(pattern, heading.strip(), regex.IGNORECASE)
    }
    if meanings and all(column in meanings for column in numeric):
        held = " and ".join(dict.fromkeys(meanings.values()))
        raise TokenizerError(
            f"Line {header.line}: a table headed {header.quoted()} seems to hold text with "
            f"{held}, not word counts. {_ADVICE}"
        )


def refuse_other_entries(entries: Sequence[CountEntry]) -> None:
    """With no heading to go by, refuse sentences, and numbers that only go up by one."""
    first = entries[:100]
    sentences = [each for each in first if len(each.word.split()) >= _FEWEST_WORDS_IN_A_SENTENCE]
    if 2 * len(sentences) > len(first):
        raise sentences[0].refusal(
            f"{quoted(sentences[0].word)} seems to be a sentence with its ID or label, "
            f"not a word with its count. {_ADVICE}"
        )
    refuse_numbering(first)


def refuse_numbering(entries: Sequence[CountEntry]) -> None:
    """Refuse a ranking, or a vocabulary with its IDs."""
    numbers = [entry.count for entry in entries[:100]]
    if len(numbers) >= _FEWEST_IN_A_NUMBERING and is_numbering(numbers):
        raise entries[0].refusal(
            f"the numbers run {', '.join(numbers[:3])} and so on, so they seem to be IDs or "
            f"ranks, not word counts. {_ADVICE}"
        )


def is_numbering(cells: list[str]) -> bool:
    """Whether the cells go up by one, from 0 or 1.

    >>> is_numbering(["1", "2", "3"]), is_numbering(["3", "2", "1"])
    (True, False)
    """
    first = 0 if cells[0] == "0" else 1
    return cells == [str(first + i) for i in range(len(cells))]

"""Why an answer is wrong, when no usual mistake leads to it.

Each function takes what its question knows, and last the answer. None gives the answer away,
since a student may try again.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from bpe.core.readable import visible
from bpe.messages import Message, sentences

Replay = Sequence[tuple[tuple[str, str], Sequence[str]]]  # each merge, and the word after it


def wrong_number(right: int, method: Message, answer: str) -> Message:
    if int(answer) > right:
        return sentences(Message("That is too many.", "the number given as an answer"), method)
    return sentences(Message("That is too few.", "the number given as an answer"), method)


def lesser_pair(by_score: bool, answer: str) -> Message:
    if by_score:
        return Message("Another pair has a higher score.")
    return Message("Another pair has a higher count.")


def wrong_mask(words: int, left: bool, answer: str) -> Message:
    if (ones := answer.count("1")) != words + 2:
        return Message(
            "You marked {ones, plural, one {# position} other {# positions}} with 1. The real "
            "tokens are the sentence's {words, plural, one {# word} other {# words}}, <SOS> and "
            "<EOS>.",
            ones=ones,
            words=words,
        )
    if left:
        return Message("That is the right number of 1s, but all the padding goes on the left.")
    return Message("That is the right number of 1s, but all the padding goes on the right.")


def wrong_encoding(word: str, replay: Replay, answer: str) -> Message:
    """The first piece that no merge makes, or else the first merge that the answer goes against.

    >>> print(wrong_encoding("low", [(("l", "o"), ["lo", "w"])], "11"))
    Merge 1 joins l + o, so the word is not cut between them.
    """
    given = split_at(word, answer)
    vocabulary = {*word, *(left + right for (left, right), _ in replay)}
    if missing := _missing(given, vocabulary):
        return sentences(missing, Message("No merge makes it.", "a word or a piece of one"))
    for number, (pair, tokens) in enumerate(replay, 1):
        if not _ends(given) <= _ends(tokens):
            joined = " + ".join(map(visible, pair))
            return Message(
                "Merge {number} joins {pair}, so the word is not cut between them.",
                number=number,
                pair=joined,
            )
    _, tokens = replay[-1]
    missed_cut = min(_ends(tokens) - _ends(given))
    ends = accumulate(map(len, given))
    unbuilt = next(piece for piece, end in zip(given, ends, strict=True) if end > missed_cut)
    return Message(
        "“{token}” is in the vocabulary, but it is not built here: an earlier merge takes one of "
        "its letters. Replay the merges in order.",
        token=visible(unbuilt),
    )


def wrong_path(word: str, costs: Mapping[str, int], answer: str) -> Message:
    if missing := _missing(split_at(word, answer), set(costs)):
        return sentences(missing, Message("Use only the pieces that are listed."))
    return Message("Another split costs less.")


def split_at(word: str, cuts: str) -> list[str]:
    """The pieces that a 1 or a 0 for each gap leaves.

    >>> split_at("lowest", "00100")
    ['low', 'est']
    """
    edges = [0, *(gap for gap, cut in enumerate(cuts, 1) if cut == "1"), len(word)]
    return [word[start:end] for start, end in pairwise(edges)]


def _missing(pieces: Sequence[str], vocabulary: set[str]) -> Message | None:
    unknown = next((piece for piece in pieces if piece not in vocabulary), None)
    if unknown is None:
        return None
    if len(pieces) == 1:
        return Message("The uncut word “{word}” is not in the vocabulary.", word=visible(unknown))
    return Message("The piece “{piece}” is not in the vocabulary.", piece=visible(unknown))


def _ends(pieces: Sequence[str]) -> set[int]:
    return set(accumulate(map(len, pieces)))

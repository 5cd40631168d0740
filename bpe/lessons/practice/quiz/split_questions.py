"""Questions about encoding: where BPE splits an unseen word, and where Unigram does."""

from collections.abc import Iterable, Mapping
from functools import partial
from math import log

from bpe import textbook
from bpe.algorithms.unigram.by_hand import strict_substrings
from bpe.algorithms.unigram.encoder import Unigram
from bpe.algorithms.wordpiece.encoder import longest_match
from bpe.core.alphabet import Spelling
from bpe.core.readable import visible
from bpe.lessons.practice.exhibits import Exhibit, Item, plain
from bpe.lessons.practice.material import Difficulty, SmallCorpus, letters, unseen_word
from bpe.lessons.practice.quiz import reasons
from bpe.lessons.practice.quiz.paper import paper_steps
from bpe.lessons.practice.quiz.question import Mistake, Question, by_answer
from bpe.lessons.practice.quiz.sums import named_sum
from bpe.lessons.practice.rng import Rng
from bpe.messages import Message, number

_LONGEST_FIRST = Message(
    "Of splits that tie, take the one with the longest last piece, and so on leftwards."
)
_LONGEST_TOKEN = Mistake(
    Message("Longest match for BPE"),
    Message("That is the longest match. BPE replays its merges in order instead."),
)
_LONGEST_PIECE = Mistake(
    Message("Longest match for Unigram"),
    Message("That is the longest match. Unigram compares the total costs of whole splits."),
)


def encode_a_word(material: SmallCorpus, rng: Rng, level: Difficulty) -> Question:
    winners = [step.winner for step in paper_steps(material.words, 4 + 2 * level.rank)]
    word = unseen_word(material, rng)
    replay = _replay(word, winners)
    merges = [pair for pair, _ in replay]
    splits = [list(word), *(split for _, split in replay)]  # before any merge, and after each
    tokens = splits[-1]
    working = tuple(
        Message("Merge {number} gives {tokens}", number=step, tokens=_spelled(splits[step]))
        for step in range(1, len(splits))
        if splits[step] != splits[step - 1]
    )
    longest = longest_match(word, {left + right for left, right in merges})
    rules = (Item(plain(pair), before=f"{step}.") for step, pair in enumerate(merges, 1))
    return Question(
        Message(
            "Training never saw the word “{word}”. Where does BPE split it?", word=visible(word)
        ),
        (Exhibit(Message("The merges, in the order learned"), tuple(rules)),),
        "cuts",
        answer=cuts(tokens),
        solution=_spelled(tokens),
        working=working or (Message("No merge applies to this word."),),
        mistakes=by_answer(cuts(tokens), (cuts(longest), _LONGEST_TOKEN)),
        reason=partial(reasons.wrong_encoding, word, replay),
        options=tuple(plain(letter) for letter in word),
    )


def find_the_best_path(material: SmallCorpus, rng: Rng, level: Difficulty) -> Question:
    word = unseen_word(material, rng)
    costs = _costs(material.words, word, rng, 3 + 2 * level.rank)
    vocab = {piece: id for id, piece in enumerate(costs)}
    model = Unigram(vocab, [-cost for cost in costs.values()], Spelling(), unknown=None)
    paths = [
        [word[edge.start : edge.end] for edge in path.edges]
        for path in model.best_paths(word, 2 ** len(word))
    ]
    totals = [sum(costs[piece] for piece in path) for path in paths]
    sums = {}
    for path, total in zip(paths, totals, strict=True):
        terms = (_in_units(costs[piece]) for piece in path)
        sums[cuts(path)] = named_sum(_spelled(path), terms, _in_units(total))
    next_best = (
        Message("Next best is {split_and_cost}", split_and_cost=sums[cuts(path)])
        for path in paths[1:2]
    )
    cheapest = paths[: totals.count(totals[0])]  # the paths come best first
    tied = tuple(map(cuts, cheapest[1:]))
    pieces = (Item(plain([piece]), _in_units(cost)) for piece, cost in costs.items())
    longest = cuts(longest_match(word, costs))
    return Question(
        Message(
            "Where does Unigram split “{word}”? Find the pieces with the lowest total cost.",
            word=visible(word),
        ),
        (
            Exhibit(
                Message("The pieces, each with its cost: minus the log of its probability"),
                (*pieces,),
            ),
        ),
        "cuts",
        answer=cuts(paths[0]),
        solution=_spelled(paths[0]),
        working=(sums[cuts(paths[0])], *next_best),
        mistakes={} if longest in tied else by_answer(cuts(paths[0]), (longest, _LONGEST_PIECE)),
        reason=partial(reasons.wrong_path, word, costs),
        options=tuple(plain(letter) for letter in word),
        sums=sums,
        tied=tied,
        tie_rule=_LONGEST_FIRST if tied else None,
    )


def cuts(tokens: Iterable[str]) -> str:
    """A split, as a 1 or a 0 for each gap between two letters.

    >>> cuts(["low", "est"])
    '00100'
    """
    return "1".join("0" * (len(token) - 1) for token in tokens)


def _replay(word: str, merges: Iterable[textbook.Pair]) -> reasons.Replay:
    tokens, replay = letters(word), []
    for left, right in merges:
        tokens = textbook.merge(tokens, (left, right))
        replay.append(((left.decode(), right.decode()), [token.decode() for token in tokens]))
    return replay


def _costs(words: Mapping[str, int], word: str, rng: Rng, most: int) -> dict[str, int]:
    """The word's letters and some of its longer pieces. Costs are in tenths, so sums are exact."""
    counts = strict_substrings(words)
    longer = rng.some((piece for piece in counts if len(piece) > 1 and piece in word), most)
    pieces = sorted({*word, *longer}, key=lambda piece: (len(piece), word.index(piece)))
    # With such small counts, no cost is close to a rounding boundary, so all machines agree.
    return {piece: round(10 * log(sum(counts.values()) / counts[piece])) for piece in pieces}


def _in_units(tenths: int) -> Message:
    return number(tenths / 10, 1)


def _spelled(tokens: Iterable[str]) -> str:
    return " | ".join(map(visible, tokens))

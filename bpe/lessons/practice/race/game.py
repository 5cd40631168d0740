"""Play the algorithm: choose any merges, and race greedy BPE to the shortest corpus.

BPE takes the best merge for now, and never looks ahead. Sometimes that is not the best plan.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from bpe.lessons.practice.material import Pool, draw, letters
from bpe.lessons.practice.mistakes import leaders
from bpe.lessons.practice.rng import seeded
from bpe.textbook import Pair, Word, count_pairs, merge

PUZZLE_TURNS = 3
MOST_TURNS = 12
TRACK_WORDS = 8


@dataclass(frozen=True)
class Position:
    """A corpus after some merges."""

    words: Mapping[Word, int]
    made: tuple[Pair, ...] = ()
    lengths: tuple[int, ...] = ()  # in tokens, after each of them

    @cached_property
    def pairs(self) -> dict[Pair, int]:
        """The merges that are possible, with their counts, as they are met."""
        return dict(count_pairs(self.words))

    @property
    def length(self) -> int:
        return _length(self.words)

    def after(self, pair: Pair) -> "Position":
        words = {merge(word, pair): n for word, n in self.words.items()}
        return Position(words, (*self.made, pair), (*self.lengths, _length(words)))


def _length(words: Mapping[Word, int]) -> int:
    return sum(len(word) * n for word, n in words.items())


def start_of(pool: Pool) -> Position:
    """The most frequent words, letter by letter."""
    kept = sorted(pool, key=lambda word: -pool[word])[:TRACK_WORDS]
    return Position({letters(word): n for word, n in pool.items() if word in kept})


def played(position: Position, moves: Sequence[int]) -> Position:
    """A move is a place in `pairs`, counted from 0. One that is not there is a ValueError.

    >>> played(start_of({"banana": 5}), [1, 0]).made
    ((b'a', b'n'), (b'b', b'an'))
    """
    for move in moves:
        if not 0 <= move < len(position.pairs):
            raise ValueError(move)
        position = position.after(list(position.pairs)[move])
    return position


def greedy(position: Position, turns: int) -> Position:
    """BPE's own play. A tie goes to the pair met first."""
    while len(position.made) < turns and position.pairs:
        position = position.after(leaders(position.pairs)[0])
    return position


def best(position: Position, turns: int, *, only_greedy: bool = False) -> Position:
    """The shortest corpus, by trying every order of merges, or only every way of breaking ties."""
    if len(position.made) == turns or not position.pairs:
        return position
    top = leaders(position.pairs)
    # The last merge has nothing to prepare, so greedy is best, unless overlaps inflate its count.
    settled = len(position.made) == turns - 1 and all(left != right for left, right in top)
    pairs = top if only_greedy or settled else position.pairs
    endings = (best(position.after(pair), turns, only_greedy=only_greedy) for pair in pairs)
    return min(endings, key=lambda ending: ending.length)


def find_puzzle(number: int) -> tuple[Position, Position]:
    """Search small corpora for one on which greedy loses, however it breaks its ties.

    Returns its start, and the best ending.
    """
    rng = seeded("puzzle", number)
    starts = (start_of(draw(None, rng, 4).words) for _ in count())
    solved = ((start, best(start, PUZZLE_TURNS)) for start in starts)
    return next(
        (start, ending)
        for start, ending in solved
        if ending.length + 1 < best(start, PUZZLE_TURNS, only_greedy=True).length
    )

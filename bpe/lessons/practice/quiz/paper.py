"""Training on a few words, as it is done on paper.

Choosing a question takes many tries, and marking a class chooses thousands. On so few words,
`bpe.textbook` is several times faster than the trainer, which first has to build its index.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise

from bpe.core.alphabet import CONTINUES, Piece, Spelling
from bpe.core.readable import label, visible
from bpe.lessons.practice.material import letters
from bpe.lessons.practice.mistakes import WordIds, Worth
from bpe.lessons.practice.quiz.sums import named_sum
from bpe.messages import Message, Wording
from bpe.textbook import Pair, Word, count_pairs, merge

_INSIDE = b"\xff"  # WordPiece's mark on every letter but a word's first. UTF-8 has no such byte.
_WORDPIECE = Spelling(prefix=CONTINUES)


@dataclass(frozen=True)
class PaperStep:
    """The corpus after some merges."""

    words: Mapping[Word, int]
    by_score: bool  # as WordPiece ranks the pairs
    number: int = 0

    @cached_property
    def counts(self) -> Counter[Pair]:
        return count_pairs(self.words)

    @cached_property
    def token_counts(self) -> Counter[bytes]:
        counts: Counter[bytes] = Counter()
        for word, count in self.words.items():
            for token in word:
                counts[token] += count
        return counts

    @cached_property
    def worth(self) -> Mapping[Pair, int | Fraction]:
        if not self.by_score:
            return self.counts
        tokens = self.token_counts
        return {(a, b): Fraction(n, tokens[a] * tokens[b]) for (a, b), n in self.counts.items()}

    @cached_property
    def winner(self) -> Pair:
        return max(self.worth, key=self.worth.__getitem__)

    @cached_property
    def ranked(self) -> list[Pair]:
        """The winner first. Pairs that tie come as they are met."""
        return sorted(self.worth, key=self.worth.__getitem__, reverse=True)

    def miscounted(self, worth: Callable[[WordIds], Worth]) -> Mapping[Pair, int | Fraction]:
        """What each pair is worth to someone who counts in another way."""
        tokens = list(self.token_counts)
        ids = {token: id for id, token in enumerate(tokens)}
        words = [([ids[token] for token in word], count) for word, count in self.words.items()]
        return {(tokens[a], tokens[b]): n for (a, b), n in worth(words).items()}

    def shares(self, pair: Pair) -> list[tuple[str, int, int]]:
        """Each word that holds a pair, with the word's count, and how often it holds it."""
        return [
            (_shown(word), count, times)
            for word, count in self.words.items()
            if (times := list(pairwise(word)).count(pair))
        ]

    def arithmetic(self, pair: Pair) -> Message:
        """Where a pair's count or score comes from.

        >>> print(paper_steps({"banana": 5, "band": 2}, 1)[0].arithmetic((b"a", b"n")))
        a n: banana ×5 (twice) + band ×2 = 12
        """
        count, terms = self.counts[pair], (_term(*share) for share in self.shares(pair))
        working = named_sum(" ".join(names(pair)), terms, count)
        if not self.by_score:
            return working
        left, right = (self.token_counts[token] for token in pair)
        formula = f"{count} / ({left} × {right}) = {self.worth[pair]}"
        return Message("{sum}, so the score is {formula}", sum=working, formula=formula)


def _term(word: str, count: int, times: int) -> Wording:
    term = f"{word} ×{count}"
    if times == 1:
        return term
    return Message(
        "{term} ({times, plural, =2 {twice} one {# time} other {# times}})",
        "in a sum: how often a word holds a pair",
        term=term,
        times=times,
    )


def paper_steps(words: Mapping[str, int], most: int, *, by_score: bool = False) -> list[PaperStep]:
    """The corpus before each merge, for as long as it has a pair."""
    mark = _INSIDE if by_score else b""
    spelled = {}
    for word, count in words.items():
        first, *others = letters(word)
        spelled[first, *(mark + letter for letter in others)] = count
    steps: list[PaperStep] = []
    step = PaperStep(spelled, by_score)
    while len(steps) < most and step.counts:
        steps.append(step)
        merged = {merge(word, step.winner): count for word, count in step.words.items()}
        step = PaperStep(merged, by_score, len(steps))
    return steps


@lru_cache(maxsize=4096)
def piece(token: bytes) -> Piece:
    return _WORDPIECE.read((CONTINUES if token.startswith(_INSIDE) else "") + _text(token))


def names(pair: Pair) -> tuple[str, str]:
    return _name(pair[0]), _name(pair[1])


@lru_cache(maxsize=4096)
def _name(token: bytes) -> str:
    return label(piece(token))


@lru_cache(maxsize=4096)
def _shown(word: Word) -> str:
    return visible(_text(b"".join(word)))


def _text(token: bytes) -> str:
    return token.replace(_INSIDE, b"").decode()

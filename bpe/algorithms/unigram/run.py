"""A finished training run of Unigram, and any step of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import inf

from bpe.algorithms.run import AnyRun
from bpe.algorithms.settings import checked_number
from bpe.algorithms.unigram.encoder import Unigram
from bpe.algorithms.unigram.rounds import Round
from bpe.algorithms.vocabulary import special_ids, unknown_id
from bpe.core.alphabet import SPACE_MARK, Spelling
from bpe.core.pipeline.standard import SplitRule, standard_pipeline
from bpe.core.tokenizer import Tokenizer


@dataclass(frozen=True, slots=True)
class Candidate:
    """A piece, as one round of pruning sees it."""

    raw: str
    count: float  # EM's expected count; by hand, how often it occurs
    probability: float
    cost: float | None  # what its removal adds to the loss; None for a single character
    removed: bool  # by this round, so that the next step is without it


@dataclass(frozen=True, eq=False, repr=False)
class UnigramRun(AnyRun):
    """Every round of pruning. Any step can be looked at without training again."""

    algorithm = "Unigram"

    words: Mapping[str, int]  # the distinct words, with their counts
    running_text: bool  # cut as SentencePiece cuts it, and not given as word counts
    special_tokens: tuple[str, ...]
    by_hand: bool
    rounds: tuple[Round, ...]
    unmeasured: tuple[str, ...]  # words that the trainer cut up or had no room for

    def __repr__(self) -> str:
        return f"<Unigram run: {self.last_step} rounds>"

    @property
    def last_step(self) -> int:
        return len(self.rounds) - 1

    @property
    def spelling(self) -> Spelling:
        return Spelling(space=SPACE_MARK) if self.running_text else Spelling()

    def step(self, number: int) -> "UnigramStep":
        """The state after `number` rounds of pruning. Step 0 has all the seeds."""
        return UnigramStep(self, checked_number("The step", number, 0, self.last_step))

    def tokenizer(self, step: int | None = None) -> Tokenizer:
        """The tokenizer after `step` rounds; by default, after all of them."""
        model = self.step(self.last_step if step is None else step).model
        special = special_ids(model.vocab, self.special_tokens)
        split: SplitRule = "sentencepiece" if self.running_text else "whitespace"
        return Tokenizer(model, standard_pipeline(model.spelling, split, special))

    def letters(self, step: int) -> int:
        return sum(map(len, self.rounds[step].pieces))

    def learned(self) -> list[tuple[str, str]]:
        pieces = sorted(self.step(self.last_step).pieces, key=lambda piece: -piece.probability)
        return [(piece.raw, f"{piece.probability:.6g}") for piece in pieces]

    @property
    def usual_step(self) -> int:
        """By hand, the books encode with the vocabulary before any pruning."""
        return 0 if self.by_hand else self.last_step


@dataclass(frozen=True)
class UnigramStep:
    """The state of training after `number` rounds."""

    run: UnigramRun
    number: int

    @property
    def vocab_size(self) -> int:
        """Pieces + special tokens."""
        return len({*self._round.pieces, *self.run.special_tokens})

    @property
    def token_count(self) -> int:
        """The length of the corpus, in tokens."""
        return self._round.token_count + sum(n * len(ids) for ids, n in self._unmeasured)

    @property
    def loss(self) -> float:
        """Minus the log probability of the corpus, each word taking its best path."""
        return self._round.loss - sum(n * self.model.total(ids) for ids, n in self._unmeasured)

    @cached_property
    def pieces(self) -> list[Candidate]:
        """Every piece, the cheapest to remove first, and the single characters last."""
        now, after = self._round, self.run.rounds[min(self.number + 1, self.run.last_step)]
        removed, total = len(now.pieces) - len(after.pieces), float(now.counts.sum())
        rows = zip(now.pieces, now.counts.tolist(), now.costs.tolist(), strict=True)
        return [
            Candidate(raw, count, count / total, None if cost == inf else cost, place < removed)
            for place, (raw, count, cost) in enumerate(rows)
        ]

    @cached_property
    def model(self) -> Unigram:
        """The encoder. Its IDs are the sorted characters, and then the most probable pieces."""
        score = dict(zip(self._round.pieces, self._round.scores.tolist(), strict=True))
        characters = sorted(piece for piece in score if len(piece) == 1)
        longer = sorted(score.keys() - characters, key=lambda piece: (-score[piece], piece))
        pieces = characters + longer
        vocab = {piece: id for id, piece in enumerate(pieces)}
        unknown = unknown_id(vocab, self.run.special_tokens)
        return Unigram(vocab, [score[piece] for piece in pieces], self.run.spelling, unknown)

    @cached_property
    def words(self) -> list[tuple[tuple[str, ...], int]]:
        """Each distinct word as raw tokens, with its count."""
        raw, encode = list(self.model.vocab), self.model.encode
        return [(tuple(raw[id] for id in encode(word)), n) for word, n in self.run.words.items()]

    @property
    def _round(self) -> Round:
        return self.run.rounds[self.number]

    @cached_property
    def _unmeasured(self) -> list[tuple[list[int], int]]:
        return [(self.model.encode(word), self.run.words[word]) for word in self.run.unmeasured]

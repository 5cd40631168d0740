"""A finished training run of BPE or WordPiece, and any step of it."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal

from bpe.algorithms.bpe.encoder import BPE
from bpe.algorithms.merging.chain import Pair
from bpe.algorithms.merging.history import History
from bpe.algorithms.settings import Settings, checked_number
from bpe.algorithms.vocabulary import special_ids, unknown_id
from bpe.algorithms.wordpiece.encoder import WordPiece
from bpe.core.alphabet import Piece, raw_form
from bpe.core.model import Model, Rule
from bpe.core.pipeline.standard import standard_pipeline
from bpe.core.tokenizer import Tokenizer


@dataclass(frozen=True, slots=True)
class Merge:
    """A pair of neighbouring tokens, in raw form: a merge that was made, or one that could be."""

    left: str
    right: str
    count: int
    score: Fraction | None = None  # WordPiece's count(ab) / (count(a) × count(b))
    ids: Pair = field(default=(0, 0), repr=False, compare=False)


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """Every merge that training made. Any step can be looked at without training again."""

    algorithm: Literal["BPE", "WordPiece"]
    settings: Settings
    history: History

    def __repr__(self) -> str:
        return f"<{self.algorithm} run: {self.last_step} merges>"

    @property
    def last_step(self) -> int:
        return self.history.last_step

    @cached_property
    def merges(self) -> list[Merge]:
        return [self.step(number).leaders(1)[0] for number in range(self.last_step)]

    def step(self, number: int) -> "Step":
        """The state after `number` merges. Step 0 is the start."""
        return Step(self, checked_number("The step", number, 0, self.last_step))

    def piece(self, id: int) -> Piece:
        """What a token of the alphabet, or a learned one, stands for."""
        return self.history.spelling.read(self.history.symbols[id])

    def tokenizer(self, step: int | None = None) -> Tokenizer:
        """The tokenizer that has learned `step` merges; by default, all of them."""
        history = self.history
        merges = self.last_step if step is None else self.step(step).number
        symbols = history.symbols[: history.alphabet_size + merges]
        vocab = {symbol: id for id, symbol in enumerate(symbols)}
        special = special_ids(vocab, self.settings.special_tokens)
        unknown = unknown_id(vocab, special)
        model: Model
        if self.algorithm == "WordPiece":
            longest = max(100, max(map(len, history.words), default=0))
            model = WordPiece(vocab, history.spelling, unknown, longest)
        else:
            winners = enumerate(history.winners[:merges], history.alphabet_size)
            rules = [Rule(*pair, result) for result, pair in winners]
            byte_level = history.spelling.byte_level
            model = BPE(vocab, rules, history.spelling, None if byte_level else unknown)
        return Tokenizer(model, standard_pipeline(model.spelling, self.settings.split, special))

    @cached_property
    def _learned_special(self) -> list[int]:
        """The IDs of the special tokens that training also finds by itself."""
        special = set(self.settings.special_tokens)
        symbols = self.history.symbols if special else []
        return [id for id, symbol in enumerate(symbols) if symbol in special]

    def _repr_html_(self) -> str:
        from bpe.render.player.standalone import notebook_player

        return notebook_player(self)


@dataclass(frozen=True)
class Step:
    """The state of training after `number` merges."""

    run: Run
    number: int

    @property
    def top(self) -> list[Merge]:
        """The leading pairs, the next winner first."""
        return self.leaders(None)

    @property
    def tie_count(self) -> int:
        """How many pairs share the lead: 1 when there is no tie, 0 when no pair is left."""
        return self.run.history.standings[self.number][1]

    @property
    def token_count(self) -> int:
        """The length of the corpus, in tokens."""
        return self.run.history.token_counts[self.number]

    @property
    def vocab_size(self) -> int:
        """Alphabet + merges + special tokens."""
        learned = self.run.history.alphabet_size + self.number
        shared = sum(id < learned for id in self.run._learned_special)
        return learned + len(self.run.settings.special_tokens) - shared

    @cached_property
    def words(self) -> list[tuple[tuple[str, ...], int]]:
        """Each distinct word as raw tokens, with its count."""
        history = self.run.history
        raw = [raw_form(symbol) for symbol in history.symbols]
        spelled = (tuple(raw[id] for id in word) for word in history.words_at(self.number))
        return list(zip(spelled, history.word_counts.tolist(), strict=True))

    @cached_property
    def pairs(self) -> list[Merge]:
        """Every pair, best first. It begins with `top`; other level pairs come as they are met."""
        history = self.run.history
        counts, first = history.pair_counts(self.number)
        leading = {merge.ids: place for place, merge in enumerate(self.top)}
        frequency: Counter[int] = Counter()
        if self.run.algorithm == "WordPiece":
            for word, count in zip(
                history.words_at(self.number), history.word_counts.tolist(), strict=True
            ):
                for id in word:
                    frequency[id] += count
        pairs = [
            self._record(
                pair, n, Fraction(n, frequency[pair[0]] * frequency[pair[1]]) if frequency else None
            )
            for pair, n in counts.items()
        ]
        return sorted(
            pairs,
            key=lambda m: (-(m.score or m.count), leading.get(m.ids, len(leading)), first[m.ids]),
        )

    @property
    def tied(self) -> list[Merge]:
        """The pairs that share the lead, the winner included. There can be thousands."""
        top = self.top
        return (top if self.tie_count <= len(top) else self.pairs)[: self.tie_count]

    def leaders(self, most: int | None) -> list[Merge]:
        scored = self.run.algorithm == "WordPiece"
        entries = self.run.history.standings[self.number][0][:most]
        return [self._record(pair, n, -key if scored else None) for key, _, pair, n in entries]

    def _record(self, pair: Pair, count: int, score: Fraction | None) -> Merge:
        left, right = (raw_form(self.run.history.symbols[id]) for id in pair)
        return Merge(left, right, count, score, pair)

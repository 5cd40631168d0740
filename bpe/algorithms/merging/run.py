"""A finished run of merges, and any step of it."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

from bpe import limits
from bpe.algorithms.merging.chain import IdPair
from bpe.algorithms.merging.history import History
from bpe.algorithms.merging.standings import TOP
from bpe.algorithms.run import AnyRun
from bpe.algorithms.settings import Settings, checked_number
from bpe.algorithms.vocabulary import special_ids, unknown_id
from bpe.core.alphabet import Piece, Spelling, raw_form
from bpe.core.model import Model
from bpe.core.pipeline.standard import standard_pipeline
from bpe.core.tokenizer import Tokenizer
from bpe.core.unspelled import check_letters
from bpe.messages import Message


@dataclass(frozen=True, slots=True)
class Merge:
    """A pair of neighbouring tokens, in raw form: a merge that was made, or one that could be."""

    left: str
    right: str
    count: int
    score: Fraction | None = None  # WordPiece's count(ab) / (count(a) × count(b))
    ids: IdPair = field(default=(0, 0), repr=False, compare=False)
    _symbols: tuple[str, str] = field(default=("", ""), repr=False, compare=False)
    _spelling: Spelling = field(default=Spelling(), repr=False, compare=False)

    @property
    def bytes(self) -> tuple[bytes, bytes]:
        """What the two tokens stand for, without any marker."""
        left, right = map(self._spelling.read, self._symbols)
        return left.bytes, right.bytes

    @property
    def worth(self) -> int | Fraction:
        """What the pairs are ranked by."""
        return self.score or self.count


class Run(AnyRun):
    """Every merge that training made. Any step can be looked at without training again."""

    def __init__(self, settings: Settings, history: History) -> None:
        self.settings = settings
        self.history = history
        self.spelling = history.spelling
        self.alphabet_size = history.alphabet_size

    def __repr__(self) -> str:
        return f"<{self.algorithm} run: {self.last_step} merges>"

    @abstractmethod
    def model(self, step: int) -> Model:
        """The encoder that has learned `step` merges."""

    def scores(self, step: "Step", counts: Mapping[IdPair, int]) -> dict[IdPair, Fraction]:
        """The score of each pair, for an algorithm that does not go by the count alone."""
        return {}

    def may_merge(self, pair: IdPair) -> bool:
        """Whether a pair is a candidate at all."""
        return True

    def vocab_size(self, step: int) -> int:
        """Alphabet + merges + special tokens."""
        learned = self.alphabet_size + step
        shared = sum(id < learned for id in self._learned_special)
        return learned + len(self.settings.special_tokens) - shared

    @property
    def last_step(self) -> int:
        return self.history.last_step

    @cached_property
    def merges(self) -> Sequence[Merge]:
        """A list, unless the tokens are too long to be spelled all at once."""
        merges = _Merges(self)
        return list(merges) if self.letters(self.last_step) <= limits.VOCABULARY_LETTERS else merges

    def letters(self, step: int) -> int:
        return self.history.symbols.letters(self.alphabet_size + step)

    @property
    def winners(self) -> list[IdPair]:
        """The same merges as pairs of IDs. The first makes the ID `alphabet_size`, and so on."""
        return self.history.winners

    def step(self, number: int) -> "Step":
        """The state after `number` merges. Step 0 is the start."""
        return Step(self, checked_number("The step", number, 0, self.last_step))

    def piece(self, id: int) -> Piece:
        """What a token of the alphabet, or a learned one, stands for."""
        return self.spelling.read(self.history.symbols[id])

    def vocabulary(self, step: int) -> tuple[Mapping[str, int], int]:
        """The ID of each symbol after `step` merges, and the ID for unknown text."""
        vocab = self.history.symbols.vocab(range(self.alphabet_size + step), known={})
        return vocab, unknown_id(vocab, self.settings.special_tokens)

    def tokenizer(self, step: int | None = None) -> Tokenizer:
        """The tokenizer that has learned `step` merges; by default, all of them."""
        model = self.model(self.last_step if step is None else self.step(step).number)
        special = special_ids(model.vocab, self.settings.special_tokens)
        return Tokenizer(model, standard_pipeline(self.spelling, self.settings.split_rule, special))

    def learned(self) -> list[tuple[str, str]]:
        check_letters(self.letters(self.last_step))
        return [(merge.left, merge.right) for merge in self.merges]

    @property
    def notes(self) -> list[Message]:
        if not self.step(0).top:
            return [
                Message(
                    "The corpus has no pairs to merge: every word is one token long. Add a longer "
                    "word."
                )
            ]
        least, best = self.settings.min_frequency, self.step(self.last_step).leaders(1)
        if best and best[0].count < least:
            return [
                Message(
                    "Training stopped because no pair is left that occurs {count, plural, one {# "
                    "time} other {# times}}. Lower the minimum frequency to go on.",
                    count=least,
                )
            ]
        return []

    @cached_property
    def _learned_special(self) -> list[int]:
        """The IDs of the special tokens that training also finds by itself."""
        special, symbols = set(self.settings.special_tokens), self.history.symbols
        sizes = set(map(len, special))
        alike = (id for id, size in enumerate(symbols.sizes) if size in sizes)
        return [id for id in alike if symbols[id] in special]


@dataclass(frozen=True)
class _Merges(Sequence[Merge]):
    """The merges of a run, each spelled when it is asked for."""

    run: Run

    def __len__(self) -> int:
        return self.run.last_step

    def __getitem__(self, index: Any) -> Any:
        numbers = range(len(self))[index]
        if isinstance(numbers, range):
            return [self[number] for number in numbers]
        return Step(self.run, numbers).leaders(1)[0]


@dataclass(frozen=True)
class Step:
    """The state of training after `number` merges."""

    run: Run
    number: int
    _frequencies: dict[int, int] = field(default_factory=dict, repr=False, compare=False)

    @property
    def top(self) -> list[Merge]:
        """The leading pairs, the next winner first."""
        return self.leaders(TOP)

    @property
    def tie_count(self) -> int:
        """How many pairs share the lead: 1 when there is no tie, 0 when no pair is left."""
        return self.run.history.standings.tie_counts[self.number]

    @property
    def token_count(self) -> int:
        """The length of the corpus, in tokens."""
        return self.run.history.token_counts[self.number]

    @property
    def vocab_size(self) -> int:
        return self.run.vocab_size(self.number)

    @property
    def newest(self) -> int | None:
        """The ID of the token that the last merge made."""
        return self.run.alphabet_size + self.number - 1 if self.number else None

    @cached_property
    def word_ids(self) -> list[tuple[list[int], int]]:
        """Each distinct word as IDs, with its count."""
        history = self.run.history
        return list(zip(history.words_at(self.number), history.word_counts.tolist(), strict=True))

    @cached_property
    def words(self) -> list[tuple[tuple[str, ...], int]]:
        """Each distinct word as raw tokens, with its count."""
        raw = cache(lambda id: raw_form(self.run.history.symbols[id]))
        return [(tuple(map(raw, word)), count) for word, count in self.word_ids]

    @cached_property
    def pairs(self) -> list[Merge]:
        """Every pair, best first. It begins with `top`; other ties come as they are met."""
        counts, first_met = self.run.history.pair_counts(self.number)
        counts = {pair: count for pair, count in counts.items() if self.run.may_merge(pair)}
        scores = self.run.scores(self, counts)
        leading = {merge.ids: place for place, merge in enumerate(self.top)}

        def order(merge: Merge) -> tuple[int | Fraction, int, int]:
            return -merge.worth, leading.get(merge.ids, TOP), first_met[merge.ids]

        pairs = [self._merge(pair, count, scores.get(pair)) for pair, count in counts.items()]
        return sorted(pairs, key=order)

    @property
    def tied(self) -> list[Merge]:
        """The pairs that share the lead, the winner included. There can be thousands."""
        return (self.top if self.tie_count <= TOP else self.pairs)[: self.tie_count]

    def leaders(self, most: int) -> list[Merge]:
        return [self._merge(*pair) for pair in self.run.history.standings.top(self.number, most)]

    def frequency(self, token: int) -> int:
        """How often a token occurs in the corpus."""
        if token not in self._frequencies:
            self._frequencies[token] = self.run.history.frequency(self.number, token)
        return self._frequencies[token]

    def _merge(self, pair: IdPair, count: int, score: Fraction | None) -> Merge:
        left, right = (self.run.history.symbols[id] for id in pair)
        spelling = self.run.spelling
        return Merge(raw_form(left), raw_form(right), count, score, pair, (left, right), spelling)

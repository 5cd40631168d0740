"""Train on mixes of languages, with everything else fixed, and measure on unseen sentences."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate
from operator import sub

from bpe.algorithms.bpe.from_merges import from_merges
from bpe.algorithms.bpe.train import train
from bpe.algorithms.merging.run import Run
from bpe.algorithms.settings import Progress, word_counts
from bpe.core.alphabet import Piece
from bpe.core.split import SplitName
from bpe.core.tokenizer import Tokenizer
from bpe.languages.shown_names import Names
from bpe.languages.words import count_words
from bpe.lessons.languages.experiment.floor import floor_of
from bpe.lessons.languages.experiment.material import Material

SHARES = (0, 1, 2, 3, *range(5, 101, 5))  # per cent; closest together where the curves bend
OWNING_SHARE = 0.75  # of a merge's uses, for it to count as one language's


@dataclass(frozen=True)
class Design:
    """What stays the same through a sweep."""

    added: str  # the language whose share goes from 0 to 100%
    others: Mapping[str, int]  # the rest is divided in these parts; the first is the baseline
    size: int  # of the training text, in bytes
    merges: int
    split: SplitName = "gpt2"

    @property
    def baseline(self) -> str:
        return next(iter(self.others))

    def mix(self, share: int) -> dict[str, int]:
        """How many bytes of each language to train on.

        >>> Design("pt", {"en": 3, "de": 1}, size=1000, merges=10).mix(20)
        {'pt': 200, 'en': 600, 'de': 200}
        """
        own = self.size * share // 100
        rest, parts = self.size - own, sum(self.others.values())
        return {self.added: own} | {tag: rest * n // parts for tag, n in self.others.items()}


@dataclass(frozen=True)
class Trial:
    """One mix, trained and measured."""

    learned: list[Piece]  # the token that each merge made
    uses: dict[str, list[int]]  # how often each merge applied in a language's training text
    lengths: dict[str, list[int]]  # its held-out tokens after 0, 1, 2... merges

    def served(self, merge: int) -> str | None:
        """The language that a merge, counted from 0, mostly served. None if it is shared."""
        uses = {tag: own[merge] for tag, own in self.uses.items()}
        most = max(uses, key=uses.__getitem__)
        return most if uses[most] >= OWNING_SHARE * sum(uses.values()) else None


@dataclass(frozen=True)
class Sweep:
    """A trial for each share of the added language."""

    design: Design
    names: Names
    words: Mapping[str, int]  # in the held-out sentences
    trials: Mapping[int, Trial]
    floor: float  # of the added language

    def tokens_per_word(self, share: int, language: str, merges: int = -1) -> float:
        """On the held-out sentences. By default, after the last merge."""
        return self.trials[share].lengths[language][merges] / max(1, self.words[language])

    def premium(self, share: int) -> float:
        """The added language's. It means something only if the material is aligned."""
        lengths = self.trials[share].lengths
        return lengths[self.design.added][-1] / lengths[self.design.baseline][-1]


def sweep(material: Material, design: Design, progress: Progress | None = None) -> Sweep:
    trials = {}
    for share in SHARES:
        trials[share] = trial(material, design.mix(share), design.merges, design.split)
        if progress:
            progress(len(trials) / len(SHARES))
    words = {tag: sum(map(count_words, own)) for tag, own in material.held_out.items()}
    untrained = from_merges([], split=design.split)
    floor = floor_of(untrained, material.held_out[design.added])
    return Sweep(design, material.names, words, trials, floor)


def trial(
    material: Material, mix: Mapping[str, int], merges: int, split: SplitName = "gpt2"
) -> Trial:
    """Train byte-level BPE, as GPT-2 was trained, on so many bytes of each language."""
    parts = {
        tag: material.training[tag][:size].decode(errors="ignore") for tag, size in mix.items()
    }
    words: Counter[str] = Counter()
    for part in parts.values():
        words.update(word_counts(part, split))
    # A small text is full of ties, and "first" would give them all to the first language.
    run = train(words, merges=merges, alphabet="bytes", split=split, ties="ids")
    tokenizer = run.tokenizer()
    start = run.alphabet_size
    return Trial(
        learned=[run.piece(start + merge) for merge in range(run.last_step)],
        uses={tag: merge_uses(run, tokenizer.encode(part)) for tag, part in parts.items()},
        lengths={tag: lengths_by_step(run, tokenizer, material.held_out[tag]) for tag in mix},
    )


def merge_uses(run: Run, ids: Iterable[int]) -> list[int]:
    """How often each merge was applied on the way to these tokens.

    We undo the merges, last first: wherever a token stands, its two halves stood before it.

    >>> run = train({"banana": 5, "bandana": 2}, merges=3)  # a+n, b+an, an+a
    >>> merge_uses(run, run.tokenizer().encode("banana"))
    [2, 1, 1]
    """
    uses = Counter(ids)
    merges = list(enumerate(run.winners, run.alphabet_size))
    for token, (left, right) in reversed(merges):
        uses[left] += uses[token]
        uses[right] += uses[token]
    return [uses[token] for token, _ in merges]


def lengths_by_step(run: Run, tokenizer: Tokenizer, sentences: Iterable[str]) -> list[int]:
    """Each use of a merge saves one token, so a single encoding gives the length at every step."""
    ids = [id for sentence in sentences for id in tokenizer.encode(sentence)]
    saved = merge_uses(run, ids)
    return list(accumulate(saved, sub, initial=len(ids) + sum(saved)))

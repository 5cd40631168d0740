"""One corpus at every level, from characters through merges to whole words."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bpe.algorithms.bpe.train import train
from bpe.algorithms.merging.run import Run
from bpe.algorithms.settings import Progress
from bpe.core.records import Token
from bpe.core.tokenizer import Tokenizer
from bpe.course.toy import simple_words, word_token
from bpe.errors import TokenizerError
from bpe.lessons.why_subwords.cuts import Cut

SAMPLE = 600_000  # characters of a larger corpus that are studied
_MOST_DRAWN = 20_000  # words of running text that stand for larger word counts
_HELD_OUT = 0.1
_STOPS = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)


class Level(NamedTuple):
    """How one vocabulary does on the held-out text."""

    merges: int | None  # None for whole words
    vocab_size: int  # with <UNK> for whole words, and without the spare bytes for the others
    tokens_per_word: float
    unknown_share: float  # of words that hold an unknown token

    @property
    def key(self) -> str:
        return "words" if self.merges is None else str(self.merges)

    @property
    def name(self) -> str:
        names = {None: "Words", 0: "Characters", 1: "1 merge"}
        return names.get(self.merges) or f"{self.merges:,} merges"


@dataclass(frozen=True)
class Study:
    run: Run
    word_ids: Mapping[str, int]
    levels: tuple[Level, ...]
    growth: tuple[tuple[int, int, int], ...]  # words read, distinct words, distinct characters
    held_out: int  # words

    def level(self, key: str) -> Level:
        return next(level for level in self.levels if level.key == key)

    def split(self, level: Level, text: str) -> Cut:
        """The tokens of each word of a text."""
        if level.merges is not None:
            tokenizer = self.run.tokenizer(level.merges)
            return [_spelled(tokenizer, word) for word in simple_words(text)]
        return [[word_token(word, self.word_ids)] for word in simple_words(text)]


def study(corpus: str | Mapping[str, int], progress: Progress | None = None) -> Study:
    """Build each vocabulary from the first nine tenths of a corpus, and try it on the rest."""
    words = simple_words(corpus[:SAMPLE]) if isinstance(corpus, str) else _running(corpus)
    if len(words) < 2:
        raise TokenizerError("This page needs a corpus of two words or more, to hold some out.")
    edge = len(words) - max(1, int(len(words) * _HELD_OUT))
    seen = Counter(words[:edge])
    # A punctuation mark is one token at every level, and would only blur the differences.
    unseen = Counter([word for word in words[edge:] if word[0].isalnum()] or words[edge:])
    held_out = unseen.total()
    run = train(seen, merges=_STOPS[-1], progress=progress)

    levels = []
    for merges in sorted({min(stop, run.last_step) for stop in _STOPS}):
        tokenizer = run.tokenizer(merges)
        spelled = [(_spelled(tokenizer, word), count) for word, count in unseen.items()]
        tokens = sum(len(word) * count for word, count in spelled)
        unknown = sum(count for word, count in spelled if any(t.kind == "unknown" for t in word))
        size = len(tokenizer.model.vocab)
        levels.append(Level(merges, size, tokens / held_out, unknown / held_out))
    unknown = sum(count for word, count in unseen.items() if word not in seen)
    levels.append(Level(None, len(seen) + 1, 1.0, unknown / held_out))
    word_ids = {word: id for id, word in enumerate(seen)}
    return Study(run, word_ids, tuple(levels), _growth(words[:edge]), held_out)


def _spelled(tokenizer: Tokenizer, word: str) -> list[Token]:
    """A word's tokens. What the corpus lacks falls back on bytes, numbered after the vocabulary."""
    first_byte = len(tokenizer.model.vocab)
    spelled = []
    for token in tokenizer.tokens(word):
        if token.kind != "unknown":
            spelled.append(token)
            continue
        for byte in token.bytes:
            raw, id = f"<0x{byte:02X}>", first_byte + byte
            spelled.append(Token(raw, bytes([byte]), id=id, start=token.start, end=token.end))
    return spelled


def _running(counts: Mapping[str, int]) -> list[str]:
    """Word counts as running text, in a random order that is always the same."""
    rng = random.Random(0)
    if sum(counts.values()) > _MOST_DRAWN:
        drawn = rng.choices(list(counts), list(counts.values()), k=_MOST_DRAWN)
    else:
        drawn = rng.sample(list(counts), sum(counts.values()), counts=list(counts.values()))
    return [word for entry in drawn for word in simple_words(entry)]


def _growth(words: Sequence[str]) -> tuple[tuple[int, int, int], ...]:
    distinct: set[str] = set()
    characters: set[str] = set()
    points, size = [(0, 0, 0)], max(1, len(words) // 50)
    for start in range(0, len(words), size):
        part = words[start : start + size]
        distinct.update(part)
        characters.update("".join(part))
        points.append((start + len(part), len(distinct), len(characters)))
    return tuple(points)

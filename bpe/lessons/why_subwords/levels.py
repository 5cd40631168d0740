"""One corpus at every level, from characters through merges to whole words."""

import random
from collections import Counter, deque
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from bpe import limits
from bpe.algorithms.bpe.train import train
from bpe.algorithms.merging.run import Run
from bpe.algorithms.settings import Progress
from bpe.core.records import Token
from bpe.core.tokenizer import Tokenizer
from bpe.course.toy import each_word, simple_words, word_token
from bpe.errors import TokenizerError
from bpe.languages.standing import count_ids
from bpe.languages.texts import Texts
from bpe.languages.words import count_words
from bpe.lessons.why_subwords.cuts import Cut
from bpe.messages import Message, Wording

_MOST_DRAWN = 20_000  # words of running text that stand for larger word counts
_HELD_OUT = 0.1
_MOST_HELD_OUT = 20_000  # words
_BLOCKS = 50  # in which the corpus is read, each a point of its growth
_STOPS = (0, *(digit * 10**power for power in range(5) for digit in (1, 2, 5)), limits.MERGES)

CHARACTERS, SUBWORDS, WORDS = Message("Characters"), Message("Subwords"), Message("Words")

Growth = tuple[tuple[int, int, int], ...]  # words read, distinct words, distinct characters


class Level(NamedTuple):
    """How one vocabulary does on the held-out text."""

    merges: int | None  # None for whole words
    vocab_size: int  # with <UNK> for whole words, and without the spare bytes for the others
    tokens_per_word: float  # as on the Languages page: all tokens, over the words that ICU finds
    unknown_share: float  # of words that hold an unknown token

    @property
    def key(self) -> str:
        return "words" if self.merges is None else str(self.merges)

    @property
    def name(self) -> Message:
        if self.merges is None:
            return WORDS
        merges = Message("{count, plural, one {# merge} other {# merges}}", count=self.merges)
        return merges if self.merges else CHARACTERS


@dataclass(frozen=True)
class Study:
    run: Run
    word_ids: Mapping[str, int]
    levels: tuple[Level, ...]
    growth: Growth
    held_out: tuple[str, ...]  # its lines
    held_out_words: int

    def level(self, key: str) -> Level:
        return next(level for level in self.levels if level.key == key)

    def split(self, level: Level, text: str) -> Cut:
        """The tokens of each word of a text."""
        if level.merges is not None:
            tokenizer = self.run.tokenizer(level.merges)
            return [_spelled(tokenizer, word) for word in simple_words(text)]
        return [[word_token(word, self.word_ids)] for word in simple_words(text)]


class Reference(NamedTuple):
    """How a finished tokenizer does on the same held-out text."""

    label: Wording
    revision: str
    vocab_size: int
    tokens_per_word: float
    lost_text: bool


def study(corpus: str | Mapping[str, int], progress: Progress | None = None) -> Study:
    """Build each vocabulary from a corpus without its last part, and try it on that part."""
    text = corpus if isinstance(corpus, str) else " ".join(_running(corpus))
    edge, start = _edge(text)
    held_out = text[start:]
    seen, growth = _counted(text, edge)
    unseen = Counter(simple_words(held_out))
    lines = tuple(filter(None, map(str.strip, held_out.split("\n"))))
    words = sum(map(count_words, lines)) or unseen.total()  # a text of signs alone has none
    run = train(seen, merges=limits.MERGES, progress=progress)

    levels = []
    for merges in sorted({min(stop, run.last_step) for stop in _STOPS}):
        tokenizer = run.tokenizer(merges)
        spelled = {word: _spelled(tokenizer, word) for word in unseen}
        tokens = sum(len(spelled[word]) * count for word, count in unseen.items())
        unknown = {word for word in unseen if any(t.kind == "unknown" for t in spelled[word])}
        size = len(tokenizer.model.vocab)
        levels.append(Level(merges, size, tokens / words, _share(unknown, unseen)))
    unknown = unseen.keys() - seen.keys()
    levels.append(Level(None, len(seen) + 1, unseen.total() / words, _share(unknown, unseen)))
    word_ids = {word: id for id, word in enumerate(seen)}
    return Study(run, word_ids, tuple(levels), growth, lines, words)


def reference(
    label: Wording,
    tokenizer: Tokenizer,
    lines: tuple[str, ...],
    words: int,
    progress: Progress | None = None,
) -> Reference:
    """`lines` and `words` are those of a study's held-out text."""
    counts = count_ids(tokenizer, Texts({"held-out": lines}), progress)
    ratio, is_lost = int(counts.tokens.sum()) / words, bool(counts.lost_text.any())
    return Reference(label, tokenizer.revision, tokenizer.vocab_size, ratio, is_lost)


def _edge(text: str) -> tuple[int, int]:
    """How many words come before the held-out text, and where that starts.

    >>> _edge("one two three")
    (2, 8)
    """
    last = deque(enumerate(word.start() for word in each_word(text)), maxlen=_MOST_HELD_OUT)
    if len(last) < 2:
        raise TokenizerError(
            Message("This page needs a corpus of two words or more, to hold some out.")
        )
    total = last[-1][0] + 1
    held_out = min(max(1, int(total * _HELD_OUT)), _MOST_HELD_OUT)
    return last[-held_out]


def _counted(text: str, most: int) -> tuple[Counter[str], Growth]:
    """A text's first words. They are read in blocks, so that they are never all in one list."""
    words = (word[0] for word in islice(each_word(text), most))
    seen: Counter[str] = Counter()
    characters: set[str] = set()
    points = [(0, 0, 0)]
    while block := list(islice(words, max(1, most // _BLOCKS))):
        seen.update(block)
        characters.update("".join(block))
        points.append((seen.total(), len(seen), len(characters)))
    return seen, tuple(points)


def _share(some: Collection[str], counts: Mapping[str, int]) -> float:
    """Of the words in `counts`. Punctuation is left out, unless there is nothing else."""
    words = [word for word in counts if word[0].isalnum()] or list(counts)
    return sum(counts[word] for word in words if word in some) / sum(map(counts.__getitem__, words))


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

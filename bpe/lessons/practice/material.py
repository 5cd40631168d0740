"""A few words to work on by hand: generated, or sampled from any corpus."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from bpe.algorithms.counting import AnyCorpus, corpus_words
from bpe.algorithms.settings import Progress, Settings
from bpe.errors import TokenizerError
from bpe.lessons.practice.rng import Rng
from bpe.messages import Message
from bpe.textbook import Word

Pool = Mapping[str, int]  # the words that material is sampled from, with their counts

# Links name questions by their seed, so a change here changes every old link.
# The words of a family share their letters, so that merges learned on some apply to the others.
FAMILIES = (
    "low slow lower slower lowest slowest owe owl owls tower towel west rest stole",
    "hug hugs pug pugs bug bugs pun puns bun buns sun sung hung snug shun",
    "ban band bands banana bandana sand sands and nab nabs dab sad bad bans",
    "eat seat heat heats tea teas the these sheet east haste state taste seats",
    "ring sing sting string rings rising siren rinse reign resin tiger singer sit tin",
    "rain train trains strain stain saint satin air stair star start rant ants tint",
    "car cars care cares scare race races trace cart carts crate react rate art",
    "ten tent tents net nets nest test rest rent enter sent tense tree stern",
    "one tone stone note notes ton tons not onto noon soon toe toes nose",
)
OVERLAPS = ("aaah", "hmmm", "shhh", "sooo", "brrr", "psssst", "nooo", "eeek", "ahhhh")

_POOL_SIZE, LONGEST_WORD, _HIGHEST_COUNT = 200, 12, 12


@dataclass(frozen=True)
class Difficulty:
    label: Message
    rank: int  # 0, 1, 2: what a kind of question adds as it gets harder
    words: int
    choices: int


LEVELS = {
    "easy": Difficulty(Message("Easy", "a level of questions"), 0, words=3, choices=4),
    "medium": Difficulty(Message("Medium", "a level of questions"), 1, words=4, choices=5),
    "hard": Difficulty(Message("Hard", "a level of questions"), 2, words=5, choices=6),
}


@dataclass(frozen=True)
class SmallCorpus:
    words: Mapping[str, int]  # the corpus of one question
    others: tuple[str, ...]  # words like them, which are not in it
    generated: bool
    verbatim: bool = False  # if so, Unicode's tables are not used: they differ between machines
    spare: bool = False  # if so, the usual words gave a question that was asked already


def letters(word: str) -> Word:
    """A token for each character, as the functions of `bpe.textbook` take them."""
    return tuple(character.encode() for character in word)


def pool_of(corpus: AnyCorpus, progress: Progress | None = None) -> Pool:
    """The most frequent words that hold a pair. Text without spaces is cut into short lengths.

    >>> pool_of("a rose is a rose")
    {'rose': 2, 'is': 1}
    """
    words = corpus_words(corpus, Settings())
    pieces: Counter[str] = Counter()
    for number, (word, count) in enumerate(words.items()):
        if progress and number % 10_000 == 0:
            progress(number / len(words))
        for piece in re.findall(f"(?s).{{2,{LONGEST_WORD}}}", word[: _POOL_SIZE * LONGEST_WORD]):
            pieces[piece] += count
    if not pieces:
        raise TokenizerError(
            Message("No word of this corpus has a pair to merge. Add a longer word.")
        )
    frequent = dict(pieces.most_common(_POOL_SIZE))
    return {word: count for word, count in pieces.items() if word in frequent}


def draw(pool: Pool | None, rng: Rng, size: int) -> SmallCorpus:
    """About `size` words of a pool, or of a family when there is none."""
    if pool is None:
        family = rng.some(rng.pick(FAMILIES).split(), _POOL_SIZE)
        words = {word: rng.between(1, 9) for word in family[:size]}
        return SmallCorpus(words, tuple(family[size:]), generated=True)
    chosen = list(pool) if len(pool) <= size + 1 else rng.some(pool, size)
    # Large counts are scaled down, since the exercise is not in long addition.
    highest = max(_HIGHEST_COUNT, *(pool[word] for word in chosen))
    words = {word: max(1, pool[word] * _HIGHEST_COUNT // highest) for word in chosen}
    return SmallCorpus(words, tuple(word for word in pool if word not in words), generated=False)


def with_overlap(material: SmallCorpus, rng: Rng) -> Mapping[str, int]:
    """Generated words, with the last one swapped for one such as "aaah"."""
    if not material.generated:
        return material.words
    return dict(list(material.words.items())[:-1]) | {rng.pick(OVERLAPS): rng.between(3, 9)}


def unseen_word(material: SmallCorpus, rng: Rng) -> str:
    """A new word in the corpus's letters. When there is none, two of its words are spliced."""
    letters, words = set("".join(material.words)), list(material.words)
    if fitting := [w for w in material.others if letters >= set(w) and 4 <= len(w) <= 9]:
        return rng.pick(fitting)
    head, tail = rng.pick(words), rng.pick(words)
    word = head[: rng.between(2, 5)] + tail[-rng.between(2, 4) :]
    while word in words:
        word += head[0]
    return word

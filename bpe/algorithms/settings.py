"""The choices in which textbooks and libraries differ, and the checks on a trainer's input."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Literal, get_args

from bpe import limits
from bpe.core.alphabet import END_OF_WORD, Spelling, well_formed
from bpe.core.split import SplitName, count_words
from bpe.errors import TokenizerError, quoted

Alphabet = Literal["chars", "bytes"]
EndOfWord = Literal["none", "separate", "fused"]
Ties = Literal["first", "max", "min", "ids"]

# Told the share of the work that is done. It may raise, to abandon the work.
Progress = Callable[[float], object]

DEFAULT_MERGES = 10
CHOICES: dict[str, tuple[str, ...]] = {
    "alphabet": get_args(Alphabet),
    "split": get_args(SplitName),
    "end_of_word": get_args(EndOfWord),
    "ties": get_args(Ties),
}


@dataclass(frozen=True)
class Settings:
    """Everything that decides a run, apart from the corpus and the number of merges."""

    alphabet: Alphabet = "chars"
    split: SplitName = "whitespace"
    end_of_word: EndOfWord = "none"
    ties: Ties = "first"
    special_tokens: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise TokenizerError(
                    f"{name} cannot be {quoted(str(value))}. Choose from {', '.join(choices)}."
                )

    @property
    def spelling(self) -> Spelling:
        return Spelling(
            byte_level=self.alphabet == "bytes",
            suffix="" if self.end_of_word == "none" else END_OF_WORD,
            separate_suffix=self.end_of_word == "separate",
        )


def checked_special_tokens(tokens: Iterable[str]) -> tuple[str, ...]:
    """The special tokens, each once."""
    listed = list(tokens) if isinstance(tokens, Iterable) and not isinstance(tokens, str) else [""]
    if not all(isinstance(token, str) and token for token in listed):
        raise TokenizerError('special_tokens must be a list of spellings, such as ["<EOS>"].')
    return tuple(dict.fromkeys(map(well_formed, listed)))


def checked_number(name: str, value: object, least: int, most: int) -> int:
    """`value`, if it is a whole number from `least` to `most`."""
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not least <= int(value) <= most
    ):
        raise TokenizerError(
            f"{name} must be a whole number from {least:,} to {most:,}, not {quoted(str(value))}."
        )
    return int(value)


def merges_wanted(merges: int | None, vocab_size: int | None, start: Collection[str]) -> int:
    """How many merges to make. `start` is the vocabulary before the first."""
    if vocab_size is None:
        wanted = DEFAULT_MERGES if merges is None else merges
        return checked_number("The number of merges", wanted, 0, limits.MERGES)
    if merges is not None:
        raise TokenizerError("Give merges or vocab_size, not both: each one fixes the other.")
    least = len(start)
    what = f"The alphabet and special tokens take {least:,} entries, so the vocabulary size"
    return checked_number(what, vocab_size, least, least + limits.MERGES) - least


def checked_text(text: str) -> str:
    """A corpus of running text, if it is within the limit."""
    limits.check_size("The corpus", len(text), limits.CORPUS_BYTES)
    return well_formed(text)


def word_counts(corpus: str | Mapping[str, int], split: SplitName) -> dict[str, int]:
    """The corpus as distinct words, in order of first appearance.

    >>> word_counts("a b a", "whitespace")
    {'a': 2, 'b': 1}
    """
    if isinstance(corpus, str):
        return dict(count_words(checked_text(corpus), split))
    if not isinstance(corpus, Mapping):
        kind = type(corpus).__name__
        raise TokenizerError(f'A corpus is a text or counts such as {{"low": 5}}, not a {kind}.')
    counts: dict[str, int] = {}
    for word, count in corpus.items():
        if not isinstance(word, str) or not word:
            raise TokenizerError(f"{word!r} is not a word. A word has one character or more.")
        count = checked_number(f"The count of {quoted(word)}", count, 1, limits.WORD_COUNT)
        word = well_formed(word)
        counts[word] = counts.get(word, 0) + count
    limits.check_size("The corpus", sum(map(len, counts)), limits.CORPUS_BYTES)
    if sum((4 * len(word) + 1) * count for word, count in counts.items()) >= 2**63:
        raise TokenizerError("The counts are too large to add up. Divide them all by a thousand.")
    return counts

"""The choices in which textbooks and libraries differ, and the checks on a trainer's input."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Literal, get_args

from bpe import limits
from bpe.core.alphabet import END_OF_WORD, Spelling, well_formed
from bpe.core.pipeline.patterns import Pattern
from bpe.core.pipeline.special import checked_special_tokens as checked_special_tokens
from bpe.core.pipeline.user_pattern import user_pattern
from bpe.core.split import SplitName, count_words
from bpe.errors import TokenizerError, quoted
from bpe.messages import Message, Wording, untranslated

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
    pattern: str | None = None  # written for `regex`; it takes the place of `split`
    min_frequency: int = 1  # training stops when the best pair is rarer
    match_special: bool = False  # the corpus is cut at its special tokens

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise TokenizerError(
                    untranslated(
                        f"{name} cannot be {quoted(str(value))}. Choose from {', '.join(choices)}."
                    )
                )
        if self.pattern is not None:
            user_pattern(self.pattern)
        checked_number(Message("The minimum frequency"), self.min_frequency, 0, limits.WORD_COUNT)
        if self.match_special not in (True, False):
            raise TokenizerError(
                untranslated(
                    "In training, match_special is True or False. "
                    "List the tokens in special_tokens."
                )
            )

    @property
    def split_rule(self) -> SplitName | Pattern:
        return self.split if self.pattern is None else user_pattern(self.pattern)

    @property
    def spelling(self) -> Spelling:
        return Spelling(
            byte_level=self.alphabet == "bytes",
            suffix="" if self.end_of_word == "none" else END_OF_WORD,
            separate_suffix=self.end_of_word == "separate",
        )


def usual_split(*, is_text: bool, marked: bool) -> SplitName:
    """Running text keeps its spaces, unless an end-of-word marker takes their place."""
    return "gpt2" if is_text and not marked else "whitespace"


def checked_number(name: Wording, value: object, least: int, most: int) -> int:
    """`value`, if it is a whole number from `least` to `most`."""
    if (whole := _within(value, least, most)) is None:
        raise TokenizerError(
            Message(
                "{name} must be a whole number from {least} to {most}, not {value}.",
                name=name,
                least=least,
                most=most,
                value=quoted(str(value)),
            )
        )
    return whole


def room_in(vocab_size: object, taken: int) -> int:
    """How many tokens can be learned, when the alphabet and special tokens have `taken` entries."""
    most = taken + limits.MERGES
    if (size := _within(vocab_size, taken, most)) is None:
        raise TokenizerError(
            Message(
                "The alphabet and special tokens take {taken, plural, one {# entry} other {# "
                "entries}}, so the vocabulary size must be a whole number from {least} to {most}, "
                "not {value}.",
                taken=taken,
                least=taken,
                most=most,
                value=quoted(str(vocab_size)),
            )
        )
    return size - taken


def _within(value: object, least: int, most: int) -> int | None:
    if isinstance(value, bool) or not isinstance(value, Integral):
        return None
    return int(value) if least <= int(value) <= most else None


def check_amount(merges: int | None, vocab_size: int | None) -> None:
    """Refuse a wrong number of merges at once, and not after a long corpus has been read."""
    if merges is not None:
        merges_wanted(merges, vocab_size, least=0)


def merges_wanted(merges: int | None, vocab_size: int | None, least: int) -> int:
    """How many merges to make. `least` is the size of the vocabulary before the first."""
    if vocab_size is None:
        wanted = DEFAULT_MERGES if merges is None else merges
        return checked_number(Message("The number of merges"), wanted, 0, limits.MERGES)
    if merges is not None:
        raise TokenizerError(
            untranslated("Give merges or vocab_size, not both: each one fixes the other.")
        )
    return room_in(vocab_size, least)


def checked_text(text: str) -> str:
    """A corpus of running text, if it is within the limit."""
    limits.check_size(Message("The corpus"), len(text), limits.CORPUS_BYTES)
    return well_formed(text)


def word_counts(corpus: str | Mapping[str, int], split: SplitName) -> dict[str, int]:
    """The corpus as distinct words, in order of first appearance.

    >>> word_counts("a b a", "whitespace")
    {'a': 2, 'b': 1}
    """
    if isinstance(corpus, str):
        return count_words(checked_text(corpus), split)
    if not isinstance(corpus, Mapping):
        kind = type(corpus).__name__
        raise TokenizerError(
            untranslated(f'A corpus is a text or counts such as {{"low": 5}}, not a {kind}.')
        )
    counts: dict[str, int] = {}
    for word, count in corpus.items():
        if not isinstance(word, str) or not word:
            raise TokenizerError(
                untranslated(f"{word!r} is not a word. A word has one character or more.")
            )
        if type(count) is not int or not 1 <= count <= limits.WORD_COUNT:  # spares most the message
            name = Message("The count of {word}", word=quoted(word))
            count = checked_number(name, count, 1, limits.WORD_COUNT)
        word = well_formed(word)
        counts[word] = counts.get(word, 0) + count
    limits.check_size(Message("The corpus"), sum(map(len, counts)), limits.CORPUS_BYTES)
    if sum((4 * len(word) + 1) * count for word, count in counts.items()) >= 2**63:
        raise TokenizerError(
            Message("The counts are too large to add up. Divide them all by a thousand.")
        )
    return counts

"""Splitters: the stages that cut a text into words. tokenizer.json calls them pre-tokenizers."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Literal

from bpe.core.alphabet import SPACE_MARK, Spelling, read_bytes, spell_bytes, well_formed
from bpe.core.pipeline.normalizers import Replace
from bpe.core.pipeline.operations import Behavior, Cut, Keep, Operation, Prefix, Rewrite, finder
from bpe.core.pipeline.patterns import Pattern, any_of
from bpe.core.split import PATTERNS, SplitName, split_words
from bpe.core.unicode import WHITE_SPACE, members
from bpe.errors import TokenizerError, quoted

_RULES: dict[SplitName, str] = {
    "gpt2": "Cuts words, numbers and punctuation apart; a space stays with the word after it.",
    "cl100k": "Cuts words and punctuation apart, and numbers into groups of up to three digits.",
    "o200k": "Cuts words apart, also where a capital begins, and numbers into up to three digits.",
}
_FATES: dict[Behavior, str] = {
    "Removed": "is dropped",
    "Isolated": "becomes a word of its own",
    "MergedWithPrevious": "stays with the word before it",
    "MergedWithNext": "stays with the word after it",
    "Contiguous": "forms one word with any others beside it",
}


def _by_rule(name: SplitName) -> Keep:
    return Keep(partial(split_words, name=name))


@dataclass(frozen=True)
class WhitespaceSplit:
    description = "Cuts at spaces and line ends, and forgets them."

    def operations(self) -> list[Operation]:
        return [_by_rule("whitespace")]


@dataclass(frozen=True)
class Whitespace:
    description = "Cuts words apart from punctuation, and forgets the spaces."

    def operations(self) -> list[Operation]:
        word = r"\w\x{200C}\x{200D}"  # here the reference counts the zero-width joiners too
        pattern = Pattern(rf"[{word}]+|[^{word}\s]+", is_regex=True)
        return [Cut(pattern.find, "Removed", invert=True)]


@dataclass(frozen=True)
class BertPreTokenizer:
    description = "Cuts at spaces and forgets them; each punctuation mark is a word of its own."

    def operations(self) -> list[Operation]:
        marks = members("punctuation")
        return [Keep(re.compile(f"[^{WHITE_SPACE}{marks}]+|[^{WHITE_SPACE}]").findall)]


@dataclass(frozen=True)
class Punctuation:
    behavior: Behavior = "Isolated"

    @property
    def description(self) -> str:
        return f"Cuts at each punctuation mark, which {_FATES[self.behavior]}."

    def operations(self) -> list[Operation]:
        return [Cut(finder(re.compile(f"[{members('punctuation')}]")), self.behavior)]


@dataclass(frozen=True)
class Digits:
    individual_digits: bool = False

    @property
    def description(self) -> str:
        return f"Makes each {'digit' if self.individual_digits else 'number'} a word of its own."

    def operations(self) -> list[Operation]:
        digit, repeat = members("digit"), "" if self.individual_digits else "+"
        return [Keep(re.compile(f"[^{digit}]+|[{digit}]{repeat}").findall)]


@dataclass(frozen=True)
class CharDelimiterSplit:
    delimiter: str

    @property
    def description(self) -> str:
        return f"Cuts at each {quoted(self.delimiter)}, which is dropped."

    def operations(self) -> list[Operation]:
        return [Cut(Pattern(self.delimiter).find, "Removed")]


@dataclass(frozen=True)
class UserSymbols:
    symbols: tuple[str, ...]
    description = "Makes each of the model's user-defined symbols a word of its own."

    def operations(self) -> list[Operation]:
        return [Cut(finder(any_of(self.symbols)), "Isolated")]


@dataclass(frozen=True)
class Split:
    pattern: Pattern
    behavior: Behavior
    invert: bool = False

    @classmethod
    def by_rule(cls, name: SplitName) -> "Split":
        return cls(Pattern(PATTERNS[name], is_regex=True), "Isolated")

    @property
    def rule(self) -> SplitName | None:
        """The name of the rule that it follows, if that is one of ours."""
        return next((name for name in _RULES if self == self.by_rule(name)), None)

    @property
    def description(self) -> str:
        if self.rule:
            return _RULES[self.rule]
        where = f"what is not {self.pattern}".replace("each ", "a ", 1)
        return f"Cuts at {where if self.invert else self.pattern}, which {_FATES[self.behavior]}."

    def operations(self) -> list[Operation]:
        rule = self.rule
        return [_by_rule(rule) if rule else Cut(self.pattern.find, self.behavior, self.invert)]


@dataclass(frozen=True)
class ByteLevel:
    """Both a splitter and a decoder. Spelling each word in bytes is left to the model."""

    add_prefix_space: bool = True
    trim_offsets: bool = True  # kept for saving: our tokens always own their spaces
    use_regex: bool = True

    @property
    def description(self) -> str:
        cuts = _RULES["gpt2"].replace(".", ", and each") if self.use_regex else "Each"
        return f"{cuts} word is then read as UTF-8 bytes."

    def operations(self) -> list[Operation]:
        operations: list[Operation] = (
            [Prefix(" ", unless_present=True)] if self.add_prefix_space else []
        )
        return [*operations, _by_rule("gpt2")] if self.use_regex else operations

    def decode(self, tokens: list[str]) -> list[str]:
        """Join the bytes first: a character may be spread over several tokens."""
        data = b"".join(read_bytes(well_formed(token)) for token in tokens)
        return [data.decode(errors="replace")]


class ByteLetters(ByteLevel):
    """A ByteLevel that other splitters follow, as in Falcon. It spells the bytes itself.

    Those splitters see the letters of the byte alphabet. The byte 0xB2 is written "²", so Digits
    takes it for a digit, and cuts in the middle of a character.
    """

    def operations(self) -> list[Operation]:
        spell = Rewrite(finder(re.compile("[^!-~]")), lambda old: spell_bytes(old.encode()))
        return [*super().operations(), spell]


class SpelledBytes(Spelling):
    """The spelling of a model that gets its words from ByteLetters, and so need not spell them."""

    def meaning(self, letters: str) -> bytes:
        return read_bytes(letters)


@dataclass(frozen=True)
class Metaspace:
    """Both a splitter and a decoder."""

    replacement: str = SPACE_MARK
    prepend_scheme: Literal["always", "first", "never"] = "always"
    split: bool = True

    def __post_init__(self) -> None:
        if len(self.replacement) != 1:
            raise TokenizerError("Metaspace's replacement must be one character. Correct it.")

    @property
    def description(self) -> str:
        front = "" if self.prepend_scheme == "never" else ", puts one in front"
        cuts = ", and cuts before each" if self.split else ", and makes no cut"
        return f"Writes each space as {quoted(self.replacement)}{front}{cuts}."

    def operations(self) -> list[Operation]:
        operations = Replace(Pattern(" "), self.replacement).operations()
        if self.prepend_scheme != "never":
            first_only = self.prepend_scheme == "first"
            operations.append(Prefix(self.replacement, unless_present=True, first_only=first_only))
        if self.split:
            mark = re.escape(self.replacement)
            operations.append(Keep(re.compile(f"{mark}[^{mark}]*|[^{mark}]+").findall))
        return operations

    def decode(self, tokens: list[str]) -> list[str]:
        first = " " if self.prepend_scheme == "never" else ""
        return [t.replace(self.replacement, " " if i else first) for i, t in enumerate(tokens)]

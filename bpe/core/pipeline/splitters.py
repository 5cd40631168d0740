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
from bpe.messages import Message, sentences

_RULES: dict[SplitName, Message] = {
    "gpt2": Message(
        "Cuts words, numbers and punctuation apart; a space stays with the word after it."
    ),
    "cl100k": Message(
        "Cuts words and punctuation apart, and numbers into groups of up to three digits."
    ),
    "o200k": Message(
        "Cuts words apart, also where a capital begins, and numbers into up to three digits."
    ),
}
_FATES: dict[Behavior, Message] = {
    "Removed": Message("Each such part is dropped.", "a part of the text at which a stage cuts"),
    "Isolated": Message(
        "Each such part becomes a word of its own.", "a part of the text at which a stage cuts"
    ),
    "MergedWithPrevious": Message(
        "Each such part stays with the word before it.", "a part of the text at which a stage cuts"
    ),
    "MergedWithNext": Message(
        "Each such part stays with the word after it.", "a part of the text at which a stage cuts"
    ),
    "Contiguous": Message(
        "Each such part forms one word with any others beside it.",
        "a part of the text at which a stage cuts",
    ),
}


def _by_rule(name: SplitName) -> Keep:
    return Keep(partial(split_words, name=name))


@dataclass(frozen=True)
class WhitespaceSplit:
    description = Message("Cuts at spaces and line ends, and forgets them.")

    def operations(self) -> list[Operation]:
        return [_by_rule("whitespace")]


@dataclass(frozen=True)
class Whitespace:
    description = Message("Cuts words apart from punctuation, and forgets the spaces.")

    def operations(self) -> list[Operation]:
        word = r"\w\x{200C}\x{200D}"  # here the reference counts the zero-width joiners too
        pattern = Pattern(rf"[{word}]+|[^{word}\s]+", is_regex=True)
        return [Cut(pattern.find, "Removed", invert=True)]


@dataclass(frozen=True)
class BertPreTokenizer:
    description = Message(
        "Cuts at spaces and forgets them; each punctuation mark is a word of its own."
    )

    def operations(self) -> list[Operation]:
        marks = members("punctuation")
        return [Keep(re.compile(f"[^{WHITE_SPACE}{marks}]+|[^{WHITE_SPACE}]").findall)]


@dataclass(frozen=True)
class Punctuation:
    behavior: Behavior = "Isolated"

    @property
    def description(self) -> Message:
        return sentences(Message("Cuts at each punctuation mark."), _FATES[self.behavior])

    def operations(self) -> list[Operation]:
        return [Cut(finder(re.compile(f"[{members('punctuation')}]")), self.behavior)]


@dataclass(frozen=True)
class Digits:
    individual_digits: bool = False

    @property
    def description(self) -> Message:
        if self.individual_digits:
            return Message("Makes each digit a word of its own.")
        return Message("Makes each number a word of its own.")

    def operations(self) -> list[Operation]:
        digit, repeat = members("digit"), "" if self.individual_digits else "+"
        return [Keep(re.compile(f"[^{digit}]+|[{digit}]{repeat}").findall)]


@dataclass(frozen=True)
class CharDelimiterSplit:
    delimiter: str

    @property
    def description(self) -> Message:
        return Split(Pattern(self.delimiter), "Removed").description

    def operations(self) -> list[Operation]:
        return [Cut(Pattern(self.delimiter).find, "Removed")]


@dataclass(frozen=True)
class UserSymbols:
    symbols: tuple[str, ...]
    description = Message("Makes each of the model's user-defined symbols a word of its own.")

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
    def description(self) -> Message:
        if self.rule:
            return _RULES[self.rule]
        return sentences(self._where, _FATES[self.behavior])

    @property
    def _where(self) -> Message:
        source = quoted(self.pattern.source)
        if self.pattern.is_regex and self.invert:
            return Message("Cuts at what is not a match of {pattern}.", pattern=source)
        if self.pattern.is_regex:
            return Message("Cuts at each match of {pattern}.", pattern=source)
        if self.invert:
            return Message("Cuts at what is not {text}.", text=source)
        return Message("Cuts at each {text}.", text=source)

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
    def description(self) -> Message:
        cuts = _RULES["gpt2"] if self.use_regex else None
        return sentences(cuts, Message("Each word is then read as UTF-8 bytes."))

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
            raise TokenizerError(
                Message("Metaspace's replacement must be one character. Correct it.")
            )

    @property
    def description(self) -> Message:
        mark = quoted(self.replacement)
        if self.prepend_scheme == "never":
            writes = Message("Writes each space as {mark}.", mark=mark)
        else:
            writes = Message("Writes each space as {mark}, and puts one in front.", mark=mark)
        cuts = (
            Message("Cuts before each {mark}.", mark=mark)
            if self.split
            else Message("Makes no cut.")
        )
        return sentences(writes, cuts)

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

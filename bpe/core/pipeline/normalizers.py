"""Normalizers: the stages that tidy a text before it is cut into words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

import regex

from bpe.core.pipeline.charsmap import Charsmap
from bpe.core.pipeline.operations import Operation, Place, Prefix, Rewrite, finder
from bpe.core.pipeline.patterns import Pattern, any_of
from bpe.core.unicode import WHITE_SPACE, Form, lower, members, normal_form
from bpe.errors import quoted
from bpe.messages import Message, sentences

# BERT's list of Chinese characters, with the gap at U+2B820 that the reference has.
_CHINESE = (
    r"\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002a6df\U0002a700-\U0002b81f"
    r"\U0002b920-\U0002ceaf\U0002f800-\U0002fa1f"
)
# What a normal form may join to the character before it, or reorder: marks and Korean letters.
_JOINS = r"[\p{M}\p{NFC_QC=M}\u3131-\u318e\uff9e-\uffdc]"


def _replace(pattern: str, new: str) -> Rewrite:
    return Rewrite(finder(re.compile(pattern)), lambda _: new)


@dataclass(frozen=True)
class Lowercase:
    description = Message("Turns capitals into small letters.")

    def operations(self) -> list[Operation]:
        return [Rewrite(finder(regex.compile(r"\p{Changes_When_Lowercased}")), lower)]


@dataclass(frozen=True)
class _NormalForm:
    form: ClassVar[Form]

    def operations(self) -> list[Operation]:
        clusters = regex.compile(rf"(?s).{_JOINS}+|\p{{NFKD_QC=N}}")
        return [Rewrite(finder(clusters), partial(normal_form, self.form))]


class NFC(_NormalForm):
    form = "NFC"
    description = Message(
        "Joins each letter and its accents into one character, where Unicode has one."
    )


class NFD(_NormalForm):
    form = "NFD"
    description = Message("Takes each accented character apart, into a letter and its accents.")


class NFKC(_NormalForm):
    form = "NFKC"
    description = Message(
        'Writes variants plainly ("ﬁ" as "fi"), and joins letters to their accents.'
    )


class NFKD(_NormalForm):
    form = "NFKD"
    description = Message(
        'Writes variants plainly ("ﬁ" as "fi"), and parts letters from their accents.'
    )


@dataclass(frozen=True)
class StripAccents:
    description = Message("Removes accents and other marks that are characters of their own.")

    def operations(self) -> list[Operation]:
        return [_replace(f"[{members('mark')}]", "")]


@dataclass(frozen=True)
class BertNormalizer:
    clean_text: bool = True
    handle_chinese_chars: bool = True
    strip_accents: bool | None = None  # None: when it lowercases
    lowercase: bool = True

    @property
    def _strips_accents(self) -> bool:
        return self.lowercase if self.strip_accents is None else self.strip_accents

    @property
    def description(self) -> Message:
        jobs = {
            Message("Drops control characters."): self.clean_text,
            Message("Puts spaces around Chinese characters."): self.handle_chinese_chars,
            Message("Removes accents."): self._strips_accents,
            Lowercase.description: self.lowercase,
        }
        done = [job for job, is_done in jobs.items() if is_done]
        return sentences(*done) if done else Message("Changes nothing.")

    def operations(self) -> list[Operation]:
        operations: list[Operation] = []
        if self.clean_text:
            operations += [
                _replace(f"[{members('control')}]", ""),
                _replace(f"(?! )[{WHITE_SPACE}]", " "),
            ]
        if self.handle_chinese_chars:
            operations.append(Rewrite(finder(re.compile(f"[{_CHINESE}]")), " {} ".format))
        if self._strips_accents:
            operations += [
                *NFD().operations(),
                _replace(rf"(?![\0-\x7f])[{members('accent')}]", ""),
            ]
        return operations + (Lowercase().operations() if self.lowercase else [])


@dataclass(frozen=True)
class Strip:
    strip_left: bool = True
    strip_right: bool = True
    description = Message("Trims white space from the edge of the text.")

    def operations(self) -> list[Operation]:
        space = f"[{WHITE_SPACE}]"
        edges = {rf"\A{space}+": self.strip_left, rf"(?<!{space}){space}++\Z": self.strip_right}
        return [_replace(edge, "") for edge, wanted in edges.items() if wanted]


@dataclass(frozen=True)
class Nmt:
    description = Message(
        "Drops control characters, and turns line ends and unseen marks into spaces."
    )

    def operations(self) -> list[Operation]:
        return [
            _replace(r"[\x01-\x08\x0b\x0e-\x1f\x7f\x8f\x9f]", ""),
            _replace(r"[\t\n\f\r\u1680\u200b-\u200f\u2028\u2029\u2581\ufeff\ufffd]", " "),
        ]


@dataclass(frozen=True)
class Replace:
    """Both a normalizer and a decoder."""

    pattern: Pattern
    content: str

    @property
    def description(self) -> Message:
        old, new = quoted(self.pattern.source), quoted(self.content)
        if self.pattern.is_regex:
            return Message("Replaces each match of {pattern} with {new}.", pattern=old, new=new)
        return Message("Replaces each {old} with {new}.", old=old, new=new)

    def operations(self) -> list[Operation]:
        return [Rewrite(self.pattern.find, lambda _: self.content)]

    def decode(self, tokens: list[str]) -> list[str]:
        [rewrite] = self.operations()
        return ["".join(rewrite.run(token)) for token in tokens]


@dataclass(frozen=True)
class Prepend:
    prepend: str

    @property
    def description(self) -> Message:
        return Message(
            "Puts {text} in front, so that the first word is like any other.",
            text=quoted(self.prepend),
        )

    def operations(self) -> list[Operation]:
        return [Prefix(self.prepend)]


@dataclass(frozen=True)
class Precompiled:
    precompiled_charsmap: str = field(repr=False)
    description = Message(
        'Looks characters up in the model\'s own table, which writes variants plainly ("ﬁ" as "fi")'
        " and line ends as spaces."
    )

    def operations(self) -> list[Operation]:
        charsmap = Charsmap(self.precompiled_charsmap)
        return [Rewrite(charsmap.find, charsmap.replace)]


@dataclass(frozen=True)
class SentencePieceTable:
    """Precompiled's table as SentencePiece itself reads it: the longest rule at each place."""

    table: str = field(repr=False)
    user_symbols: tuple[str, ...] = ()  # these stay as they are
    after_prefix: bool = False  # the first character was put there, and no rule applies to it
    description = Message(
        'Looks characters up in the model\'s own table, which may write "ﬁ" as "fi".'
    )

    def operations(self) -> list[Operation]:
        charsmap, user_symbol = Charsmap(self.table), any_of(self.user_symbols)

        def find(text: str) -> Iterator[Place]:
            start = 1 if self.after_prefix else 0
            while start < len(text):
                if kept := user_symbol.match(text, start):
                    start = kept.end()
                elif rules := list(charsmap.rules_at(text, start)):
                    end, _ = rules[-1]
                    yield start, end
                    start = end
                else:
                    start += 1

        def replacement(matched: str) -> str:
            *_, (_, longest) = charsmap.rules_at(matched, 0)
            return longest

        return [Rewrite(find, replacement)]

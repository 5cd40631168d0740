"""What a format is, and what its reader is given: the files, and the user's options."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from bpe.algorithms.settings import Alphabet, Settings
from bpe.core.pipeline.patterns import Pattern
from bpe.core.pipeline.user_pattern import user_pattern
from bpe.core.split import SplitName
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError
from bpe.formats.refusals import incomplete, together
from bpe.inputs.files import File, decode_verbatim, parse_json
from bpe.messages import Message, Wording, untranslated

_JSON_START = re.compile(r'\s*\{\s*"[^\n]*"\s*:')


@dataclass(frozen=True)
class Format:
    """One way to keep a tokenizer in files. Its module defines it as `FORMAT`."""

    name: str  # as `save` takes it
    label: Wording  # for a menu of formats
    recognises: Callable[["TokenizerFiles"], bool]
    read: Callable[["TokenizerFiles", "LoadOptions"], Tokenizer]
    write: Callable[[Tokenizer], dict[str, bytes]] | None = None  # gives the files by name
    listed_as: Wording = ""  # in a list of what can be loaded, if the label will not do
    endings: tuple[str, ...] = ()  # of a file that is a whole tokenizer
    usual_names: Sequence[Sequence[str]] = ()  # in a folder; each entry has a pattern for each file
    hub_names: Sequence[Sequence[str]] = ()  # each set of files to ask a repository for
    records_split: bool = False  # if not, its reader needs to be told the split and the alphabet
    takes_class: bool = False  # a tokenizer class in a config says how to use it
    binary: bool = False  # if so, it looks only at `TokenizerFiles.raw`


@dataclass(frozen=True)
class LoadOptions:
    """What the user said about the things that a format does not record."""

    split: SplitName | None = None
    alphabet: Alphabet | None = None
    pattern: str | None = None  # in place of a named split

    def __post_init__(self) -> None:
        Settings(self.alphabet or "chars", self.split or "none")  # refuses what training would
        if self.split and self.pattern is not None:
            raise TokenizerError(
                untranslated("Give split or pattern, not both: each says how text is cut.")
            )
        if self.pattern is not None:
            user_pattern(self.pattern)  # a bad one is refused before any file is read

    @cached_property
    def rule(self) -> SplitName | Pattern | None:
        """How to split text, if the user said so in either way."""
        return self.split if self.pattern is None else user_pattern(self.pattern)

    def refuse(self, name: Wording, *recorded: str) -> None:
        """An option is never ignored: one that the file settles is refused."""
        for setting in recorded:
            if getattr(self, setting):
                raise TokenizerError(_fixed(name, setting))


def _fixed(name: Wording, setting: str) -> Message:
    if setting == "split":
        return Message("{name} fixes its own split. Leave that setting out.", name=name)
    if setting == "pattern":
        return Message("{name} fixes its own pattern. Leave that setting out.", name=name)
    return Message("{name} fixes its own alphabet. Leave that setting out.", name=name)


class TextFile:
    """A file's text, with LF at the end of each line. What no format could read is refused."""

    def __init__(self, file: File) -> None:
        text = decode_verbatim(file, "utf-8")
        # A lone CR may be a token, unless it is what ends the file's lines.
        text = text.replace("\r\n" if "\n" in text else "\r", "\n")
        if not text.strip():
            raise incomplete(Message("{file} is empty.", file=file.name))
        if re.match(r"\s*<(!doctype html|html\b)", text, re.IGNORECASE):
            raise TokenizerError(
                Message(
                    "{file} is a web page. Use that page's link to the raw file.", file=file.name
                )
            )
        self.name = file.name
        self.text = text
        self.is_json = file.name.lower().endswith(".json") or bool(_JSON_START.match(text[:1000]))

    def lines(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, with their numbers. Only LF ends one."""
        for number, line in enumerate(self.text.split("\n"), 1):
            if line.strip(" ").strip("\t"):
                yield number, line.strip(" ")


@dataclass
class TokenizerFiles:
    """The one or two files of a tokenizer. They are decoded and parsed once, if a format asks."""

    raw: Sequence[File]

    @property
    def name(self) -> Wording:
        return together([file.name for file in self.raw])

    @cached_property
    def texts(self) -> list[TextFile]:
        """The files as text, with JSON first."""
        return sorted(map(TextFile, self.raw), key=lambda file: not file.is_json)

    @cached_property
    def json(self) -> Any:
        """What the JSON file holds, if there is exactly one."""
        found = [file for file in self.texts if file.is_json]
        return parse_json(found[0].text, found[0].name) if len(found) == 1 else None

    @cached_property
    def first_lines(self) -> list[str]:
        """How the file begins, if there is only one and it is not JSON."""
        if len(self.texts) > 1 or self.texts[0].is_json:
            return []
        return [line for _, line in islice(self.texts[0].lines(), 20)]

"""What the formats of plain lines share. They record a vocabulary, and little of its stages."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from bpe.algorithms.bpe.encoder import BPE
from bpe.algorithms.settings import Alphabet
from bpe.core.pipeline.standard import split_of
from bpe.core.split import SplitName
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError
from bpe.formats.tokenizer_json.document import cannot_hold
from bpe.inputs.files import File, decode

# With no byte-order mark, a vocabulary's rare characters would mislead a guess.
_JSON_IN_UTF16 = {b"{\0": "utf-16-le", b"\0{": "utf-16-be"}


class Choices(NamedTuple):
    """What the user said about the things that a format does not record."""

    split: SplitName | None = None
    alphabet: Alphabet | None = None

    def refuse(self, name: str, *recorded: str) -> None:
        """A choice is never ignored: one that the file settles is refused."""
        for setting in recorded:
            if getattr(self, setting):
                raise TokenizerError(f"{name} fixes its own {setting}. Leave that setting out.")

    def notes(self, name: str, **used: str) -> list[str]:
        """A sentence for each setting that had to be assumed."""
        return [
            f"{name} does not record the {setting}; {value} was assumed. Set it if that is wrong."
            for setting, value in used.items()
            if not getattr(self, setting)
        ]


@dataclass(frozen=True)
class TextFile:
    """A file's text, with LF at the end of each line."""

    name: str
    text: str
    notes: tuple[str, ...]

    @classmethod
    def of(cls, file: File) -> "TextFile":
        decoded = decode(file, _JSON_IN_UTF16.get(file.data[:2]))
        text = decoded.text
        if b"\r" in file.data and "\n" in (original := file.data.decode(decoded.encoding)):
            text = original.lstrip("\ufeff").replace("\r\n", "\n")  # a lone CR may be a token
        return cls(file.name, text, decoded.notes(file.name))

    def lines(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, with their numbers. Only LF ends one."""
        trimmed = (line.strip(" ") for line in self.text.split("\n"))
        return ((n, line) for n, line in enumerate(trimmed, 1) if line.strip("\t"))


@contextmanager
def within(name: str) -> Iterator[None]:
    """Say which file a refusal is about."""
    try:
        yield
    except TokenizerError as error:
        raise TokenizerError(f"{name}: {error}") from None


def plain_bpe(tokenizer: Tokenizer, format: str) -> BPE:
    """A tokenizer's model, if it needs no more than its merges and the name of a split."""
    model, pipeline = tokenizer.model, tokenizer.pipeline
    if model.spelling.separate_suffix:
        raise cannot_hold(format, "an end-of-word marker that is a symbol of its own")
    if not isinstance(model, BPE):
        raise cannot_hold(format, f"a {model.name} model", "tokenizer.json")
    settings = {
        f"the stages {', '.join(stage.name for stage in tokenizer.stages)}": (
            pipeline.normalizers or split_of(pipeline, model.spelling) is None
        ),
        "added tokens that are not special": any(not token.special for token in pipeline.added),
        "a prefix on tokens": model.spelling.prefix,
        "byte fallback": model.spelling.byte_fallback,
        "fused unknown tokens": model.fuse_unknown,
    }
    for setting, present in settings.items():
        if present:
            raise cannot_hold(format, setting, "tokenizer.json")
    return model

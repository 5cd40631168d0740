"""A whole SentencePiece file: its model, and the stages that its settings stand for."""

import base64
import re
from collections.abc import Callable, Sequence
from typing import Any

from bpe.core.alphabet import SPACE_MARK, Spelling
from bpe.core.model import Model
from bpe.core.pipeline.added import AddedToken
from bpe.core.pipeline.charsmap import Charsmap
from bpe.core.pipeline.decoders import ByteFallback, Decoder, Fuse, StripDecoder
from bpe.core.pipeline.normalizers import Prepend, Replace, SentencePieceTable
from bpe.core.pipeline.operations import TextStage
from bpe.core.pipeline.patterns import Pattern
from bpe.core.pipeline.splitters import Split, UserSymbols
from bpe.core.pipeline.stages import Pipeline
from bpe.core.tokenizer import Tokenizer
from bpe.formats.format import Format, LoadOptions, TokenizerFiles
from bpe.formats.refusals import unsupported
from bpe.formats.sentencepiece.message import PieceKind, parse
from bpe.formats.sentencepiece.models import (
    SPECIAL_KINDS,
    ScoredPiece,
    of_kind,
    read_bpe,
    read_pieces,
    read_unigram,
)
from bpe.inputs.places import within
from bpe.messages import Message

# The first piece: a tag and a length, the same again for its symbol, the symbol, the next tag.
_START = re.compile(rb"\n.{1,2}\n.{2,130}?[\x15\x18]", re.DOTALL)
_OTHER_MODEL_TYPES = {3: "word", 4: "char"}
_SPACE_AFTER_LETTER = re.compile(f"[^{SPACE_MARK}]{SPACE_MARK}")
_NO_SPACES_IN_FRONT = Replace(Pattern(r"\A +", is_regex=True), "")

_ModelAndSplitters = tuple[Model, tuple[TextStage, ...]]


def recognises(files: TokenizerFiles) -> bool:
    return len(files.raw) == 1 and _START.match(files.raw[0].data) is not None


def read(files: TokenizerFiles, options: LoadOptions) -> Tokenizer:
    [file] = files.raw
    with within(file.name):
        message = parse(file.data)
        _check_settings(message)
        pieces = read_pieces(message)
        spelling = Spelling(space=SPACE_MARK, byte_fallback=message.trainer.byte_fallback)
        model, splitters = _MODEL_TYPES[message.trainer.model_type](pieces, spelling)
        special = of_kind(pieces, *SPECIAL_KINDS)
        pipeline = Pipeline(
            _normalizers(message.normalizer, tuple(of_kind(pieces, PieceKind.USER_DEFINED))),
            splitters,
            _decoders(message.normalizer, spelling),
            tuple(AddedToken(id, symbol) for symbol, id in special.items()),
        )
        return Tokenizer(model, pipeline, file.name, _notes(file.name, message))


def _check_settings(message: Any) -> None:
    if (number := message.trainer.model_type) not in _MODEL_TYPES:
        raise unsupported(
            Message('the model type "{name}"', name=_OTHER_MODEL_TYPES.get(number, str(number)))
        )
    if message.trainer.treat_whitespace_as_suffix:
        raise unsupported(Message("the setting {name}", name="treat_whitespace_as_suffix"))
    if not message.normalizer.escape_whitespaces:
        raise unsupported(Message("the setting {name}", name="escape_whitespaces=false"))


def _unigram(pieces: Sequence[ScoredPiece], spelling: Spelling) -> _ModelAndSplitters:
    """The text is not cut, since how a tie is settled depends on the total of all before it."""
    return read_unigram(pieces, spelling), ()


def _bpe(pieces: Sequence[ScoredPiece], spelling: Spelling) -> _ModelAndSplitters:
    """SentencePiece makes no cuts, but one that no piece crosses changes no ID and saves time."""
    model = read_bpe(pieces, spelling)
    splitters: list[TextStage] = []
    if model.whole_words:
        splitters.append(UserSymbols(tuple(sorted(model.whole_words))))
    if SPACE_MARK in model.vocab and not any(map(_SPACE_AFTER_LETTER.search, model.vocab)):
        splitters.append(Split(Pattern(f"{SPACE_MARK}+", is_regex=True), "MergedWithNext"))
    return model, tuple(splitters)


_MODEL_TYPES: dict[int, Callable[[Sequence[ScoredPiece], Spelling], _ModelAndSplitters]] = {
    1: _unigram,
    2: _bpe,
}


def _normalizers(settings: Any, user_symbols: tuple[str, ...]) -> tuple[TextStage, ...]:
    stages: list[TextStage] = [Prepend(" ")] if settings.add_dummy_prefix else []
    written_whole = list(user_symbols)
    if settings.table:
        table = base64.b64encode(settings.table).decode()
        stages.append(SentencePieceTable(table, user_symbols, settings.add_dummy_prefix))
        written_whole += Charsmap(table).replacements()
    if not settings.remove_extra_whitespaces:
        return (*stages, Replace(Pattern(" "), SPACE_MARK))
    if any("  " in text for text in written_whole):  # SentencePiece would spare those spaces
        raise unsupported(
            Message("remove_extra_whitespaces with two spaces inside a rule or a symbol")
        )
    if not settings.add_dummy_prefix:
        stages.append(_NO_SPACES_IN_FRONT)
    at_the_end = rf"(?<!{SPACE_MARK}){SPACE_MARK}++\z"
    return (
        *stages,
        Replace(Pattern(" +", is_regex=True), SPACE_MARK),
        Replace(Pattern(at_the_end, is_regex=True), ""),
    )


def _decoders(settings: Any, spelling: Spelling) -> tuple[Decoder, ...]:
    stages: list[Decoder] = [Replace(Pattern(SPACE_MARK), " ")]
    if spelling.byte_fallback:
        stages.append(ByteFallback())
    stages.append(Fuse())
    if settings.remove_extra_whitespaces:
        stages.append(_NO_SPACES_IN_FRONT)
    elif settings.add_dummy_prefix:
        stages.append(StripDecoder(" ", 1, 0))
    return tuple(stages)


def _notes(name: str, message: Any) -> list[Message]:
    notes = [
        Message(
            "{file} came with no model's config, so its IDs are those of SentencePiece itself.",
            file=name,
        )
    ]
    if message.denormalizer.table:
        notes.append(
            Message("{file} has rules for tidying decoded text, which are left out.", file=name)
        )
    return notes


FORMAT = Format(
    name="sentencepiece",
    label=Message("{program}'s .model", "a kind of file", program="SentencePiece"),
    recognises=recognises,
    read=read,
    endings=(".model",),
    usual_names=[["*.model"]],
    hub_names=[["tokenizer.model"], ["spiece.model"], ["sentencepiece.bpe.model"]],
    records_split=True,
    takes_class=True,
    binary=True,
)

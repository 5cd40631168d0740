"""The pipeline for a vocabulary that comes with no more than the name of its split."""

from collections.abc import Mapping
from typing import Literal, get_args

from bpe.core.alphabet import LITERAL_SPACE_MARK, SPACE_MARK, Spelling, spell_bytes
from bpe.core.pipeline import decoders
from bpe.core.pipeline.added import AddedToken
from bpe.core.pipeline.normalizers import Prepend, Replace
from bpe.core.pipeline.operations import TextStage
from bpe.core.pipeline.patterns import Pattern
from bpe.core.pipeline.splitters import ByteLevel, Metaspace, Split, WhitespaceSplit
from bpe.core.pipeline.stages import Pipeline
from bpe.core.split import SplitName

SplitRule = SplitName | Literal["sentencepiece"] | Pattern


def standard_pipeline(
    spelling: Spelling, split: SplitRule, special_tokens: Mapping[str, int]
) -> Pipeline:
    """Split by a named rule or a pattern, and normalize nothing."""
    added = tuple(AddedToken(id, content) for content, id in special_tokens.items())
    if split == "sentencepiece":
        return _sentencepiece(spelling, added)
    undo = standard_decoders(spelling, spaces_lost=split == "whitespace")
    return Pipeline((), _splitters(split, spelling.byte_level), undo, added)


def split_of(pipeline: Pipeline, spelling: Spelling) -> SplitName | None:
    """The name of the rule that a pipeline's splitters amount to, if there is one."""
    names: tuple[SplitName, ...] = get_args(SplitName)
    rules = {_splitters(name, spelling.byte_level): name for name in names}
    return rules.get(pipeline.splitters)


def standard_decoders(spelling: Spelling, *, spaces_lost: bool) -> tuple[decoders.Decoder, ...]:
    """The decoders that undo a spelling."""
    stages: list[decoders.Decoder] = [decoders.ByteFallback()] if spelling.byte_fallback else []
    if spelling.prefix and spaces_lost:
        stages.append(decoders.WordPieceDecoder(spelling.prefix, cleanup=False))
    elif spelling.prefix:
        stages.append(Replace(Pattern(spelling.prefix), ""))
    if spelling.byte_level and spelling.suffix:
        marker = Replace(Pattern(spelling.suffix), spell_bytes(b" "))
        return (*stages, marker, ByteLevel(), decoders.StripDecoder(" ", 0, 1))
    if spelling.suffix:
        stages.append(decoders.BPEDecoder(spelling.suffix))
    if spelling.space != " ":
        stages.append(Metaspace(spelling.space))
    return (*stages, ByteLevel() if spelling.byte_level else decoders.Fuse())


def _splitters(split: SplitName | Pattern, byte_level: bool) -> tuple[TextStage, ...]:
    if byte_level and split == "gpt2":
        return (ByteLevel(add_prefix_space=False),)
    to_bytes = (ByteLevel(add_prefix_space=False, use_regex=False),) if byte_level else ()
    if isinstance(split, Pattern):
        return (Split(split, "Isolated"), *to_bytes)
    if split == "none":
        return to_bytes
    return (WhitespaceSplit() if split == "whitespace" else Split.by_rule(split), *to_bytes)


def _sentencepiece(spelling: Spelling, added: tuple[AddedToken, ...]) -> Pipeline:
    """The space in front is always added and always taken back, so that nothing is lost."""
    normalizers = (Replace(Pattern(SPACE_MARK), LITERAL_SPACE_MARK), Prepend(" "))
    metaspace = Metaspace(prepend_scheme="never")
    undo: tuple[decoders.Decoder, ...] = (
        *([decoders.ByteFallback()] if spelling.byte_fallback else []),
        metaspace,
        decoders.Fuse(),
        decoders.StripDecoder(" ", 1, 0),
        Replace(Pattern(LITERAL_SPACE_MARK), SPACE_MARK),
    )
    return Pipeline(normalizers, (metaspace,), undo, added)

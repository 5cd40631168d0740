"""The stages of a tokenizer.json, read and written. One that we lack is refused by its name."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bpe.core.pipeline import decoders, normalizers, splitters
from bpe.formats.refusals import unsupported_type, wrong
from bpe.formats.tokenizer_json.fields import Fields
from bpe.messages import Message

_MOST_STAGES = 100
_MOST_GROWTH = 1000  # how many times longer a text may get; Replace after Replace multiplies it
# `tokenizers` has nothing that does the same, so only our own format is written with these.
OWN_STAGES = {
    normalizers.SentencePieceTable: Message(
        "SentencePiece's way of reading its table of characters"
    ),
    splitters.UserSymbols: Message("SentencePiece's user-defined symbols"),
}


@dataclass(frozen=True)
class StageTable:
    """One kind of stage: its field, the list in its Sequence, and the class for each saved name."""

    key: str
    sequence_key: str
    classes: Mapping[str, type]

    def read(self, document: Fields) -> tuple[Any, ...]:
        """The stages in order, out of any Sequence."""
        stages = []
        waiting = [document.child(self.key)] if document.has(self.key) else []
        for _ in range(_MOST_STAGES):
            if not waiting:
                break
            fields = waiting.pop(0)
            if fields.get("type", str) == "Sequence":
                waiting = fields.children(self.sequence_key) + waiting
            else:
                stages.append(self._read_stage(fields))
        if waiting:
            raise wrong(
                Message(
                    "{field} is nested too deeply, or has over {limit} stages.",
                    field=document.at(self.key),
                    limit=_MOST_STAGES,
                )
            )
        if math.prod(map(_growth, stages)) > _MOST_GROWTH:
            raise wrong(
                Message(
                    "{field} can make a text over {limit} times longer.",
                    field=document.at(self.key),
                    limit=_MOST_GROWTH,
                )
            )
        return tuple(stages)

    def write(self, stages: Sequence[object]) -> dict[str, object] | None:
        written = [self._write_stage(stage) for stage in stages]
        if len(written) > 1:
            return {"type": "Sequence", self.sequence_key: written}
        return written[0] if written else None

    def _read_stage(self, fields: Fields) -> object:
        name = fields.get("type", str)
        if name not in self.classes:
            raise unsupported_type(self.key, name)
        stage: Any = fields.build(self.classes[name])
        if name == "Metaspace" and not fields.get("add_prefix_space", bool, True):
            return replace(stage, prepend_scheme="never")  # older files say it in that way
        if hasattr(stage, "pattern"):
            stage.pattern.check()
        return stage

    def _write_stage(self, stage: object) -> dict[str, object]:
        names = {cls: name for name, cls in self.classes.items()}
        names[splitters.ByteLetters] = "ByteLevel"
        settings = {"type": names[type(stage)], **vars(stage)}
        if pattern := settings.get("pattern"):
            settings["pattern"] = {"Regex" if pattern.is_regex else "String": pattern.source}
        return settings


def _growth(stage: object) -> float:
    if isinstance(stage, normalizers.Replace):
        shortest_match = 1 if stage.pattern.is_regex else max(len(stage.pattern.source), 1)
        return max(len(stage.content) / shortest_match, 1)
    if isinstance(stage, normalizers.Prepend):
        return max(len(stage.prepend), 1)
    return 1


NORMALIZERS = StageTable(
    "normalizer",
    "normalizers",
    {
        "BertNormalizer": normalizers.BertNormalizer,
        "Lowercase": normalizers.Lowercase,
        "NFC": normalizers.NFC,
        "NFD": normalizers.NFD,
        "NFKC": normalizers.NFKC,
        "NFKD": normalizers.NFKD,
        "Nmt": normalizers.Nmt,
        "Precompiled": normalizers.Precompiled,
        "Prepend": normalizers.Prepend,
        "Replace": normalizers.Replace,
        "SentencePieceTable": normalizers.SentencePieceTable,
        "Strip": normalizers.Strip,
        "StripAccents": normalizers.StripAccents,
    },
)
SPLITTERS = StageTable(
    "pre_tokenizer",
    "pretokenizers",
    {
        "BertPreTokenizer": splitters.BertPreTokenizer,
        "ByteLevel": splitters.ByteLevel,
        "CharDelimiterSplit": splitters.CharDelimiterSplit,
        "Digits": splitters.Digits,
        "Metaspace": splitters.Metaspace,
        "Punctuation": splitters.Punctuation,
        "Split": splitters.Split,
        "UserSymbols": splitters.UserSymbols,
        "Whitespace": splitters.Whitespace,
        "WhitespaceSplit": splitters.WhitespaceSplit,
    },
)
DECODERS = StageTable(
    "decoder",
    "decoders",
    {
        "BPEDecoder": decoders.BPEDecoder,
        "ByteFallback": decoders.ByteFallback,
        "Fuse": decoders.Fuse,
        "Strip": decoders.StripDecoder,
        "WordPiece": decoders.WordPieceDecoder,
        "Replace": normalizers.Replace,
        "ByteLevel": splitters.ByteLevel,
        "Metaspace": splitters.Metaspace,
    },
)

"""The stages of a tokenizer.json, read and written. One that we lack is refused by its name."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bpe.core.pipeline import decoders, normalizers, splitters
from bpe.core.pipeline.patterns import Pattern
from bpe.errors import TokenizerError, quoted
from bpe.formats.tokenizer_json.fields import Fields

_MOST_STAGES = 100
_MOST_GROWTH = 1000  # how many times longer a text may get; Replace after Replace multiplies it


@dataclass(frozen=True)
class Section:
    """The field that holds one kind of stage, the list in its Sequence, and the stages we have."""

    key: str
    sequence_key: str
    classes: tuple[type, ...]

    def read(self, document: Fields) -> tuple[Any, ...]:
        """The stages in order, out of any Sequence."""
        stages = []
        waiting = [document.child(self.key)] if document.has(self.key) else []
        for _ in range(_MOST_STAGES):
            if not waiting:
                break
            if (fields := waiting.pop(0)).get("type", str) == "Sequence":
                waiting[:0] = fields.children(self.sequence_key)
            else:
                stages.append(self._stage(fields))
        if waiting:
            raise document.wrong(
                self.key, f"is nested too deeply, or has over {_MOST_STAGES} stages"
            )
        if math.prod(map(_growth, stages)) > _MOST_GROWTH:
            raise document.wrong(self.key, f"can make a text over {_MOST_GROWTH:,} times longer")
        return tuple(stages)

    def write(self, stages: Sequence[object]) -> dict[str, object]:
        written = [_written(stage) for stage in stages]
        if len(written) > 1:
            return {self.key: {"type": "Sequence", self.sequence_key: written}}
        return {self.key: written[0] if written else None}

    def _stage(self, fields: Fields) -> object:
        name = fields.get("type", str)
        cls = next((cls for cls in self.classes if cls.__name__ == name), None)
        if cls is None:
            raise unsupported(f"the {self.key} {quoted(name)}")
        stage: object = fields.build(cls)
        # This is how older files say it.
        if isinstance(stage, splitters.Metaspace) and not fields.get(
            "add_prefix_space", bool, True
        ):
            return replace(stage, prepend_scheme="never")
        if isinstance(stage, splitters.Split | normalizers.Replace):
            stage.pattern.check()
        return stage


def unsupported(what: str) -> TokenizerError:
    return TokenizerError(
        f"BPE Lab does not have {what}, and would give wrong IDs without it. Use another tokenizer."
    )


def _growth(stage: object) -> float:
    if isinstance(stage, normalizers.Replace):
        shortest_match = 1 if stage.pattern.is_regex else max(len(stage.pattern.source), 1)
        return max(len(stage.content) / shortest_match, 1)
    return max(len(stage.prepend), 1) if isinstance(stage, normalizers.Prepend) else 1


def _written(stage: object) -> dict[str, object]:
    settings = {"type": type(stage).__name__, **vars(stage)}
    if isinstance(pattern := settings.get("pattern"), Pattern):
        settings["pattern"] = {"Regex" if pattern.is_regex else "String": pattern.source}
    return settings


NORMALIZERS = Section(
    "normalizer",
    "normalizers",
    (
        normalizers.BertNormalizer,
        normalizers.Lowercase,
        normalizers.NFC,
        normalizers.NFD,
        normalizers.NFKC,
        normalizers.NFKD,
        normalizers.Nmt,
        normalizers.Precompiled,
        normalizers.Prepend,
        normalizers.Replace,
        normalizers.Strip,
        normalizers.StripAccents,
    ),
)
SPLITTERS = Section(
    "pre_tokenizer",
    "pretokenizers",
    (
        splitters.BertPreTokenizer,
        splitters.ByteLevel,
        splitters.CharDelimiterSplit,
        splitters.Digits,
        splitters.Metaspace,
        splitters.Punctuation,
        splitters.Split,
        splitters.Whitespace,
        splitters.WhitespaceSplit,
    ),
)
DECODERS = Section(
    "decoder",
    "decoders",
    (
        decoders.BPEDecoder,
        decoders.ByteFallback,
        decoders.Fuse,
        decoders.Strip,
        decoders.WordPiece,
        normalizers.Replace,
        splitters.ByteLevel,
        splitters.Metaspace,
    ),
)

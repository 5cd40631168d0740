"""The stages for a vocab.json with merges.txt, which are told from its tokens."""

from collections.abc import Mapping
from dataclasses import replace

from bpe.core.alphabet import BYTE_ALPHABET, SPACE_MARK, Spelling
from bpe.core.model import Model
from bpe.core.pipeline.normalizers import NFC, BertNormalizer, Lowercase
from bpe.core.pipeline.patterns import Pattern
from bpe.core.pipeline.splitters import BertPreTokenizer, Metaspace, Split
from bpe.core.pipeline.stages import Pipeline
from bpe.core.pipeline.standard import standard_pipeline
from bpe.core.pipeline.template import Slot, Template
from bpe.core.split import SplitName
from bpe.formats.format import LoadOptions
from bpe.formats.well_known import AS_VOCAB_JSON, recognised, taken_for

GPT1_SIZE = 40_478
GPT1_NOTE = (
    "This follows Hugging Face's GPT-1, which tidies and splits text as BERT does. The original "
    "used ftfy and spaCy, and can differ on accents, punctuation and contractions."
)
_CLIP_FRAME = ("<|startoftext|>", "<|endoftext|>")
_CLIP_WORDS = Pattern(r"'s|'t|'re|'ve|'m|'ll|'d|\p{L}+|\p{N}|[^\s\p{L}\p{N}]+", is_regex=True)
_CLIP_NOTE = (
    "This follows Hugging Face's CLIP. The original first mends the text with ftfy, and can differ "
    "on curly quotes, full-width forms, ligatures and HTML entities."
)


def usual_split(spelling: Spelling) -> SplitName:
    return "gpt2" if spelling.byte_level and not spelling.suffix else "whitespace"


def assumptions(name: str, spelling: Spelling, options: LoadOptions) -> list[str]:
    alphabet = "bytes" if spelling.byte_level else "chars"
    split = f'Metaspace ("{SPACE_MARK}")' if spelling.space != " " else usual_split(spelling)
    return options.notes(name, split=split, alphabet=alphabet)


def pipeline_for(
    name: str, model: Model, special: Mapping[str, int], options: LoadOptions
) -> tuple[Pipeline, list[str]]:
    """The stages, and the notes that say how they were chosen."""
    spelling = model.spelling
    if spelling == Spelling(byte_level=True):
        ordinary = {symbol: id for symbol, id in model.vocab.items() if symbol not in special}
        if known := recognised(ordinary, AS_VOCAB_JSON):
            return known.pipeline(options, special), known.notes(name, options)
    pipeline = standard_pipeline(spelling, options.rule or usual_split(spelling), special)
    notes = assumptions(name, spelling, options)
    if options.rule:
        return pipeline, notes
    if len(model.vocab) == GPT1_SIZE and spelling.suffix:
        sign = "the size of its vocabulary"
        return _as_gpt1(pipeline), [taken_for(name, "GPT-1", sign), GPT1_NOTE]
    if _is_clip(model, special):
        sign = "its alphabet and special tokens"
        return _as_clip(pipeline, special), [taken_for(name, "CLIP", sign), _CLIP_NOTE]
    if spelling.space == SPACE_MARK:
        crosses_words = any(SPACE_MARK in symbol[1:] for symbol in model.vocab)
        pipeline = replace(pipeline, splitters=(Metaspace(split=not crosses_words),))
    return pipeline, notes


def _as_gpt1(pipeline: Pipeline) -> Pipeline:
    return replace(pipeline, normalizers=(BertNormalizer(),), splitters=(BertPreTokenizer(),))


def _is_clip(model: Model, special: Mapping[str, int]) -> bool:
    """A tokenizer trained here can have all of its marks but the last: it begins with byte 0."""
    spelling = model.spelling
    marks_words = spelling.byte_level and bool(spelling.suffix) and not spelling.separate_suffix
    has_frame = all(token in special for token in _CLIP_FRAME)
    return marks_words and has_frame and model.vocab.get(BYTE_ALPHABET[0]) != 0


def _as_clip(pipeline: Pipeline, special: Mapping[str, int]) -> Pipeline:
    start, end = (Slot(special[token]) for token in _CLIP_FRAME)
    single = (start, Slot("A"), end)
    to_bytes = pipeline.splitters[-1]
    return replace(
        pipeline,
        normalizers=(NFC(), Lowercase()),
        splitters=(Split(_CLIP_WORDS, "Removed", invert=True), to_bytes),
        template=Template(single, (*single, end, Slot("B"), end)),
    )

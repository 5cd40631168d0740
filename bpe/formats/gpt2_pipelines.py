"""The stages for a vocab.json with merges.txt, which are told from its tokens."""

from collections.abc import Mapping
from dataclasses import replace

from bpe.core.alphabet import BYTE_ALPHABET, SPACE_MARK, Spelling
from bpe.core.model import Model
from bpe.core.pipeline.normalizers import NFC, BertNormalizer, Lowercase
from bpe.core.pipeline.patterns import Pattern
from bpe.core.pipeline.splitters import BertPreTokenizer, ByteLevel, Metaspace, Split
from bpe.core.pipeline.stages import Pipeline
from bpe.core.pipeline.standard import standard_pipeline
from bpe.core.pipeline.template import Template
from bpe.formats.format import LoadOptions
from bpe.formats.splits import split_shown_by
from bpe.formats.well_known import AS_VOCAB_JSON, recognised
from bpe.messages import Message

GPT1_SIZE = 40_478
GPT1_NOTE = Message(
    "This follows Hugging Face's GPT-1, which tidies and splits text as BERT does. The original "
    "used ftfy and spaCy, and can differ on accents, punctuation and contractions."
)
_CLIP_ENDS = ("<|startoftext|>", "<|endoftext|>")
_CLIP_WORDS = Pattern(r"'s|'t|'re|'ve|'m|'ll|'d|\p{L}+|\p{N}|[^\s\p{L}\p{N}]+", is_regex=True)
_CLIP_NOTE = Message(
    "This follows Hugging Face's CLIP. The original first mends the text with ftfy, and can differ "
    "on curly quotes, full-width forms, ligatures and HTML entities."
)


def pipeline_for(
    name: str, model: Model, special: Mapping[str, int], options: LoadOptions
) -> tuple[Pipeline, list[Message]]:
    """The stages, and the notes that say how they were chosen."""
    spelling = model.spelling
    is_plain_bytes = spelling == Spelling(byte_level=True)
    if is_plain_bytes and (known := recognised(model, special, AS_VOCAB_JSON)):
        return known.pipeline(options, special), known.notes(name, options)
    pipeline, notes = judged_pipeline(name, model, special, options)
    if len(model.vocab) == GPT1_SIZE and spelling.suffix:
        recognition = Message(
            "{file} has the {count} tokens of GPT-1, so it gets GPT-1's stages.",
            file=name,
            count=GPT1_SIZE,
        )
        own, notes = as_gpt1(pipeline), [recognition, GPT1_NOTE]
    elif _is_clip(model, special):
        recognition = Message(
            "{file} has the alphabet and special tokens of CLIP, so it gets its stages.", file=name
        )
        template = Template.roberta(*(special[token] for token in _CLIP_ENDS))
        own, notes = replace(as_clip(pipeline), template=template), [recognition, _CLIP_NOTE]
    elif spelling.space == SPACE_MARK:
        crosses_words = any(SPACE_MARK in symbol[1:] for symbol in model.vocab)
        own = replace(pipeline, splitters=(Metaspace(split=not crosses_words),))
        notes = [
            Message(
                'The words of {file} begin with "{mark}", so that stands for a space.',
                file=name,
                mark=SPACE_MARK,
            )
        ]
    else:
        return pipeline, notes
    return (replace(own, splitters=pipeline.splitters), []) if options.rule else (own, notes)


def judged_pipeline(
    name: str, model: Model, special: Mapping[str, int], options: LoadOptions
) -> tuple[Pipeline, list[Message]]:
    """With the user's split, or else with the one that the tokens show."""
    if options.rule:
        return standard_pipeline(model.spelling, options.rule, special), []
    split = split_shown_by(model, name)
    note = Message(
        '{file} does not record its split. Its tokens fit "{split}", so that is used.',
        file=name,
        split=split,
    )
    return standard_pipeline(model.spelling, split, special), [note]


def as_gpt1(pipeline: Pipeline) -> Pipeline:
    return replace(pipeline, normalizers=(BertNormalizer(),), splitters=(BertPreTokenizer(),))


def _is_clip(model: Model, special: Mapping[str, int]) -> bool:
    """A tokenizer trained here can have all of its marks but the last: it begins with byte 0."""
    spelling = model.spelling
    marks_words = spelling.byte_level and bool(spelling.suffix) and not spelling.separate_suffix
    has_ends = all(token in special for token in _CLIP_ENDS)
    return marks_words and has_ends and model.vocab.get(BYTE_ALPHABET[0]) != 0


def as_clip(pipeline: Pipeline) -> Pipeline:
    words = Split(_CLIP_WORDS, "Removed", invert=True)
    to_bytes = ByteLevel(add_prefix_space=False, use_regex=False)
    return replace(pipeline, normalizers=(NFC(), Lowercase()), splitters=(words, to_bytes))

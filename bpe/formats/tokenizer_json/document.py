"""A whole tokenizer.json: its parts put together, and checked against each other."""

import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from bpe.core.alphabet import SPACE_MARK, Spelling, raw_form
from bpe.core.model import Model
from bpe.core.pipeline.added import AddedToken
from bpe.core.pipeline.normalizers import Replace
from bpe.core.pipeline.operations import TextStage
from bpe.core.pipeline.splitters import ByteLetters, ByteLevel, Metaspace, SpelledBytes
from bpe.core.pipeline.stages import Pipeline
from bpe.core.pipeline.standard import standard_decoders
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError, quoted
from bpe.formats.format import Format, LoadOptions, TextFile, TokenizerFiles
from bpe.formats.refusals import cannot_hold, unsupported, wrong
from bpe.formats.tokenizer_json.fields import Fields
from bpe.formats.tokenizer_json.models import OWN_SETTINGS, AnyModel, read_model, write_model
from bpe.formats.tokenizer_json.stages import (
    DECODERS,
    NORMALIZERS,
    OWN_STAGES,
    SPLITTERS,
)
from bpe.formats.tokenizer_json.templates import read_template, write_template
from bpe.inputs.places import within
from bpe.messages import Message

_MOST_ADDED = 100_000


def recognises(files: TokenizerFiles) -> bool:
    values = files.json
    if not isinstance(values, dict) or values.get("format") == "bpe-lab":
        return False
    return isinstance(values.get("model"), dict) or isinstance(values.get("version"), str)


def read(files: TokenizerFiles, options: LoadOptions) -> Tokenizer:
    with within(files.texts[0].name):
        return _read(Fields(files.json), files.texts[0])


def _read(document: Fields, file: TextFile) -> Tokenizer:
    name = file.name
    model, pipeline = read_parts(document)
    notes = []
    if document.has("truncation"):
        notes.append(
            Message(
                "{file} asks for truncation, which is left out so that all tokens, and no others, "
                "show.",
                file=name,
            )
        )
    if document.has("padding"):
        notes.append(
            Message(
                "{file} asks for padding, which is left out so that all tokens, and no others, "
                "show.",
                file=name,
            )
        )
    named = document.child("model").values.get("unk_token")
    if isinstance(named, str) and named not in model.vocab and model.unknown is not None:
        notes.append(
            Message(
                "{file} names the unknown token {token}, which its vocabulary lacks. Text that it "
                "cannot spell gets the ID {id} here, and fails in other programs.",
                file=name,
                token=quoted(named),
                id=str(model.unknown),
            )
        )
    if not pipeline.decoders:
        notes.append(
            Message("{file} has no decoder, so decoding undoes its markers and no more.", file=name)
        )
        spelling = model.spelling
        if isinstance(spelling, SpelledBytes):
            spelling = replace(spelling, byte_level=True)
        pipeline = replace(pipeline, decoders=standard_decoders(spelling, spaces_lost=True))
    return Tokenizer(model, pipeline, name, notes)


def read_parts(document: Fields) -> tuple[AnyModel, Pipeline]:
    if len(document.get("added_tokens", list, [])) > _MOST_ADDED:
        raise wrong(
            Message(
                "{field} has over {limit} entries.",
                field=document.at("added_tokens"),
                limit=_MOST_ADDED,
            )
        )
    before_model = replace(document, markers="")  # no marker may ever get into a word
    pipeline = Pipeline(
        NORMALIZERS.read(before_model),
        _spelling_early(SPLITTERS.read(before_model)),
        DECODERS.read(document),
        tuple(map(_added_token, before_model.children("added_tokens"))),
        read_template(document),
    )
    model = read_model(document.child("model"), _spelling(pipeline), pipeline.added)
    _check_ids(model, pipeline)
    return model, pipeline


def _added_token(fields: Fields) -> AddedToken:
    if not (token := fields.build(AddedToken)).content:
        raise wrong(Message("{field} is empty.", field=fields.at("content")))
    return token


def _spelling_early(splitters: tuple[TextStage, ...]) -> tuple[TextStage, ...]:
    """A ByteLevel cannot leave the spelling of bytes to the model if other splitters follow."""
    if sum(isinstance(stage, ByteLevel) for stage in splitters) > 1:
        raise unsupported(Message('the pre_tokenizer "ByteLevel" twice over'))
    early = [ByteLetters(**vars(s)) if isinstance(s, ByteLevel) else s for s in splitters[:-1]]
    return (*early, *splitters[-1:])


def _spelling(pipeline: Pipeline) -> Spelling:
    """What the stages say about the way tokens are written."""
    if any(isinstance(stage, ByteLetters) for stage in pipeline.splitters):
        return SpelledBytes()
    space = " "
    for stage in pipeline.normalizers + pipeline.splitters:
        if isinstance(stage, ByteLevel):
            return Spelling(byte_level=True)
        if isinstance(stage, Metaspace):
            space = stage.replacement
        elif isinstance(stage, Replace) and stage.content == SPACE_MARK:
            space = SPACE_MARK
    return Spelling(space=space)


def _check_ids(model: Model, pipeline: Pipeline) -> None:
    symbols = {id: symbol for symbol, id in model.vocab.items()}
    for token in pipeline.added:
        owner = symbols.setdefault(token.id, token.content)
        if owner != token.content or model.vocab.get(token.content, token.id) != token.id:
            raise TokenizerError(
                Message(
                    "The added token {token} has the ID {id}, and the vocabulary disagrees. Give "
                    "each token one ID of its own.",
                    token=quoted(token.content),
                    id=str(token.id),
                )
            )
    if strays := pipeline.template.ids - symbols.keys():
        raise TokenizerError(
            Message(
                "The template uses the ID {id}, which no token has. Add it.", id=str(min(strays))
            )
        )


def write(tokenizer: Tokenizer) -> dict[str, bytes]:
    check_no_separate_marker("tokenizer.json", tokenizer.model)
    symbols = model_symbols(tokenizer)
    check_markers("tokenizer.json", symbols)
    document = document_of(tokenizer, symbols)
    if parts := _own_parts(tokenizer.pipeline, document):
        raise cannot_hold("tokenizer.json", parts[0], "bpe-lab")
    return {"tokenizer.json": raw_form(json.dumps(document, ensure_ascii=False)).encode()}


def _own_parts(pipeline: Pipeline, document: Mapping[str, Any]) -> list[Message]:
    """What a written tokenizer has that `tokenizers` does not know."""
    stages = {type(stage) for stage in pipeline.normalizers + pipeline.splitters}
    return [
        *(what for setting, what in OWN_SETTINGS.items() if setting in document["model"]),
        *(what for stage, what in OWN_STAGES.items() if stage in stages),
    ]


def document_of(tokenizer: Tokenizer, symbols: Mapping[int, str]) -> dict[str, object]:
    pipeline = tokenizer.pipeline
    return {
        "version": "1.0",
        "added_tokens": [asdict(token) for token in pipeline.added],
        "normalizer": NORMALIZERS.write(pipeline.normalizers),
        "pre_tokenizer": SPLITTERS.write(pipeline.splitters),
        "post_processor": write_template(pipeline.template, tokenizer.symbols),
        "decoder": DECODERS.write(pipeline.decoders),
        "model": write_model(tokenizer.model, symbols),
    }


def model_symbols(tokenizer: Tokenizer) -> dict[int, str]:
    """The vocabulary that a file's model needs, by ID.

    `tokenizers` numbers added tokens on from the end of that vocabulary, whatever IDs the file
    gives them. So they stay out of it only where that numbering comes out right. A model with
    scores is saved as a list, which has a place for every ID.
    """
    model = tokenizer.model
    symbols = dict(sorted(tokenizer.symbols.items()))
    needed = {*model.vocab.values(), model.unknown} - {None}
    outside = [token.id for token in tokenizer.pipeline.added if token.id not in needed]
    if outside == list(range(len(needed), len(symbols))) and not model.scores:
        symbols = {id: symbol for id, symbol in symbols.items() if id in needed}
    # A corpus can teach the very spelling that stands for a trained model's unknown token.
    if (unknown := model.unknown) is not None:
        while model.vocab.get(symbols[unknown], unknown) != unknown:
            symbols[unknown] += "_"
    return symbols


def check_markers(format: str, symbols: Mapping[int, str]) -> None:
    """Other programs' files write a marker as text, so no token may already be spelled so."""
    seen: set[str] = set()
    for raw in map(raw_form, symbols.values()):
        if raw in seen:
            raise cannot_hold(
                format,
                Message("{token} both as text and with a marker", token=quoted(raw)),
                "bpe-lab",
            )
        seen.add(raw)


def check_no_separate_marker(format: str, model: Model) -> None:
    if model.spelling.separate_suffix:
        raise cannot_hold(
            format, Message("an end-of-word marker that is a symbol of its own"), "bpe-lab"
        )


FORMAT = Format(
    name="tokenizer.json",
    label="tokenizer.json",
    recognises=recognises,
    read=read,
    write=write,
    endings=(".json",),
    usual_names=[["tokenizer.json"]],
    hub_names=[["tokenizer.json"]],
    records_split=True,
)

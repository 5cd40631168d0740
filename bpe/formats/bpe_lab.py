"""Our own format: a tokenizer.json, with fields beside it for all that it cannot hold.

A trained model's markers stay the lone surrogates that they are in memory, written as escapes.
"""

import json
import re
from dataclasses import replace

from bpe.core.alphabet import CONTINUES, END_OF_WORD
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError
from bpe.formats.format import Format, LoadOptions, TextFile, TokenizerFiles
from bpe.formats.refusals import wrong
from bpe.formats.tokenizer_json.document import document_of, model_symbols, read_parts
from bpe.formats.tokenizer_json.fields import Fields
from bpe.inputs.places import within
from bpe.messages import ENGLISH, Message, in_language

NAME = "bpe-lab"
VERSION = 2  # version 1 is the same, without the parts that only SentencePiece needs
# A stored note may end in advice to load with another split. This format fixes the split.
_OUTDATED_ADVICE = re.compile(r" If (the tokenizer was made with|it is) another .*")


def write(tokenizer: Tokenizer) -> dict[str, bytes]:
    model, symbols = tokenizer.model, model_symbols(tokenizer)
    with in_language(ENGLISH):  # the file is the same, whoever saves it
        notes = tokenizer.notes
    document = {
        "format": NAME,
        "version": VERSION,
        "separate_suffix": model.spelling.separate_suffix,
        "outside_model": [symbol for symbol in symbols.values() if symbol not in model.vocab],
        "notes": notes,
        "tokenizer": document_of(tokenizer, symbols),
    }
    return {"tokenizer.bpe-lab.json": json.dumps(document).encode()}


def recognises(files: TokenizerFiles) -> bool:
    return isinstance(files.json, dict) and files.json.get("format") == NAME


def read(files: TokenizerFiles, options: LoadOptions) -> Tokenizer:
    with within(files.texts[0].name):
        return _read(Fields(files.json), files.texts[0])


def _read(document: Fields, file: TextFile) -> Tokenizer:
    if (version := document.get("version", int)) > VERSION:
        raise TokenizerError(
            Message(
                "It is in version {version} of the {format} format, and this BPE Lab reads up to "
                "version {newest}. Update BPE Lab.",
                "about a file",
                version=str(version),
                format=NAME,
                newest=str(VERSION),
            )
        )
    inner = replace(document.child("tokenizer"), markers=END_OF_WORD + CONTINUES)
    model, pipeline = read_parts(inner)
    outside = set(document.texts("outside_model"))
    vocab = {symbol: id for symbol, id in model.vocab.items() if symbol not in outside}
    prefix, suffix = model.spelling.prefix, model.spelling.suffix
    bodies = (symbol.removeprefix(prefix).removesuffix(suffix) for symbol in vocab)
    document.check_text("tokenizer.model.vocab", "".join(bodies))
    left_out = {id for symbol, id in model.vocab.items() if symbol in outside}
    if left_out - {token.id for token in pipeline.added} - {model.unknown}:
        raise wrong(
            Message(
                "{field} may list only added tokens and the unknown one.", field="outside_model"
            )
        )
    spelling = replace(model.spelling, separate_suffix=document.get("separate_suffix", bool))
    model = replace(model, vocab=vocab, spelling=spelling)
    notes = [_OUTDATED_ADVICE.sub("", note) for note in document.texts("notes")]
    return Tokenizer(model, pipeline, file.name, notes)


FORMAT = Format(
    name=NAME,
    label=Message("BPE Lab's own, which holds every setting", "a file format"),
    listed_as=".bpe-lab.json",
    recognises=recognises,
    read=read,
    write=write,
    endings=(".bpe-lab.json",),
    usual_names=[["*bpe-lab*"]],
    records_split=True,
)

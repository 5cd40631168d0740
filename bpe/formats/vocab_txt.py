"""BERT's vocab.txt: a WordPiece token on each line. Its ID is its line, counted from 0."""

from dataclasses import replace

from bpe.algorithms.vocabulary import UNKNOWN_SPELLINGS
from bpe.algorithms.wordpiece.encoder import WordPiece
from bpe.core.alphabet import Spelling
from bpe.core.pipeline.decoders import WordPieceDecoder
from bpe.core.pipeline.normalizers import BertNormalizer
from bpe.core.pipeline.splitters import BertPreTokenizer
from bpe.core.pipeline.standard import standard_pipeline
from bpe.core.pipeline.template import Template
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError
from bpe.formats.format import Format, LoadOptions, TokenizerFiles
from bpe.messages import Message

_SPECIAL = ("[PAD]", *UNKNOWN_SPELLINGS, "[CLS]", "[SEP]", "[MASK]")


def recognises(files: TokenizerFiles) -> bool:
    if not files.first_lines:
        return False
    has_spaces = any(" " in line for line in files.first_lines)
    return not has_spaces or files.texts[0].name.lower().endswith("vocab.txt")


def read(files: TokenizerFiles, options: LoadOptions) -> Tokenizer:
    [file] = files.texts
    if options.alphabet == "bytes":
        options.refuse(file.name, "alphabet")
    vocab = {line.rstrip("\t"): number - 1 for number, line in file.lines()}
    special = {symbol: vocab[symbol] for symbol in _SPECIAL if symbol in vocab}
    unknown = next((special[name] for name in UNKNOWN_SPELLINGS if name in special), None)
    if unknown is None:
        raise TokenizerError(
            Message("{file} has no [UNK] line, which WordPiece needs. Add one.", file=file.name)
        )
    model = WordPiece(vocab, Spelling(prefix="##"), unknown)
    pipeline = standard_pipeline(model.spelling, options.rule or "whitespace", special)
    if "[CLS]" in vocab and "[SEP]" in vocab:
        pipeline = replace(pipeline, template=Template.bert(vocab["[CLS]"], vocab["[SEP]"]))
    if not options.rule:
        pipeline = replace(
            pipeline, splitters=(BertPreTokenizer(),), decoders=(WordPieceDecoder(),)
        )
    ordinary = [symbol for symbol in vocab if symbol[0] + symbol[-1] not in ("[]", "<>")]
    cased = any(symbol != symbol.lower() for symbol in ordinary)
    pipeline = replace(pipeline, normalizers=(BertNormalizer(lowercase=not cased),))
    if cased:
        note = Message(
            "{file} has capitals, so it gets the stages of a cased BERT.", file=file.name
        )
    else:
        note = Message(
            "{file} has no capitals, so it gets the stages of an uncased BERT.", file=file.name
        )
    return Tokenizer(model, pipeline, file.name, [note])


FORMAT = Format(
    name="vocab.txt",
    label="vocab.txt",
    recognises=recognises,
    read=read,
    endings=(".txt",),
    usual_names=[["*vocab.txt"]],
    hub_names=[["vocab.txt"]],
    takes_class=True,
)

"""The codes of subword-nmt: merges alone. It has no IDs, so we number the tokens as in training."""

from dataclasses import replace

from bpe.algorithms.bpe.encoder import BPE
from bpe.algorithms.vocabulary import alphabet_of
from bpe.core.pipeline.patterns import Pattern
from bpe.core.pipeline.splitters import Split
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError
from bpe.formats.format import Format, LoadOptions, TokenizerFiles
from bpe.formats.gpt2 import HEADER, SUFFIX, read_merges, spelling_of
from bpe.formats.gpt2_pipelines import judged_pipeline
from bpe.formats.refusals import incomplete
from bpe.formats.tokenizer_json.models import rules_of
from bpe.messages import Message

# Unlike our "whitespace", it keeps a tab or a no-break space inside the word.
_ITS_SPLIT = Split(Pattern(r"[ \r\n]+", is_regex=True), "Removed")


def recognises(files: TokenizerFiles) -> bool:
    if not files.first_lines:
        return False
    line = files.first_lines[0]
    return line.startswith(HEADER) or len(line.split(" ")) in (2, 3)


def read(files: TokenizerFiles, options: LoadOptions) -> Tokenizer:
    [file] = files.texts
    if file.name.lower() in ("merges.txt", "vocab.bpe") and SUFFIX not in file.text:
        raise TokenizerError(
            Message("{file} holds merges but no IDs. Load it with its vocab.json.", file=file.name)
        )
    merges = list(dict.fromkeys(read_merges(file).values()))  # the first of a repeated one counts
    if not merges:
        raise incomplete(Message("{file} holds no merges.", file=file.name))
    parts = [symbol for merge in merges for symbol in merge]
    spelling = spelling_of(set(parts), merges, options)
    alphabet = alphabet_of((part.removesuffix(spelling.suffix) for part in parts), spelling)
    symbols = dict.fromkeys([*alphabet, *map("".join, merges), *parts])
    vocab = {symbol: id for id, symbol in enumerate(symbols)}
    rules = rules_of(merges, vocab, spelling, str)
    model = BPE(vocab, rules, spelling, None if spelling.byte_level else len(vocab))
    pipeline, notes = judged_pipeline(file.name, model, {}, options)
    if spelling.suffix == SUFFIX and not spelling.byte_level and not options.rule:
        pipeline = replace(pipeline, splitters=(_ITS_SPLIT,))
    ids = Message(
        "{file} holds only merges, so the IDs are ours and the alphabet is what they use.",
        file=file.name,
    )
    return Tokenizer(model, pipeline, file.name, [ids, *notes])


FORMAT = Format(
    name="subword-nmt",
    label=Message("BPE codes", "a kind of file, which lists merges"),
    recognises=recognises,
    read=read,
    endings=(".codes", ".bpe"),
    usual_names=[["*codes*"]],
)

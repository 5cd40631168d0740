"""The format of GPT-1 and GPT-2: vocab.json with each token's ID, and merges.txt in order."""

import json
import re
from collections.abc import Collection, Mapping, Sequence

from bpe.algorithms.bpe.encoder import BPE
from bpe.algorithms.vocabulary import UNKNOWN_SPELLINGS
from bpe.core.alphabet import BYTE_ALPHABET, END_OF_WORD, SPACE_MARK, Spelling, raw_form
from bpe.core.pipeline.splitters import Split
from bpe.core.pipeline.stages import Pipeline
from bpe.core.pipeline.standard import split_of, standard_pipeline
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError, quoted
from bpe.formats.format import Format, LoadOptions, TextFile, TokenizerFiles
from bpe.formats.gpt2_pipelines import pipeline_for
from bpe.formats.refusals import cannot_hold, together
from bpe.formats.tokenizer_json.document import (
    check_markers,
    check_no_separate_marker,
    model_symbols,
)
from bpe.formats.tokenizer_json.fields import Fields
from bpe.formats.tokenizer_json.models import read_vocab, rules_of, write_model
from bpe.inputs.places import line_in, refusal_at, within
from bpe.messages import Message, listed

HEADER = "#version"
SUFFIX = raw_form(END_OF_WORD)
_FALLBACK_BYTES = {f"<0x{byte:02X}>" for byte in range(256)}
_LOOKS_SPECIAL = re.compile(r"<.+>|\[.+\]")
_SPACE_OR_LINE_END = re.compile("[ \r\n]|^\t+$")


def read_merges(file: TextFile) -> dict[int, tuple[str, str]]:
    """The merge on each line. Only a first line can be a header: "# #" is a merge."""
    merges = {}
    for place, (number, line) in enumerate(file.lines()):
        if place == 0 and line.startswith(HEADER):
            continue
        match re.split(" +" if " " in line else "\t", line):
            case [left, right]:
                merges[number] = left, right
            case [left, right, count] if count.isdecimal():  # as fastBPE writes them
                merges[number] = left, right
            case _:
                problem = Message(
                    '{text} is not a merge. Write two tokens with a space between them, as in "t '
                    'h".',
                    text=quoted(line),
                )
                raise refusal_at(line_in(file.name, number), problem)
    return merges


def spelling_of(
    letters: Collection[str], pairs: Collection[tuple[str, str]], options: LoadOptions
) -> Spelling:
    """Tell the alphabet and the end-of-word marker from the symbols that merges start from."""
    separate = SUFFIX in letters and any(right == SUFFIX for _, right in pairs)
    marked = separate or any(letter[1:] == SUFFIX for letter in letters)
    alphabet = {letter.removesuffix(SUFFIX) for letter in letters if letter[1:] in ("", SUFFIX)}
    alphabet.discard("")  # Whisper has an empty token
    looks_like_bytes = "Ġ" in alphabet and alphabet <= set(BYTE_ALPHABET)
    byte_level = options.alphabet == "bytes" if options.alphabet else looks_like_bytes
    return Spelling(byte_level, suffix=SUFFIX if marked else "", separate_suffix=separate)


def recognises(files: TokenizerFiles) -> bool:
    """A vocabulary alone counts too, so that `read` can say what is missing."""
    if not isinstance(files.json, dict):
        return False
    return len(files.texts) == 2 or {type(id) for id in files.json.values()} == {int}


def read(files: TokenizerFiles, options: LoadOptions) -> Tokenizer:
    name = files.texts[0].name
    if len(files.texts) == 1:
        raise TokenizerError(
            Message("{file} is only a vocabulary. Load it with its merges.txt.", file=name)
        )
    _, file = files.texts
    entries = files.json.items()
    if entries and all(key.isdecimal() and not isinstance(value, int) for key, value in entries):
        raise TokenizerError(
            Message(
                "{file} gives each ID its token, in some program's own way, and a vocab.json "
                "gives each token its ID. In Python, pass the merges and the vocabulary to "
                "bpe.from_merges.",
                file=name,
            )
        )
    with within(name):
        vocab = read_vocab(Fields(files.json))
    merges = read_merges(file)
    model, special, unmade = _read_model(vocab, merges, file.name, options)
    gaps = _note_on_gaps(unmade, model, file.name)
    pipeline, notes = pipeline_for(file.name, model, special, options)
    return Tokenizer(model, pipeline, name, [*notes, *gaps])


def _read_model(
    vocab: Mapping[str, int], merges: Mapping[int, tuple[str, str]], name: str, options: LoadOptions
) -> tuple[BPE, dict[str, int], list[str]]:
    """The model, its special tokens, and the other tokens that no merge makes, letters aside."""
    unmade = vocab.keys() - {left + right for left, right in merges.values()}
    spelling = spelling_of(unmade, merges.values(), options)
    if spelling == Spelling() and not options.rule and _marks_spaces(vocab, merges.values()):
        spelling = Spelling(space=SPACE_MARK, byte_fallback=vocab.keys() >= _FALLBACK_BYTES)
    if spelling.byte_fallback:
        unmade -= _FALLBACK_BYTES
    lines = list(merges)
    rules = rules_of(merges.values(), vocab, spelling, lambda rank: line_in(name, lines[rank]))
    extra = sorted((s for s in unmade if len(s.removesuffix(SUFFIX)) > 1), key=vocab.__getitem__)
    special = {symbol: vocab[symbol] for symbol in extra if _LOOKS_SPECIAL.fullmatch(symbol)}
    unknown = next((special[token] for token in UNKNOWN_SPELLINGS if token in special), None)
    if unknown is None and not spelling.byte_level:
        unknown = max(vocab.values()) + 1  # so that a character is never dropped
    model = BPE(vocab, rules, spelling, unknown)
    return model, special, [symbol for symbol in extra if symbol not in special]


def _marks_spaces(vocab: Mapping[str, int], merges: Collection[tuple[str, str]]) -> bool:
    """Whether "▁" begins words, as in a vocabulary that SentencePiece made."""
    begins_words = any(left == SPACE_MARK and right.strip(SPACE_MARK) for left, right in merges)
    return begins_words and " " not in vocab


def _note_on_gaps(unmade: Sequence[str], model: BPE, name: str) -> list[Message]:
    """A token that is two others joined has lost its merge: on purpose, or with the file's end."""
    vocab = model.vocab
    lacking = [symbol for symbol in unmade if _is_two_tokens(symbol, vocab)]
    if not lacking:
        return []
    made = [rule.result for rule in model.rules]
    if made == sorted(made):  # the IDs follow the merges, and so show which ones came last
        is_cut_short = not made or vocab[lacking[-1]] > made[-1]
    else:  # a cut never takes away a merge that a remaining one builds on
        parts = {id for rule in model.rules for id in (rule.left, rule.right)}
        is_cut_short = parts.isdisjoint(vocab[symbol] for symbol in lacking)
    if is_cut_short:
        raise TokenizerError(
            Message(
                "{file} has no merge for the token {token}, so it is cut short or belongs to "
                "another vocabulary. Use complete files that were saved together.",
                file=name,
                token=quoted(lacking[-1]),
            )
        )
    return [
        Message(
            "{file} has no merge for {count} of the tokens, such as {token}, so no text gets "
            "those.",
            file=name,
            count=len(lacking),
            token=quoted(lacking[0]),
        )
    ]


def _is_two_tokens(symbol: str, vocab: Mapping[str, int]) -> bool:
    cuts = range(1, min(len(symbol), 100))
    return any(symbol[:cut] in vocab and symbol[cut:] in vocab for cut in cuts)


def write(tokenizer: Tokenizer) -> dict[str, bytes]:
    model = tokenizer.model
    settings = plain_bpe_settings(tokenizer, "gpt2")
    symbols = dict(sorted({**tokenizer.symbols, **model_symbols(tokenizer)}.items()))
    check_markers("gpt2", symbols)
    if raw_form(model.spelling.suffix) not in ("", SUFFIX):
        raise cannot_hold(
            "gpt2", Message("the marker {marker}", marker=quoted(model.spelling.suffix))
        )
    if settings["ignore_merges"] and _has_unmade_tokens(tokenizer):
        raise cannot_hold("gpt2", Message("tokens that no merge makes"))
    for token in tokenizer.special_tokens.keys() - model.vocab.keys():
        if not _LOOKS_SPECIAL.fullmatch(token):
            what = Message(
                "the special token {token}, which has no brackets to tell it by",
                token=quoted(token),
            )
            raise cannot_hold("gpt2", what)
    merges = [(symbols[left], symbols[right]) for left, right, _ in model.rules]
    if any(_SPACE_OR_LINE_END.search(symbol) for merge in merges for symbol in merge):
        raise cannot_hold("gpt2", Message("a merge with a space or a line end in it"))
    lines = [f"{HEADER}: 0.2", *map(" ".join, merges)]
    vocab = json.dumps({symbol: id for id, symbol in symbols.items()}, ensure_ascii=False)
    return {
        "vocab.json": raw_form(vocab).encode(),
        "merges.txt": raw_form("\n".join(lines) + "\n").encode(),
    }


def _has_unmade_tokens(tokenizer: Tokenizer) -> bool:
    model = tokenizer.model
    made = {rule.result for rule in model.rules} | set(tokenizer.special_tokens.values())
    return any(len(symbol) > 1 and id not in made for symbol, id in model.vocab.items())


def plain_bpe_settings(tokenizer: Tokenizer, format: str) -> dict[str, object]:
    """The model as tokenizer.json has it, if it needs no more than merges and a split."""
    model, pipeline = tokenizer.model, tokenizer.pipeline
    check_no_separate_marker(format, model)
    settings = write_model(model, tokenizer.symbols)
    if "merges" not in settings:
        raise cannot_hold(format, Message("a {algorithm} model", algorithm=model.name))
    if pipeline.normalizers or not _reader_can_be_told(pipeline, model.spelling):
        raise cannot_hold(
            format,
            Message("the stages {names}", names=listed(stage.name for stage in tokenizer.stages)),
        )
    if any(not token.special for token in pipeline.added):
        raise cannot_hold(format, Message("added tokens that are not special"))
    if model.spelling.prefix:
        raise cannot_hold(format, Message("a prefix on tokens"))
    if model.spelling.byte_fallback:
        raise cannot_hold(format, Message("byte fallback"))
    if settings["fuse_unk"]:
        raise cannot_hold(format, Message("fused unknown tokens"))
    return settings


def _reader_can_be_told(pipeline: Pipeline, spelling: Spelling) -> bool:
    """Whether `split` or `pattern` can give the splitters back."""
    match pipeline.splitters:
        case [Split(pattern), *_] if pattern.is_regex:
            return pipeline.splitters == standard_pipeline(spelling, pattern, {}).splitters
    return split_of(pipeline, spelling) is not None


FORMAT = Format(
    name="gpt2",
    label=listed(["vocab.json", "merges.txt"]),
    listed_as=together(["vocab.json", "merges.txt"]),
    recognises=recognises,
    read=read,
    write=write,
    usual_names=[["*vocab.json", "*merges.txt"], ["encoder*.json", "*.bpe"]],
    hub_names=[["vocab.json", "merges.txt"]],
    takes_class=True,
)

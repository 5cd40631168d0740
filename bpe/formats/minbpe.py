"""The .model file of minbpe: a pattern, the special tokens, and each merge as two IDs.

It is laid out like this:

    minbpe v1
    [a-z]+|.        the pattern, or an empty line if the text is not split
    1               how many special tokens follow
    <|end|> 257
    111 120         the first merge, which makes the ID 256
"""

import re
from collections.abc import Sequence
from dataclasses import replace

import regex

from bpe import limits
from bpe.algorithms.bpe.encoder import BPE
from bpe.core.alphabet import BYTE_ALPHABET, Spelling
from bpe.core.model import Rule
from bpe.core.pipeline.splitters import Split
from bpe.core.pipeline.stages import Pipeline
from bpe.core.pipeline.standard import standard_pipeline
from bpe.core.pipeline.user_pattern import user_pattern
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError, quoted
from bpe.formats.format import Format, LoadOptions, TokenizerFiles
from bpe.formats.refusals import incomplete
from bpe.inputs.places import within
from bpe.messages import Message

_HEADER = "minbpe v1"
_COUNT = re.compile(r"\s*([0-9]{1,9})\s*")
_SPECIAL_TOKEN = re.compile(r"\s*(\S.*?)\s+([0-9]{1,9})\s*")
_MERGE = re.compile(r"\s*([0-9]{1,9})\s+([0-9]{1,9})\s*")
_SPELLING = Spelling(byte_level=True)

_NO_COUNT = Message("This line is not the number of special tokens.")
_NO_SPECIAL_TOKEN = Message("This line is not a special token and its ID.")
_NO_MERGE = Message("This line is not a merge of two IDs.")
_VOCABULARY = Message("The vocabulary")

_Line = tuple[int, str]


def recognises(files: TokenizerFiles) -> bool:
    return bool(files.first_lines) and re.match(r"minbpe v\d", files.first_lines[0]) is not None


def read(files: TokenizerFiles, options: LoadOptions) -> Tokenizer:
    [file] = files.texts
    with within(file.name):
        if (header := files.first_lines[0].strip()) != _HEADER:
            raise TokenizerError(
                Message(
                    'It begins {start}. Use a file of "{header}".',
                    "about a file",
                    start=quoted(header),
                    header=_HEADER,
                )
            )
        start, _ = next(file.lines())
        lines = [line for line in file.lines() if line[0] > start + 1]
        if not lines:
            raise incomplete(Message("It ends before its special tokens.", "about a file"))
        count = int(_fields(lines[0], _COUNT, _NO_COUNT)[0])
        if count >= len(lines):
            raise incomplete(Message("It ends before its last special token.", "about a file"))
        model = _read_model(lines[1 + count :])
        special = _read_special(lines[1 : 1 + count], model)
        pattern = file.text.split("\n")[start]  # it may well begin with a space
        return Tokenizer(model, _pipeline(pattern, special), file.name)


def _fields(line: _Line, form: re.Pattern[str], problem: Message) -> tuple[str, ...]:
    if not (match := form.fullmatch(line[1])):
        raise _wrong(line, problem)
    return match.groups()


def _wrong(line: _Line, problem: Message) -> TokenizerError:
    number, text = line
    return incomplete(
        Message("Line {line}, {text}: {problem}", line=number, text=quoted(text), problem=problem)
    )


def _read_model(lines: Sequence[_Line]) -> BPE:
    symbols = list(BYTE_ALPHABET)
    vocab = {symbol: id for id, symbol in enumerate(symbols)}
    rules, letters = [], 0
    for line in lines:
        left, right = map(int, _fields(line, _MERGE, _NO_MERGE))
        if max(left, right) >= len(symbols):
            raise _wrong(line, Message("This merge uses an ID that no earlier merge made."))
        symbol = symbols[left] + symbols[right]
        if symbol in vocab:
            raise _wrong(
                line,
                Message("This merge makes the same token as the ID {id}.", id=str(vocab[symbol])),
            )
        letters += len(symbol)  # each merge can double a token's length
        limits.check_size(_VOCABULARY, letters, limits.TOKENIZER_FILE_BYTES)
        vocab[symbol] = len(symbols)
        symbols.append(symbol)
        rules.append(Rule(left, right, vocab[symbol]))
    return BPE(vocab, rules, _SPELLING)


def _read_special(lines: Sequence[_Line], model: BPE) -> dict[str, int]:
    special: dict[str, int] = {}
    taken = set(model.vocab.values())
    for line in lines:
        spelling, id = _fields(line, _SPECIAL_TOKEN, _NO_SPECIAL_TOKEN)
        if int(id) in taken or spelling in special or spelling in model.vocab:
            raise _wrong(line, Message("This line repeats a token or an ID."))
        special[spelling] = int(id)
        taken.add(int(id))
    return special


def _pipeline(pattern: str, special: dict[str, int]) -> Pipeline:
    """minbpe keeps only what its pattern matches."""
    pipeline = standard_pipeline(_SPELLING, "none", special)
    if not pattern.strip():
        return pipeline
    matches = Split(user_pattern(pattern), "Removed", invert=True)
    if regex.compile(pattern).groups:
        raise TokenizerError(
            Message(
                "Its pattern has a capturing group, and minbpe would keep only that part of a "
                'word. Write "(?:" in place of "(".',
                "about a file",
            )
        )
    return replace(pipeline, splitters=(matches, *pipeline.splitters))


FORMAT = Format(
    name="minbpe",
    label=Message("{program}'s .model", "a kind of file", program="minbpe"),
    recognises=recognises,
    read=read,
    endings=(".model",),
    records_split=True,
)

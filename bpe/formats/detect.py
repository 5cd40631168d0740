"""Telling a tokenizer's format from what its files hold, whatever they are called."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from itertools import islice

from bpe import limits
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError, quoted
from bpe.formats import bpe_lab, gpt2, subword_nmt, tiktoken, vocab_txt
from bpe.formats.format import Choices, TextFile, within
from bpe.formats.tokenizer_json import document as tokenizer_json
from bpe.formats.tokenizer_json.fields import Fields
from bpe.formats.tokenizer_json.models import read_vocab
from bpe.inputs.files import File, parse_json

# The names that a tokenizer's files have among a model's other files, the most telling first.
USUAL_NAMES = (
    ("tokenizer.json",),
    ("*bpe-lab*",),
    ("*vocab.json", "*merges.txt"),
    ("encoder*.json", "*.bpe"),
    ("*.tiktoken",),
    ("*vocab.txt",),
    ("*codes*",),
)
ADVICE = "Use a tokenizer.json, a vocab.json with its merges.txt, a vocab.txt or a .tiktoken file."
_JSON_START = re.compile(r'\s*\{\s*"[^\n]*"\s*:')
_SENTENCEPIECE_START = re.compile(rb"\n.\n.<(unk|pad|s)>\x15", re.DOTALL)


def usual_files(names: Sequence[str]) -> list[str]:
    """Of a folder's files, those that hold its tokenizer.

    >>> usual_files(["config.json", "merges.txt", "vocab.json"])
    ['vocab.json', 'merges.txt']
    """
    return next(filter(None, (matching(names, patterns) for patterns in USUAL_NAMES)), [])


def matching(names: Sequence[str], patterns: Sequence[str]) -> list[str]:
    """The one name that fits each pattern, or nothing if any has none or several."""
    found = [[name for name in names if fnmatchcase(name.lower(), p)] for p in patterns]
    return [matches[0] for matches in found] if all(len(m) == 1 for m in found) else []


def read(files: Sequence[File], choices: Choices) -> Tokenizer:
    usual = usual_files([file.name for file in files])
    # Of two files, one with a usual name may be half of a pair whose other half was renamed.
    if usual == ["tokenizer.json"] or (usual and len(files) > 2):
        files = [file for file in files if file.name in usual]
    if not 1 <= len(files) <= 2:
        raise TokenizerError(f"A tokenizer is one file or two, not {len(files)}. {ADVICE}")
    texts = sorted(map(_text_of, files), key=_is_json, reverse=True)
    match [_is_json(text) for text in texts]:
        case [False]:
            return _read_lines(texts[0], choices)
        case [True] | [True, False]:
            return _read_json(texts, choices)
    raise TokenizerError(f"{files[0].name} and {files[1].name} are not one tokenizer. {ADVICE}")


def _text_of(file: File) -> TextFile:
    limits.check_size(file.name, len(file.data), limits.TOKENIZER_FILE_BYTES)
    if _SENTENCEPIECE_START.match(file.data):
        raise TokenizerError(f"{file.name} is a SentencePiece model. Use its tokenizer.json.")
    text = TextFile.of(file)
    if not text.text.strip():
        raise TokenizerError(f"{file.name} is empty. Get a complete copy.")
    if re.match(r"\s*<(!doctype html|html\b)", text.text, re.IGNORECASE):
        raise TokenizerError(f"{file.name} is a web page. Use that page's link to the raw file.")
    return text


def _is_json(file: TextFile) -> bool:
    return file.name.lower().endswith(".json") or bool(_JSON_START.match(file.text[:1000]))


def _read_json(files: Sequence[TextFile], choices: Choices) -> Tokenizer:
    first, *others = files
    if not isinstance(values := parse_json(first.text, first.name), dict):
        raise TokenizerError(f"{first.name} is JSON, but not a tokenizer. {ADVICE}")
    document = Fields(values)
    is_ours = values.get("format") == bpe_lab.NAME
    if is_ours or isinstance(values.get("model"), dict) or isinstance(values.get("version"), str):
        choices.refuse(first.name, "split", "alphabet")
        with within(first.name):
            tokenizer = (bpe_lab.read if is_ours else tokenizer_json.read)(document, first.name)
        return tokenizer.renamed(first.name, [*first.notes, *tokenizer.notes])
    if others:
        with within(first.name):
            vocab = read_vocab(document)
        tokenizer = gpt2.read(vocab, others[0], choices)
        return tokenizer.renamed(first.name, [*first.notes, *tokenizer.notes])
    if values and all(type(id) is int for id in values.values()):
        raise TokenizerError(f"{first.name} is only a vocabulary. Load it with its merges.txt.")
    raise TokenizerError(f"{first.name} is JSON, but not a tokenizer. {ADVICE}")


def _read_lines(file: TextFile, choices: Choices) -> Tokenizer:
    name, lines = file.name.lower(), [line for _, line in islice(file.lines(), 20)]
    if name.endswith(".tiktoken") or ("==" in lines[0] and tiktoken.LINE.fullmatch(lines[0])):
        return tiktoken.read(file, choices)
    if name.endswith("vocab.txt") or not any(" " in line for line in lines):
        return vocab_txt.read(file, choices)
    if not lines[0].startswith(gpt2.HEADER) and len(lines[0].split(" ")) not in (2, 3):
        raise TokenizerError(f"{file.name} begins {quoted(lines[0])}: not a tokenizer. {ADVICE}")
    if name in ("merges.txt", "vocab.bpe") and gpt2.SUFFIX not in file.text:
        raise TokenizerError(f"{file.name} holds merges but no IDs. Load it with its vocab.json.")
    return subword_nmt.read(file, choices)

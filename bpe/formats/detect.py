"""Telling a tokenizer's format from what its files hold, whatever they are called."""

import hashlib
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from bpe import limits
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError, quoted
from bpe.formats.companions import why_no_tokenizer
from bpe.formats.config.files import read_config
from bpe.formats.config.reading import read_configured
from bpe.formats.format import Format, LoadOptions, TokenizerFiles
from bpe.formats.table import BEST_FIRST, READABLE
from bpe.inputs.files import File, refuse_by_ending
from bpe.messages import Message, sentences

_USE_READABLE = Message("Use {formats}.", "a list of kinds of file", formats=READABLE)
NOT_READ = sentences(Message("BPE Lab does not read that."), _USE_READABLE)


def usual_files(names: Sequence[str]) -> Iterator[list[str]]:
    """Each set of a folder's files that is named like a tokenizer, the best first.

    >>> list(usual_files(["config.json", "merges.txt", "tokenizer.json", "vocab.json"]))
    [['tokenizer.json'], ['vocab.json', 'merges.txt']]
    """
    for format in BEST_FIRST:
        for patterns in format.usual_names:
            found = [[name for name in names if fnmatchcase(name.lower(), p)] for p in patterns]
            if all(len(matches) == 1 for matches in found):
                yield [matches[0] for matches in found]


def read(files: Sequence[File], options: LoadOptions) -> Tokenizer:
    """The tokenizer in some files, among which its config files may be."""
    chosen = _chosen(files)
    contents = TokenizerFiles(chosen)
    format = _recognised(contents)
    if format.records_split:
        options.refuse(contents.name, "split", "pattern", "alphabet")
    tokenizer = read_configured(format, contents, read_config(files), options)
    digest = hashlib.sha256(b"".join(file.data for file in chosen))
    return tokenizer.renamed(
        tokenizer.name, tokenizer.note_messages, f"sha256:{digest.hexdigest()}"
    )


def format_of(files: Sequence[File]) -> Format:
    return _recognised(TokenizerFiles(_chosen(files)))


def _chosen(files: Sequence[File]) -> Sequence[File]:
    """Of the files that were given, those that are the tokenizer."""
    files = _without_companions(files)
    usual = next(usual_files([file.name for file in files]), [])
    # Of two files, one with a usual name may be half of a pair whose other half was renamed.
    if usual == ["tokenizer.json"] or (usual and len(files) > 2):
        files = [file for file in files if file.name in usual]
    if not 1 <= len(files) <= 2:
        problem = Message("A tokenizer is one file or two, not {count}.", count=len(files))
        raise TokenizerError(sentences(problem, _USE_READABLE))
    for file in files:
        refuse_by_ending(file.name, NOT_READ)
        limits.check_size(file.name, len(file.data), limits.TOKENIZER_FILE_BYTES)
    return files


def _without_companions(files: Sequence[File]) -> Sequence[File]:
    kept = [file for file in files if not why_no_tokenizer(file)]
    if files and not kept and (why := why_no_tokenizer(files[0])):
        raise TokenizerError(why)
    return kept


def _recognised(files: TokenizerFiles) -> Format:
    """Binary formats are asked first, because the others refuse a file that is not text."""
    for format in sorted(BEST_FIRST, key=lambda format: not format.binary):
        if format.recognises(files):
            return format
    raise TokenizerError(sentences(_why_unrecognised(files), _USE_READABLE))


def _why_unrecognised(files: TokenizerFiles) -> Message:
    first, *others = files.texts
    if isinstance(files.json, dict) and {"config", "vocab"} <= files.json.keys():
        return Message(
            "{file} is in Mistral's Tekken format, which BPE Lab does not read.", file=first.name
        )
    if others and others[0].is_json == first.is_json:
        return Message(
            "{file} and {other} are not one tokenizer.", file=first.name, other=others[0].name
        )
    if first.is_json:
        return Message("{file} is JSON, but not a tokenizer.", file=first.name)
    return Message(
        "{file} begins {start}: not a tokenizer.",
        file=first.name,
        start=quoted(files.first_lines[0]),
    )

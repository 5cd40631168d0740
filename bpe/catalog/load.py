"""Loading a tokenizer by its name in the catalog, or from a repository, a disk or an upload."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bpe import limits
from bpe.algorithms.settings import Alphabet
from bpe.catalog.hub import LAYOUTS, REPOSITORY, load_repository
from bpe.catalog.named import CATALOG, load_catalog, usual_name
from bpe.core.split import SplitName
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError, quoted
from bpe.formats import detect
from bpe.formats.companions import why_no_tokenizer
from bpe.formats.config.files import kind_of
from bpe.formats.format import LoadOptions
from bpe.formats.table import FORMATS, READABLE
from bpe.inputs.files import File, read_file, refuse_by_ending
from bpe.messages import untranslated

_FILE_ENDINGS = tuple(ending for format in FORMATS.values() for ending in format.endings)


def load(
    source: str | os.PathLike[str],
    *,
    split: SplitName | None = None,
    pattern: str | None = None,
    alphabet: Alphabet | None = None,
) -> Tokenizer:
    """Load a catalog name, a Hugging Face repository, a file or a folder.

    `split` and `alphabet` say what a format does not record, and `pattern` is a regular expression
    in place of `split`. Without them, the config files and the tokens decide, and what they leave
    open is refused. A name of the catalog comes before a file: write "./gpt2" for a folder.
    """
    options = LoadOptions(split, alphabet, pattern)
    if not isinstance(source, str | os.PathLike) or source == "":
        raise TokenizerError(untranslated('Give the name or path of a tokenizer, such as "gpt2".'))
    if isinstance(source, str) and (usual_name(source) in CATALOG or not _is_path(source)):
        return _load_named(usual_name(source), options)
    return detect.read(_files_at(Path(source)), options)


def load_files(
    files: Sequence[File],
    *,
    split: SplitName | None = None,
    pattern: str | None = None,
    alphabet: Alphabet | None = None,
) -> Tokenizer:
    """Load uploaded files. It touches neither the disk nor the network."""
    return detect.read(files, LoadOptions(split, alphabet, pattern))


def _is_path(source: str) -> bool:
    """Whether it exists, or is plainly meant as a file: such a name never goes to the network."""
    if os.path.exists(source):  # noqa: PTH110 (it never raises)
        return True
    if source.lower().endswith(".model") and REPOSITORY.fullmatch(source):
        return Path(source).parent.is_dir()  # repositories are called so too
    if source.lower().endswith(_FILE_ENDINGS):
        return True
    return ("/" in source or os.sep in source) and not REPOSITORY.fullmatch(source)


def _load_named(source: str, options: LoadOptions) -> Tokenizer:
    for name, entry in CATALOG.items():
        if source in (name, entry.repository):
            options.refuse(entry.label, "split", "pattern", "alphabet")
            return load_catalog(name)
    if REPOSITORY.fullmatch(source):
        return load_repository(source, options)
    raise TokenizerError(
        untranslated(
            f"There is no tokenizer {quoted(source)}. Give a file, a folder, a Hugging Face "
            f"repository (owner/name), or one of {', '.join(CATALOG)}."
        )
    )


def _files_at(path: Path) -> list[File]:
    """The files of the tokenizer at a path, and its config files.

    One of a pair brings the other from beside it. Only a file that is named as in a model's own
    folder brings the config files: beside any other, they are likely to be another's.
    """
    if not os.path.isdir(path):  # noqa: PTH112 (it never raises)
        beside = _names_in(path.parent)
        for names in detect.usual_files(beside):
            if path.name in names:
                configs = list(filter(kind_of, beside)) if names in LAYOUTS else []
                return _read(path.parent, [*names, *configs])
        refuse_by_ending(path.name, detect.NOT_READ)  # before its size is, as it may be a model
        return [read_file(path, limits.TOKENIZER_FILE_BYTES)]
    everything = _names_in(path)
    configs = list(filter(kind_of, everything))
    names = [name for name in everything if name not in configs]
    if len(names) == 1:
        return _read(path, everything)
    for usual in detect.usual_files(names):
        files = _read(path, usual)
        if not any(map(why_no_tokenizer, files)):  # fastBPE's vocab.txt is named like BERT's
            return files + _read(path, configs)
    raise TokenizerError(
        untranslated(
            f"The folder {quoted(str(path), limit=200)} holds no one tokenizer. Use {READABLE}."
        )
    )


def _read(folder: Path, names: Sequence[str]) -> list[File]:
    return [read_file(folder / name, limits.TOKENIZER_FILE_BYTES) for name in names]


def _names_in(folder: Path) -> list[str]:
    with suppress(OSError, ValueError):
        return sorted(path.name for path in folder.iterdir() if path.is_file())
    return []

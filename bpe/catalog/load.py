"""The ways in: a name of the catalog, a repository, a file, a folder, or uploaded files."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bpe import limits
from bpe.algorithms.settings import Alphabet, Settings
from bpe.catalog.hub import REPOSITORY, load_repository
from bpe.catalog.named import CATALOG, load_catalog
from bpe.core.split import SplitName
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError, quoted
from bpe.formats import detect
from bpe.formats.format import Choices
from bpe.inputs.files import File, read_file

_FILE_ENDINGS = (".json", ".txt", ".tiktoken", ".bpe", ".codes", ".model")


def load(
    source: str | os.PathLike[str],
    *,
    split: SplitName | None = None,
    alphabet: Alphabet | None = None,
) -> Tokenizer:
    """Load a catalog name, a Hugging Face repository, a file or a folder.

    `split` and `alphabet` say what a format does not record. Without them, `notes` says what was
    assumed. A name of the catalog comes before a file: write "./gpt2" for a folder called so.
    """
    choices = _checked_choices(split, alphabet)
    if not isinstance(source, str | os.PathLike) or source == "":
        raise TokenizerError('Give the name or path of a tokenizer, such as "gpt2".')
    if isinstance(source, str) and (source in CATALOG or not _is_path(source)):
        return _load_named(source, choices)
    path = Path(source)
    files = [read_file(each, limits.TOKENIZER_FILE_BYTES) for each in _paths(path)]
    return detect.read(files, choices)


def load_files(
    files: Sequence[File], *, split: SplitName | None = None, alphabet: Alphabet | None = None
) -> Tokenizer:
    """Load uploaded files. It touches neither the disk nor the network."""
    return detect.read(files, _checked_choices(split, alphabet))


def _checked_choices(split: SplitName | None, alphabet: Alphabet | None) -> Choices:
    Settings(alphabet or "chars", split or "none")  # refuses what training would
    return Choices(split, alphabet)


def _is_path(source: str) -> bool:
    """Whether it exists, or is plainly meant as a file: such a name never goes to the network."""
    if source.lower().endswith(_FILE_ENDINGS) or os.path.exists(source):  # noqa: PTH110
        return True
    return ("/" in source or os.sep in source) and not REPOSITORY.fullmatch(source)


def _load_named(source: str, choices: Choices) -> Tokenizer:
    for name, entry in CATALOG.items():
        if source in (name, entry.repository):
            choices.refuse(entry.label, "split", "alphabet")
            return load_catalog(name)
    if REPOSITORY.fullmatch(source):
        return load_repository(source, choices)
    raise TokenizerError(
        f"There is no tokenizer {quoted(source)}. Give a file, a folder, a Hugging Face "
        f"repository (owner/name), or one of {', '.join(CATALOG)}."
    )


def _paths(path: Path) -> list[Path]:
    """The files of the tokenizer at a path. One of a pair brings the other from beside it."""
    if not os.path.isdir(path):  # noqa: PTH112 (it never raises)
        for patterns in detect.USUAL_NAMES:
            if path.name in (names := detect.matching(_names_in(path.parent), patterns)):
                return [path.parent / name for name in names]
        return [path]
    names = _names_in(path)
    if usual := detect.usual_files(names) or (names if len(names) == 1 else []):
        return [path / name for name in usual]
    raise TokenizerError(
        f"The folder {quoted(str(path), limit=200)} holds no one tokenizer. {detect.ADVICE}"
    )


def _names_in(folder: Path) -> list[str]:
    with suppress(OSError, ValueError):
        return sorted(path.name for path in folder.iterdir() if path.is_file())
    return []

"""A tokenizer from any Hugging Face repository, fetched once from its main branch."""

import re
from contextlib import suppress
from pathlib import Path

from bpe import limits
from bpe.catalog import cache
from bpe.catalog.download import DownloadError, NoSuchFile, RemoteFile
from bpe.core.tokenizer import Tokenizer
from bpe.errors import OpenSetting, TokenizerError
from bpe.formats import detect
from bpe.formats.config.files import NAMES as CONFIG_NAMES
from bpe.formats.format import LoadOptions
from bpe.formats.table import BEST_FIRST
from bpe.inputs.files import File, read_file
from bpe.messages import Message, listed, sentences

# An owner or a name: up to 96 letters and digits, with single dots or hyphens among them.
_PART = r"(?=.{1,96}?(/|$))\w+([.-]\w+)*"
REPOSITORY = re.compile(f"{_PART}/{_PART}", re.ASCII)
# The sets of files that a repository is asked for, in order. Few have ranks, so those come last.
_RANKS_LAST = sorted(BEST_FIRST, key=lambda format: format.name == "tiktoken")
LAYOUTS = [list(names) for format in _RANKS_LAST for names in format.hub_names]
_HAS_ALL_CONFIGS = "config-files-were-fetched"  # an empty file, as a repository may have none


def is_cached(repository: str) -> bool:
    return bool(_cached_vocabulary(repository))


def load_repository(repository: str, options: LoadOptions) -> Tokenizer:
    if cached := _cached_vocabulary(repository):
        # A tokenizer.json is whole without its config files, so it never waits for the network.
        is_whole = cached[0].name == "tokenizer.json"
        configs = _cached_configs(repository) if is_whole else config_files(repository)
        files = _contents(cached) + configs
        try:
            return _read(repository, files, options)
        except TokenizerError:
            if _can_be_read(files):  # so it is the options that are wrong
                raise
    try:
        configs = _downloaded_configs(repository)  # first, so no vocabulary is kept without them
        files = _downloaded_vocabulary(repository) + configs
    except DownloadError as cause:
        if cached:
            problem = Message(
                "{repository} has a damaged copy in the cache, or one that lacks its config.",
                repository=repository,
            )
        else:
            problem = Message("{repository} is not on this machine.", repository=repository)
        failure = Message("It could not be downloaded.", "about a repository")
        advice = Message(
            "Check the name, or get {address} and load that.",
            address=_remote(repository, "tokenizer.json").url,
        )
        raise TokenizerError(sentences(problem, failure, cause.message, advice)) from None
    try:
        return _read(repository, files, options)
    except TokenizerError:
        if not _can_be_read(files):
            _remove(repository, [_HAS_ALL_CONFIGS, *(file.name for file in files)])
        raise


def config_files(repository: str, *, needed: bool = False) -> list[File]:
    """All that it has. With no network, those on this machine will do, unless they are `needed`."""
    if has_all_config_files(repository):
        return _cached_configs(repository)
    try:
        return _downloaded_configs(repository)
    except DownloadError:
        files = _cached_configs(repository)
        if needed and not files:
            raise
        return files


def has_all_config_files(repository: str) -> bool:
    return cache.path_of(_remote(repository, _HAS_ALL_CONFIGS)).exists()


def _remote(repository: str, name: str) -> RemoteFile:
    return RemoteFile(repository.replace("/", "--"), name, repository, log_in=True)


def _read(repository: str, files: list[File], options: LoadOptions) -> Tokenizer:
    tokenizer = detect.read(files, options)
    return tokenizer.renamed(repository, tokenizer.note_messages)


def _can_be_read(files: list[File]) -> bool:
    try:
        detect.read(files, LoadOptions())
    except TokenizerError as refusal:
        return isinstance(refusal, OpenSetting)
    return True


def _remove(repository: str, names: list[str]) -> None:
    for name in names:
        with suppress(OSError):
            cache.path_of(_remote(repository, name)).unlink()


def _cached(repository: str, names: list[str]) -> list[Path]:
    found = (cache.find(_remote(repository, name)) for name in names)
    return [path for path in found if path]


def _contents(paths: list[Path]) -> list[File]:
    return [read_file(path, limits.TOKENIZER_FILE_BYTES) for path in paths]


def _cached_vocabulary(repository: str) -> list[Path]:
    for names in LAYOUTS:
        if len(paths := _cached(repository, names)) == len(names):
            return paths
    return []


def _cached_configs(repository: str) -> list[File]:
    return _contents(_cached(repository, list(CONFIG_NAMES)))


def _downloaded_vocabulary(repository: str) -> list[File]:
    for names in LAYOUTS:
        with suppress(NoSuchFile):
            return [cache.read(_remote(repository, name), again=True) for name in names]
    files = listed([names[0] for names in LAYOUTS], "or")
    raise DownloadError(Message("The repository has no {files}.", files=files))


def _downloaded_configs(repository: str) -> list[File]:
    files = []
    for name in CONFIG_NAMES:
        with suppress(NoSuchFile):
            files.append(cache.read(_remote(repository, name), again=True))
    with suppress(cache.CannotKeep):
        cache.keep(_remote(repository, _HAS_ALL_CONFIGS), b"")
    return files

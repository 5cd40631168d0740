"""The files and tokenizers that a command names, and the flags that say how to read them."""

import glob
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import bpe
from bpe.algorithms.settings import CHOICES
from bpe.catalog import named
from bpe.cli.output import progress_bar
from bpe.errors import TokenizerError, quoted
from bpe.messages import untranslated

TOKENIZER_HELP = "a catalog name, a Hugging Face repository, a file or a folder (default: gpt2)"
LOAD_OPTIONS = ("split", "pattern", "alphabet")


def add_corpus_flags(parser: ArgumentParser) -> None:
    kinds = ("text", "counts")
    usual = "default: counts for a table, a JSON object or a list of frequencies"
    parser.add_argument("--kind", choices=kinds, help=usual)
    add_encoding_flag(parser)


def add_encoding_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", help="of files that are not UTF-8")


def add_tokenizers_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--tokenizer", action="append", help=f"{TOKENIZER_HELP}; may be repeated")


def add_load_flags(parser: ArgumentParser) -> None:
    when = "for a tokenizer file that does not say"
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--split", choices=CHOICES["split"], help=when)
    either.add_argument("--pattern", metavar="REGEX", help="in place of --split")
    parser.add_argument("--alphabet", choices=CHOICES["alphabet"], help=when)


def expanded(names: Iterable[str]) -> list[str]:
    """The files that names such as *.txt stand for. Windows leaves that to the program."""
    paths: list[str] = []
    for name in names:
        matches = [] if os.path.exists(name) else sorted(glob.glob(name))  # noqa: PTH110, PTH207
        paths += matches or [name]
    return paths


def check_replaces_nothing(targets: Iterable[str | Path | None], inputs: Sequence[str]) -> None:
    """Refuse an --out that would write over a file that the command reads."""
    for target in filter(None, targets):
        for source in inputs:
            if _is_same_file(Path(target), source):
                raise TokenizerError(
                    untranslated(
                        f"--out would replace {quoted(source, limit=200)}, which this command "
                        "reads. Choose another name."
                    )
                )


def _is_same_file(target: Path, source: str) -> bool:
    with suppress(OSError, ValueError):  # one of the two does not exist
        return target.is_file() and target.samefile(source)
    return False


def chosen_tokenizers(options: Namespace) -> dict[str, bpe.Tokenizer]:
    """Those of `add_tokenizers_flag`."""
    return load_tokenizers(options.tokenizer or ["gpt2"], options)


def load_tokenizers(sources: Sequence[str], options: Namespace) -> dict[str, bpe.Tokenizer]:
    """Each source's tokenizer. Beside a file, the catalog's are spared the flags meant for it."""
    sources = [named.usual_name(source) for source in sources]
    choices = {name: getattr(options, name) for name in LOAD_OPTIONS}
    has_file = any(source not in named.CATALOG for source in sources)
    tokenizers = {}
    for source in sources:
        in_catalog = source in named.CATALOG
        if in_catalog and not named.is_cached(source):
            with progress_bar(source) as progress:
                named.fetch(source, progress)
        tokenizers[source] = bpe.load(source, **({} if in_catalog and has_file else choices))
    return tokenizers


def loading_notes(tokenizers: Mapping[str, bpe.Tokenizer]) -> list[str]:
    """How the user's own files were read."""
    own = [tokenizer for source, tokenizer in tokenizers.items() if source not in named.CATALOG]
    return [message for tokenizer in own for message in tokenizer.notes]

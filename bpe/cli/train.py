"""Train on a corpus, and print a merge a line."""

import inspect
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import bpe
from bpe.algorithms.run import AnyRun
from bpe.algorithms.table import TRAINERS
from bpe.cli import sources, training
from bpe.cli.output import notes_after_result, progress_bar, spelled
from bpe.errors import TokenizerError
from bpe.formats.save import export
from bpe.formats.table import WRITABLE, format_for
from bpe.inputs.streams import open_corpus
from bpe.messages import untranslated


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="text of any size, or word counts")
    add("--algorithm", choices=list(TRAINERS), default="bpe")
    training.add_flags(parser)
    add(
        "--extend",
        metavar="TOKENIZER",
        help="go on training this one, such as gpt2; "
        "--split, --pattern and --alphabet then say what its file does not",
    )
    add("--out", metavar="PATH", help="save the tokenizer here")
    add("--format", choices=list(WRITABLE), help="default: by the name of --out")
    sources.add_corpus_flags(parser)


def run(options: Namespace) -> int:
    files = sources.expanded(options.files)
    format = options.format or format_for(options.out or "")
    if options.out:
        # --out may be a folder, in which the format names its own files.
        inside = [Path(options.out, name) for name in export(bpe.from_merges([]), format)]
        sources.check_replaces_nothing([options.out, *inside], [*files, options.extend or ""])
    trainer, notes = _trainer(options)
    with progress_bar("Reading") as reading, progress_bar("Training") as learning:
        corpus = open_corpus(files, kind=options.kind, encoding=options.encoding, progress=reading)
        result = trainer(corpus, progress=learning)
    if options.out:
        result.tokenizer().save(options.out, format=format)
    for row in result.learned():
        print(*map(spelled, row))
    notes_after_result([*notes, *map(str, result.notes)])
    return 0


def _trainer(options: Namespace) -> tuple[Callable[..., AnyRun], list[str]]:
    """The trainer with its settings, and the notes on the tokenizer that it starts from."""
    settings = training.given(options)
    if options.extend is None:
        return _with_settings(TRAINERS[options.algorithm], options.algorithm, settings), []
    if options.algorithm != "bpe":
        raise TokenizerError(untranslated("--extend goes on training BPE. Leave out --algorithm."))
    loaded = sources.load_tokenizers([options.extend], options)
    [given] = loaded.values()
    old = given.with_special_tokens(settings.pop("special_tokens", ()))
    rest = {name: value for name, value in settings.items() if name not in sources.LOAD_OPTIONS}
    trainer = _with_settings(partial(bpe.extend, old), "--extend", rest)
    return trainer, sources.loading_notes(loaded)


def _with_settings(
    trainer: Callable[..., AnyRun], label: str, settings: dict[str, Any]
) -> Callable[..., AnyRun]:
    for name in settings:
        if name not in inspect.signature(trainer).parameters:
            raise TokenizerError(
                untranslated(f"{training.flag(name)} is not a setting of {label}.")
            )
    return partial(trainer, **settings)

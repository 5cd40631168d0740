"""Download real tokenizers, the UDHR or the language model, for a room with no network."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bpe import limits
from bpe.catalog import chat, named, udhr_archive, weights
from bpe.cli.output import note, progress_bar
from bpe.cli.sources import expanded
from bpe.errors import TokenizerError
from bpe.inputs.files import read_file
from bpe.messages import untranslated


def add_arguments(parser: ArgumentParser) -> None:
    on_demand = [name for name, entry in named.CATALOG.items() if entry.on_demand]
    names = (
        f"default: {', '.join(_usual())}. These come only when they are named: "
        f"{', '.join(on_demand)}, and the model {weights.NAME} ({weights.DOWNLOAD_SIZE})"
    )
    parser.add_argument("names", nargs="*", type=named.usual_name, metavar="NAME", help=names)
    parser.add_argument("--file", nargs="+", help="take one of them from a copy of its file")


def run(options: Namespace) -> int:
    if options.file and len(options.names) != 1:
        raise TokenizerError(
            untranslated("With --file, name the one thing that it is, such as cl100k.")
        )
    status = 0
    for name in options.names or _usual():
        try:
            if options.file:
                _install(name, options.file)
            else:
                _fetch(name)
            print(f"{name}: ready")
        except TokenizerError as error:
            note(str(error))
            status = 2
    return status


def _usual() -> list[str]:
    tokenizers = [name for name, entry in named.CATALOG.items() if not entry.on_demand]
    return [*tokenizers, udhr_archive.NAME]


def _fetch(name: str) -> None:
    with progress_bar(name) as progress:
        if name == weights.NAME:
            weights.fetch(progress)
        elif name == udhr_archive.NAME:
            udhr_archive.fetch(progress)
        else:
            named.fetch(name, progress)
            _fetch_template(name)


def _fetch_template(name: str) -> None:
    """The tokenizer is ready without its chat template, so a failure is only noted."""
    try:
        chat.of_catalog(name)
    except TokenizerError as error:
        note(str(error))


def _install(name: str, patterns: list[str]) -> None:
    paths = expanded(patterns)
    if name not in (weights.NAME, udhr_archive.NAME):
        named.install(name, [read_file(path, limits.TOKENIZER_FILE_BYTES) for path in paths])
    elif len(paths) > 1:
        raise TokenizerError(untranslated(f"{name} is one file. Give only that one."))
    elif name == weights.NAME:
        weights.install(Path(paths[0]))
    else:
        udhr_archive.install(Path(paths[0]))

"""Download real tokenizers, for a room with no network."""

from argparse import ArgumentParser, Namespace

from bpe import limits
from bpe.catalog import named
from bpe.cli.output import note, progress_bar
from bpe.cli.sources import expanded
from bpe.errors import TokenizerError
from bpe.inputs.files import read_file


def add_arguments(parser: ArgumentParser) -> None:
    every_name = ", ".join(named.CATALOG)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: {every_name}")
    parser.add_argument("--file", nargs="+", help="take one tokenizer from a copy of its file")


def run(options: Namespace) -> int:
    if options.file and len(options.names) != 1:
        raise TokenizerError("With --file, name the one tokenizer that it is, such as cl100k.")
    status = 0
    for name in options.names or named.CATALOG:
        try:
            if options.file:
                limit = limits.TOKENIZER_FILE_BYTES
                named.install(name, [read_file(path, limit) for path in expanded(options.file)])
            else:
                with progress_bar(name) as progress:
                    named.fetch(name, progress)
            print(f"{name}: ready")
        except TokenizerError as error:
            note(str(error))
            status = 2
    return status

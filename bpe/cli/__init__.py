"""The bpe-lab command. A refusal is one line on standard error, and exit status 2."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

from bpe.algorithms.settings import CHOICES
from bpe.algorithms.table import TRAINERS
from bpe.catalog.named import CATALOG
from bpe.cli import commands
from bpe.errors import TokenizerError
from bpe.formats.table import WRITABLE


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise TokenizerError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe would not take "Ġ"
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: commands.note(str(message))
            options = _parser().parse_args(arguments)
            status: int = options.command(options)
            sys.stdout.flush()
            return status
    except TokenizerError as error:
        commands.note(str(error))
        return 2
    except BrokenPipeError:  # as after `| head`; Python would complain again on its way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="bpe-lab", description="With no command, this opens the app.")
    parser.set_defaults(command=commands.open_app)
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--address", help="default: 127.0.0.1, so only this machine can connect")
    parser.add_argument("--headless", action="store_true", help="do not open a browser")
    parser.add_argument("--classroom", action="store_true", help="serve the room's network")
    named = parser.add_subparsers(title="commands", metavar="COMMAND")
    for add in (_train, _encode, _languages, _check, _fetch):
        name = add.__name__.removeprefix("_")
        command = named.add_parser(name, help=add.__doc__, description=add.__doc__)
        command.set_defaults(command=getattr(commands, name))
        add(command)
    return parser


def _train(parser: argparse.ArgumentParser) -> None:
    """Train on a corpus, and print a merge a line."""
    parser.add_argument("files", nargs="+", metavar="FILE", help="text, or word counts")
    parser.add_argument("--algorithm", choices=list(TRAINERS), default="bpe")
    parser.add_argument("--merges", type=int, metavar="N", help="default: 10")
    parser.add_argument("--vocab-size", type=int, metavar="N", help="in place of --merges")
    for name, choices in CHOICES.items():
        parser.add_argument(
            f"--{name.replace('_', '-')}", choices=choices, help=f"default: {choices[0]}"
        )
    parser.add_argument("--special-tokens", nargs="+", action="extend", metavar="TOKEN")
    parser.add_argument("--by-hand", action="store_true", default=None, help="for unigram")
    parser.add_argument("--out", metavar="PATH", help="save the tokenizer here")
    parser.add_argument("--format", choices=list(WRITABLE), help="default: by the name of --out")
    _reading_corpus(parser)


def _encode(parser: argparse.ArgumentParser) -> None:
    """Print the ID, text and raw form of each token."""
    source = parser.add_mutually_exclusive_group()
    source.add_argument("text", nargs="?", help="default: standard input")
    source.add_argument("--file", help="read the text from this file")
    parser.add_argument("--tokenizer", default="gpt2", help=_SOURCES)
    parser.add_argument("--pair", metavar="TEXT", help="a second sentence")
    parser.add_argument("--template", action="store_true", help="add the model's frame")
    parser.add_argument("--match-special", action="store_true", help="recognize special tokens")
    parser.add_argument("--json", action="store_true", help="print JSON")
    for name in ("split", "alphabet"):
        parser.add_argument(f"--{name}", choices=CHOICES[name], help="if the file does not say")
    _reading(parser)


def _languages(parser: argparse.ArgumentParser) -> None:
    """Print what the same meaning costs in each language."""
    parser.add_argument("files", nargs="*", metavar="FILE", help="default: the built-in passage")
    parser.add_argument("--tokenizer", action="append", help=f"{_SOURCES}; may be repeated")
    parser.add_argument("--baseline", metavar="TAG", help="default: English")
    parser.add_argument("--nfc", action="store_true", help="normalize the texts first")
    parser.add_argument("--csv", action="store_true", help="print CSV")
    _reading(parser)


def _check(parser: argparse.ArgumentParser) -> None:
    """Find the settings under which a merge list is right. Exit status 1 if there are none."""
    parser.add_argument("corpus", metavar="CORPUS")
    parser.add_argument("merges", metavar="MERGES")
    _reading_corpus(parser)


def _fetch(parser: argparse.ArgumentParser) -> None:
    """Download real tokenizers, for a room with no network."""
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: {', '.join(CATALOG)}")
    parser.add_argument("--file", nargs="+", help="take one tokenizer from a copy of its file")


_SOURCES = "a catalog name, a Hugging Face repository, a file or a folder (default: gpt2)"


def _reading_corpus(parser: argparse.ArgumentParser) -> None:
    kinds = ("text", "counts")
    parser.add_argument("--kind", choices=kinds, help="default: counts for CSV, TSV, xlsx and JSON")
    _reading(parser)


def _reading(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--encoding", help="of files that are not UTF-8 or UTF-16")

"""The bpe-lab command. A refusal is one line on standard error, and exit status 2."""

import argparse
import errno
import io
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from bpe.cli import check, count, encode, fetch, languages, mark, train
from bpe.cli.output import message_of, note
from bpe.core.version import __version__
from bpe.errors import TokenizerError
from bpe.messages import untranslated

# Each has `add_arguments` and `run`, which gives the exit status. Its docstring is its help.
_COMMANDS = {
    "train": train,
    "encode": encode,
    "count": count,
    "languages": languages,
    "check": check,
    "mark": mark,
    "fetch": fetch,
}
_IS_WINDOWS = os.name == "nt"
_FAILED_WRITES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise TokenizerError(
            untranslated(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")
        )


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe would not take "Ġ"
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: note(str(message))
            options = _parser().parse_args(arguments)
            status: int = options.command(options)
            sys.stdout.flush()
            return status
    except TokenizerError as error:
        note(message_of(error))
        return 2
    except OSError as error:
        # A closed pipe, as after `| head`. Windows calls that an invalid argument.
        if error.errno == errno.EPIPE or (_IS_WINDOWS and error.errno == errno.EINVAL):
            _discard_output()
            return 0
        if error.errno not in _FAILED_WRITES:
            raise
        note(f"The output cannot be written: {error.strerror}. Make room, or send it elsewhere.")
        _discard_output()
        return 2
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="bpe-lab", description="With no command, this opens the app.")
    parser.set_defaults(command=_open_app)
    parser.add_argument("--version", action="version", version=f"bpe-lab {__version__}")
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--address", help="default: 127.0.0.1, so only this machine can connect")
    parser.add_argument("--headless", action="store_true", help="do not open a browser")
    parser.add_argument("--classroom", action="store_true", help="serve the room's network")
    parser.add_argument("--url", help="the address that students open, if a proxy serves the app")
    named = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, module in _COMMANDS.items():
        command = named.add_parser(name, help=module.__doc__, description=module.__doc__)
        command.set_defaults(command=module.run)
        module.add_arguments(command)
    return parser


def _open_app(options: argparse.Namespace) -> int:
    from bpe.cli.serve import serve

    where = options.port, options.address, options.url
    serve(*where, headless=options.headless, classroom=options.classroom)
    return 0


def _discard_output() -> None:
    """Python would try to write what is left on its way out, and complain again."""
    with suppress(io.UnsupportedOperation):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

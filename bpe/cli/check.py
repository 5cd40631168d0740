"""Check lists of merges. A training flag fixes that setting. Exit status 1 unless all are right."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import bpe
from bpe import limits
from bpe.algorithms.settings import checked_special_tokens
from bpe.cli import sources, training
from bpe.cli.output import (
    add_csv_flags,
    message_of,
    print_table,
    progress_bar,
    wants_csv,
    write_csv,
)
from bpe.core.alphabet import well_formed
from bpe.errors import TokenizerError
from bpe.inputs.files import decode, read_file
from bpe.messages import untranslated

if TYPE_CHECKING:  # the other commands do not wait for these
    from bpe.lessons.practice.check.checker import Checker
    from bpe.lessons.practice.check.verdict import Verdict


class Outcome(NamedTuple):
    file: str
    verdict: str
    merges: str = ""
    step: str = ""  # the first that is wrong, or that breaks a tie in another way
    reason: str = ""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="CORPUS")
    parser.add_argument("files", nargs="+", metavar="MERGES", help="a list, or a program's output")
    training.add_flags(parser, default="any", without=["by_hand"])
    add_csv_flags(parser)
    parser.add_argument("--full", action="store_true", help="print each file's whole report")
    sources.add_corpus_flags(parser)


def run(options: Namespace) -> int:
    if options.full and wants_csv(options):
        raise TokenizerError(untranslated("A CSV has no room for whole reports. Leave out --full."))
    files = sources.expanded(options.files)
    sources.check_replaces_nothing([options.out], [*sources.expanded([options.corpus]), *files])
    checker = _checker(options)
    results = []
    with progress_bar("Checking") as progress:
        for done, path in enumerate(files):
            progress(done / len(files))
            results.append(_checked(checker, path, options.encoding))
    rows = list(map(_row, files, results))
    right = sum(row.verdict == "right" for row in rows)
    if wants_csv(options):
        write_csv(rows, options.out)
    if len(files) == 1 and isinstance(results[0], TokenizerError):
        raise results[0]
    if not wants_csv(options):
        if len(files) == 1:
            print(_report(results[0], full=options.full))
        else:
            _print_all(rows, results, full=options.full)
            print(f"{right:,} of {len(rows):,} right.")
    return 0 if right == len(rows) else 1


def _checker(options: Namespace) -> Checker:
    from bpe.lessons.practice.check.checker import Checker, Task

    fixed = training.given(options)
    merges, vocab_size = fixed.pop("merges", None), fixed.pop("vocab_size", None)
    if "special_tokens" in fixed:
        fixed["special_tokens"] = checked_special_tokens(fixed["special_tokens"])
    task, paths = Task(merges, vocab_size, fixed), sources.expanded([options.corpus])
    return Checker(bpe.read_corpus(paths, kind=options.kind, encoding=options.encoding), task)


def _checked(checker: Checker, path: str, encoding: str | None) -> Verdict | TokenizerError:
    try:
        return checker.check(decode(read_file(path, limits.CORPUS_BYTES), encoding))
    except TokenizerError as refusal:
        return refusal


def _row(path: str, result: Verdict | TokenizerError) -> Outcome:
    name = well_formed(path)  # a name that is not UTF-8 comes with surrogates
    if isinstance(result, TokenizerError):
        return Outcome(name, "unreadable", reason=well_formed(message_of(result)))
    return Outcome(name, result.outcome, str(result.merges), str(result.step or ""), result.reason)


def _report(result: Verdict | TokenizerError, *, full: bool) -> str:
    if isinstance(result, TokenizerError):
        return message_of(result)
    report = result.report(every_group=full)
    is_whole = full or len(result.groups) <= 1
    return report if is_whole else f"{report}\nOther settings fit too. --full lists them."


def _print_all(
    rows: Sequence[Outcome], results: Sequence[Verdict | TokenizerError], *, full: bool
) -> None:
    if not full:
        print_table([Outcome._fields, *rows])
        return
    for row, result in zip(rows, results, strict=True):
        print(f"== {row.file}\n{_report(result, full=True)}\n")

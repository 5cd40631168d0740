"""Mark the homework that a class handed in, with a row for each file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from bpe import limits
from bpe.cli import sources
from bpe.cli.output import (
    add_csv_flags,
    notes_after_result,
    print_table,
    progress_bar,
    wants_csv,
    write_csv,
)
from bpe.inputs.files import read_file

if TYPE_CHECKING:
    import pandas as pd


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("assignment", metavar="ASSIGNMENT", help="the teacher's file, with its key")
    parser.add_argument(
        "handed_in", nargs="+", metavar="FOLDER", help="or a zip, or the students' files"
    )
    parser.add_argument(
        "--answers", action="store_true", help="a row for each answer, with why it is wrong"
    )
    add_csv_flags(parser)


def run(options: Namespace) -> int:
    # These are slow to import, and the other commands do not need them.
    from bpe.lessons.practice.homework import collecting, tables
    from bpe.lessons.practice.homework.marking import mark_class
    from bpe.lessons.practice.homework.teachers_file import read_for_marking

    assignment = read_for_marking(read_file(options.assignment, limits.MB))
    named = map(Path, sources.expanded(options.handed_in))
    paths = collecting.files_in(named, but=Path(options.assignment))
    sources.check_replaces_nothing([options.out], [options.assignment, *map(str, paths)])
    files = collecting.from_paths(paths)
    with progress_bar("Marking") as progress:
        rows = mark_class(assignment, files, progress)
    table = (tables.answers if options.answers else tables.marks)(assignment, rows)
    if wants_csv(options):
        write_csv(table, options.out)
    else:
        _print(table)
    if not wants_csv(options) and not options.answers and any(row.marks for row in rows):
        missed = tables.missed(assignment, rows).rename(columns={"students": "missed by"})
        for findings in (missed, tables.mistakes(rows).rename(columns={"students": "made by"})):
            if len(findings):
                print()
                _print(findings)
    notes_after_result([str(tables.summary(assignment, rows))])
    return 0


def _print(table: "pd.DataFrame") -> None:
    print_table([list(table.columns), *table.astype("string").fillna("").to_numpy().tolist()])

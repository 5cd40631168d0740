"""Find the settings under which a merge list is right. Exit status 1 if there are none."""

from argparse import ArgumentParser, Namespace

import bpe
from bpe import limits
from bpe.cli import sources
from bpe.inputs.files import read_file


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="CORPUS")
    parser.add_argument("merges", metavar="MERGES")
    sources.add_corpus_flags(parser)


def run(options: Namespace) -> int:
    from bpe.lessons.practice.check.checker import check  # the other commands do not need it

    paths = sources.expanded([options.corpus])
    corpus = bpe.read_corpus(paths, kind=options.kind, encoding=options.encoding)
    listing = sources.text_of(read_file(options.merges, limits.CORPUS_BYTES), options.encoding)
    verdict = check(corpus, listing)
    print(verdict)
    return 0 if verdict.fits else 1

"""What each of bpe-lab's commands does. Each returns its exit status."""

import inspect
import json
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from typing import Any

import bpe
from bpe import limits
from bpe.algorithms.settings import CHOICES
from bpe.algorithms.table import TRAINERS
from bpe.catalog import named
from bpe.core.readable import label
from bpe.errors import TokenizerError
from bpe.formats.table import format_for
from bpe.inputs.files import File, decode, read_file


def note(message: str) -> None:
    print(f"bpe-lab: {' '.join(message.splitlines())}", file=sys.stderr)


def open_app(options: Namespace) -> int:
    from bpe.cli.serve import serve

    serve(options.port, options.address, headless=options.headless, classroom=options.classroom)
    return 0


def train(options: Namespace) -> int:
    trainer = TRAINERS[options.algorithm]
    names = ("merges", "vocab_size", "special_tokens", "by_hand", *CHOICES)
    settings = {name: value for name in names if (value := getattr(options, name)) is not None}
    for name in settings.keys() - inspect.signature(trainer).parameters.keys():
        raise TokenizerError(f"--{name.replace('_', '-')} is not a setting of {options.algorithm}.")
    corpus = bpe.read_corpus(options.files, kind=options.kind, encoding=options.encoding)
    run = trainer(corpus, **settings)
    if options.out:
        run.tokenizer().save(options.out, format=options.format or format_for(options.out))
    for row in run.learned():
        print(*map(_spelled, row))
    for message in run.notes:
        note(message)
    return 0


def encode(options: Namespace) -> int:
    tokenizer = _load(options.tokenizer, split=options.split, alphabet=options.alphabet)
    text = options.text
    if options.file:
        text = _text_of(read_file(options.file, limits.CORPUS_BYTES), options.encoding)
    elif text is None:
        data = sys.stdin.buffer.read(limits.CORPUS_BYTES + 1)
        limits.check_size("The input", len(data), limits.CORPUS_BYTES)
        text = _text_of(File("The input", data), options.encoding)
    tokens = tokenizer.tokens(
        text, options.pair, template=options.template, match_special=options.match_special
    )
    if options.json:
        fields = ("id", "text", "raw", "start", "end", "segment")
        print(json.dumps([{f: getattr(t, f) for f in fields} for t in tokens], ensure_ascii=False))
    else:
        _print_table(
            [("ID", "Text", "Raw"), *((str(t.id), label(t), _spelled(t.raw)) for t in tokens)]
        )
    if lost := tokenizer.lost(text):
        note(f"This tokenizer dropped {lost:,} of the characters, with no token at all.")
    return 0


def languages(options: Namespace) -> int:
    from bpe.languages.matrix import table
    from bpe.languages.names import find_english
    from bpe.languages.parallel import complete, read_parallel
    from bpe.render.data import csv_bytes

    texts, baseline = None, options.baseline or "en"
    if options.files:
        files = [read_file(path, limits.CORPUS_BYTES) for path in options.files]
        parallel = read_parallel(files, encoding=options.encoding)
        texts, left_out = complete(parallel.texts, list(parallel.texts))
        baseline = options.baseline or find_english(texts) or next(iter(texts))
        for message in parallel.notes:
            note(message)
        if left_out:
            note(f"Passages left out, as a language lacks them: {', '.join(map(str, left_out))}.")
    else:
        note("The built-in passage is model-translated.")
    by_label = {}
    for source in options.tokenizer or ["gpt2"]:
        tokenizer = _load(source)
        by_label[tokenizer.name if source in named.CATALOG else source] = tokenizer
    data = table(by_label, texts, baseline, nfc=options.nfc)
    if options.csv:
        sys.stdout.buffer.write(csv_bytes(data))
    else:
        print(data.to_string(index=False, float_format="{:.2f}".format))
    return 0


def check(options: Namespace) -> int:
    from bpe.lessons.practice.check.checker import check as check_merges

    corpus = bpe.read_corpus(options.corpus, kind=options.kind, encoding=options.encoding)
    listing = _text_of(read_file(options.merges, limits.CORPUS_BYTES), options.encoding)
    verdict = check_merges(corpus, listing)
    print(verdict)
    return 0 if verdict.fits else 1


def fetch(options: Namespace) -> int:
    if options.file and len(options.names) != 1:
        raise TokenizerError("With --file, name the one tokenizer that it is, such as cl100k.")
    status = 0
    for name in options.names or named.CATALOG:
        try:
            if options.file:
                limit = limits.TOKENIZER_FILE_BYTES
                named.install(name, [read_file(path, limit) for path in options.file])
            else:
                named.fetch(name, _meter(name))
            print(f"{name}: ready")
        except TokenizerError as error:
            note(str(error))
            status = 2
    return status


def _load(source: str, **choices: Any) -> bpe.Tokenizer:
    if source in named.CATALOG and not named.is_cached(source):
        named.fetch(source, _meter(source))
    tokenizer = bpe.load(source, **choices)
    for message in () if source in named.CATALOG else tokenizer.notes:
        note(message)
    return tokenizer


def _meter(name: str) -> Callable[[float], None] | None:
    """A download's progress, for a person at a terminal."""

    def show(share: float) -> None:
        line = f"{name}: {share:.0%}" if share < 1 else " " * (len(name) + 6)
        print(line, end="\r", file=sys.stderr, flush=True)

    return show if sys.stderr.isatty() else None


def _text_of(file: File, encoding: str | None) -> str:
    decoded = decode(file, encoding)
    for message in decoded.notes(file.name):
        note(message)
    return decoded.text


def _spelled(raw: str) -> str:
    """A token that can be told from its neighbour on a line.

    >>> print(_spelled("Ġa"), _spelled(" a"))
    Ġa " a"
    """
    plain = raw.isprintable() and " " not in raw and '"' not in raw
    return raw if plain else json.dumps(raw, ensure_ascii=not raw.isprintable())


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(
            "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
        )

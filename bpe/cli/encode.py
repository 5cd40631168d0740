"""Print the ID, text and raw form of each token."""

import json
import sys
from argparse import ArgumentParser, Namespace

from bpe import limits
from bpe.cli import sources
from bpe.cli.output import notes_after_result, print_table, spelled
from bpe.core.readable import label
from bpe.inputs.files import File, read_file


def add_arguments(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("text", nargs="?", help="default: standard input")
    source.add_argument("--file", help="read the text from this file")
    parser.add_argument("--tokenizer", default="gpt2", help=sources.TOKENIZER_HELP)
    parser.add_argument("--pair", metavar="TEXT", help="a second sentence")
    parser.add_argument("--template", action="store_true", help="add the model's frame")
    parser.add_argument("--match-special", action="store_true", help="recognize special tokens")
    parser.add_argument("--json", action="store_true", help="print JSON")
    sources.add_load_flags(parser)
    sources.add_encoding_flag(parser)


def run(options: Namespace) -> int:
    loaded = sources.load_tokenizers([options.tokenizer], options)
    tokenizer, text = loaded[options.tokenizer], _text(options)
    tokens = tokenizer.tokens(
        text, options.pair, template=options.template, match_special=options.match_special
    )
    if options.json:
        fields = ("id", "text", "raw", "start", "end", "segment")
        print(json.dumps([{f: getattr(t, f) for f in fields} for t in tokens], ensure_ascii=False))
    else:
        rows = [(str(token.id), label(token), spelled(token.raw)) for token in tokens]
        print_table([("ID", "Text", "Raw"), *rows])
    notes = sources.loading_notes(loaded)
    if lost := tokenizer.lost(text):
        notes.append(f"This tokenizer dropped {lost:,} of the characters, with no token at all.")
    notes_after_result(notes)
    return 0


def _text(options: Namespace) -> str:
    if options.file:
        return sources.text_of(read_file(options.file, limits.CORPUS_BYTES), options.encoding)
    if options.text is not None:
        return str(options.text)
    data = sys.stdin.buffer.read(limits.CORPUS_BYTES + 1)
    limits.check_size("The input", len(data), limits.CORPUS_BYTES)
    return sources.text_of(File("The input", data), options.encoding)

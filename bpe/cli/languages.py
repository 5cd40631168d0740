"""Print what the same meaning costs in each language."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from bpe.catalog import udhr_archive
from bpe.catalog.named import CATALOG
from bpe.cli import sources
from bpe.cli.output import (
    add_csv_flags,
    note,
    notes_after_result,
    progress_bar,
    wants_csv,
    write_csv,
)
from bpe.errors import TokenizerError
from bpe.inputs.files import read_file
from bpe.inputs.tables import first_few
from bpe.messages import untranslated

if TYPE_CHECKING:
    from bpe.languages.texts import Passages


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="default: the built-in passage")
    udhr = "measure the Universal Declaration of Human Rights, in these languages or else in all"
    parser.add_argument("--udhr", nargs="*", metavar="LANGUAGE", help=udhr)
    sources.add_tokenizers_flag(parser)
    parser.add_argument("--baseline", metavar="TAG", help="default: English")
    parser.add_argument("--nfc", action="store_true", help="normalize the texts first")
    add_csv_flags(parser)
    sources.add_load_flags(parser)
    sources.add_encoding_flag(parser)


def run(options: Namespace) -> int:
    from bpe.languages.matrix import table  # slow to import, and no other command needs it
    from bpe.languages.measures import PROVENANCE

    paths = sources.expanded(options.files)
    sources.check_replaces_nothing([options.out], [*paths, *(options.tokenizer or [])])
    texts, baseline = _texts(paths, options)
    loaded = sources.chosen_tokenizers(options)
    by_label = {tok.name if source in CATALOG else source: tok for source, tok in loaded.items()}
    with progress_bar("Counting") as progress:
        data = table(by_label, texts, baseline, nfc=options.nfc, progress=progress)
    if wants_csv(options):
        write_csv(data, options.out)
    else:
        print(data.drop(columns=PROVENANCE).to_string(index=False, float_format="{:.2f}".format))
    notes = sources.loading_notes(loaded)
    for label, rows in data[data["lost_text"]].groupby("tokenizer", sort=False):
        shares = [f"{row.lost_share:.1%} in {row.name}" for row in rows.itertuples()]
        notes.append(f"{label} loses some of the characters, or their marks: {first_few(shares)}.")
    notes_after_result(notes)
    return 0


def _texts(paths: list[str], options: Namespace) -> "tuple[Passages | None, str]":
    """The texts, or None for the built-in passage, and their baseline."""
    if paths and options.udhr is not None:
        raise TokenizerError(untranslated("Give either files or --udhr, and not both."))
    if paths:
        return _from_files(paths, options)
    if options.udhr is not None:
        return _from_udhr(options.udhr, options.baseline)
    note("The built-in passage is model-translated.")
    return None, options.baseline or "en"


def _from_udhr(languages: list[str], baseline: str | None) -> "tuple[Passages, str]":
    from bpe.languages.declaration import CREDIT, ENGLISH, udhr

    with progress_bar(udhr_archive.NAME) as progress:
        udhr_archive.fetch(progress)
    texts = udhr([*languages, baseline or ENGLISH] if languages else None)
    note(str(CREDIT))
    return texts, baseline or ENGLISH


def _from_files(paths: list[str], options: Namespace) -> "tuple[Passages, str]":
    from bpe.languages.names import find_english
    from bpe.languages.parallel import MAX_BYTES, complete, read_parallel
    from bpe.languages.texts import NamedPassages, Texts

    files = [read_file(path, MAX_BYTES) for path in paths]
    parallel = read_parallel(files, encoding=options.encoding)
    texts, left_out = complete(parallel.texts, list(parallel.texts))
    for message in parallel.notes:
        note(str(message))
    if left_out:
        places = first_few([f"no. {number}" for number in left_out])
        note(f"Passages left out, as a language lacks them: {places}.")
    named = NamedPassages(Texts(texts, source=parallel.source), texts)
    return named, options.baseline or find_english(texts) or next(iter(texts))

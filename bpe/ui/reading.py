"""Reading what a visitor brought: whether it needs a worker, and what the worker then calls.

A worker imports this, so nothing here needs Streamlit.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bpe.algorithms.settings import Progress
from bpe.course.corpus import LoadedCorpus, Source
from bpe.formats.detect import format_of
from bpe.inputs.files import File, is_plain
from bpe.languages import declaration
from bpe.languages.parallel import read_parallel
from bpe.languages.texts import Texts

QUICK_SIZE = 400_000  # bytes or characters; the slowest readers take about a second for these


def is_slow(files: Sequence[File]) -> bool:
    """A PDF or a workbook may unpack to far more than its size, so a small one is slow too."""
    size = sum(len(file.data) for file in files)
    return size > QUICK_SIZE or not all(is_plain(file.name) for file in files)


def is_slow_corpus(source: Source) -> bool:
    """Running text that was typed needs no reading."""
    typed_counts = source.typed if source.typed and source.kind == "counts" else ""
    return is_slow(source.files) or len(typed_counts) > QUICK_SIZE


def corpus_of(source: Source) -> LoadedCorpus:
    """With the cached properties that go through all of it, so that the server need not."""
    corpus = source.load()
    _ = corpus.key, corpus.characters, corpus.examples
    return corpus


def translations_in(files: Sequence[File], encoding: str | None) -> Texts:
    # The Languages page has a better note on NFC, which says what it would change.
    parallel = read_parallel(files, encoding=encoding, note_nfc=False)
    return Texts(parallel.texts, parallel.notes, parallel.source)


def udhr_in(path: Path, progress: Progress | None = None) -> Texts:
    """The usual translations go by the story's tags, so that a choice holds in both texts."""
    whole = declaration.read(path, progress)
    tags = {key: tag for tag, key in declaration.USUAL.items()}
    texts = replace(
        whole,
        passages={tags.get(key, key): own for key, own in whole.passages.items()},
        translations={tags.get(key, key): each for key, each in whole.translations.items()},
    )
    _ = texts.key, texts.scripts, texts.changed_by_nfc
    return texts


def records_split(files: Sequence[File]) -> bool:
    """Whether a tokenizer's files say how to split a text."""
    return format_of(files).records_split

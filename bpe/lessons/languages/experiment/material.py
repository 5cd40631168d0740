"""The experiment's material: text to train on, and sentences that training never sees."""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b

from bpe.errors import TokenizerError
from bpe.inputs.corpus import read_text
from bpe.inputs.files import File, decode, empty, ending_of
from bpe.inputs.json_lines import JSON_LINES_SUFFIXES, holds_records, records_in
from bpe.inputs.parquet import Parquet, is_parquet
from bpe.languages.parallel import read_parallel, tag_in_name
from bpe.languages.shown_names import Names, shown_language
from bpe.languages.texts import Passages, Texts, distinct_names, sample
from bpe.limits import CORPUS_BYTES, check_size
from bpe.messages import Message, Wording

_BOOKS = Message("your books")
_HELD_OUT_EVERY = 4
_MOST_HELD_OUT = 300
_FEWEST_SENTENCES = 8
_SENTENCE_END = re.compile(r"\n|(?<=[.!?।؟።။])\s+|(?<=[。！？])")


@dataclass(frozen=True, eq=False)
class Material:
    """For each language, its training text in UTF-8 and its held-out sentences."""

    training: Mapping[str, bytes]
    held_out: Passages
    aligned: bool  # whether the held-out sentences mean the same, so that there is a premium
    notes: tuple[Message, ...] = ()  # on passages that were left out
    source: Wording = _BOOKS  # as a table of results names it
    known_names: Names | None = None  # where a tag does not tell

    @cached_property
    def key(self) -> str:
        return blake2b(repr(self).encode()).hexdigest()

    @cached_property
    def names(self) -> Names:
        return self.known_names or Names(distinct_names(self.training))

    @property
    def most_bytes(self) -> int:
        """The largest training text that any one language could fill alone."""
        return min(map(len, self.training.values()))


def from_texts(texts: Texts, languages: Sequence[str]) -> Material:
    """Hold out every fourth passage, in all languages alike, and train on the rest."""
    chosen = sample(replace(texts, has_gaps=False), languages, languages[0])
    held_out = {tag: _held_out(tag, own) for tag, own in chosen.passages.items()}
    training = _training(chosen.passages, held_out)
    return Material(training, held_out, True, chosen.notes, texts.source, texts.shown)


def from_books(books: Passages, texts: Texts) -> Material:
    """Train on books. Measure on `texts` if it has their languages, or else on part of each."""
    tags = {book: tag for book in books if (tag := texts.find(book))}
    if len(tags) == len(books):
        chosen = sample(replace(texts, has_gaps=False), tags.values(), next(iter(tags.values())))
        held_out = {book: chosen.passages[tag][:_MOST_HELD_OUT] for book, tag in tags.items()}
        source = Message("your books, measured on: {text}", text=texts.source)
        return Material(_training(books, held_out), held_out, True, chosen.notes, source)
    held_out = {tag: _held_out(tag, own) for tag, own in books.items()}
    return Material(_training(books, held_out), held_out, aligned=False)


def read_books(files: Sequence[File], encoding: str | None = None) -> Texts:
    """Each language's sentences, from files named after it. Unlike passages, they do not align.

    >>> read_books([File("en.txt", b"Hello. Bye."), File("alice.pt.txt", b"Oi.")]).passages
    {'en': ['Hello.', 'Bye.'], 'pt': ['Oi.']}
    """
    check_size(
        Message("The text of the books"), sum(len(file.data) for file in files), CORPUS_BYTES
    )
    books: dict[str, list[str]] = {}
    notes: list[Message] = []
    for file in files:
        texts, file_notes = _texts_in(file, encoding)
        if not any(map(str.strip, texts.values())):
            raise empty(file.name)
        for tag, text in texts.items():
            sentences = map(str.strip, _SENTENCE_END.split(text))
            books.setdefault(tag, []).extend(filter(None, sentences))
        notes += file_notes
    if len(books) < 2:
        raise TokenizerError(
            Message("The experiment needs books in two languages or more. Add another.")
        )
    return Texts(books, tuple(notes))


def _texts_in(file: File, encoding: str | None) -> tuple[dict[str, str], tuple[Message, ...]]:
    """A file's text by language, and the notes on it."""
    if _has_several_languages(file, encoding):
        parallel = read_parallel([file], encoding=encoding)
        return {tag: "\n".join(own) for tag, own in parallel.texts.items()}, parallel.notes
    return {tag_in_name(file.name): read_text(file, encoding)}, ()


def _has_several_languages(file: File, encoding: str | None) -> bool:
    if is_parquet(file.name):
        parquet = Parquet(file)
        if not parquet.holds_records:
            return True  # a column for each
        records = parquet.records()
    elif ending_of(file.name) in (".json", *JSON_LINES_SUFFIXES):
        text = decode(file, encoding)
        records = records_in(text, file.name) if holds_records(file.name, text) else iter(())
    else:
        return False
    return any(record.translation and not record.text for record in records)


def _held_out(language: str, sentences: Sequence[str]) -> Sequence[str]:
    if len(sentences) < _FEWEST_SENTENCES:
        raise TokenizerError(
            Message(
                '"{language}" has {count, plural, one {# sentence} other {# sentences}} to use, '
                "and the experiment needs {needed}. Bring a longer text, or use the built-in one.",
                language=shown_language(language),
                count=len(sentences),
                needed=_FEWEST_SENTENCES,
            )
        )
    stride = max(_HELD_OUT_EVERY, len(sentences) // _MOST_HELD_OUT)
    return sentences[stride - 1 :: stride][:_MOST_HELD_OUT]


def _training(sentences: Passages, held_out: Passages) -> dict[str, bytes]:
    unseen = {sentence for own in held_out.values() for sentence in own}
    training = {}
    for tag, own in sentences.items():
        # Removed by their text and not their place, so that a repeated sentence cannot leak.
        usable = [sentence for sentence in own if sentence not in unseen]
        if not usable:
            raise TokenizerError(
                Message(
                    'Every sentence in "{language}" is one that is measured, so none is left to '
                    "train on. Bring a text with other sentences.",
                    language=shown_language(tag),
                )
            )
        # A small share is cut from the start, which in a book would be all title page.
        random.Random(0).shuffle(usable)
        training[tag] = "\n".join(usable).encode()
    return training

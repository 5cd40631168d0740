"""The playground's section for whole documents: what each costs under several tokenizers."""

import inspect
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import product
from operator import countOf

import pandas as pd
import streamlit as st

from bpe import limits, textbook
from bpe.algorithms.settings import Progress
from bpe.core.tokenizer import Tokenizer
from bpe.course.presets import everyday_passage
from bpe.course.values import Uploads
from bpe.errors import TokenizerError
from bpe.inputs.corpus import read_files
from bpe.lessons.playground import keys, pictures
from bpe.messages import Message, Wording
from bpe.render.data import csv_bytes
from bpe.ui import controls, reading, show, text_files, tokenizers, work
from bpe.ui.encoding import is_slow

_LOSSES = ["unknown_tokens", "dropped_characters", "stripped_characters"]


def section() -> None:
    left, right = st.columns([2, 3], gap="medium")
    with left:
        names = tokenizers.choose_many(tokenizers.with_upload(["gpt2", "smollm2", "xlm-roberta"]))
        wanted = Message("Your documents: text, Word, PDF, HTML, subtitles or Parquet")
        files = text_files.upload(keys.DOCUMENTS, keys.ENCODING, wanted)
    with right:
        chosen = tokenizers.get_many(names) or tokenizers.get_many([tokenizers.STAND_IN])
        with controls.beside_sections():
            matched = tokenizers.match_special(chosen.values())
        texts = _texts(files) if files else _examples()
        if not texts:
            return
        key = tuple(texts.items()), tuple(chosen.items()), matched
        count = partial(counts_of, texts, tokenizers.labelled(chosen), match_special=matched)
        long = is_slow(chosen.values(), " ".join(texts.values()))
        counts = work.result("documents", key, count, Message("Counting tokens…"), long=long)
        if not files:
            show.prose(Message("These are examples. Drop in your own documents to replace them."))
        show.picture(
            pictures.document_table(counts),
            title=Message("Documents"),
            csv=partial(csv_bytes, counts),
        )
        show.prose(
            Message("More [[bytes|byte]] per [[token]] means a shorter, cheaper text."), quiet=True
        )
        for warning in _losses(counts):
            show.warning(warning)


def _losses(counts: pd.DataFrame) -> Iterator[Message]:
    totals = counts.groupby("tokenizer", sort=False)[_LOSSES].sum()
    for label, unknown, dropped, stripped in totals.itertuples():
        if unknown:
            yield Message(
                "{tokenizer} has {count, plural, one {# unknown token} other {# unknown tokens}} "
                "here. It loses that text, so its count is too low to compare.",
                tokenizer=label,
                count=unknown,
            )
        if dropped:
            yield Message(
                "{tokenizer} drops {count, plural, one {# character} other {# characters}} here, "
                "with no token at all, so its count is too low to compare.",
                tokenizer=label,
                count=dropped,
            )
        if stripped:
            yield Message(
                "{tokenizer} strips accents or other marks from {count, plural, one {# character} "
                "other {# characters}} here, so its count is too low to compare.",
                tokenizer=label,
                count=stripped,
            )


def counts_of(
    texts: Mapping[Wording, str],
    by_label: Mapping[Wording, Tokenizer],
    *,
    match_special: bool,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """A row for each document and tokenizer."""
    rows = []
    for (name, text), (label, tokenizer) in product(texts.items(), by_label.items()):
        ids, size = tokenizer.encode(text, match_special=match_special), len(text.encode())
        ratio = round(size / len(ids), 2) if ids else None
        unknown = countOf(ids, tokenizer.model.unknown)
        lost, stripped = tokenizer.lost(text), len(tokenizer.stripped(text))
        rows.append((name, label, len(ids), size, ratio, unknown, lost, stripped))
        if progress:
            progress(len(rows) / (len(texts) * len(by_label)))
    columns = ["file", "tokenizer", "tokens", "bytes", "bytes_per_token"]
    return pd.DataFrame(rows, columns=[*columns, *_LOSSES])


def _texts(files: Uploads) -> dict[Wording, str]:
    """Those that can be read. Each of the others gets a message."""
    limits.check_size(
        Message("Your upload"), sum(len(file.data) for file in files), limits.CORPUS_BYTES
    )
    encoding = text_files.encoding(keys.DOCUMENTS, keys.ENCODING)
    read, long = partial(_read, files, encoding), reading.is_slow(files)
    texts, notes = work.read(
        "documents read", (files, encoding), read, Message("Reading…"), long=long
    )
    for note in notes:
        show.warning(note)
    return texts


def _read(files: Uploads, encoding: str | None) -> tuple[dict[Wording, str], list[Wording]]:
    texts: dict[Wording, str] = {}
    notes: list[Wording] = []
    for file in files:
        try:
            read = read_files([file], kind="text", encoding=encoding)
        except TokenizerError as refusal:
            notes.append(refusal.message)
        else:
            texts[file.name] = str(read.corpus)
    return texts, notes


def _examples() -> dict[Wording, str]:
    return {
        Message("A passage in English"): everyday_passage("en"),
        Message("The same in Portuguese"): everyday_passage("pt"),
        Message("The same in Hindi"): everyday_passage("hi"),
        "textbook.py": inspect.getsource(textbook),
    }

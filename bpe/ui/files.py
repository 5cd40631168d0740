"""Files and tables that can be slow to make. A worker may make them, so none needs Streamlit."""

import io
import zipfile
from collections.abc import Callable, Mapping
from functools import partial

import pandas as pd

from bpe.algorithms.merging.run import Run
from bpe.algorithms.run import AnyRun
from bpe.algorithms.settings import Progress
from bpe.core.tokenizer import Tokenizer
from bpe.formats.save import export
from bpe.messages import ENGLISH, Wording, in_language
from bpe.render.data import csv_bytes, merge_table, token_table
from bpe.render.lookup import Index
from bpe.ui import jobs

_LARGE_VOCABULARY = 10_000  # past this, its file takes the server more than about half a second


def maker(function: Callable[[], bytes], vocab_size: int) -> Callable[[], bytes]:
    """One of the functions below, for a download. With a large vocabulary, a worker calls it."""
    return partial(jobs.call, function) if vocab_size > _LARGE_VOCABULARY else function


def of_tokenizer(run: AnyRun, step: int, format: str, progress: Progress | None = None) -> bytes:
    """The format's one file, or a zip of them all."""
    files = export(run.tokenizer(step), format)
    if len(files) == 1:
        [data] = files.values()
        return data
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def tokens_csv(
    tokenizers: Mapping[Wording, Tokenizer],
    text: str,
    template: bool,
    match_special: bool,
    progress: Progress | None = None,
) -> bytes:
    """Of several tokenizers, the first column names each token's own. All of it is in English."""
    with in_language(ENGLISH):
        tables = {
            str(label): token_table(list(tokenizer.each_token(text, None, template, match_special)))
            for label, tokenizer in tokenizers.items()
        }
    table = pd.concat(tables, names=["Tokenizer"])
    return csv_bytes(table.reset_index("Tokenizer") if len(tables) > 1 else table)


def merges_csv(run: Run, progress: Progress | None = None) -> bytes:
    return csv_bytes(merge_table(run))


def rules_csv(tokenizer: Tokenizer, progress: Progress | None = None) -> bytes:
    """The merges of any tokenizer, as the Vocabulary page lists them."""
    index = Index(tokenizer)
    return csv_bytes(index.merges(1, len(index.rules)))


def entries(tokenizer: Tokenizer, progress: Progress | None = None) -> pd.DataFrame:
    """The table that the Vocabulary page searches."""
    return Index(tokenizer).entries

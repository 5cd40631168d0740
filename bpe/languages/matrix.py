"""Every tokenizer against every language, in one table."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from bpe.algorithms.settings import Progress
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError
from bpe.languages.measures import measure_sample, whole_sample
from bpe.languages.texts import Passages
from bpe.messages import untranslated


def table(
    tokenizers: Mapping[str, Tokenizer],
    texts: Passages | None = None,
    baseline: str = "en",
    nfc: bool = False,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """The rows of `measure` for each tokenizer, after a first column that holds its label.

    >>> from bpe import train
    >>> run = train("aaaa", merges=2, alphabet="bytes")
    >>> both = {"before": run.tokenizer(0), "after": run.tokenizer(2)}
    >>> table(both, {"en": ["aaaa"], "pt": ["bbbb"]})[["tokenizer", "language", "premium"]]
      tokenizer language  premium
    0    before       en      1.0
    1    before       pt      1.0
    2     after       en      1.0
    3     after       pt      4.0
    """
    if not isinstance(tokenizers, Mapping) or not tokenizers:
        raise TokenizerError(
            untranslated('Give at least one tokenizer, as in {"GPT-2": bpe.load("gpt2")}.')
        )
    chosen = whole_sample(texts, baseline, nfc)
    summaries: dict[str, pd.DataFrame] = {}

    def report(share: float) -> None:
        if progress:
            progress((len(summaries) + share) / len(tokenizers))

    for label, tokenizer in tokenizers.items():
        summaries[label] = measure_sample(tokenizer, chosen, report)
    return stacked(summaries)


def stacked(summaries: Mapping[Any, pd.DataFrame]) -> pd.DataFrame:
    """Several tokenizers' measures, by label, as one table."""
    rows = pd.concat([own.assign(tokenizer=label) for label, own in summaries.items()])
    return rows[["tokenizer", *rows.columns.drop("tokenizer")]].reset_index(drop=True)

"""Every tokenizer against every language, in one table."""

from collections.abc import Mapping

import pandas as pd

from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError
from bpe.languages.measures import measure_sample, whole_sample
from bpe.languages.texts import Passages


def table(
    tokenizers: Mapping[str, Tokenizer],
    texts: Passages | None = None,
    baseline: str = "en",
    nfc: bool = False,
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
        raise TokenizerError('Give at least one tokenizer, as in {"GPT-2": bpe.load("gpt2")}.')
    chosen = whole_sample(texts, baseline, nfc)
    return stacked({label: measure_sample(tok, chosen) for label, tok in tokenizers.items()})


def stacked(summaries: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Several tokenizers' measures, by label, as one table."""
    rows = pd.concat(summaries, names=["tokenizer", None])
    return rows.reset_index("tokenizer").reset_index(drop=True)

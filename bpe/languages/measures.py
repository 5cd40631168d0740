"""From counts to measures: tokens per word, the premium, its interval and its factors."""

import warnings

import numpy as np
import pandas as pd

from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError
from bpe.languages.counts import Tally, count
from bpe.languages.texts import Passages, Sample, checked_texts, sample

RESAMPLES = 1000
FEWEST_FOR_INTERVAL = 5  # passages; fewer have too few resamples to tell anything
_SEED = 0


def measure(tok: Tokenizer, texts: Passages | None = None, baseline: str = "en") -> pd.DataFrame:
    """What the same meaning costs in each language. By default, on the built-in passage.

    >>> from bpe import train
    >>> tok = train("good morning", merges=20, alphabet="bytes", split="gpt2").tokenizer()
    >>> measure(tok, {"en": ["good morning"], "pt": ["bom dia"]}).iloc[:, :6]
      language  tokens  words  tokens_per_word  premium  unknown_share
    0       en       2      2              1.0      1.0            0.0
    1       pt       7      2              3.5      3.5            0.0
    """
    return measure_sample(tok, whole_sample(texts, baseline))


def whole_sample(texts: Passages | None, baseline: str, nfc: bool = False) -> Sample:
    """All of a caller's languages. A passage that one lacks is left out, with a warning."""
    checked = checked_texts(texts)
    chosen = sample(checked.in_nfc if nfc else checked, checked.passages, baseline)
    for note in chosen.notes:
        warnings.warn(note, stacklevel=3)
    return chosen


def measure_sample(tokenizer: Tokenizer, chosen: Sample) -> pd.DataFrame:
    if not isinstance(tokenizer, Tokenizer):
        raise TokenizerError(
            f"A {type(tokenizer).__name__} is not a tokenizer. "
            'Get one from bpe.load("gpt2") or run.tokenizer().'
        )
    return summary(count(tokenizer, chosen.texts.passages), chosen)


def summary(counts: pd.DataFrame, chosen: Sample) -> pd.DataFrame:
    """A row for each language of a sample. It encodes nothing. A ratio to zero is NaN."""
    tags = list(chosen.passages)
    counts = counts[counts.language.isin(tags) & ~counts.passage.isin(chosen.left_out)]
    total = counts.groupby("language")[list(Tally._fields)].sum().loc[tags]
    tokens = counts.pivot(index="passage", columns="language", values="tokens")[tags]
    low, high = premium_interval(tokens, chosen.baseline)

    def per(above: str, below: str) -> "pd.Series[float]":
        return total[above] / total[below].where(total[below] > 0)

    def relative(values: "pd.Series[float]") -> "pd.Series[float]":
        return values / (values[chosen.baseline] or np.nan)

    columns = {
        "tokens": total["tokens"],
        "words": total["words"],
        "tokens_per_word": per("tokens", "words"),
        "premium": relative(total["tokens"]),
        "unknown_share": per("unknown_tokens", "tokens"),
        "name": [chosen.texts.names[tag] for tag in tags],
        "script": [chosen.texts.scripts[tag] for tag in tags],
        "passages": chosen.size,
        "premium_low": low,
        "premium_high": high,
        "characters": total["characters"],
        "bytes": total["bytes"],
        "characters_per_token": per("characters", "tokens"),
        "bytes_per_token": per("bytes", "tokens"),
        "whole_word_share": per("whole_words", "words"),
        "partial_share": per("partial_tokens", "tokens"),
        "lost_share": per("lost_characters", "characters"),
        # With no tokens at all, a normalizer has removed the whole text.
        "lost_text": (total["lost_characters"] > 0) | (total["tokens"] == 0),
        # tokens = characters × bytes per character × tokens per byte, so these make the premium.
        "length_factor": relative(total["characters"]),
        "utf8_factor": relative(per("bytes", "characters")),
        "merge_factor": relative(per("tokens", "bytes")),
    }
    return pd.DataFrame(columns, index=total.index).reset_index()


def premium_interval(tokens: pd.DataFrame, baseline: str) -> tuple[list[float], list[float]]:
    """The ends of each premium's 95% bootstrap interval, from tokens by passage and language.

    Each resample draws the same passages for every language, since they mean the same.

    >>> premium_interval(pd.DataFrame({"en": [1, 2, 3, 4, 5], "pt": [2, 4, 6, 8, 10]}), "en")
    ([1.0, 2.0], [1.0, 2.0])
    """
    passages, languages = tokens.shape
    if passages < FEWEST_FOR_INTERVAL or not tokens[baseline].any():
        return [np.nan] * languages, [np.nan] * languages
    random, matrix = np.random.default_rng(_SEED), tokens.to_numpy(float)
    draws = (random.integers(passages, size=passages) for _ in range(RESAMPLES))
    totals = np.array([np.bincount(drawn, minlength=passages) @ matrix for drawn in draws])
    base = totals[:, list(tokens.columns).index(baseline)]
    low, high = np.percentile(totals[base > 0] / base[base > 0, None], [2.5, 97.5], axis=0)
    return low.tolist(), high.tolist()

"""From counts to measures: tokens per word, the premium, its interval and its factors."""

import warnings

import numpy as np
import pandas as pd

from bpe.algorithms.settings import Progress
from bpe.core.tokenizer import Tokenizer
from bpe.core.version import __version__
from bpe.errors import TokenizerError
from bpe.languages.counts import Tally, count
from bpe.languages.texts import Passages, Sample, checked_texts, sample
from bpe.languages.words import SCRIPTS_WITHOUT_WORDS
from bpe.messages import untranslated

RESAMPLES = 1000
FEWEST_FOR_INTERVAL = 5  # passages; fewer have too few resamples to tell anything
# With the tokenizer's name, these columns say what a table was made from.
PROVENANCE = ["baseline", "text", "tokenizer_revision", "bpe_lab_version"]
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
        warnings.warn(str(note), stacklevel=3)
    return chosen


def measure_sample(
    tokenizer: Tokenizer, chosen: Sample, progress: Progress | None = None
) -> pd.DataFrame:
    if not isinstance(tokenizer, Tokenizer):
        raise TokenizerError(
            untranslated(
                f"A {type(tokenizer).__name__} is not a tokenizer. "
                'Get one from bpe.load("gpt2") or run.tokenizer().'
            )
        )
    return summary(count(tokenizer, chosen.texts.passages, progress), chosen, tokenizer)


def provenance(tokenizer: Tokenizer, chosen: Sample) -> dict[str, str]:
    values = chosen.baseline, str(chosen.texts.source), tokenizer.revision, __version__
    name = tokenizer.name or tokenizer.model.name
    return {"tokenizer": name} | dict(zip(PROVENANCE, values, strict=True))


def paired(counts: pd.DataFrame, chosen: Sample) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows that a sample uses, and for each the baseline's counts for the same passage."""
    used = counts[~counts.passage.isin(chosen.left_out)]
    baseline = used[used.language == chosen.baseline].drop(columns="language")
    own = used[used.language.isin(list(chosen.passages)) & used.passage.isin(baseline.passage)]
    return own, own[["language", "passage"]].merge(baseline, on="passage")


def summary(counts: pd.DataFrame, chosen: Sample, tokenizer: Tokenizer) -> pd.DataFrame:
    """A row for each language of a sample. It encodes nothing. A ratio to zero is NaN."""
    tags = pd.Index(list(chosen.passages), name="language")
    own, base = paired(counts, chosen)
    total, base_total = (
        rows.groupby("language")[list(Tally._fields)].sum().reindex(tags, fill_value=0)
        for rows in (own, base)
    )
    tokens = own.pivot(index="passage", columns="language", values="tokens").reindex(columns=tags)
    low, high = premium_interval(tokens, chosen.baseline)
    scripts = pd.Series([chosen.texts.scripts[tag] for tag in tags], tags)
    has_words = ~scripts.isin(SCRIPTS_WITHOUT_WORDS)

    def per(above: str, below: str) -> "pd.Series[float]":
        return total[above] / total[below].where(total[below] > 0)

    def relative(column: str) -> "pd.Series[float]":
        return total[column] / base_total[column].where(base_total[column] > 0)

    columns = {
        "tokens": total["tokens"],
        "words": total["words"] if has_words.all() else total["words"].astype("Int64")[has_words],
        "tokens_per_word": per("tokens", "words")[has_words],
        "premium": relative("tokens"),
        "unknown_share": per("unknown_tokens", "tokens"),
        "name": [chosen.texts.names[tag] for tag in tags],
        "script": scripts,
        "passages": tokens.count(),
        "premium_low": low,
        "premium_high": high,
        "characters": total["characters"],
        "bytes": total["bytes"],
        "characters_per_token": per("characters", "tokens"),
        "bytes_per_token": per("bytes", "tokens"),
        "whole_word_share": per("whole_words", "words")[has_words],
        "partial_share": per("partial_tokens", "tokens"),
        "lost_share": per("lost_characters", "characters"),
        # With no tokens at all, a normalizer has removed the whole text.
        "lost_text": (total["lost_characters"] > 0) | (total["tokens"] == 0),
        # tokens = characters × bytes per character × tokens per byte, so these make the premium.
        "length_factor": relative("characters"),
        "utf8_factor": relative("bytes") / relative("characters"),
        "merge_factor": relative("tokens") / relative("bytes"),
    }
    return pd.DataFrame(columns | provenance(tokenizer, chosen), index=tags).reset_index()


def premium_interval(tokens: pd.DataFrame, baseline: str) -> tuple[list[float], list[float]]:
    """The ends of each premium's 95% bootstrap interval, from tokens by passage and language.

    Each resample draws the same passages for every language, since they mean the same. A passage
    that a language lacks is NaN, and counts on neither side of its premium.

    >>> premium_interval(pd.DataFrame({"en": [1, 2, 3, 4, 5], "pt": [2, 4, 6, 8, 10]}), "en")
    ([1.0, 2.0], [1.0, 2.0])
    """
    passages, languages = tokens.shape
    if passages < FEWEST_FOR_INTERVAL or not tokens[baseline].any():
        return [np.nan] * languages, [np.nan] * languages
    random = np.random.default_rng(_SEED)
    has = tokens.notna().to_numpy()
    own, base = tokens.fillna(0).to_numpy(float), has * tokens[[baseline]].to_numpy(float)
    premiums = np.full((RESAMPLES, languages), np.nan)
    for resample in premiums:
        times_drawn = np.bincount(random.integers(passages, size=passages), minlength=passages)
        below = times_drawn @ base
        np.divide(times_drawn @ own, below, out=resample, where=below > 0)
    ends = pd.DataFrame(premiums).quantile([0.025, 0.975]).to_numpy()
    low, high = np.where(has.sum(axis=0) >= FEWEST_FOR_INTERVAL, ends, np.nan)
    return low.tolist(), high.tolist()

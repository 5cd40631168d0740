"""What a premium means for someone who uses a model: room, money, time and memory."""

import pandas as pd


def costs(
    measures: pd.DataFrame, baseline: str, *, words: int, window: int, price: float
) -> pd.DataFrame:
    """What a document costs in each language, if it has `words` words in the baseline.

    `price` is for a million tokens. Where text was lost there are no figures, only NaN.

    >>> measures = pd.DataFrame({"language": ["en", "pt"], "name": "", "lost_text": False,
    ...                          "tokens_per_word": [1.25, 2.4], "premium": [1.0, 2.0]})
    >>> costs(measures, "en", words=800, window=500, price=10).iloc[:, 3:]
       tokens  price  words_that_fit  share_that_fits  time_and_memory  attention
    0  1000.0   0.01           400.0             0.50              1.0        1.0
    1  2000.0   0.02           200.0             0.25              2.0        4.0
    """
    premium = measures.premium.mask(measures.lost_text)
    # The meaning is measured in the baseline's words, since other languages' differ in size.
    per_word = premium * measures.set_index("language").tokens_per_word[baseline]
    tokens = words * per_word
    return measures[["language", "name", "lost_text"]].assign(
        tokens=tokens.round(),
        price=tokens * price / 1_000_000,
        words_that_fit=window // per_word,
        share_that_fits=(window / tokens).clip(upper=1),
        time_and_memory=premium,  # a step to generate, and a place in the cache, for each token
        attention=premium**2,  # every token is compared with every other
    )

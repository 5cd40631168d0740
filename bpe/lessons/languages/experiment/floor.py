"""The floor under a language's cost: no merge crosses a cut, so each part is a token at least."""

import unicodedata
from collections.abc import Sequence

import regex

from bpe.core.split import split_words
from bpe.core.tokenizer import Tokenizer
from bpe.languages.words import count_words
from bpe.messages import Message, Wording, number

_WORTH_SAYING = 1.25  # times the floor of a split that keeps a letter with its marks


def floor_of(tokenizer: Tokenizer, sentences: Sequence[str]) -> float:
    """The fewest tokens a word that any number of further merges could give."""
    parts = sum(len(tokenizer.trace(sentence).words) for sentence in sentences)
    return parts / _words(sentences)


def explanation(language: Wording, floor: float, sentences: Sequence[str]) -> Message | None:
    """Why a curve levels off, if that is because the split cuts at marks."""
    parts = sum(len(split_words(sentence, "o200k")) for sentence in sentences)
    better = parts / _words(sentences)
    marks = _marks(sentences)
    if not marks or floor < max(1, better) * _WORTH_SAYING:
        return None
    if 2 * _marks([unicodedata.normalize("NFC", sentence) for sentence in sentences]) < marks:
        return Message(
            "No training takes {language} under {floor} tokens a word. This text stores letters "
            "apart from their accents, so they are cut apart. NFC joins them.",
            language=language,
            floor=number(floor, 2),
        )
    return Message(
        "No training takes {language} under {floor} tokens a word. The split cuts it at every "
        "vowel sign or other mark, and no merge crosses a cut. GPT-4o's split keeps a mark with "
        "its letter, and its floor is {lower_floor}.",
        language=language,
        floor=number(floor, 2),
        lower_floor=number(better, 2),
    )


def _marks(sentences: Sequence[str]) -> int:
    """Those that are characters of their own."""
    return sum(len(regex.findall(r"\p{M}", sentence)) for sentence in sentences)


def _words(sentences: Sequence[str]) -> int:
    return max(1, sum(map(count_words, sentences)))

"""The settings of the corpus in use. Each joins the side bar when a page first asks for it."""

from typing import Any

from streamlit.delta_generator import DeltaGenerator

from bpe.algorithms.settings import Settings, checked_special_tokens
from bpe.course import keys
from bpe.course.corpus import conflict, source_of, usual_merges, usual_settings
from bpe.course.keys import Key
from bpe.course.labels import SETTING_NAMES
from bpe.ui import controls, corpus, pattern, show, side_bar
from bpe.ui.visitor import drawing, state

_BY_HAND = 40  # characters; a corpus this small starts in the mode that can be checked on paper
_BY_HAND_HELP = (
    "Best paths only, and one piece a round. Off: EM over all paths, as in SentencePiece."
)
_BOUNDARIES_HELP = "The corpus is cut at each one, so that no merge crosses it or spells it."


def merges() -> int:
    corpus.show_controls()
    default = usual_merges(source_of(state()))
    if drawing().once("merges"):
        with side_bar.place("settings"):
            controls.number(keys.MERGES, "Merges", default)
    return state().get(keys.MERGES, default)


def ties() -> Any:
    return _choice(keys.TIES, side_bar.place("settings"))


def special_tokens() -> tuple[str, ...]:
    corpus.show_controls()
    if drawing().once("special") and (more := side_bar.more_settings()):
        with more:
            controls.line(keys.SPECIAL, "Special tokens, with spaces between")
    return checked_special_tokens(state().get(keys.SPECIAL).split())


def boundaries() -> bool:
    """Whether the corpus is cut at its special tokens. Without any, there is nothing to choose."""
    if not special_tokens():
        return False
    if drawing().once("boundaries") and (more := side_bar.more_settings()):
        with more:
            label = "Special tokens are document boundaries"
            controls.toggle(keys.BOUNDARIES, label, help=_BOUNDARIES_HELP)
    return state().get(keys.BOUNDARIES)


def min_frequency() -> int:
    if drawing().once("minimum frequency") and (more := side_bar.more_settings()):
        with more:
            advice = "Training stops when the best pair occurs fewer times than this."
            controls.number(keys.MIN_FREQUENCY, "Minimum frequency", help=advice)
    return state().get(keys.MIN_FREQUENCY)


def of_bpe() -> Settings:
    """All of BPE's. Those that cannot work together are explained beside them."""
    rule, more = ties(), side_bar.more_settings()
    alphabet = _choice(keys.ALPHABET, more)
    split: Any = state().peek(keys.SPLIT, _usual(keys.SPLIT))
    is_replaced = pattern.edited(split) is not None
    _choice(keys.SPLIT, more, disabled=is_replaced)
    pattern.make_room()
    settings = Settings(
        alphabet,
        "none" if is_replaced else split,  # so that nobody takes the spaces for dropped
        _choice(keys.END_OF_WORD, more),
        rule,
        min_frequency=min_frequency(),
        special_tokens=special_tokens(),
        match_special=boundaries(),
        pattern=pattern.in_use(split),
    )
    if (problem := conflict(corpus.in_use(), settings)) and drawing().once("conflict"):
        with side_bar.end():
            show.warning(problem)
    return settings


def of_wordpiece() -> dict[str, Any]:
    options = {
        "merges": merges(),
        "ties": ties(),
        "special_tokens": special_tokens(),
        "match_special": boundaries(),
    }
    split = corpus.in_use().plain_split
    return options | {"split": split, "pattern": pattern.in_use(split)}


def of_unigram() -> dict[str, Any]:
    special, loaded = special_tokens(), corpus.in_use()
    least = len(loaded.characters) + len(special)
    if isinstance(loaded.contents, str):
        least += 1  # the mark for a space, which running text always begins with
    size, by_hand = least + max(2, min(loaded.size // 20, 1000)), loaded.size <= _BY_HAND
    if drawing().once("unigram"):
        with side_bar.place("settings"):
            controls.number(keys.VOCAB_SIZE, "Unigram's vocabulary size", size)
            controls.toggle(keys.BY_HAND, "By hand", by_hand, help=_BY_HAND_HELP)
    return {
        "vocab_size": state().get(keys.VOCAB_SIZE, size),
        "by_hand": state().get(keys.BY_HAND, by_hand),
        "special_tokens": special,
        "match_special": boundaries(),
    }


def _choice(key: Key[str], place: DeltaGenerator | None, *, disabled: bool = False) -> Any:
    corpus.show_controls()
    if place and drawing().once(key.name):
        with place:
            controls.choice(key, SETTING_NAMES[key.name], default=_usual(key), disabled=disabled)
    return state().get(key, _usual(key))


def _usual(key: Key[str]) -> Any:
    source = source_of(state())
    marker = state().peek(keys.END_OF_WORD, usual_settings(source, marked=False).end_of_word)
    return getattr(usual_settings(source, marked=marker != "none"), key.name)

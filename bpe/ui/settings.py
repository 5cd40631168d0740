"""The settings of the corpus in use. Each joins the side bar when a page first asks for it."""

from typing import Any

from streamlit.delta_generator import DeltaGenerator

from bpe.algorithms.settings import Settings, checked_special_tokens
from bpe.course import keys
from bpe.course.corpus import conflict, source_of, usual_merges, usual_settings
from bpe.course.keys import Key
from bpe.course.labels import SETTING_NAMES
from bpe.ui import controls, corpus, show, side_bar
from bpe.ui.visitor import drawing, state

_BY_HAND = 40  # characters; a corpus this small starts in the mode that can be checked on paper
_BY_HAND_HELP = (
    "Best paths only, and one piece a round. Off: EM over all paths, as in SentencePiece."
)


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
    if drawing().once("special"):
        with side_bar.more_settings():
            controls.line(keys.SPECIAL, "Special tokens, with spaces between")
    return checked_special_tokens(state().get(keys.SPECIAL).split())


def of_bpe() -> Settings:
    """All of BPE's. Those that cannot work together are explained beside them."""
    rule, more = ties(), side_bar.more_settings()
    alphabet, split = _choice(keys.ALPHABET, more), _choice(keys.SPLIT, more)
    settings = Settings(alphabet, split, _choice(keys.END_OF_WORD, more), rule, special_tokens())
    if (problem := conflict(corpus.in_use(), settings)) and drawing().once("conflict"):
        with side_bar.place("remarks"):
            show.warning(problem)
    return settings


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
    }


def _choice(key: Key[str], place: DeltaGenerator) -> Any:
    corpus.show_controls()
    source = source_of(state())
    marker = state().peek(keys.END_OF_WORD, usual_settings(source, marked=False).end_of_word)
    default = getattr(usual_settings(source, marked=marker != "none"), key.name)
    if drawing().once(key.name):
        with place:
            controls.choice(key, SETTING_NAMES[key.name], default=default)
    return state().get(key, default)

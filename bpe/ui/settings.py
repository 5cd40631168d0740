"""The side bar's settings for training. course/keys.py declares each of them."""

from collections.abc import Mapping
from typing import Any

import regex

from bpe import limits
from bpe.algorithms.settings import checked_special_tokens
from bpe.course import keys
from bpe.course.corpus import LoadedCorpus, conflict, usual_arguments
from bpe.course.key_types import Setting
from bpe.course.values import Flag, OneOf, Text
from bpe.errors import TokenizerError
from bpe.messages import Message, tr
from bpe.ui import controls, pattern, show, side_bar
from bpe.ui.visitor import drawing, on_screen, state

Arguments = Mapping[str, Any]  # of an algorithm's trainer


def choose(algorithm: str, corpus: LoadedCorpus, **fixed: Any) -> Arguments:
    """Draw an algorithm's controls, and return what they say. `fixed` arguments get no control."""
    usual = usual_arguments(algorithm, corpus, state())
    if algorithm == "wordpiece":
        fixed.setdefault("split", corpus.plain_split)
    chosen = dict(fixed)
    for setting in keys.SETTINGS:
        if algorithm in setting.algorithms and setting.argument not in fixed:
            chosen[setting.argument] = _choose(setting, usual.get(setting.argument), chosen)
    if chosen.get("pattern"):
        pattern.check(chosen["pattern"])  # last, since a bad one ends the page
        chosen["split"] = "none"  # so that nobody takes the spaces for dropped
    may_conflict = algorithm == "bpe" and "split" not in fixed
    if may_conflict and (problem := conflict(corpus, chosen)) and drawing().once("conflict"):
        with side_bar.end():
            show.warning(problem)
    if may_conflict and _cuts_at_marks(corpus, chosen) and drawing().once("marks"):
        side_bar.end().caption(
            tr(
                "GPT-2's and GPT-4's rules cut a word at each vowel sign or separate accent, and "
                "this corpus has some. GPT-4o's rule, under More settings, keeps such words whole."
            )
        )
    return chosen


def _cuts_at_marks(corpus: LoadedCorpus, chosen: Arguments) -> bool:
    start = corpus.contents[:10_000] if isinstance(corpus.contents, str) else ""
    return chosen["split"] in ("gpt2", "cl100k") and bool(regex.search(r"\p{L}\p{M}", start))


def _choose(setting: Setting[Any], default: Any, earlier: Arguments) -> Any:
    if setting is keys.BOUNDARIES and not earlier["special_tokens"]:
        return False  # there is nothing to choose
    place = side_bar.more_settings() if setting.is_folded else side_bar.place("settings")
    if place and drawing().once(setting.name):
        with place:
            _control(setting, default, earlier)
    if setting is keys.PATTERN:
        on_screen(setting)  # with no default, so that the split's name stands for its own pattern
        return pattern.edited(earlier["split"])
    value = on_screen(setting, default)
    return _listed(value) if setting.is_list else value


def _listed(typed: str) -> tuple[str, ...]:
    if len(typed) > limits.SPECIAL_TOKENS_LENGTH:
        raise TokenizerError(
            Message(
                "The special tokens may have {most} characters in all. Shorten them under More "
                "settings, in the side bar.",
                most=limits.SPECIAL_TOKENS_LENGTH,
            )
        )
    return checked_special_tokens(typed.split())


def _control(setting: Setting[Any], default: Any, earlier: Arguments) -> None:
    label, help = setting.label, setting.help or None
    if setting is keys.PATTERN:
        pattern.control(earlier["split"])
    elif isinstance(setting.type, OneOf):
        is_unused = setting is keys.SPLIT and bool(pattern.edited(state().get(setting, default)))
        controls.choice(setting, label, default=default, help=help, disabled=is_unused)
    elif isinstance(setting.type, Flag):
        controls.toggle(setting, label, default, help=help)
    elif isinstance(setting.type, Text):
        controls.line(setting, label, help=help)
    else:
        controls.number(setting, label, default, help=help)

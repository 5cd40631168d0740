"""The flags that say how to train, which `train` follows and `check` holds a list to."""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection
from typing import Any

from bpe.algorithms.settings import DEFAULT_MERGES
from bpe.course.key_types import Setting
from bpe.course.keys import SETTINGS
from bpe.course.values import Flag, Whole
from bpe.errors import TokenizerError
from bpe.messages import untranslated

_DEFAULTS = {
    "merges": str(DEFAULT_MERGES),
    "split": "gpt2, or whitespace for word counts, an end-of-word marker or WordPiece",
    "vocab_size": "what --merges gives",
}


def add_flags(parser: ArgumentParser, *, default: str = "", without: Collection[str] = ()) -> None:
    """`default` is what the help says in place of the trainer's own defaults."""
    for setting in SETTINGS:
        if setting.argument in without:
            continue
        first_option = next(iter(setting.options), "")
        usual = default or _DEFAULTS.get(setting.argument, first_option)
        about = str(setting.help or setting.label)
        help = f"{about} (default: {usual})" if usual else about
        parser.add_argument(flag(setting.argument), help=help, **_form(setting))


def _form(setting: Setting[Any]) -> dict[str, Any]:
    if setting.options:
        return {"choices": list(setting.options)}
    if isinstance(setting.type, Whole):
        return {"type": int, "metavar": "N"}
    if isinstance(setting.type, Flag):
        return {"action": "store_true", "default": None}
    return {"nargs": "+", "action": "extend", "metavar": "TOKEN"} if setting.is_list else {}


def given(options: Namespace) -> dict[str, Any]:
    """The settings that a flag gave, by their names in `bpe.train`."""
    values = {setting.argument: getattr(options, setting.argument, None) for setting in SETTINGS}
    settings = {name: value for name, value in values.items() if value is not None}
    if "split" in settings and "pattern" in settings:
        raise TokenizerError(
            untranslated("Give --split or --pattern, not both: each says how text is cut.")
        )
    return settings


def flag(setting: str) -> str:
    return f"--{setting.replace('_', '-')}"

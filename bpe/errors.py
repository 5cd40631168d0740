"""The errors that the engine raises on purpose."""

from collections.abc import Sequence

from bpe.messages import Message


class TokenizerError(ValueError):
    """A refusal, with a message fit to show a student: what was wrong, where, and what to do."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class OpenSetting(TokenizerError):
    """A refusal to guess: a file leaves a setting open, so the user has to choose.

    As a text, it names Python's argument. The command names its flag, and the app offers `choices`.

    >>> print(OpenSetting(Message("Its split is not known."), "split", ["cl100k", "o200k"]))
    Its split is not known. Choose with split="cl100k" or split="o200k".
    """

    def __init__(self, message: Message, setting: str, choices: Sequence[str]) -> None:
        super().__init__(message)
        self.args = message, setting, choices  # all of them, so that it can be pickled
        self.setting, self.choices = setting, tuple(choices)

    def __str__(self) -> str:
        return self.with_options('{setting}="{choice}"')

    def with_options(self, option: str) -> str:
        """`option` says how a choice is written."""
        options = [option.format(setting=self.setting, choice=choice) for choice in self.choices]
        return f"{self.message} Choose with {' or '.join(options)}."


def quoted(text: str, limit: int = 40) -> str:
    """A user's text as a message quotes it: short, and on one line.

    >>> print(quoted("five\\nsix"), quoted("a" * 50, limit=5))
    "five\\nsix" "aaaaa…"
    """
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text[:limit])
    return f'"{shown}{"…" if len(text) > limit else ""}"'

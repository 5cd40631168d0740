"""The one error that the engine raises on purpose."""


class TokenizerError(ValueError):
    """A refusal, with a message fit to show a student: what was wrong, where, and what to do."""


def quoted(text: str, limit: int = 40) -> str:
    """A user's text as a message quotes it: short, and on one line.

    >>> print(quoted("five\\nsix"), quoted("a" * 50, limit=5))
    "five\\nsix" "aaaaa…"
    """
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text[:limit])
    return f'"{shown}{"…" if len(text) > limit else ""}"'

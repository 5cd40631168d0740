"""The refusals that several formats share."""

from collections.abc import Sequence

from bpe.errors import TokenizerError, quoted
from bpe.messages import Message, Wording, listed, sentences


def together(names: Sequence[str]) -> Wording:
    """One name for files that are loaded together.

    >>> print(together(["vocab.json", "merges.txt"]))
    vocab.json with merges.txt
    """
    first, *others = names
    if not others:
        return first
    return Message(
        "{file} with {others}", "files that are loaded together", file=first, others=listed(others)
    )


def incomplete(*problem: Message) -> TokenizerError:
    return TokenizerError(sentences(*problem, Message("Get a complete copy.", "of a file")))


def wrong(problem: Message) -> TokenizerError:
    """For a field of a JSON file."""
    return TokenizerError(
        sentences(problem, Message("Correct it, or use the original.", "about a file"))
    )


def unsupported(what: Message) -> TokenizerError:
    return TokenizerError(
        Message(
            "BPE Lab does not have this, and would give wrong IDs without it: {what}. Use another "
            "tokenizer.",
            what=what,
        )
    )


def unsupported_type(field: str, name: str) -> TokenizerError:
    return TokenizerError(
        Message(
            "Its {field} is {name}. BPE Lab does not have that, and would give wrong IDs without "
            "it. Use another tokenizer.",
            "{field} is a key of a tokenizer.json, such as normalizer",
            field=field,
            name=quoted(name),
        )
    )


def cannot_hold(format: str, what: Message, other: str = "tokenizer.json") -> TokenizerError:
    return TokenizerError(
        Message(
            'The {format} format cannot hold this: {what}. Use the "{other}" format.',
            format=format,
            what=what,
            other=other,
        )
    )

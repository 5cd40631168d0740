"""Telling a vocabulary's split from its tokens.

No merge crosses a cut. So a token that a split would always cut was not learned under that split.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product

from bpe.core.model import Model
from bpe.core.pipeline.patterns import Pattern
from bpe.core.pipeline.splitters import Split
from bpe.core.split import SplitName, split_words
from bpe.errors import OpenSetting, quoted
from bpe.messages import Message

_NAMED: tuple[SplitName, ...] = ("gpt2", "cl100k", "o200k", "whitespace")
# A token may be whole only as part of a longer word: "'l" in "'ll", and "\n/" in "..\n/".
_AROUND = list(product(("", ".."), ("", "l", "e", "t", "\n")))


def split_shown_by(model: Model, name: str) -> SplitName:
    """GPT-2's split if it can make all the tokens, or else the only other one that can."""
    spelling, tokens = model.spelling, list(learned_tokens(model))
    can_spell_spaces = spelling.byte_level or " " in model.vocab
    if (spelling.suffix or not can_spell_spaces) and not any(" " in token for token in tokens):
        return "whitespace"  # it has a marker in place of spaces, or has never seen one
    if (misfit := first_misfit("gpt2", tokens)) is None:
        return "gpt2"
    fitting = fitting_splits(tokens)
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        problem = Message(
            "{file} does not record how text is split into words. GPT-2's split cannot make its "
            "token {token}, and several others can make them all.",
            file=name,
            token=quoted(misfit),
        )
    else:
        problem = Message(
            "{file} does not record how text is split into words, and no named split can make all "
            "its tokens. Give its pattern, unless it was trained with no split.",
            file=name,
        )
    raise OpenSetting(problem, "split", fitting or ["none"])


def fitting_splits(tokens: Sequence[str]) -> list[SplitName]:
    """No split at all would fit any tokens, so that is never among them."""
    return [split for split in _NAMED if first_misfit(split, tokens) is None]


def learned_tokens(model: Model) -> Iterator[str]:
    """The text of what each merge made. Part of a character could be any, and is left out."""
    symbols = {id: symbol for symbol, id in model.vocab.items()}
    for rule in model.rules:
        if text := model.spelling.read(symbols[rule.result]).bytes.decode(errors="ignore"):
            yield text


def first_misfit(split: SplitName | Pattern, tokens: Iterable[str]) -> str | None:
    """The first token that lies within no word of this split.

    >>> first_misfit("gpt2", [" the", "'l", ".\\n"]), first_misfit("cl100k", [".\\n", " 12"])
    ('.\\n', ' 12')
    """
    words_of: Callable[[str], list[str]]
    if isinstance(split, Pattern):
        [cut] = Split(split, "Isolated").operations()
        words_of = cut.run
    else:
        words_of = partial(split_words, name=split)
    for token in tokens:
        texts = (before + token + after for before, after in _AROUND)
        if not any(words_of(text) == [text] for text in texts):
            return token
    return None

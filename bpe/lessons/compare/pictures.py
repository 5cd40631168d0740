"""How many tokens each tokenizer needs, and the table of how they differ."""

from collections.abc import Collection, Mapping

from bpe.core.tokenizer import Tokenizer
from bpe.messages import Message, Wording, number
from bpe.render.chips import chip
from bpe.render.nodes import Child, Node, el
from bpe.render.tables import table


def counts(tokens: Mapping[Wording, int], words: int, stripping: Collection[Wording]) -> Node:
    """`stripping` has the labels of those that strip marks from this text."""
    cells = [
        el(
            "div",
            el("dt", Message("Tokens in {tokenizer}", tokenizer=label)),
            el("dd", number(count)),
            el("dd.quiet", Message("{ratio} tokens per word", ratio=number(count / words, 2)))
            if words
            else None,
            el("dd.quiet", "✕ ", Message("Accents are lost")) if label in stripping else None,
        )
        for label, count in tokens.items()
    ]
    return el("dl.figures", cells)


def differences(tokenizers: Mapping[Wording, Tokenizer]) -> Node:
    """What the files say about each tokenizer."""
    rows = [
        (el("b", label), _algorithm(each), each.vocab_size, _case(each), _special_tokens(each))
        for label, each in tokenizers.items()
    ]
    header = [
        Message("Tokenizer"),
        Message("Algorithm"),
        Message("Size", "of a vocabulary"),
        Message("Case", "upper and lower case of letters"),
        Message("Special tokens"),
    ]
    return table(header, rows, Message("Differences"))


def _algorithm(tokenizer: Tokenizer) -> Message:
    if tokenizer.model.spelling.byte_level:
        return Message("{algorithm} on bytes", algorithm=tokenizer.model.name)
    return Message("{algorithm} on characters", algorithm=tokenizer.model.name)


def _case(tokenizer: Tokenizer) -> Message:
    if tokenizer.lowercases:
        return Message("lowered", "under the heading “Case”: capitals become small letters")
    return Message("kept", "under the heading “Case”: capitals stay capitals")


def _special_tokens(tokenizer: Tokenizer) -> Child:
    ids = list(tokenizer.special_tokens.values())
    shown = [chip(tokenizer.piece(id)) for id in ids[:5]]
    if more := len(ids) - len(shown):
        return Message("{items} and {count} more", items=el("span", shown), count=more)
    return shown or Message("none", "under the heading “Special tokens”")

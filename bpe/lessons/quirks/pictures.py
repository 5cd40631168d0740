"""A text's tokens, and a model's guesses at the next."""

from collections.abc import Sequence

from bpe.core.records import Token
from bpe.core.tokenizer import Tokenizer
from bpe.messages import Message, percent
from bpe.render.chips import chip, chips
from bpe.render.nodes import Node, el
from bpe.transformer import Scored


def tokens(of_text: Sequence[Token], *, ids: bool) -> Node:
    count = el(
        "p.finding", Message("{count, plural, one {# token} other {# tokens}}", count=len(of_text))
    )
    return el("section.quirk-tokens", count, chips(of_text, ids=ids))


def guesses(tokenizer: Tokenizer, likeliest: Sequence[Scored], model_name: str) -> Node:
    """A bar for each. The whole track is certainty, so that two pictures can be compared."""
    rows = [_guess(chip(tokenizer.piece(id)), probability) for id, probability in likeliest]
    title = el("p.finding", Message("What {model} expects next", model=model_name))
    return el("section.quirk-guesses", title, el("ol", rows))


def _guess(token: Node, probability: float) -> Node:
    attributes = (*token.attributes, ("data-probability", f"{probability:.6f}"))
    return el(
        "li",
        el("span", token._replace(attributes=attributes)),
        el("span.quirk-track", el("span", style=f"width:{probability:.2%}")),
        el("b", rounded(probability)),
    )


def rounded(probability: float) -> str:
    """In percent, but never to nothing or to certainty.

    >>> [rounded(p) for p in (0.9717, 0.0031, 0.0001, 0.9995)]
    ['97%', '0.3%', '<0.1%', '>99%']
    """
    if probability < 0.001:
        return f"<{percent(0.001, 1)}"
    if probability > 0.99:
        return f">{percent(0.99)}"
    return str(percent(probability, 1 if probability < 0.0095 else 0))

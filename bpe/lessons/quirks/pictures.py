"""A text's tokens, and a model's guesses at the next."""

from collections.abc import Sequence

from bpe.core.readable import counted
from bpe.core.records import Token
from bpe.core.tokenizer import Tokenizer
from bpe.render.chips import chip, chips
from bpe.render.nodes import Node, el
from bpe.transformer import Scored


def tokens(of_text: Sequence[Token], *, ids: bool) -> Node:
    count = el("p.finding", counted(len(of_text), "token"))
    return el("section.quirk-tokens", count, chips(of_text, ids=ids))


def guesses(tokenizer: Tokenizer, likeliest: Sequence[Scored], model_name: str) -> Node:
    """A bar for each. The whole track is certainty, so that two pictures can be compared."""
    rows = [_guess(chip(tokenizer.piece(id)), probability) for id, probability in likeliest]
    title = el("p.finding", f"What {model_name} expects next")
    return el("section.quirk-guesses", title, el("ol", rows))


def _guess(token: Node, probability: float) -> Node:
    attributes = (*token.attributes, ("data-probability", f"{probability:.6f}"))
    return el(
        "li",
        el("span", token._replace(attributes=attributes)),
        el("span.quirk-track", el("span", style=f"width:{probability:.2%}")),
        el("b", percent(probability)),
    )


def percent(probability: float) -> str:
    """Rounded, but never to nothing or to certainty.

    >>> [percent(p) for p in (0.9717, 0.0031, 0.0001, 0.9995)]
    ['97%', '0.3%', '<0.1%', '>99%']
    """
    if probability < 0.001:
        return "<0.1%"
    if probability > 0.99:
        return ">99%"
    return f"{probability:.1%}" if probability < 0.0095 else f"{probability:.0%}"

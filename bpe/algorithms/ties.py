"""Which pair wins when several are level. Each rule is a sort key: the lowest key wins."""

from collections.abc import Callable
from functools import cache
from typing import Any

from bpe.algorithms.chain import Chain, Pair
from bpe.algorithms.settings import Ties
from bpe.text.alphabet import raw_form

TieKey = Callable[[Pair], Any]


def tie_key(rule: Ties, chain: Chain) -> TieKey:
    """The sort key of a rule, for a chain in which nothing is merged yet."""
    if rule == "first":
        return chain.first

    if rule == "ids":  # `tokenizers` numbers the alphabet in the order of its raw forms
        alphabet = sorted(range(len(chain.symbols)), key=lambda id: raw_form(chain.symbols[id]))
        number = {id: place for place, id in enumerate(alphabet)}.get
        return lambda pair: (number(pair[0], pair[0]), number(pair[1], pair[1]))

    @cache
    def order(id: int) -> bytes:
        piece = chain.spelling.read(chain.symbols[id])
        spelled = piece.prefix.encode() + piece.bytes + piece.suffix.encode()
        if rule == "min":
            return spelled
        # UTF-8 never holds the byte F5 or above, so this turns alphabetical order around.
        return bytes(0xF5 - byte for byte in spelled) + b"\xff"

    return lambda pair: (order(pair[0]), order(pair[1]))

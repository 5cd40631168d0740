"""Which pair wins when several are level. Each rule is a sort key: the lowest key wins."""

from collections.abc import Callable
from functools import cache
from typing import Any

from bpe.algorithms.merging.chain import BASE, Chain, Code
from bpe.algorithms.settings import Ties
from bpe.core.alphabet import raw_form

TieKey = Callable[[Code], Any]


def tie_key(rule: Ties, chain: Chain) -> TieKey:
    """The sort key of a rule, for a chain in which nothing is merged yet."""
    if rule == "first":
        return chain.first

    if rule == "ids":  # `tokenizers` numbers the alphabet in the order of its raw forms
        alphabet = sorted(range(len(chain.symbols)), key=lambda id: raw_form(chain.symbols[id]))
        number = {id: place for place, id in enumerate(alphabet)}.get

        def renumbered(code: Code) -> Code:
            left, right = divmod(code, BASE)
            return number(left, left) * BASE + number(right, right)

        return renumbered

    @cache
    def order(id: int) -> bytes:
        piece = chain.spelling.read(chain.symbols[id])
        spelled = piece.prefix.encode() + piece.bytes + piece.suffix.encode()
        if rule == "min":
            return spelled
        # UTF-8 never holds the byte F5 or above, so this turns alphabetical order around.
        return bytes(0xF5 - byte for byte in spelled) + b"\xff"

    return lambda code: (order(code // BASE), order(code % BASE))

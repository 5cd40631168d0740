"""Looking inside a vocabulary: search, ancestry, and what its tokens are like."""

from functools import cache, cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary, ref

import pandas as pd
import regex

from bpe.core.alphabet import Piece
from bpe.core.readable import is_partial, label
from bpe.core.tokenizer import Tokenizer
from bpe.core.unspelled import check_spelled
from bpe.languages.names import script_of
from bpe.languages.shown_names import shown_script
from bpe.messages import Message

_LETTER = regex.compile(r"[\p{L}\p{M}]")
_SIGN = regex.compile(r"[␣↵⇥␍‹◌…]|##|</w>")  # what `label` adds to a token's text
_TREE_LEAVES = 300

# What `Index.entries` has as the script of a token with no letter. A CSV keeps these in English.
SPECIAL, _PARTIAL, _NO_LETTER = "Special", "Part of a character", "Digits, signs, spaces"
_GROUPS = {
    SPECIAL: Message("Special", "a group of tokens, in a chart"),
    _PARTIAL: Message("Part of a character"),
    _NO_LETTER: Message("Digits, signs, spaces"),
}


class Tree(NamedTuple):
    """A token, and the two that the merge of this rank (counted from 1) made it from."""

    piece: Piece
    rank: int | None = None
    parts: tuple["Tree", ...] = ()

    @property
    def is_whole(self) -> bool:
        """Whether every branch reaches the alphabet."""
        return all(part.is_whole for part in self.parts) if self.parts else self.rank is None


class Index:
    """Tables about one tokenizer, each made when it is first needed."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = ref(tokenizer)  # so that the index does not keep it alive
        self.rules = tokenizer.model.rules

    @property
    def tokenizer(self) -> Tokenizer:
        tokenizer = self._tokenizer()
        assert tokenizer is not None
        return tokenizer

    @cached_property
    def rank_of(self) -> dict[int, int]:
        """The rank of the first merge that makes each token, counted from 1."""
        return {rule.result: rank for rank, rule in reversed(list(enumerate(self.rules, 1)))}

    @cached_property
    def entries(self) -> pd.DataFrame:
        """Every token: id, raw, text, length (in bytes) and script."""
        check_spelled(self.tokenizer.model.vocab)
        pieces = zip(self.tokenizer.ids, map(self.tokenizer.piece, self.tokenizer.ids), strict=True)
        rows = [(id, p.raw, p.text, len(p.bytes), _script(p)) for id, p in pieces]
        return pd.DataFrame(rows, columns=["id", "raw", "text", "length", "script"])

    @cached_property
    def labels(self) -> "pd.Series[str]":
        """Every token as a page spells it, in the order of `entries`."""
        return pd.Series([label(self.tokenizer.piece(id)) for id in self.tokenizer.ids])

    @cached_property
    def example(self) -> str:
        """A search that finds something: "token", or else the longest token."""
        if self.search("token"):
            return "token"
        ordinary = self.entries[self.entries.script != SPECIAL]
        if ordinary.empty:
            return ""
        [longest] = ordinary.nlargest(1, "length").id
        return label(self.tokenizer.piece(longest))

    def id_in(self, query: str) -> int | None:
        """The ID that a query is, if a token has it."""
        is_number = regex.fullmatch(r" *[0-9]{1,9} *", query)
        return int(query) if is_number and int(query) in self.tokenizer.symbols else None

    def search(self, query: str) -> list[int]:
        """The token with this ID, those spelled so, and those that hold it, shortest first."""
        entries = self.entries
        by_id = entries.id == self.id_in(query)
        exact = (entries.text == query) | (entries.raw == query)
        inside = entries.text.str.contains(query, case=False, regex=False)
        inside |= entries.raw.str.contains(query, regex=False)
        if _SIGN.search(query):
            exact |= self.labels == query
            inside |= self.labels.str.contains(query, case=False, regex=False)
        found = entries.assign(by_id=by_id, exact=exact)[by_id | exact | inside]
        order = {"by_id": False, "exact": False, "length": True, "id": True}
        return list(found.sort_values(list(order), ascending=list(order.values())).id)

    def tree(self, id: int, room: int = _TREE_LEAVES) -> Tree:
        """A token's merges, down to the alphabet or until there is no more room."""
        piece, rank = self.tokenizer.piece(id), self.rank_of.get(id)
        if rank is None or room < 2:
            return Tree(piece, rank)
        halves = self.rules[rank - 1][:2]
        left, right = (max(1, len(self.tokenizer.piece(half).raw)) for half in halves)
        share = max(1, room * left // (left + right))
        return Tree(piece, rank, (self.tree(halves[0], share), self.tree(halves[1], room - share)))

    def built_from(self, id: int) -> list[int]:
        """The tokens of which this one is the left or the right half, in the order learned."""
        return [rule.result for rule in self.rules if id in rule[:2]]

    def merges(self, first: int, most: int) -> pd.DataFrame:
        """Some merges in order, from the one of rank `first`."""
        piece = self.tokenizer.piece
        rows = [
            (rank, *(label(piece(id)) for id in rule), piece(rule.result).raw, rule.result)
            for rank, rule in enumerate(self.rules[first - 1 : first - 1 + most], first)
        ]
        return pd.DataFrame(rows, columns=["Rank", "Left", "Right", "Token", "Raw form", "ID"])


_indexes: WeakKeyDictionary[Tokenizer, Index] = WeakKeyDictionary()


def index_of(tokenizer: Tokenizer) -> Index:
    """One index for each tokenizer, for as long as the tokenizer lives."""
    if tokenizer not in _indexes:
        _indexes[tokenizer] = Index(tokenizer)
    return _indexes[tokenizer]


def script_label(script: str) -> Message:
    """What the screen calls a value of the column `script` in `Index.entries`."""
    return _GROUPS.get(script) or shown_script(script)


def _script(piece: Piece) -> str:
    if piece.kind != "text":
        return SPECIAL
    if letter := _LETTER.search(piece.bytes.decode(errors="ignore"), concurrent=False):
        return _script_of_letter(letter[0])
    return _PARTIAL if is_partial(piece.bytes) else _NO_LETTER


_script_of_letter = cache(script_of)

"""From SentencePiece's list of scored pieces to a model: Unigram, or BPE with its merges."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from bpe.algorithms.bpe.encoder import BPE
from bpe.algorithms.unigram.sentencepiece import SentencePieceUnigram, in_32_bits
from bpe.core.alphabet import SPACE_MARK, Spelling, fallback_byte
from bpe.core.model import Rule
from bpe.errors import quoted
from bpe.formats.refusals import unsupported
from bpe.formats.sentencepiece.message import PieceKind, damaged
from bpe.messages import Message

SPECIAL_KINDS = (PieceKind.UNKNOWN, PieceKind.CONTROL, PieceKind.UNUSED)
_LONGEST_PIECE = 1000  # characters: finding a piece's merge takes the square of its length


class ScoredPiece(NamedTuple):
    """An entry of the vocabulary. Its ID is its place in the file."""

    id: int
    symbol: str
    score: float
    kind: PieceKind


def read_pieces(message: Any) -> list[ScoredPiece]:
    """The vocabulary, checked as SentencePiece checks it."""
    pieces: dict[str, ScoredPiece] = {}
    for id, entry in enumerate(message.pieces):
        try:
            piece = ScoredPiece(id, entry.symbol.decode(), entry.score, PieceKind(entry.kind))
        except ValueError:
            raise damaged(
                Message("Piece {id} is not UTF-8, or is of no known kind.", id=str(id))
            ) from None
        if not 0 < len(piece.symbol) <= _LONGEST_PIECE or not math.isfinite(piece.score):
            raise damaged(Message("Piece {id} is empty, is too long or has no score.", id=str(id)))
        if pieces.setdefault(piece.symbol, piece) is not piece:
            raise damaged(
                Message(
                    "It has the piece {piece} twice.", "about a model", piece=quoted(piece.symbol)
                )
            )
    listed = list(pieces.values())
    if len(of_kind(listed, PieceKind.UNKNOWN)) != 1 or not of_kind(listed, PieceKind.NORMAL):
        raise damaged(
            Message("It must have one unknown piece and some ordinary ones.", "about a model")
        )
    byte_symbols = of_kind(listed, PieceKind.BYTE)
    expected = 256 if message.trainer.byte_fallback else 0
    if len(byte_symbols) != expected or not all(map(fallback_byte, byte_symbols)):
        raise damaged(
            Message("Its pieces for bytes do not agree with its byte_fallback.", "about a model")
        )
    return listed


def of_kind(pieces: Iterable[ScoredPiece], *kinds: PieceKind) -> dict[str, int]:
    """The ID of each symbol that is of one of these kinds."""
    return {piece.symbol: piece.id for piece in pieces if piece.kind in kinds}


def read_unigram(pieces: Sequence[ScoredPiece], spelling: Spelling) -> SentencePieceUnigram:
    vocab = of_kind(pieces, PieceKind.NORMAL, PieceKind.USER_DEFINED, PieceKind.BYTE)
    [unknown] = of_kind(pieces, PieceKind.UNKNOWN).values()
    return SentencePieceUnigram(vocab, list(map(_unigram_score, pieces)), spelling, unknown)


def _unigram_score(piece: ScoredPiece) -> float:
    """A user-defined symbol scores above any probability, and a longer one above its parts."""
    if piece.kind == PieceKind.USER_DEFINED:
        return in_32_bits(0.1 * (len(piece.symbol.encode()) - 1))
    return piece.score if piece.kind == PieceKind.NORMAL else 0.0


def read_bpe(pieces: Sequence[ScoredPiece], spelling: Spelling) -> BPE:
    vocab = of_kind(
        pieces, PieceKind.NORMAL, PieceKind.USER_DEFINED, PieceKind.BYTE, PieceKind.UNKNOWN
    )
    [unknown] = of_kind(pieces, PieceKind.UNKNOWN).values()
    whole = frozenset(of_kind(pieces, PieceKind.USER_DEFINED))
    rules = _merges(pieces, vocab)
    return BPE(vocab, rules, spelling, unknown, fuse_unknown=True, whole_words=whole)


def _merges(pieces: Sequence[ScoredPiece], vocab: Mapping[str, int]) -> list[Rule]:
    """The file lists none: two neighbours join if they form a piece, the highest score first.

    Llama and Mistral give all their runs of spaces one score. Then the leftmost pair wins, so a
    run grows from the left, just as it does when the merges for longer runs come first.
    """
    joinable = [piece for piece in pieces if piece.kind in (PieceKind.NORMAL, PieceKind.UNUSED)]
    scores = {piece.symbol: piece.score for piece in joinable}
    rules, made = [], []
    for piece in sorted(joinable, key=lambda piece: (-piece.score, -len(piece.symbol))):
        parts = _last_parts(piece.symbol, scores)
        if piece.kind == PieceKind.UNUSED and len(parts) <= 2:
            raise unsupported(
                Message("merging by way of the unused piece {piece}", piece=quoted(piece.symbol))
            )
        if len(parts) != 2:
            continue
        if lacking := [part for part in parts if part not in vocab]:
            raise unsupported(
                Message("merging of {text}, which is not a piece itself", text=quoted(lacking[0]))
            )
        rules.append(Rule(vocab[parts[0]], vocab[parts[1]], piece.id))
        made.append(piece)
    _check_order(made)
    return rules


def _last_parts(symbol: str, scores: Mapping[str, float]) -> list[str]:
    """Merge a symbol's letters until two parts are left, or no more can join.

    >>> _last_parts("abc", {"ab": -2.0, "bc": -1.0, "abc": -3.0})
    ['a', 'bc']
    """
    parts = list(symbol)
    while len(parts) > 2:
        joined = [scores.get(left + right, -math.inf) for left, right in pairwise(parts)]
        if max(joined) == -math.inf:
            break
        i = joined.index(max(joined))
        parts[i : i + 2] = [parts[i] + parts[i + 1]]
    return parts


def _check_order(made: Iterable[ScoredPiece]) -> None:
    """Between equal scores the place in the text decides, which no order of merges can copy."""
    for _, group in groupby(made, key=lambda piece: piece.score):
        tied = [piece.symbol for piece in group]
        if len(tied) > 1 and any(symbol.strip(SPACE_MARK) for symbol in tied):
            raise unsupported(
                Message(
                    "BPE whose merges share a score, as {first} and {second} do",
                    first=quoted(tied[0]),
                    second=quoted(tied[1]),
                )
            )

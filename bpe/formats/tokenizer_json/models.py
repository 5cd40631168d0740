"""The model of a tokenizer.json, read and written: BPE, WordPiece or Unigram."""

import math
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bpe.algorithms.bpe.encoder import BPE
from bpe.algorithms.unigram.encoder import Unigram
from bpe.algorithms.unigram.sentencepiece import SentencePieceUnigram, in_32_bits
from bpe.algorithms.wordpiece.encoder import WordPiece
from bpe.core.alphabet import Spelling
from bpe.core.model import Model, Rule
from bpe.core.pipeline.added import AddedToken
from bpe.errors import TokenizerError, quoted
from bpe.formats.refusals import incomplete, unsupported, unsupported_type, wrong
from bpe.formats.tokenizer_json.fields import Fields, is_id
from bpe.messages import Message, Wording

AnyModel = BPE | WordPiece | Unigram

_CONTROL_SCORE = 0.0  # SentencePiece's mark for an entry that no text is split into
# `tokenizers` would ignore these, so only our own format is written with them.
OWN_SETTINGS = {
    "score_bits": Message("SentencePiece's way of settling a tie between two splits"),
    "whole_words": Message("SentencePiece's user-defined symbols"),
}


def read_model(fields: Fields, spelling: Spelling, added: Sequence[AddedToken]) -> AnyModel:
    """`spelling` holds what the stages imply; the model adds its own markers."""
    spelling = replace(spelling, byte_fallback=fields.get("byte_fallback", bool, False))
    name = fields.get("type", str, _inferred_type(fields))
    if name not in _MODELS:
        raise unsupported_type("model", name)
    return _MODELS[name].read(fields, spelling, added)


def write_model(model: Model, symbols: Mapping[int, str]) -> dict[str, object]:
    """`symbols` spells the vocabulary that the file is to hold, in the order of its IDs."""
    return {"type": model.name, **_MODELS[model.name].write(model, symbols)}


def _inferred_type(fields: Fields) -> str:
    """Older files do not name their model."""
    if fields.has("merges") or not fields.has("vocab"):
        return "BPE"
    if isinstance(fields.values["vocab"], list):
        return "Unigram"
    return "WordPiece" if fields.has("max_input_chars_per_word") else "WordLevel"


def read_vocab(fields: Fields) -> dict[str, int]:
    """An object of symbols and their IDs, each ID given once."""
    fields.check_tokens()
    owners: dict[int, str] = {}
    for symbol, id in fields.values.items():
        if not is_id(id):
            raise TokenizerError(
                Message(
                    "The ID of {token} is not a whole number. Correct it.", token=quoted(symbol)
                )
            )
        if owners.setdefault(id, symbol) != symbol:
            raise TokenizerError(
                Message(
                    "{first} and {second} both have the ID {id}. Give each token its own.",
                    first=quoted(owners[id]),
                    second=quoted(symbol),
                    id=str(id),
                )
            )
    if not owners:
        raise incomplete(Message("The vocabulary is empty."))
    return fields.values


def rules_of(
    merges: Iterable[tuple[str, str]],
    vocab: Mapping[str, int],
    spelling: Spelling,
    place: Callable[[int], Wording],
) -> list[Rule]:
    """Merges as IDs. `place` says where in its file the merge of a given rank stands."""
    rules: list[Rule] = []
    for left, right in merges:
        try:
            rules.append(Rule(vocab[left], vocab[right], vocab[spelling.join(left, right)]))
        except KeyError as missing:
            raise TokenizerError(
                Message(
                    "{place} needs {token}, which is not in the vocabulary. Use complete files "
                    "that were saved together.",
                    "the place is a merge, or a line of a file",
                    place=place(len(rules)),
                    token=quoted(missing.args[0]),
                )
            ) from None
    return rules


def _read_bpe(fields: Fields, spelling: Spelling, added: Sequence[AddedToken]) -> BPE:
    if fields.values.get("dropout"):
        raise unsupported(Message("BPE dropout, which skips merges at random"))
    spelling = replace(
        spelling,
        prefix=fields.get("continuing_subword_prefix", str, ""),
        suffix=fields.get("end_of_word_suffix", str, ""),
    )
    vocab = read_vocab(fields.child("vocab"))
    merges = (_pair(fields, rank, merge) for rank, merge in enumerate(fields.get("merges", list)))
    rules = rules_of(
        merges, vocab, spelling, lambda rank: Message("Merge {number}", number=rank + 1)
    )
    # Some byte-level files name an unknown token that they neither have nor need.
    needless = spelling.byte_level and fields.get("unk_token", str, "") not in vocab
    unknown = _unknown(fields, vocab, added) if fields.has("unk_token") and not needless else None
    fuse_unknown = fields.get("fuse_unk", bool, False)
    ignore_merges = fields.get("ignore_merges", bool, False)
    whole_words = frozenset(fields.texts("whole_words") if fields.has("whole_words") else ())
    return BPE(vocab, rules, spelling, unknown, fuse_unknown, ignore_merges, whole_words)


def _pair(fields: Fields, rank: int, merge: object) -> tuple[str, str]:
    match merge.split(" ") if isinstance(merge, str) else merge:
        case [str(left), str(right)]:
            return left, right
    raise wrong(Message("{field} must be two tokens.", field=fields.at(f"merges[{rank}]")))


def _unknown(fields: Fields, vocab: Mapping[str, int], added: Sequence[AddedToken]) -> int:
    """A trainer that was given no special tokens names one all the same, and it has no ID."""
    ids = {**{token.content: token.id for token in added}, **vocab}
    if (symbol := fields.get("unk_token", str)) in ids:
        return ids[symbol]
    if not is_id(free := max([*vocab.values(), *(token.id for token in added)]) + 1):
        raise _not_in_vocabulary(fields.at("unk_token"), quoted(symbol))
    return free


def _not_in_vocabulary(field: str, value: str) -> TokenizerError:
    return wrong(
        Message("{field} is {value}, which is not in the vocabulary.", field=field, value=value)
    )


def _read_wordpiece(fields: Fields, spelling: Spelling, added: Sequence[AddedToken]) -> WordPiece:
    vocab = read_vocab(fields.child("vocab"))
    spelling = replace(spelling, prefix=fields.get("continuing_subword_prefix", str, "##"))
    longest = fields.get("max_input_chars_per_word", int, 100)
    return WordPiece(vocab, spelling, _unknown(fields, vocab, added), longest)


def _read_unigram(fields: Fields, spelling: Spelling, added: Sequence[AddedToken]) -> Unigram:
    special = {token.content for token in added if token.special}
    vocab: dict[str, int] = {}
    scores: list[float] = []
    for id, entry in enumerate(fields.get("vocab", list)):
        match entry:
            case [str(symbol), float(score) | int(score)] if abs(score) <= sys.float_info.max:
                scores.append(_as_read(float(score)))
            case _:
                raise wrong(
                    Message(
                        "{field} must be a token and its score.", field=fields.at(f"vocab[{id}]")
                    )
                )
        # Left in, "</s>" would be found in a text even when it is to be read as plain text.
        if score != _CONTROL_SCORE or symbol not in special:
            vocab[symbol] = id
    unknown = fields.get("unk_id", int) if fields.has("unk_id") else None
    if unknown is not None and unknown >= len(scores):
        raise _not_in_vocabulary(fields.at("unk_id"), str(unknown))
    vocab = read_vocab(replace(fields, values=vocab))
    if fields.get("score_bits", int, Unigram.score_bits) == SentencePieceUnigram.score_bits:
        return SentencePieceUnigram(vocab, list(map(in_32_bits, scores)), spelling, unknown)
    return Unigram(vocab, scores, spelling, unknown)


def _as_read(score: float) -> float:
    """A score as `tokenizers` reads it: the digits, rounded, over a power of ten.

    That is a little off for a quarter of T5's scores, enough to settle a tie between two splits.

    >>> _as_read(-1.5), _as_read(-2.0122928619384766)
    (-1.5, -2.012292861938477)
    """
    whole, _, decimals = repr(score).partition(".")
    return float(whole + decimals) / 10.0 ** len(decimals) if decimals.isdecimal() else score


def _as_written(score: float) -> float:
    """A number that is read as this score."""
    near = (score + steps * math.ulp(score) for steps in (0, -1, 1, -2, 2))
    return next((number for number in near if _as_read(number) == score), score)


def _write_bpe(model: BPE, symbols: Mapping[int, str]) -> dict[str, object]:
    return {
        "unk_token": None if model.unknown is None else symbols[model.unknown],
        "continuing_subword_prefix": model.spelling.prefix,
        "end_of_word_suffix": model.spelling.suffix,
        "fuse_unk": model.fuse_unknown,
        "byte_fallback": model.spelling.byte_fallback,
        "ignore_merges": model.ignore_merges,
        "vocab": {symbol: id for id, symbol in symbols.items()},
        "merges": [[symbols[left], symbols[right]] for left, right, _ in model.rules],
        **({"whole_words": sorted(model.whole_words)} if model.whole_words else {}),
    }


def _write_wordpiece(model: WordPiece, symbols: Mapping[int, str]) -> dict[str, object]:
    return {
        "unk_token": symbols[model.unknown],
        "continuing_subword_prefix": model.spelling.prefix,
        "max_input_chars_per_word": model.longest_word,
        "vocab": {symbol: id for id, symbol in symbols.items()},
    }


def _write_unigram(model: Unigram, symbols: Mapping[int, str]) -> dict[str, object]:
    if max(symbols) > 2 * len(symbols):
        raise TokenizerError(
            Message("A Unigram file lists every ID, and these have wide gaps. Close them.")
        )
    scores = {id: _as_written(model.scores[id]) for id in model.vocab.values()}
    ids = range(max(symbols) + 1)
    return {
        "unk_id": model.unknown,
        "byte_fallback": model.spelling.byte_fallback,
        "vocab": [[symbols.get(id, ""), scores.get(id, _CONTROL_SCORE)] for id in ids],
        **({"score_bits": model.score_bits} if model.score_bits != Unigram.score_bits else {}),
    }


class _ModelFormat(NamedTuple):
    read: Callable[[Fields, Spelling, Sequence[AddedToken]], AnyModel]
    write: Callable[[Any, Mapping[int, str]], dict[str, object]]


# The one place where the formats tell the algorithms apart.
_MODELS = {
    "BPE": _ModelFormat(_read_bpe, _write_bpe),
    "WordPiece": _ModelFormat(_read_wordpiece, _write_wordpiece),
    "Unigram": _ModelFormat(_read_unigram, _write_unigram),
}

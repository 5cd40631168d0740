"""Giving special tokens their IDs, beside those that a tokenizer already has."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Integral

from bpe.core.alphabet import well_formed
from bpe.core.model import Model
from bpe.core.pipeline.added import AddedToken
from bpe.errors import TokenizerError, quoted
from bpe.messages import Message, untranslated

SpecialTokens = Iterable[str] | Mapping[str, int]

LARGEST_ID = 2**32 - 1  # the most that tokenizer.json holds


def checked_special_tokens(tokens: Iterable[str]) -> tuple[str, ...]:
    """The special tokens, each once."""
    listed = list(tokens) if isinstance(tokens, Iterable) and not isinstance(tokens, str) else [""]
    if not all(isinstance(token, str) and token for token in listed):
        raise TokenizerError(
            untranslated('special_tokens must be a list of spellings, such as ["<EOS>"].')
        )
    return tuple(dict.fromkeys(map(well_formed, listed)))


def with_special(
    added: Iterable[AddedToken], tokens: SpecialTokens, model: Model, symbols: Mapping[int, str]
) -> tuple[AddedToken, ...]:
    """The added tokens, and some more. `symbols` spells every ID that is taken."""
    spellings = checked_special_tokens(tokens)
    chosen = {well_formed(s): id for s, id in tokens.items()} if isinstance(tokens, Mapping) else {}
    by_spelling = {token.content: token for token in added}
    owners: dict[int, str] = {}  # of the IDs that are given out here
    inside = set(model.vocab.values())
    known = {symbols[id]: id for id in symbols if id not in inside}
    known |= {spelling: model.vocab[spelling] for spelling in spellings if spelling in model.vocab}
    next_id = max(symbols, default=-1) + 1
    for spelling in spellings:
        if spelling in model.vocab and spelling not in by_spelling:
            _check_means_itself(spelling, model)
        id = _checked_id(spelling, chosen.get(spelling, known.get(spelling, next_id)))
        if known.get(spelling, id) != id:
            raise TokenizerError(
                untranslated(
                    f"{quoted(spelling)} already has the ID {known[spelling]}. "
                    "Give that ID, or none."
                )
            )
        if owners.setdefault(id, symbols.get(id, spelling)) != spelling:
            raise TokenizerError(
                untranslated(f"The ID {id} belongs to {quoted(owners[id])}. Choose a free one.")
            )
        next_id = max(next_id, id + 1)
        old = by_spelling.get(spelling)
        by_spelling[spelling] = replace(old, special=True) if old else AddedToken(id, spelling)
    return tuple(sorted(by_spelling.values(), key=lambda token: token.id))


def _check_means_itself(spelling: str, model: Model) -> None:
    """In a byte alphabet "Ġ" is a space, and one spelling cannot have two meanings."""
    if model.spelling.read(spelling).bytes != spelling.encode():
        raise TokenizerError(
            Message(
                "{token} is how this vocabulary writes another token. Choose another spelling for "
                "the special token.",
                token=quoted(spelling),
            )
        )


def _checked_id(spelling: str, id: object) -> int:
    if isinstance(id, bool) or not isinstance(id, Integral) or not 0 <= int(id) <= LARGEST_ID:
        raise TokenizerError(
            Message(
                "The ID of {token} must be a whole number from 0 to {most}.",
                token=quoted(spelling),
                most=LARGEST_ID,
            )
        )
    return int(id)

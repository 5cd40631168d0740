"""A tokenizer from merges that some other code has learned, such as a student's own."""

from collections.abc import Iterable, Mapping

from bpe.algorithms.bpe.encoder import BPE
from bpe.algorithms.settings import Settings, checked_number
from bpe.core.alphabet import BYTE_ALPHABET, read_bytes, spell_bytes
from bpe.core.model import Rule
from bpe.core.pipeline.special import LARGEST_ID, SpecialTokens, checked_special_tokens
from bpe.core.pipeline.standard import standard_pipeline
from bpe.core.split import SplitName
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError, quoted
from bpe.messages import untranslated


def from_merges(
    merges: Iterable[tuple[bytes, bytes]],
    *,
    vocab: Mapping[int, bytes] | None = None,
    split: SplitName = "gpt2",
    pattern: str | None = None,
    special_tokens: SpecialTokens = (),
) -> Tokenizer:
    """A byte-level BPE tokenizer. Without `vocab`, IDs go to the 256 bytes, then to the merges.

    >>> from_merges([(b"a", b"n"), (b"b", b"an")]).encode("banana")
    [257, 256, 97]
    """
    settings = Settings("bytes", split, pattern=pattern)
    if not isinstance(special_tokens, Mapping):
        special_tokens = checked_special_tokens(special_tokens)
    pairs = _spelled_pairs(merges)
    ordinary = dict.fromkeys([*BYTE_ALPHABET, *(left + right for left, right in pairs)])
    if vocab is None:
        ids = {symbol: id for id, symbol in enumerate(ordinary)}
    else:
        ids = _spelled_vocab(vocab)
    rules = [_rule(number, pair, ids) for number, pair in enumerate(pairs, 1)]

    # A vocabulary spells a special token as plain text, and not in the byte alphabet.
    for token in checked_special_tokens(special_tokens):
        symbol = spell_bytes(token.encode())
        if symbol in ids and symbol not in ordinary and token not in ids:
            ids[token] = ids.pop(symbol)

    model = BPE(ids, list(dict.fromkeys(rules)), settings.spelling)
    missing = len(set(BYTE_ALPHABET) - ids.keys())
    notes = [f"{missing} of the 256 bytes have no token, and are dropped."] if missing else []
    pipeline = standard_pipeline(model.spelling, settings.split_rule, {})
    return Tokenizer(model, pipeline, notes=notes).with_special_tokens(special_tokens)


def _spelled_pairs(merges: object) -> list[tuple[str, str]]:
    advice = 'Write each as two bytes objects, as in [(b" ", b"t")].'
    if not isinstance(merges, Iterable):
        raise TokenizerError(untranslated(f"The merges must be a list. {advice}"))
    pairs = []
    for number, merge in enumerate(merges, 1):
        match merge:
            case [bytes(left), bytes(right)] if left and right:
                pairs.append((spell_bytes(left), spell_bytes(right)))
            case _:
                raise TokenizerError(
                    untranslated(f"Merge {number:,} is {quoted(repr(merge))}. {advice}")
                )
    return pairs


def _spelled_vocab(vocab: object) -> dict[str, int]:
    advice = 'vocab must give the bytes of each ID, as in {0: b"a"}'
    if not isinstance(vocab, Mapping) or not vocab:
        raise TokenizerError(untranslated(f"{advice}."))
    ids: dict[str, int] = {}
    for key, token in vocab.items():
        if not isinstance(token, bytes) or not token:
            raise TokenizerError(untranslated(f"{advice}, and not {quoted(repr({key: token}))}."))
        id = checked_number("Each ID of vocab", key, 0, LARGEST_ID)
        if (first := ids.setdefault(spell_bytes(token), id)) != id:
            raise TokenizerError(
                untranslated(
                    f"vocab gives {quoted(repr(token))} both the ID {first} and {id}. "
                    "Keep one of them."
                )
            )
    return ids


def _rule(number: int, pair: tuple[str, str], ids: Mapping[str, int]) -> Rule:
    left, right = pair
    for symbol in (left, right, left + right):
        if symbol not in ids:
            raise TokenizerError(
                untranslated(
                    f"Merge {number:,} needs {quoted(repr(read_bytes(symbol)))}, which is not in "
                    "the vocabulary. Give all the merges, with the vocabulary that was built "
                    "from them."
                )
            )
    return Rule(ids[left], ids[right], ids[left + right])

"""The vocabulary of a trained tokenizer: the alphabet, then new tokens, then special tokens."""

from collections.abc import Iterable, Mapping, Sequence

from bpe.core.alphabet import BYTE_ALPHABET, Spelling

UNKNOWN_SPELLINGS = ("<UNK>", "[UNK]", "<unk>")


def alphabet_of(words: Iterable[str], spelling: Spelling) -> list[str]:
    """The symbols that training starts from, in the order of their IDs.

    With a fused marker each letter has both forms, so that it is known anywhere in a word.

    >>> alphabet_of(["ba"], Spelling(suffix="</w>"))
    ['a', 'b', 'a</w>', 'b</w>']
    """
    if spelling.prefix:
        return sorted({symbol for word in words for symbol in spelling.symbols(word)})
    letters = list(BYTE_ALPHABET) if spelling.byte_level else sorted(set("".join(words)))
    if spelling.separate_suffix:
        return [*letters, spelling.suffix]
    if spelling.suffix:
        return letters + [letter + spelling.suffix for letter in letters]
    return letters


def special_ids(vocab: Mapping[str, int], special_tokens: Sequence[str]) -> dict[str, int]:
    """Number the special tokens. One that was also learned keeps its ID, leaving no hole.

    >>> special_ids({"a": 0, "b": 1, "ab": 2}, ["ab", "<EOS>"])
    {'ab': 2, '<EOS>': 3}
    """
    free = iter(range(len(vocab), len(vocab) + len(special_tokens)))
    return {token: vocab[token] if token in vocab else next(free) for token in special_tokens}


def unknown_id(vocab: Mapping[str, int], special_tokens: Sequence[str]) -> int:
    """The special token for unknowns if there is one, and else the first ID past the vocabulary."""
    special = special_ids(vocab, special_tokens)
    past_the_end = len(vocab) + sum(token not in vocab for token in special)
    return next((special[name] for name in UNKNOWN_SPELLINGS if name in special), past_the_end)

"""Byte pair encoding (BPE), whole: split, train, encode, decode.

A tokenizer turns text into numbers. BPE starts with a token for each of the 256 bytes, which can
spell any text. Then it finds the most frequent pair of neighbouring tokens, joins them into one
new token, and repeats. Frequent words end up as one token, and rare ones as a few pieces.

To run this file: `pip install regex`, and then `python textbook.py`.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

import regex

Word = tuple[bytes, ...]  # a word's tokens; each token is some bytes
Pair = tuple[bytes, bytes]  # two tokens that stand side by side

# GPT-2's rule. A word is a contraction, or a run of letters, of digits, or of other signs, each
# with the space before it. What is left is white space, so nothing is lost.
WORD = regex.compile(r"'(?:[sdmt]|ll|ve|re)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+")


def split(text: str) -> list[Word]:
    """Cut a text into words, and each word into its UTF-8 bytes. No token will cross a cut.

    >>> split("I am")
    [(b'I',), (b' ', b'a', b'm')]
    """
    return [tuple(bytes([byte]) for byte in word.encode()) for word in WORD.findall(text)]


def count_pairs(words: Mapping[Word, int]) -> Counter[Pair]:
    """Count neighbouring tokens, weighted by how often each word occurs."""
    pairs: Counter[Pair] = Counter()
    for word, count in words.items():
        for pair in pairwise(word):
            pairs[pair] += count
    return pairs


def merge(word: Word, pair: Pair) -> Word:
    """Join a pair wherever it occurs, from left to right.

    >>> merge((b"a", b"a", b"a"), (b"a", b"a"))
    (b'aa', b'a')
    """
    tokens: list[bytes] = []
    for token in word:
        if tokens and (tokens[-1], token) == pair:
            tokens[-1] += token
        else:
            tokens.append(token)
    return tuple(tokens)


def train(corpus: str, steps: int) -> list[Pair]:
    """Learn a merge at each step. The list of merges, in order, is the whole tokenizer."""
    words: Mapping[Word, int] = Counter(split(corpus))  # each distinct word is worked on only once
    merges: list[Pair] = []
    for _ in range(steps):
        pairs = count_pairs(words)
        if not pairs:
            break  # every word is one token
        highest = max(pairs.values())
        tied = [pair for pair, count in pairs.items() if count == highest]
        winner = tied[0]  # Libraries break ties in different ways. We take the pair met first.
        merges.append(winner)
        words = {merge(word, winner): count for word, count in words.items()}
    return merges


def vocabulary(merges: list[Pair]) -> list[bytes]:
    """Every token, at the place that is its ID: the 256 bytes, and then one for each merge."""
    return [bytes([byte]) for byte in range(256)] + [left + right for left, right in merges]


def encode(text: str, merges: list[Pair]) -> list[int]:
    """Turn text into IDs. Nothing is counted now: the merges are replayed in the order learned."""
    id_of = {token: id for id, token in enumerate(vocabulary(merges))}
    ids = []
    for word in split(text):
        for pair in merges:
            word = merge(word, pair)
        ids += [id_of[token] for token in word]
    return ids


def decode(ids: list[int], merges: list[Pair]) -> str:
    """Turn IDs back into text. Join the bytes first: a token may hold only part of a character."""
    tokens = vocabulary(merges)
    return b"".join(tokens[id] for id in ids).decode(errors="replace")


if __name__ == "__main__":
    learned = train(" low" * 5 + " lower" * 2 + " newest" * 6 + " widest" * 3, steps=6)
    for number, (left, right) in enumerate(learned, start=1):
        print(f"Merge {number}: {left!r} + {right!r}")

    unseen = "the lowest café"  # training met none of these words, and never an é
    encoded = encode(unseen, learned)
    print("IDs:    ", encoded)
    print("Tokens: ", [vocabulary(learned)[id] for id in encoded])
    print("Decoded:", decode(encoded, learned))

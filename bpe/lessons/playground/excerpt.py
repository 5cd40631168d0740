"""The tokens around the cursor. A long text is counted whole, but only a part of it is drawn."""

from bisect import bisect_right
from dataclasses import dataclass

from bpe.core.pipeline.blocks import BlockCutter
from bpe.core.records import Token
from bpe.core.tokenizer import Tokenizer

_BLOCK = 2048  # characters; two blocks are drawn
_LONGEST = 3 * _BLOCK  # for a text with no safe place to cut
_MOST_TOKENS = 6500  # enough for 2,000 characters of any script
_LONGEST_WORD = 100


@dataclass(frozen=True)
class Excerpt:
    text: str  # the tokens' places are in this
    start: int  # where it begins in the whole text
    tokens: list[Token]
    words: list[str]  # for each token, the word that it is part of
    lost: int  # characters that got no token
    first: int  # the number of tokens before it
    ids: list[int]  # of the whole text

    @property
    def is_whole(self) -> bool:
        return len(self.tokens) == len(self.ids)


def excerpt(tokenizer: Tokenizer, text: str, cursor: int, *, match_special: bool) -> Excerpt:
    """Its tokens are exactly those that the whole text has there."""
    # Each block gives the same tokens alone as it does within the text.
    cutter = BlockCutter(tokenizer.pipeline, match_special)
    ids: list[int] = []
    starts, ends, firsts = [], [0], []
    for block in cutter.blocks([text], _BLOCK, limit=len(text) + 1):
        starts.append(text.index(block, ends[-1]))
        ends.append(starts[-1] + len(block))
        firsts.append(len(ids))
        ids += tokenizer.encode(block, match_special=match_special)

    opening = bisect_right(starts, cursor - _BLOCK // 2) - 1
    opening = max(0, min(opening, len(starts) - 2))
    start, first = starts[opening], firsts[opening]
    end = min(ends[min(opening + 2, len(starts))], start + _LONGEST)
    trace = tokenizer.trace(part := text[start:end], match_special)

    # Where the part had to end inside a block, its last tokens may not be those of the whole.
    tokens = []
    for token, id in zip(trace.tokens, ids[first : first + _MOST_TOKENS], strict=False):
        if token.id != id:
            break
        tokens.append(token)
    words = [
        part[word.tokens[0].start : word.tokens[-1].end][:_LONGEST_WORD]
        for word in trace.words
        for _ in word.tokens
    ]
    return Excerpt(part, start, tokens, words[: len(tokens)], len(trace.lost), first, ids)

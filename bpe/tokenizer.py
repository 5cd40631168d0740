"""From text to tokens and back: normalize, split, encode each word, add the template."""

from collections.abc import Iterable, Mapping

from bpe.model import Model
from bpe.records import Token, Tokens, Trace, Word
from bpe.text.alphabet import Piece, well_formed
from bpe.text.split import SplitName, split_words


class Tokenizer:
    """A model with the stages around it."""

    def __init__(self, model: Model, split: SplitName, special_tokens: Mapping[str, int]) -> None:
        self.model, self._split, self.special_tokens = model, split, special_tokens
        self._symbols = {id: s for s, id in {**model.vocab, **special_tokens}.items()}

    @property
    def vocab_size(self) -> int:
        return len(self._symbols)

    def piece(self, id: int) -> Piece:
        if id == self.model.unknown:
            return Piece("<UNK>", b"<UNK>", kind="unknown")
        return self.model.spelling.read(self._symbols[id])

    def encode(self, text: str) -> list[int]:
        words = split_words(well_formed(text), self._split)
        ids = {word: self.model.encode(word) for word in set(words)}
        return [id for word in words for id in ids[word]]

    def tokens(self, text: str) -> Tokens:
        return self.trace(text).tokens

    def trace(self, text: str) -> Trace:
        words, at = [], 0
        for word in split_words(well_formed(text), self._split):
            at = well_formed(text).index(word, at)
            owner = [i for i, c in enumerate(word) for _ in self.model.spelling.letters(c)]
            tokens = []
            for id, start, end in self.model.spans(word):
                piece = self.piece(id)
                first, last = [*owner, len(word)][start], owner[end - 1] + 1
                data = word[first:last].encode() if piece.kind == "unknown" else piece.bytes
                place = {"id": id, "start": at + first, "end": at + last}
                tokens.append(
                    Token(piece.raw, data, piece.prefix, piece.suffix, piece.kind, **place)
                )
            words.append(Word(word, Tokens(tokens)))
            at += len(word)
        return Trace(text, (), tuple(words), Tokens(t for w in words for t in w.tokens), ())

    def decode(self, ids: Iterable[int]) -> str:
        return b"".join(self.piece(id).bytes for id in ids).decode(errors="replace")


def trained_tokenizer(
    model: Model, *, split: SplitName, special_tokens: Mapping[str, int]
) -> Tokenizer:
    """The pipeline around a model that we trained."""
    return Tokenizer(model, split, special_tokens)

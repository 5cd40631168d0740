"""From text to tokens and back: normalize, split, encode each word, add the template."""

import os
from collections import ChainMap, Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain
from numbers import Integral
from typing import Any

from bpe import limits
from bpe.core import fragments
from bpe.core.alphabet import BYTE_ALPHABET, Piece, Spelling, well_formed
from bpe.core.model import Model, Span
from bpe.core.pipeline.added import AddedToken, Matched
from bpe.core.pipeline.blocks import BlockCutter
from bpe.core.pipeline.special import SpecialTokens, with_special
from bpe.core.pipeline.stages import Pipeline, Stretch, WordFinder
from bpe.core.pipeline.standard import split_of
from bpe.core.pipeline.template import Slot
from bpe.core.records import Stage, Token, Tokens, Trace, TracedWord
from bpe.core.split import SplitName
from bpe.core.unicode import count_marks
from bpe.core.unspelled import UnspelledVocab
from bpe.core.word_cache import LONGEST_CACHED, WordCache
from bpe.core.words import dropped, in_characters
from bpe.errors import TokenizerError, quoted
from bpe.messages import Message, Wording, sentences, untranslated

_STREAM_BLOCK = 2048  # characters of a stream that are encoded at a time
_RECENT_WORDS = 4000


class Tokenizer:
    """A model with the stages around it. It never changes, so threads can share one."""

    def __init__(
        self,
        model: Model,
        pipeline: Pipeline,
        name: str = "",
        notes: Iterable[Wording] = (),
        revision: str = "",
    ) -> None:
        self.model = model
        self.pipeline = pipeline
        self.name = name
        self.note_messages = tuple(notes)  # facts on how it was read, and on what it lacks
        self.revision = revision  # the commit or the hash of the files that it was read from
        self.special_tokens = {t.content: t.id for t in pipeline.added if t.special}
        self._added = {token.id: token for token in pipeline.added}
        self._framing = pipeline.template.ids
        self._finder = WordFinder(pipeline)
        self._cache = WordCache(model)
        self._recent: dict[str, list[tuple[Piece, Span]]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return Tokenizer, (self.model, self.pipeline, self.name, self.note_messages, self.revision)

    def __repr__(self) -> str:
        return f"<{self.name or self.model.name} tokenizer: {self.vocab_size:,} tokens>"

    def with_pipeline(self, **changes: Any) -> "Tokenizer":
        """The same tokenizer, with some fields of its pipeline replaced."""
        return Tokenizer(
            self.model, replace(self.pipeline, **changes), self.name, self.note_messages
        )

    def renamed(self, name: str, notes: Iterable[Wording], revision: str = "") -> "Tokenizer":
        """The same tokenizer under another name, with other notes, and perhaps a revision."""
        return Tokenizer(self.model, self.pipeline, name, notes, revision or self.revision)

    def with_special_tokens(self, tokens: SpecialTokens) -> "Tokenizer":
        """A tokenizer that also has these special tokens: spellings, or `{spelling: id}`.

        A spelling that is already a token keeps its ID. A new one comes after the highest ID.
        """
        added = with_special(self.pipeline.added, tokens, self.model, self.symbols)
        return self.with_pipeline(added=added)

    @property
    def notes(self) -> tuple[str, ...]:
        """The notes, put into words."""
        return tuple(map(str, self.note_messages))

    @cached_property
    def ids(self) -> tuple[int, ...]:
        """Every ID of the vocabulary, in order. A trained model's unknown may lie past them."""
        return tuple(sorted({*self.model.vocab.values(), *self._added}))

    @property
    def vocab_size(self) -> int:
        return len(self.ids)

    @cached_property
    def symbols(self) -> Mapping[int, str]:
        """How each ID is spelled, the unknown one included."""
        vocab, unknown = self.model.vocab, self.model.unknown
        symbols = {id: token.content for id, token in self._added.items()}
        if isinstance(vocab, UnspelledVocab):
            last = {} if unknown is None else {unknown: self.model.unknown_symbol}
            return ChainMap(vocab.by_id, symbols, last)  # type: ignore[arg-type]
        symbols |= {id: symbol for symbol, id in vocab.items()}
        if unknown is not None:
            symbols.setdefault(unknown, self.model.unknown_symbol)
        return symbols

    @property
    def stages(self) -> tuple[Stage, ...]:
        """The normalizers and splitters, in order, with no text in them."""
        stages = self.pipeline.normalizers + self.pipeline.splitters
        return tuple(Stage(type(stage).__name__, stage.description, ()) for stage in stages)

    @property
    def lowercases(self) -> bool:
        return self._finder.normalize("A") == self._finder.normalize("a")

    def piece(self, id: int) -> Piece:
        """What an ID stands for."""
        symbol, added = self._symbol(id), self._added.get(id)
        piece = Piece(symbol, added.content.encode()) if added else self.model.spelling.read(symbol)
        if id == self.model.unknown:
            return replace(piece, kind="unknown")
        special = (added and added.special) or id in self._framing
        return replace(piece, kind="special") if special else piece

    def pieces(self, word: str, spans: Iterable[Span]) -> list[Piece]:
        """What some spans of a word stand for. An unknown one holds the text that it replaces."""
        spelling = self.model.spelling
        letters = spelling.letters(word)
        pieces = []
        known: dict[int, Piece] = {}
        for id, start, end in spans:
            piece = known[id] = known.get(id) or self.piece(id)
            if piece.kind == "unknown":
                piece = replace(piece, bytes=spelling.meaning(letters[start:end]))
            pieces.append(piece)
        return pieces

    def encode(
        self,
        text: str,
        pair: str | None = None,
        *,
        template: bool = False,
        match_special: bool | Collection[str] = False,
    ) -> list[int]:
        """The IDs of a text, or of two.

        `template` adds the model's special tokens around the text. `match_special` turns a special
        token's spelling in the text into that token; otherwise it is plain text. It is True for
        every special token, or else a set of their spellings.
        """
        matched = self._matched(match_special)
        finder, rule = self._quickest_split
        ids: list[int] = []
        for slot, sentence in self._slots(text, pair, template):
            if isinstance(slot.content, int):
                ids.append(slot.content)
            for words in finder.words(sentence, matched):
                if isinstance(words, AddedToken):
                    ids.append(words.id)
                elif rule:
                    ids += self._cache.ids_of_text("".join(words), rule)
                else:
                    ids += self._cache.ids(words)
        return ids

    def encode_iterable(
        self, chunks: Iterable[str], *, match_special: bool | Collection[str] = False
    ) -> Iterator[int]:
        """The IDs of the chunks joined, as they come. It does not matter where they are cut."""
        if not isinstance(chunks, Iterable):
            raise TokenizerError(
                untranslated("encode_iterable takes texts, such as the lines of an open file.")
            )
        matched = self._matched(match_special)
        cutter = BlockCutter(self.pipeline, matched)
        blocks = cutter.blocks(map(_checked, chunks), _STREAM_BLOCK, limits.UNCUT_CHARACTERS)
        return (id for block in blocks for id in self.encode(block, match_special=matched))

    def tokens(
        self,
        text: str,
        pair: str | None = None,
        *,
        template: bool = False,
        match_special: bool | Collection[str] = False,
    ) -> Tokens:
        """The same as `encode`, each with its place. Those of `pair` have their places in it."""
        return Tokens(self.each_token(text, pair, template, match_special))

    def each_token(
        self, text: str, pair: str | None, template: bool, match_special: bool | Collection[str]
    ) -> Iterator[Token]:
        """`tokens` one at a time, for a text that has too many to keep."""
        matched, edge = self._matched(match_special), 0
        for slot, sentence in self._slots(text, pair, template):
            if isinstance(id := slot.content, int):
                yield _token(self.piece(id), id, edge, edge, slot.segment)
            words = self._encoded(self._finder.placed(sentence, matched), slot.segment)
            for token in chain.from_iterable(words):
                edge = token.end
                yield token

    def trace(self, text: str, match_special: bool | Collection[str] = False) -> Trace:
        """Every step from text to tokens."""
        *history, parts = self._finder.track(_checked(text), self._matched(match_special))
        stages = tuple(
            stage._replace(parts=tuple(aligned.text for aligned, _ in after))
            for stage, after in zip(self.stages, history, strict=True)
        )
        encoded = zip(parts, self._encoded(parts, 0), strict=True)
        words = tuple(TracedWord(aligned.text, Tokens(tokens)) for (aligned, _), tokens in encoded)
        tokens = Tokens(chain.from_iterable(word.tokens for word in words))
        ordinary = [aligned.text for aligned, added in parts if not added]
        gaps = {word: dropped(self.model, word) for word in set(ordinary)}
        lost = tuple(character for word in ordinary for character in gaps[word])
        return Trace(text, stages, words, tokens, lost)

    def lost(self, text: str) -> int:
        """How many characters the vocabulary drops, whole or in part, with no unknown token."""
        text = _checked(text)
        if self._spells_any_text:
            return 0
        runs = self._finder.words(text, match_special=False)
        words = Counter(word for run in runs if isinstance(run, list) for word in run)
        return sum(len(dropped(self.model, word)) * count for word, count in words.items())

    def stripped(self, text: str) -> list[int]:
        """The places of the characters that lose an accent or another mark before they are encoded.

        Words that differ only in such marks get the same IDs.
        """
        if not self.pipeline.normalizers:
            return []
        changed = set(filter(self._strips, set(text)))
        return [place for place, letter in enumerate(text) if letter in changed] if changed else []

    def decode(self, ids: Iterable[int]) -> str:
        """The text that IDs stand for, special tokens included."""
        if isinstance(ids, str) or not isinstance(ids, Iterable):
            raise TokenizerError(untranslated("decode takes a list of IDs, such as [64, 65]."))
        symbols = [self._decodable(id) for id in ids]
        for decoder in self.pipeline.decoders:
            symbols = decoder.decode(symbols)
        return well_formed("".join(symbols))

    def save(self, path: str | os.PathLike[str], format: str = "tokenizer.json") -> None:
        """Write "tokenizer.json", "gpt2" (a folder), "tiktoken" or "bpe-lab"."""
        from bpe.formats.save import save

        save(self, path, format)

    @cached_property
    def _strips(self) -> Callable[[str], bool]:
        """Whether the normalizers take a mark from a character."""
        normalize = self._finder.normalize

        @cache
        def strips(character: str) -> bool:
            marks = count_marks(character)
            return marks > 0 and count_marks(normalize(character)) < marks

        return strips

    @cached_property
    def _spells_any_text(self) -> bool:
        model = self.model
        is_plain_bytes = model.spelling == Spelling(byte_level=True)
        has_all_bytes = is_plain_bytes and all(byte in model.vocab for byte in BYTE_ALPHABET)
        return model.unknown is not None or has_all_bytes

    @cached_property
    def _quickest_split(self) -> tuple[WordFinder, SplitName | None]:
        """A finder, and a rule if the cache is to split by it. The finder then does not split."""
        rule = split_of(self.pipeline, self.model.spelling)
        if rule in fragments.RULES:
            return WordFinder(replace(self.pipeline, splitters=())), rule
        return self._finder, None

    def _matched(self, match_special: bool | Collection[str]) -> Matched:
        if isinstance(match_special, str):
            raise TokenizerError(
                untranslated('match_special is True, False or a set, such as {"<EOS>"}.')
            )
        if isinstance(match_special, bool) or not isinstance(match_special, Iterable):
            return bool(match_special)
        spellings = list(match_special)
        for spelling in spellings:
            if not isinstance(spelling, str) or spelling not in self.special_tokens:
                raise TokenizerError(
                    untranslated(
                        f"{quoted(str(spelling))} is not a special token of this tokenizer. "
                        "Add it with with_special_tokens."
                    )
                )
        return frozenset(spellings) or False

    def _symbol(self, id: object) -> str:
        if type(id) is not int and (isinstance(id, bool) or not isinstance(id, Integral)):
            raise TokenizerError(
                untranslated(f"{quoted(repr(id))} is not an ID. An ID is a whole number.")
            )
        if (whole := int(id)) not in self.symbols:
            if whole.bit_length() > 64:
                problem = Message("No token has the ID given.")
            else:
                problem = Message("No token has the ID {id}.", id=str(whole))
            first, last = min(self.symbols, default=0), max(self.symbols, default=0)
            known = Message(
                "This tokenizer's IDs run from {first} to {last}.", first=str(first), last=str(last)
            )
            raise TokenizerError(sentences(problem, known))
        return self.symbols[whole]

    def _decodable(self, id: int) -> str:
        """A symbol as the decoders expect it: an added token is not yet spelled in bytes."""
        symbol = self._symbol(id)
        return symbol if symbol in self.model.vocab else self.model.spelling.letters(symbol)

    def _slots(self, text: str, pair: str | None, template: bool) -> list[tuple[Slot, str]]:
        """The template's slots, each with its sentence. A special token's is empty."""
        texts: dict[str | int, str] = {"A": _checked(text)}
        if pair is not None:
            texts["B"] = _checked(pair)
        slots = self.pipeline.template.slots(pair=pair is not None, with_special=template)
        return [(slot, texts.get(slot.content, "")) for slot in slots]

    def _encoded(self, parts: Iterable[Stretch], segment: int) -> Iterable[list[Token]]:
        """Each word's tokens."""
        for aligned, added in parts:
            word = aligned.text
            found = (
                [(self.piece(added.id), Span(added.id, 0, len(word)))]
                if added
                else self._placed(word)
            )
            yield [
                _token(piece, id, *aligned.origin(start, end), segment)
                for piece, (id, start, end) in found
            ]

    def _placed(self, word: str) -> list[tuple[Piece, Span]]:
        """A word that soon comes again is encoded only once, as in a text that is being typed."""
        if (placed := self._recent.get(word)) is None:
            spans = self.model.spans(word)
            places = in_characters(self.model, word, spans)
            placed = list(zip(self.pieces(word, spans), places, strict=True))
            if len(self._recent) >= _RECENT_WORDS:
                self._recent.clear()
            if len(word) <= LONGEST_CACHED:
                self._recent[word] = placed
        return placed


def _token(piece: Piece, id: int, start: int, end: int, segment: int) -> Token:
    fields = piece.raw, piece.bytes, piece.prefix, piece.suffix, piece.kind
    return Token(*fields, id=id, start=start, end=end, segment=segment)


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise TokenizerError(
            untranslated(f"A tokenizer takes a text, not {type(text).__name__}. Pass a str.")
        )
    return well_formed(text)

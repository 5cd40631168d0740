"""The corpus in use: its contents, and the settings and examples that suit it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from itertools import islice
from typing import Any, cast

from bpe import limits
from bpe.algorithms.settings import Settings, usual_split
from bpe.core.split import SplitName, split_words
from bpe.course import keys
from bpe.course.examples import Examples, examples_from
from bpe.course.presets import PRESETS, Preset, passage_in
from bpe.course.state import State
from bpe.course.values import Uploads
from bpe.errors import TokenizerError, quoted
from bpe.inputs.corpus import Kind, kind_of, read_files
from bpe.inputs.counts import parse_counts
from bpe.inputs.files import File
from bpe.messages import Message, Wording, sentences

OWN_MERGES = 300
_CHOOSE_TEXT = Message("If this is running text, choose Text in the side bar.")
_SAMPLE = 5000  # characters, which are plenty to judge a text by
_BY_HAND = 40  # characters; a corpus this small starts in the mode that can be checked on paper
_LONG_WORD = 20  # on average; such "words" are whole sentences of a script without spaces


@dataclass(frozen=True, eq=False)
class LoadedCorpus:
    source: "Source"
    contents: str | Mapping[str, int]
    notes: tuple[Wording, ...] = ()

    @property
    def slot(self) -> str:
        """Where its results are cached. Looking at a preset never pushes out those of a book."""
        return self.source.slot

    def is_usual_with(self, settings: Mapping[str, Any]) -> bool:
        """Whether it is a preset, with nothing typed among these settings."""
        if not self.source.preset or settings.get("pattern") or settings.get("special_tokens"):
            return False
        if "vocab_size" in settings:
            return bool(settings["vocab_size"] == usual_unigram_size(self, special_tokens=0))
        numbers = settings["merges"], settings.get("min_frequency", 1)
        return numbers == (usual_merges(self.source), 1)

    @cached_property
    def key(self) -> str:
        """A short name for the contents, to cache by."""
        text = self.contents if isinstance(self.contents, str) else repr(self.contents)
        return type(self.contents).__name__ + blake2b(text.encode()).hexdigest()

    @cached_property
    def _text(self) -> str:
        return self.contents if isinstance(self.contents, str) else "".join(self.contents)

    @cached_property
    def characters(self) -> frozenset[str]:
        return frozenset(self._text)

    @property
    def size(self) -> int:
        """In characters, which is roughly what training costs."""
        return len(self._text)

    @cached_property
    def examples(self) -> Examples:
        return examples_from(self.contents)

    @cached_property
    def plain_split(self) -> SplitName:
        """At spaces; or, in a script that has none, at punctuation."""
        sample = self.contents[:_SAMPLE] if isinstance(self.contents, str) else ""
        is_unspaced = not sample.isascii() and len(sample) > _LONG_WORD * len(sample.split())
        return "gpt2" if is_unspaced else "whitespace"


@dataclass(frozen=True)
class Source:
    """What the user gave as a corpus, and how it is to be read."""

    name: str
    typed: str | None  # None for files, and for a preset that is as it came
    files: Uploads
    kind: Kind
    encoding: str
    language: str = "en"  # of the built-in passage

    @property
    def slot(self) -> str:
        return "a preset" if self.original else self.name

    @property
    def likely_kind(self) -> Kind:
        """How it is read until the user says."""
        return _likely_kind(self.original, self.typed, self.files)

    @property
    def original(self) -> Preset | None:
        """The preset as it came, even if it has been edited since."""
        return _preset(self.name, self.language)

    @property
    def preset(self) -> Preset | None:
        """The preset, unless it was edited."""
        preset = self.original
        return preset if preset and self.typed is None and self.kind == preset.kind else None

    def load(self) -> LoadedCorpus:
        if self.preset:
            return LoadedCorpus(self, self.preset.corpus)
        if self.name == "file":
            if not self.files:
                raise TokenizerError(
                    Message("There is no corpus yet. Upload a file in the side bar.")
                )
            return self._read_files()
        typed = self.original.text if self.original and self.typed is None else self.typed or ""
        if not typed.strip():
            raise TokenizerError(Message("The corpus is empty. Type or paste one in the side bar."))
        limits.check_size(Message("The corpus"), len(typed), limits.CORPUS_BYTES)
        try:
            return LoadedCorpus(self, typed if self.kind == "text" else parse_counts(typed))
        except TokenizerError as error:
            raise TokenizerError(sentences(error.message, _CHOOSE_TEXT)) from None

    def _read_files(self) -> LoadedCorpus:
        encoding = None if self.encoding == "auto" else self.encoding
        try:
            reading = read_files(self.files, kind=self.kind, encoding=encoding)
        except TokenizerError as error:
            has_text = any(not _holds_counts(file) for file in self.files)
            if self.kind == "counts" and has_text:
                raise TokenizerError(sentences(error.message, _CHOOSE_TEXT)) from None
            raise
        return LoadedCorpus(self, reading.corpus, reading.notes)


def source_of(state: State) -> Source:
    name, language = state.corpus, state.get(keys.PASSAGE_LANGUAGE)
    preset = _preset(name, language)
    files = state.get(keys.CORPUS_FILES) if name == "file" else ()
    typed: str | None = state.get(keys.CORPUS, preset.text if preset else "")
    if name == "file" or (preset and typed == preset.text):
        typed = None
    kind = state.get(keys.KIND, _likely_kind(preset, typed, files))
    return Source(name, typed, files, cast(Kind, kind), state.get(keys.ENCODING), language)


def _preset(name: str, language: str) -> Preset | None:
    return passage_in(language) if name == "passage" else PRESETS.get(name)


def _likely_kind(preset: Preset | None, typed: str | None, files: Uploads) -> Kind:
    """Typed text is never taken for counts unasked, unless it is a preset's counts, edited."""
    if files:
        return "counts" if any(map(_holds_counts, files)) else "text"
    if not preset or preset.kind == "text":
        return "text"
    is_counts = typed is None or any(map(looks_like_counts, typed[:_SAMPLE].splitlines()))
    return "counts" if is_counts else "text"


def _holds_counts(file: File) -> bool:
    try:
        return kind_of(file) == "counts"
    except TokenizerError:  # reading it will say what is wrong
        return False


def looks_like_counts(typed: str) -> bool:
    """Whether a text begins as words with their counts.

    >>> looks_like_counts("low 5, lower 2"), looks_like_counts("I am 5, and she is 2.")
    (True, False)
    """
    if len(typed) > _SAMPLE and not typed.rstrip().endswith(("}", "})")):
        typed = typed[:_SAMPLE].rpartition("\n")[0]
    try:
        return bool(parse_counts(typed))
    except TokenizerError:
        return False


def usual_merges(source: Source) -> int:
    preset = source.original
    if preset and source.preset:
        return preset.merges
    return max(preset.merges if preset else 0, OWN_MERGES)


def usual_unigram_size(corpus: LoadedCorpus, special_tokens: int) -> int:
    least = len(corpus.characters) + special_tokens
    if isinstance(corpus.contents, str):
        least += 1  # the mark for a space, which running text always begins with
    return least + max(2, min(corpus.size // 20, 1000))


def usual_arguments(algorithm: str, corpus: LoadedCorpus, state: State) -> dict[str, Any]:
    """The defaults that suit a corpus, of the settings that have none of their own."""
    if algorithm == "unigram":
        size = usual_unigram_size(corpus, len(set(state.get(keys.SPECIAL).split())))
        return {"vocab_size": size, "by_hand": corpus.size <= _BY_HAND}
    source, preset = corpus.source, corpus.source.original
    usual = preset.settings if preset else Settings()
    marked = state.get(keys.END_OF_WORD, usual.end_of_word) != "none"
    has_presets_split = preset and source.kind == preset.kind and not marked
    plain_split = usual_split(is_text=source.kind == "text", marked=marked)
    return {
        "merges": usual_merges(source),
        "ties": usual.ties,
        "alphabet": usual.alphabet,
        "split": usual.split if has_presets_split else plain_split,
        "end_of_word": usual.end_of_word,
    }


def conflict(corpus: LoadedCorpus, settings: Mapping[str, Any]) -> Message | None:
    """What goes wrong under BPE's settings, if anything does."""
    if settings["split"] == "whitespace":
        return None
    if settings["end_of_word"] != "none":
        return Message(
            "This split keeps the spaces, and decoding turns each marker into one more. "
            "Split at spaces, or use no marker."
        )
    is_counts = not isinstance(corpus.contents, str)
    if is_counts and settings["alphabet"] == "chars" and " " not in corpus.characters:
        return Message(
            "This split keeps the spaces, but these words have none, so a space is unknown. "
            "Split at spaces, or use bytes."
        )
    words = islice(corpus.contents if is_counts else (), _SAMPLE)
    if cut := next((word for word in words if len(split_words(word, settings["split"])) > 1), ""):
        return Message(
            "Counted words are trained whole, but this split cuts {word} when it encodes. Split "
            "at spaces, or choose another split.",
            word=quoted(cut),
        )
    return None

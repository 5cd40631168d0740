"""Everything around a model, and the way through it from a text to its words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from bpe.core.pipeline.added import AddedToken, AddedTokens, Matched
from bpe.core.pipeline.decoders import Decoder
from bpe.core.pipeline.operations import Aligned, Operation, Prefix, TextStage
from bpe.core.pipeline.template import Template

# A stretch of the text, with the added token that it is, or None while it is ordinary text.
Stretch = tuple[Aligned, AddedToken | None]


@dataclass(frozen=True)
class Pipeline:
    """The stages, as plain settings that can be compared and saved."""

    normalizers: tuple[TextStage, ...] = ()
    splitters: tuple[TextStage, ...] = ()
    decoders: tuple[Decoder, ...] = ()
    added: tuple[AddedToken, ...] = ()
    template: Template = field(default_factory=Template)


class WordFinder:
    """A pipeline made ready to run: find added tokens, normalize, find the rest of them, split."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._normalizers = [stage.operations() for stage in pipeline.normalizers]
        self._splitters = [stage.operations() for stage in pipeline.splitters]
        self._as_written = AddedTokens({t.content: t for t in pipeline.added if not t.normalized})
        normalized = {self.normalize(t.content): t for t in pipeline.added if t.normalized}
        self._as_normalized = AddedTokens({text: t for text, t in normalized.items() if text})
        operations = (operation for stage in self._splitters for operation in stage)
        self._needs_places = any(
            isinstance(operation, Prefix) and operation.first_only for operation in operations
        )

    def normalize(self, text: str) -> str:
        return "".join(_run(self._normalizers, text))

    def stretches(
        self, text: str, match_special: Matched
    ) -> Iterator[tuple[int, int, AddedToken | None]]:
        """The first step alone: the places of added tokens as written, and of the text between."""
        return self._as_written.cut(text, match_special)

    def words(self, text: str, match_special: Matched) -> Iterator[list[str] | AddedToken]:
        """The quick way: runs of words, and the added tokens between them."""
        if self._needs_places:
            yield from (token or [part.text] for part, token in self.placed(text, match_special))
            return
        for start, end, token in self.stretches(text, match_special):
            if token:
                yield token
                continue
            tidy = self.normalize(text[start:end])
            for first, last, inner in self._as_normalized.cut(tidy, match_special):
                yield inner or _run(self._splitters, tidy[first:last])

    def placed(self, text: str, match_special: Matched) -> Iterable[Stretch]:
        """The same with places, a word at a time."""
        parts = _cut_out(self._as_written, [(Aligned.of(text), None)], match_special)
        parts = _track(chain.from_iterable(self._normalizers), parts)
        parts = _cut_out(self._as_normalized, parts, match_special)
        return _track(chain.from_iterable(self._splitters), parts)

    def track(self, text: str, match_special: Matched) -> list[list[Stretch]]:
        """The same in slow motion: the parts after each stage, and last of all the words."""
        history = []
        parts = _cut_out(self._as_written, [(Aligned.of(text), None)], match_special)
        for stage in self._normalizers:
            history.append(parts := list(_track(stage, parts)))
        parts = _cut_out(self._as_normalized, parts, match_special)
        for stage in self._splitters:
            history.append(parts := list(_track(stage, parts)))
        return [*history, list(parts)]


def _run(stages: Iterable[Sequence[Operation]], text: str) -> list[str]:
    parts = [text] if text else []
    for operations in stages:
        for operation in operations:
            if len(parts) == 1:
                parts = operation.run(parts[0])  # spares copying a long list of words
            else:
                parts = [new for part in parts for new in operation.run(part)]
    return parts


def _track(operations: Iterable[Operation], parts: Iterable[Stretch]) -> Iterable[Stretch]:
    for operation in operations:
        parts = _apply(operation, parts)
    return parts


def _apply(operation: Operation, parts: Iterable[Stretch]) -> Iterator[Stretch]:
    for old, token in parts:
        for new in [old] if token else operation.track(old):
            yield new, token


def _cut_out(
    added: AddedTokens, parts: Iterable[Stretch], match_special: Matched
) -> Iterable[Stretch]:
    for aligned, token in parts:
        if token:
            yield aligned, token
        else:
            for start, end, found in added.cut(aligned.text, match_special):
                yield aligned.part(start, end), found

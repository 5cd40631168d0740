"""From any corpus to its distinct words and their counts, which are all that training keeps."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from bpe import limits
from bpe.algorithms.settings import Settings, checked_text, word_counts
from bpe.core.alphabet import well_formed
from bpe.core.pipeline.blocks import BlockCutter
from bpe.core.pipeline.stages import Pipeline, WordFinder
from bpe.core.pipeline.standard import standard_pipeline
from bpe.errors import TokenizerError
from bpe.messages import Message, untranslated

AnyCorpus = str | Mapping[str, int] | Iterable[str]

_BLOCK = 1 << 16  # characters that are split at a time


@dataclass(frozen=True)
class ChunkedText:
    """One text that comes in chunks. A word may cross them, as it never crosses two texts."""

    chunks: Iterable[str]

    def __iter__(self) -> Iterator[str]:
        return iter(self.chunks)


def corpus_words(corpus: AnyCorpus, settings: Settings) -> dict[str, int]:
    """The distinct words under some settings, in order of first appearance.

    >>> corpus_words(["a<s>b", "a"], Settings(special_tokens=("<s>",), match_special=True))
    {'a': 2, 'b': 1}
    """
    if isinstance(corpus, str) and settings.pattern is None and not settings.match_special:
        return word_counts(corpus, settings.split)
    special = {token: id for id, token in enumerate(settings.special_tokens)}
    pipeline = standard_pipeline(settings.spelling, settings.split_rule, special)
    return pipeline_words(corpus, pipeline, settings.match_special)


def pipeline_words(corpus: AnyCorpus, pipeline: Pipeline, match_special: bool) -> dict[str, int]:
    """The distinct words that a pipeline would give its model. Added tokens are left out."""
    if isinstance(corpus, Mapping):
        counts = word_counts(corpus, "none")
        return _without_special(counts, pipeline) if match_special else counts
    cutter = BlockCutter(pipeline, match_special)
    blocks = (
        block
        for chunks in _texts(corpus)
        for block in cutter.blocks(chunks, _BLOCK, limits.CORPUS_BYTES)
    )
    runs = (run for block in blocks for run in cutter.finder.words(block, match_special))
    return _counted(run for run in runs if isinstance(run, list))


def _texts(corpus: Iterable[str]) -> Iterator[Iterable[str]]:
    """Each text of a corpus, as its chunks."""
    if isinstance(corpus, str):
        yield [checked_text(corpus)]
    elif isinstance(corpus, ChunkedText):
        yield map(well_formed, corpus)
    elif isinstance(corpus, Iterable) and not isinstance(corpus, bytes | bytearray):
        for number, text in enumerate(corpus, 1):
            if not isinstance(text, str):
                kind = type(text).__name__
                raise TokenizerError(
                    untranslated(f"Item {number:,} of the corpus is {kind}. Pass each as a str.")
                )
            yield [well_formed(text)]
    else:
        raise TokenizerError(
            untranslated(
                'A corpus is a text, an iterable of texts or counts such as {"low": 5}, '
                f"not {type(corpus).__name__}. For a file, use bpe.read_corpus."
            )
        )


def _counted(runs: Iterable[list[str]]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    characters = 0
    for words in runs:
        known = len(counts)
        counts.update(words)
        new_words = islice(reversed(counts), len(counts) - known)
        characters += sum(map(len, new_words))
        if characters > limits.DISTINCT_WORD_CHARACTERS:
            raise TokenizerError(
                Message(
                    "The corpus's distinct words have over {limit} characters in all. Use a "
                    "smaller corpus, or a split that makes shorter words.",
                    limit=limits.DISTINCT_WORD_CHARACTERS,
                )
            )
    return dict(counts)


def _without_special(counts: Mapping[str, int], pipeline: Pipeline) -> dict[str, int]:
    """Counted words are not split again, but they are cut at special tokens."""
    finder = WordFinder(Pipeline(added=pipeline.added))
    parts: Counter[str] = Counter()
    for word, count in counts.items():
        for start, end, token in finder.stretches(word, match_special=True):
            if not token:
                parts[word[start:end]] += count
    return dict(parts)

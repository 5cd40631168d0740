"""The second remedy: go on training a finished tokenizer, on the language that it serves badly."""

from dataclasses import dataclass

from bpe.algorithms.bpe.extend import ExtensionRun, extend
from bpe.algorithms.settings import Progress
from bpe.core.tokenizer import Tokenizer
from bpe.languages.shown_names import Names
from bpe.languages.words import count_words
from bpe.lessons.languages.experiment.floor import floor_of
from bpe.lessons.languages.experiment.material import Material
from bpe.lessons.languages.experiment.trials import lengths_by_step


@dataclass(frozen=True, eq=False)
class Extension:
    """A run whose step is the number of new tokens, measured at every step."""

    run: ExtensionRun
    added: str  # the language that it was trained on
    baseline: str
    names: Names
    words: dict[str, int]  # in the held-out sentences
    lengths: dict[str, list[int]]  # their tokens after 0, 1, 2... new merges
    floor: float  # of the added language

    def tokens_per_word(self, language: str, step: int) -> float:
        return self.lengths[language][step] / max(1, self.words[language])

    def premium(self, step: int) -> float:
        """The added language's. It means something only if the material is aligned."""
        return self.lengths[self.added][step] / max(1, self.lengths[self.baseline][step])


def extension(
    old: Tokenizer, material: Material, size: int, merges: int, progress: Progress | None = None
) -> Extension:
    """Train on `size` bytes of the material's first language. Its last is the baseline."""
    tags = list(material.training)
    added, baseline = tags[0], tags[-1]
    text = material.training[added][:size].decode(errors="ignore")
    run = extend(old, text, merges=merges, progress=progress)
    new, held_out = run.tokenizer(), material.held_out
    return Extension(
        run,
        added,
        baseline,
        material.names,
        words={tag: sum(map(count_words, own)) for tag, own in held_out.items()},
        lengths={tag: lengths_by_step(run, new, own) for tag, own in held_out.items()},
        floor=floor_of(old, held_out[added]),
    )

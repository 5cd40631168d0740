"""What training gives, whichever algorithm did it. `bpe.core.model` is the same for encoding."""

from abc import ABC, abstractmethod
from typing import ClassVar, Protocol

from bpe.core.tokenizer import Tokenizer
from bpe.messages import Message


class AnyStep(Protocol):
    @property
    def vocab_size(self) -> int: ...

    @property
    def token_count(self) -> int:
        """The length of the corpus, in tokens."""


class AnyRun(ABC):
    """A finished training run, from step 0 to `last_step`."""

    algorithm: ClassVar[str]  # the name of its model

    @property
    @abstractmethod
    def last_step(self) -> int: ...

    @abstractmethod
    def step(self, number: int) -> AnyStep: ...

    @abstractmethod
    def tokenizer(self, step: int | None = None) -> Tokenizer:
        """The tokenizer at a step; by default, at the last."""

    @abstractmethod
    def learned(self) -> list[tuple[str, str]]:
        """What training found, in two columns: merges, or pieces and their probabilities."""

    @abstractmethod
    def letters(self, step: int) -> int:
        """The size of all the tokens of a step's vocabulary, were they spelled out."""

    @property
    def usual_step(self) -> int:
        """The step whose tokenizer a textbook would show at work."""
        return self.last_step

    @property
    def notes(self) -> list[Message]:
        """What the user should know about the result."""
        return []

    def _repr_html_(self) -> str:
        from bpe.render.player.standalone import notebook_player

        return notebook_player(self)

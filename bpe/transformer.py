"""GPT-2 whole, in numpy: from the IDs of a text to the probability of each next token.

The text itself never comes here. The first thing that the model does is to look up a row of
numbers for each ID, and those rows are all that it knows of what was written.

The tests hold its probabilities to within 0.001 of those of `transformers`.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from threadpoolctl import threadpool_limits

from bpe.errors import TokenizerError
from bpe.messages import Message

Array = NDArray[np.float32]

MOST_TOKENS = 128  # of a prompt. GPT-2 has room for 1,024, but a whole class shares its time
_HEAD_WIDTH = 64  # in every size of GPT-2
_BYTE_TOKENS = 256  # the alphabet, which comes first in the vocabulary


class Scored(NamedTuple):
    id: int
    score: float


class Transformer:
    def __init__(self, path: Path) -> None:
        threadpool_limits(1, "blas")  # on a busy machine, two threads take several times as long
        # Read, and not mapped: while it was copied, a mapped file would be in memory twice.
        with safe_open(path, "numpy", backend="pread") as file:
            self._weights: dict[str, Array] = {
                name.removeprefix("transformer."): file.get_tensor(name)
                for name in file.offset_keys()
                if not name.endswith(".attn.bias")  # a stored mask, which `_attention` makes itself
            }
        self._layers = sum(name.endswith("ln_1.weight") for name in self._weights)
        self._embeddings = self._weights["wte.weight"]  # a row for each token
        self._lengths = np.sqrt(np.einsum("ij,ij->i", self._embeddings, self._embeddings))

    def likeliest(self, ids: Sequence[int], count: int) -> list[Scored]:
        """The likeliest tokens to follow these, each with its probability."""
        if not 1 <= len(ids) <= MOST_TOKENS:
            raise TokenizerError(
                Message(
                    "The model reads 1 to {most} tokens, not {count}.",
                    most=MOST_TOKENS,
                    count=len(ids),
                )
            )
        # A row for each token: what it is, plus where it stands. Each layer then adds to the rows.
        rows = self._embeddings[list(ids)] + self._weights["wpe.weight"][: len(ids)]
        for layer in (f"h.{number}" for number in range(self._layers)):
            rows += self._attention(self._norm(rows, f"{layer}.ln_1"), f"{layer}.attn")
            rows += self._feed_forward(self._norm(rows, f"{layer}.ln_2"), f"{layer}.mlp")
        # The more a token's embedding agrees with the last row, the likelier it is to come next.
        last = self._norm(rows[-1], "ln_f")
        return _highest(_softmax(self._embeddings @ last), count)

    def neighbours(self, id: int, count: int) -> list[Scored]:
        """The other tokens whose embeddings point most nearly the same way, with the cosine."""
        cosines = self._embeddings @ self._embeddings[id] / (self._lengths * self._lengths[id])
        cosines[id] = -np.inf
        return _highest(cosines, count)

    def least_trained(self, count: int) -> list[int]:
        """The merged tokens whose embeddings lie nearest the mean of all.

        Training moves a token its own way each time that it occurs. Those that never do are only
        ever wrong answers, so all are pushed alike, and they end in a huddle near the mean.
        The huddle is small: past the first twenty or so, these are ordinary tokens.
        """
        mean = self._embeddings.mean(axis=0)
        # |row - mean|², multiplied out, so that no second matrix of this size is made.
        distances = self._lengths**2 - 2 * (self._embeddings @ mean) + mean @ mean
        distances[:_BYTE_TOKENS] = np.inf
        return [id for id, _ in _highest(-distances, count)]

    def _attention(self, rows: Array, name: str) -> Array:
        """Each token gathers from itself and those before it. Each head does so in its own way."""
        length, width = rows.shape
        projected = self._linear(rows, f"{name}.c_attn").reshape(length, 3, -1, _HEAD_WIDTH)
        queries, keys, values = projected.transpose(1, 2, 0, 3)  # each is head × token × number
        scores = queries @ keys.transpose(0, 2, 1) / _HEAD_WIDTH**0.5
        is_in_sight = np.tri(length, dtype=bool)
        gathered = _softmax(np.where(is_in_sight, scores, -np.inf)) @ values
        return self._linear(gathered.transpose(1, 0, 2).reshape(length, width), f"{name}.c_proj")

    def _feed_forward(self, rows: Array, name: str) -> Array:
        """Each token works on what it has gathered, alone."""
        return self._linear(_gelu(self._linear(rows, f"{name}.c_fc")), f"{name}.c_proj")

    def _linear(self, rows: Array, name: str) -> Array:
        return rows @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]

    def _norm(self, rows: Array, name: str) -> Array:
        centred = rows - rows.mean(axis=-1, keepdims=True)
        scaled: Array = centred / np.sqrt(centred.var(axis=-1, keepdims=True) + 1e-5)
        return scaled * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


def _gelu(x: Array) -> Array:
    """Nearly 0 for a negative number, and nearly the number itself for a positive one."""
    gate: Array = (1 + np.tanh((2 / np.pi) ** 0.5 * (x + 0.044715 * x * x * x))) / 2
    return x * gate


def _softmax(scores: Array) -> Array:
    """Scores as probabilities, which add up to 1."""
    raised: Array = np.exp(scores - scores.max(axis=-1, keepdims=True))
    total: Array = raised.sum(axis=-1, keepdims=True)
    return raised / total


def _highest(scores: Array, count: int) -> list[Scored]:
    return [Scored(int(id), float(scores[id])) for id in np.argsort(-scores, kind="stable")[:count]]

"""Going on with the training of a finished tokenizer, as when it is to learn a new language.

The old tokenizer encodes each word, and training starts from those tokens as it otherwise starts
from letters. The new merges come after all the old ones, and their tokens after all the old IDs.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from bpe import limits
from bpe.algorithms.bpe.encoder import BPE
from bpe.algorithms.bpe.train import BPERun, ByCount
from bpe.algorithms.counting import AnyCorpus, pipeline_words
from bpe.algorithms.merging.chain import BASE, Chain, Code, IdPair
from bpe.algorithms.merging.history import History
from bpe.algorithms.merging.layout import NONE
from bpe.algorithms.merging.symbols import Symbols
from bpe.algorithms.merging.ties import TieKey, tie_key
from bpe.algorithms.settings import Progress, Settings, Ties, merges_wanted
from bpe.core.tokenizer import Tokenizer
from bpe.core.unspelled import check_spelled
from bpe.errors import TokenizerError
from bpe.messages import Message, sentences, untranslated


def extend(
    tokenizer: Tokenizer,
    corpus: AnyCorpus,
    *,
    merges: int | None = None,
    vocab_size: int | None = None,
    ties: Ties = "first",
    min_frequency: int = 1,
    match_special: bool = False,
    progress: Progress | None = None,
) -> "ExtensionRun":
    """Learn more merges for a byte-level BPE tokenizer. Each adds one token, and no ID changes.

    >>> from bpe import train
    >>> english = train("the then", merges=2, alphabet="bytes").tokenizer()
    >>> [(merge.left, merge.right) for merge in extend(english, "thea theo thea", merges=1).merges]
    [('the', 'a')]
    """
    model = _byte_level_bpe(tokenizer)
    settings = Settings(
        "bytes", ties=ties, min_frequency=min_frequency, match_special=match_special
    )
    wanted = merges_wanted(merges, vocab_size, tokenizer.vocab_size)
    words = pipeline_words(corpus, tokenizer.pipeline, match_special)
    chain = _encoded_chain(words, model, tokenizer.symbols, progress)
    taken = set(tokenizer.symbols.values())
    may_merge = partial(_makes_new_token, taken, max(map(len, taken)), chain.symbols)
    ranking = _NewTokensByCount(chain, tie_key(ties, chain), may_merge)
    history = History(words, chain, ranking, wanted, progress, min_frequency)
    return ExtensionRun(settings, history, tokenizer, may_merge)


class ExtensionRun(BPERun):
    """A run whose alphabet is the whole of an old vocabulary. Step 0 is the old tokenizer."""

    def __init__(
        self, settings: Settings, history: History, old: Tokenizer, rule: Callable[[IdPair], bool]
    ) -> None:
        super().__init__(settings, history)
        self._old, self._rule = old, rule

    def may_merge(self, pair: IdPair) -> bool:
        return self._rule(pair)

    def vocab_size(self, step: int) -> int:
        return self._old.vocab_size + step

    def model(self, step: int) -> BPE:
        old = _byte_level_bpe(self._old)
        new_ids = range(self.alphabet_size, self.alphabet_size + step)
        vocab = self.history.symbols.vocab(new_ids, known=old.vocab)
        return replace(old, vocab=vocab, rules=[*old.rules, *self.rules(step)])

    def tokenizer(self, step: int | None = None) -> Tokenizer:
        model = self.model(self.last_step if step is None else self.step(step).number)
        name = f"{self._old.name}, extended" if self._old.name else ""
        return Tokenizer(model, self._old.pipeline, name, self._old.note_messages)


class _NewTokensByCount(ByCount):
    def __init__(self, chain: Chain, tie_key: TieKey, may_merge: Callable[[IdPair], bool]) -> None:
        super().__init__(chain, tie_key)
        self._may_merge = may_merge

    def merits(self, codes: Iterable[Code]) -> Iterable[int]:
        for code in codes:
            yield self.counts.get(code, 0) if self._may_merge(divmod(code, BASE)) else 0


def _makes_new_token(taken: set[str], longest: int, symbols: Symbols, pair: IdPair) -> bool:
    """A vocabulary can hold tokens that its merges never make, such as "<|endoftext|>".

    A merge that spelled one would give it a second ID, or would turn plain text into it.
    """
    left, right = pair
    is_longer = symbols.sizes[left] + symbols.sizes[right] > longest
    return is_longer or symbols[left] + symbols[right] not in taken


def _encoded_chain(
    words: Mapping[str, int], model: BPE, symbols: Mapping[int, str], progress: Progress | None
) -> Chain:
    """The words as the old tokenizer encodes them. An ID that no token has is left blank."""
    if max(symbols) + limits.MERGES >= BASE:
        raise TokenizerError(
            Message(
                "The ID {id} leaves no room for new tokens after it. Give it a lower one.",
                id=str(max(symbols)),
            )
        )
    row = [NONE]
    for number, word in enumerate(words):
        if progress and number % 1000 == 0:
            progress(0.0)  # no merge is made yet, but the work can be abandoned
        row += [*model.encode(word), NONE]
    if model.unknown is not None and model.unknown in row:
        raise TokenizerError(
            Message(
                "The corpus has bytes for which this tokenizer has only its unknown token, and no "
                "merge can be built on that. Extend a tokenizer that has all 256 bytes."
            )
        )
    alphabet = [symbols.get(id, "") for id in range(max(symbols) + 1)]
    return Chain(words, model.spelling, start=(alphabet, np.array(row, np.int32)))


def _byte_level_bpe(tokenizer: object) -> BPE:
    if not isinstance(tokenizer, Tokenizer):
        kind = type(tokenizer).__name__
        raise TokenizerError(
            untranslated(f'extend takes a tokenizer, such as bpe.load("gpt2"), not {kind}.')
        )
    model = tokenizer.model
    if not isinstance(model, BPE) or not model.spelling.byte_level:
        algorithm = Message("BPE on characters") if isinstance(model, BPE) else model.name
        if tokenizer.name:
            problem = Message(
                "Only BPE on bytes can be extended, and {name} is {algorithm}.",
                name=tokenizer.name,
                algorithm=algorithm,
            )
        else:
            problem = Message(
                "Only BPE on bytes can be extended, and this tokenizer is {algorithm}.",
                algorithm=algorithm,
            )
        advice = Message('Use one such as gpt2, or train with the alphabet "bytes".')
        raise TokenizerError(sentences(problem, advice))
    check_spelled(model.vocab)
    return model

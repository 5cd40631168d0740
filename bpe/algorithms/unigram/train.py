"""Training Unigram: check the arguments, count the words, and prune their substrings."""

from collections.abc import Iterable, Iterator, Mapping

from bpe.algorithms.counting import AnyCorpus, pipeline_words
from bpe.algorithms.settings import Progress, Settings, checked_text, room_in
from bpe.algorithms.unigram.by_hand import prune_by_hand
from bpe.algorithms.unigram.prune import prune
from bpe.algorithms.unigram.rounds import Round
from bpe.algorithms.unigram.run import UnigramRun
from bpe.algorithms.unigram.sample import sample_of
from bpe.core.alphabet import SPACE_MARK, Spelling
from bpe.core.pipeline.special import checked_special_tokens
from bpe.core.pipeline.standard import standard_pipeline
from bpe.core.split import sentencepiece_words


def train_unigram(
    corpus: AnyCorpus,
    *,
    vocab_size: int = 100,
    by_hand: bool = False,
    special_tokens: Iterable[str] = (),
    match_special: bool = False,
    progress: Progress | None = None,
) -> UnigramRun:
    """Prune a corpus's substrings down to `vocab_size`, the special tokens included.

    Running text is read as SentencePiece reads it, with "▁" for each space. A corpus with too few
    substrings keeps them all.

    >>> run = train_unigram("hug hug hugs pug pun", vocab_size=8)
    >>> run.step(run.last_step).words[:2]
    [(('▁hug',), 2), (('▁hug', 's'), 1)]
    """
    special = checked_special_tokens(special_tokens)
    words = _words(corpus, Settings(special_tokens=special, match_special=match_special))
    wanted = room_in(vocab_size, taken=len({*"".join(words), *special}))
    banned = {token for token in special if len(token) > 1}  # each has its entry already

    if by_hand:
        measured, rounds = words, prune_by_hand(words, wanted, banned)
    else:
        sample = sample_of(words)
        measured = {word: count for word, count in words.items() if word in sample}
        rounds = prune(sample, measured, wanted, banned, progress)
    recorded = tuple(_reporting(rounds, vocab_size - len(special), progress))
    unmeasured = tuple(word for word in words if word not in measured)
    running_text = not isinstance(corpus, Mapping)
    return UnigramRun(words, running_text, special, by_hand, recorded, unmeasured)


def _words(corpus: AnyCorpus, settings: Settings) -> dict[str, int]:
    if isinstance(corpus, str) and not settings.match_special:
        return dict(sentencepiece_words(checked_text(corpus)))
    special = {token: id for id, token in enumerate(settings.special_tokens)}
    pipeline = standard_pipeline(Spelling(space=SPACE_MARK), "sentencepiece", special)
    return pipeline_words(corpus, pipeline, settings.match_special)


def _reporting(rounds: Iterable[Round], goal: int, progress: Progress | None) -> Iterator[Round]:
    """Pass the rounds on. A round takes time by its size, so the work done is the pieces gone."""
    seeds = 0
    for latest in rounds:
        seeds = seeds or len(latest.pieces)
        if progress:
            progress((seeds - len(latest.pieces)) / max(seeds - goal, 1))
        yield latest

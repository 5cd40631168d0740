"""One word's encoding, picture by picture: BPE's replay and WordPiece's longest match."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from bpe.algorithms.bpe.encoder import BPE, Moment
from bpe.algorithms.wordpiece.encoder import WordPiece
from bpe.core.alphabet import raw_form
from bpe.core.readable import label, visible
from bpe.core.records import TracedWord
from bpe.core.tokenizer import Tokenizer
from bpe.messages import Message, sentences
from bpe.render.chips import chip_list, chips, pair, pair_name, row
from bpe.render.nodes import Child, el
from bpe.render.tables import table

_ROWS = 9


class Explanation(NamedTuple):
    """One moment of encoding."""

    story: Child
    picture: Child
    side: Child = None
    wide: bool = False  # the side goes below, to leave the picture the whole width


Explanations = Sequence[Callable[[], Explanation]]  # each is drawn only when its frame is wanted


def explain_replay(tokenizer: Tokenizer, model: BPE, word: TracedWord) -> Explanations:
    def explanation(moment: Moment) -> Explanation:
        pieces = tokenizer.pieces(word.text, moment.spans)
        tokens = [
            el(
                "span.token.marked" if i == moment.chosen else "span.token",
                chip,
                dir=chip.get("dir"),
            )
            for i, chip in enumerate(chip_list(pieces))
        ]
        by_rank = sorted(moment.candidates.items(), key=lambda item: item[1])
        applied = el("b", Message("← applied", "said of a merge"))
        rows = [
            (pair(*pieces[i : i + 2]), rank + 1, applied if i == moment.chosen else "")
            for i, rank in by_rank[:_ROWS]
        ]
        header = [
            Message("Candidate", "a merge that could apply"),
            Message("Rank"),
            Message("Choice"),
        ]
        side: Child = table(header, rows, Message("Candidate merges"))
        if moment.chosen is None:
            side = el("p.quiet", Message("No candidate is left."))
            story = Message(
                "No pair here has a merge, so the word is done: {count, plural, one {# token} "
                "other {# tokens}}.",
                count=len(pieces),
            )
        else:
            left, right = pieces[moment.chosen : moment.chosen + 2]
            named = pair_name((label(left), label(right)))
            why = Message("It is the only pair here with a merge, so it is applied.")
            if (different := len({rank for _, rank in by_rank})) > 1:
                why = Message(
                    "It is the earliest learned of the {count} pairs here that have a merge, so "
                    "it is applied.",
                    count=different,
                )
            story = sentences(
                Message("{pair} has rank {rank}.", pair=named, rank=by_rank[0][1] + 1), why
            )
        return Explanation(story, row(tokens, "div.chips"), side)

    return [partial(explanation, moment) for moment in model.replay(word.text)]


def explain_longest_match(tokenizer: Tokenizer, model: WordPiece, word: TracedWord) -> Explanations:
    letters, read = model.spelling.letters(word.text), model.spelling.read
    attempts = list(model.attempts(word.text, every_prefix=len(letters) <= 40))

    def explanation(number: int) -> Explanation:
        now = attempts[number]
        found = [read(a.symbol) for a in attempts[: number + 1] if a.id is not None]
        trying = el("b.box", label(read(now.symbol))) if now.id is None else None
        rest = el("span.quiet", label(read(letters[now.end :])))
        tried = [a for a in attempts[: number + 1] if a.start == now.start][-_ROWS:]
        rows = [(el("bdi", label(read(a.symbol))), _known(a.id)) for a in tried]
        prefix = el("bdi", label(read(now.symbol)))
        story = Message(
            "<b>{prefix}</b> is in the vocabulary, and nothing longer was, so it is taken.",
            prefix=prefix,
        )
        if now.id is None:
            is_shortest = now.end - now.start <= 1
            story = sentences(
                Message("<b>{prefix}</b> is not in the vocabulary.", prefix=prefix),
                Message("Nothing is shorter.") if is_shortest else Message("Try one letter fewer."),
            )
        picture = row([*chip_list(found), *filter(None, [trying]), rest], "div.chips")
        header = [Message("Prefix tried"), Message("Known?", "is a prefix in the vocabulary?")]
        return Explanation(story, picture, table(header, rows, Message("Prefixes tried")))

    def result() -> Explanation:
        story = Message(
            "The word is spelled: {count, plural, one {# token} other {# tokens}}.",
            count=len(word.tokens),
        )
        if len(letters) > model.longest_word:
            story = Message(
                "A word of over {length} characters is unknown without a look.",
                length=model.longest_word,
            )
        elif word.tokens[0].kind == "unknown":
            story = _given_up(visible(raw_form(attempts[-1].symbol)), attempts[-1].start)
        side = el("p.quiet", Message("Nothing is left to try."))
        return Explanation(story, chips(word.tokens), side)

    return [*(partial(explanation, number) for number in range(len(attempts))), result]


def _known(id: int | None) -> Child:
    return Message("✗ no") if id is None else el("b", Message("✓ ID {id}", id=str(id)))


def _given_up(missing: str, start: int) -> Message:
    if start:
        return Message(
            "The vocabulary has no {token} to go on with a word, so WordPiece gives up the whole "
            "word as unknown.",
            token=missing,
        )
    return Message(
        "The vocabulary has no {token} to begin a word, so WordPiece gives up the whole word as "
        "unknown.",
        token=missing,
    )

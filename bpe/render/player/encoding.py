"""The frames of encoding: the stages that prepare a text, and then each word, step by step."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from bpe.core.readable import direction, visible
from bpe.core.records import Stage, Trace, TracedWord
from bpe.core.tokenizer import Tokenizer
from bpe.messages import Message, sentences
from bpe.render.chips import chips, row
from bpe.render.nodes import Child, Node, el, text_of
from bpe.render.player.by_algorithm import PICTURES
from bpe.render.player.film import Frame
from bpe.render.player.word_steps import (
    Explanation,
    Explanations,
)

STEPPED_LENGTH = 300  # characters of a longer text that can be stepped through
_NEIGHBOURS = 5  # words shown on each side of the current one


class EncodingFilm:
    """With `stages=False` it goes straight to the first word."""

    unit = "step"
    has_beats = False

    def __init__(
        self, tokenizer: Tokenizer, text: str, *, stages: bool = True, match_special: bool = False
    ) -> None:
        self.trace = trace = tokenizer.trace(text[:STEPPED_LENGTH], match_special)
        self.cut = len(text) > STEPPED_LENGTH
        prepared = [partial(_after, stage) for stage in trace.stages]
        opening: Explanations = [partial(_opening, trace, self.cut), *prepared]
        self.opening = opening if stages else []
        self.words = [_explain(tokenizer, word) for word in trace.words]
        self.starts = list(accumulate(map(len, self.words), initial=len(self.opening)))
        self.last = self.starts[-1]

    def frame(self, number: int) -> Frame:
        if number < len(self.opening):
            return _frame(self.opening[number]())
        if number == self.last:
            return _frame(self._result())
        index = bisect_right(self.starts, number) - 1
        return _frame(self.words[index][number - self.starts[index]](), self._progress(index))

    def _progress(self, index: int) -> Node | None:
        """The words around this one: those before it done, and those after it waiting."""
        words = self.trace.words
        if len(words) == 1:
            return None
        done = [
            token for word in words[max(0, index - _NEIGHBOURS) : index] for token in word.tokens
        ]
        now, *waiting = _boxes([word.text for word in words[index : index + _NEIGHBOURS + 1]])
        place = el(
            "span.title", Message("Word {number} of {last}", number=index + 1, last=len(words))
        )
        return el("div.progress", place, chips(done[-16:]), el("b", now), waiting)

    def _result(self) -> Explanation:
        trace = self.trace
        count, lost = len(trace.tokens), None
        done = Message(
            "<b>Done.</b> The text is {count, plural, one {# token} other {# tokens}}.", count=count
        )
        if self.cut:
            done = Message(
                "<b>Done.</b> The first {length} characters are {count, plural, one {# token} "
                "other {# tokens}}.",
                length=STEPPED_LENGTH,
                count=count,
            )
        if trace.lost:
            lost = Message(
                "The vocabulary dropped {text} without a trace.", text=visible("".join(trace.lost))
            )
        return Explanation(sentences(done, lost), chips(trace.tokens, ids=True))


def _opening(trace: Trace, is_cut: bool) -> Explanation:
    tokens = trace.tokens
    size = Message(
        "This text becomes {count, plural, one {# token} other {# tokens}}.", count=len(tokens)
    )
    if is_cut:
        size = Message(
            "The first {length} characters become {count, plural, one {# token} other {# tokens}}.",
            length=STEPPED_LENGTH,
            count=len(tokens),
        )
    story = sentences(size, Message("Press the blue button to see how."))
    text = row(_boxes([trace.text]), "div.chips")
    return Explanation(story, [text, el("div.chips", "↓"), chips(tokens)])


def _after(stage: Stage) -> Explanation:
    story = [stage.description, " ", el("span.quiet", f"({stage.name})")]
    return Explanation(story, row(_boxes(stage.parts), "div.chips"))


def _explain(tokenizer: Tokenizer, word: TracedWord) -> Explanations:
    if any(token.kind == "special" for token in word.tokens):
        story = Message("A special token is taken whole.")
        return [lambda: Explanation(story, chips(word.tokens))]
    return PICTURES[tokenizer.model.name].encoding(tokenizer, tokenizer.model, word)


def _boxes(parts: Sequence[str]) -> list[Node]:
    return [el("span.box", visible(p, STEPPED_LENGTH * 2), dir=direction(p) or None) for p in parts]


def _frame(explanation: Explanation, progress: Child = None) -> Frame:
    story = el("div.story", el("p", explanation.story))
    main = el(
        "section.fit", el("div", explanation.picture), tabindex=0, aria_label=Message("The text")
    )
    side = (
        el("section", explanation.side, tabindex=0, aria_label=Message("The choices"))
        if explanation.side
        else None
    )
    board = el("div.board.wide" if explanation.wide else "div.board", main, side)
    return Frame(el("div.encoding", story, progress, board), text_of(story))

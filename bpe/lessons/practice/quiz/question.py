"""A question, apart from how it is drawn, and the marking of an answer."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bpe.core.readable import label, visible
from bpe.errors import TokenizerError, quoted
from bpe.lessons.practice.exhibits import Exhibit, Item, Pieces
from bpe.lessons.practice.quiz.numbers import whole_number
from bpe.lessons.practice.quiz.reasons import split_at
from bpe.messages import Message, Wording, sentences

# How it is answered, and how that answer is written in a link:
#   number   typed                                    "14"
#   choice   one of the options                       "2", counted from 0
#   cuts     a 1 for each gap between options to cut  "00100"
#   mask     a 1 or a 0 for each option               "11100"
AnswerForm = Literal["number", "choice", "cuts", "mask"]

WRONG = Message("✗ Not quite.")


class Mistake(NamedTuple):
    name: Message  # short, for a chart
    advice: Message


@dataclass(frozen=True)
class Question:
    prompt: Message
    exhibits: tuple[Exhibit, ...]
    form: AnswerForm
    answer: str
    solution: str  # the answer, as the key prints it
    working: tuple[Wording, ...]
    mistakes: Mapping[str, Mistake]  # by the answer that each usual one leads to
    reason: Callable[[str], Message] = field(compare=False)  # why any other answer is wrong
    options: tuple[Pieces, ...] = ()
    sums: Mapping[str, Message] = field(default_factory=dict)  # the arithmetic behind each choice
    tied: tuple[str, ...] = ()  # answers that only the tie rule passes over
    tie_rule: Message | None = None  # given whenever there are any

    def is_among(self, others: Iterable["Question"]) -> bool:
        """Whether one of them asks the same, in whatever order it offers its options."""
        asked = self.prompt, self.exhibits, self.solution
        return any(asked == (other.prompt, other.exhibits, other.solution) for other in others)

    def can_be_clicked(self, answer: str) -> bool:
        """Whether the question's buttons could have given this answer."""
        if self.form == "choice":
            return answer in self.sums
        return len(answer) == len(self.answer) and set(answer) <= {"0", "1"}

    def written(self, answer: str) -> str:
        """An answer as the key would print it."""
        if self.form == "number" or not self.can_be_clicked(answer):
            return answer
        if self.form == "choice":
            return " + ".join(map(label, self.options[int(answer)]))
        if self.form == "mask":
            return " ".join(answer)
        word = "".join(letter.raw for (letter,) in self.options)
        return " | ".join(map(visible, split_at(word, answer)))


class Feedback(NamedTuple):
    right: bool
    verdict: Message
    reasons: tuple[Message, ...]
    solved: bool  # there is nothing left to try, so the working can be shown
    mistake: Mistake | None

    @property
    def lines(self) -> tuple[Message, ...]:
        return self.verdict, *self.reasons


def judge(question: Question, answer: str) -> Feedback:
    """Mark an answer. A tie counts as right, and a wrong answer always gets a reason."""
    if question.form == "number":
        answer = whole_number(answer)
    elif not question.can_be_clicked(answer):
        raise TokenizerError(
            Message("{answer} is not an answer to this question.", answer=quoted(answer))
        )
    right = answer == question.answer or answer in question.tied
    verdict = Message("✓ Right.") if right else WRONG
    if answer in question.tied:
        ties = Message("✓ Right: it ties, and only the tie rule passed it over.")
        verdict = sentences(ties, question.tie_rule)
    mistake = None if right else question.mistakes.get(answer)
    reasons = [] if right else [mistake.advice if mistake else question.reason(answer)]
    if answer != question.answer and answer in question.sums:
        reasons.append(question.sums[answer])
    return Feedback(right, verdict, tuple(reasons), right or question.form == "choice", mistake)


def by_answer(answer: object, *wrong: tuple[object, Mistake]) -> dict[str, Mistake]:
    """The mistakes that lead to a wrong answer. Of two that lead to one, the first is kept."""
    return {str(value): mistake for value, mistake in reversed(wrong) if value != answer}


def corpus_exhibit(words: Iterable[tuple[Pieces, int]], *, merged: bool = False) -> Exhibit:
    items = tuple(Item(pieces, f"×{count}") for pieces, count in words)
    return Exhibit(
        Message("The corpus, with some merges made") if merged else Message("The corpus"), items
    )

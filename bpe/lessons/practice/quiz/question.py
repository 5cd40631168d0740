"""A question, apart from how it is drawn, and the marking of an answer."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bpe.algorithms.merging.run import Run
from bpe.errors import TokenizerError, quoted
from bpe.lessons.practice.exhibits import Exhibit, Item, Pieces

# How it is answered, and how that answer is written in a link:
#   number   typed                                    "14"
#   choice   one of the options                       "2", counted from 0
#   cuts     a 1 for each gap between options to cut  "00100"
#   mask     a 1 or a 0 for each option               "11100"
AnswerForm = Literal["number", "choice", "cuts", "mask"]


@dataclass(frozen=True)
class Question:
    prompt: str
    exhibits: tuple[Exhibit, ...]
    form: AnswerForm
    answer: str
    solution: str  # the answer, as the key prints it
    working: tuple[str, ...]
    mistakes: Mapping[str, str]  # what to say to each answer that a usual mistake leads to
    options: tuple[Pieces, ...] = ()
    sums: Mapping[str, str] = field(default_factory=dict)  # the arithmetic behind each choice
    tied: tuple[str, ...] = ()  # answers that only the tie rule passes over
    tie_rule: str = ""  # given whenever there are any

    def can_be_clicked(self, answer: str) -> bool:
        """Whether the question's buttons could have given this answer."""
        if self.form == "choice":
            return answer in self.sums
        return len(answer) == len(self.answer) and set(answer) <= {"0", "1"}


class Feedback(NamedTuple):
    right: bool
    lines: tuple[str, ...]
    solved: bool  # there is nothing left to try, so the working can be shown


def judge(question: Question, answer: str) -> Feedback:
    """Mark an answer. A tie counts as right."""
    if question.form == "number":
        answer = _number(answer)
    right = answer == question.answer or answer in question.tied
    verdict = "✓ Right." if right else "✗ Not quite."
    if answer in question.tied:
        verdict = f"✓ Right: it ties, and only the tie rule passed it over. {question.tie_rule}"
    advice = "" if right else question.mistakes.get(answer, "")
    own_sum = "" if answer == question.answer else question.sums.get(answer, "")
    lines = tuple(filter(None, (verdict, advice, own_sum)))
    return Feedback(right, lines, solved=right or question.form == "choice")


def _number(typed: str) -> str:
    """A whole number, with or without its noun and a mark between the thousands.

    >>> _number(" 50,257 tokens"), _number("014")
    ('50257', '14')
    """
    if match := re.fullmatch(r"(\d{1,3}(?:[ ,.'’]\d{3}){1,4}|\d{1,15})[a-z ]*\.?", typed.strip()):
        return str(int(re.sub(r"\D", "", match[1])))
    raise TokenizerError(f"{quoted(typed)} is not a whole number. Write one, such as 14.")


def advice_by_answer(answer: object, *wrong: tuple[object, str]) -> dict[str, str]:
    """Advice by wrong answer. The first reason for each is kept.

    >>> advice_by_answer(4, (4, "harmless here"), (3, "one"), (3, "another"))
    {'3': 'one'}
    """
    return {str(value): advice for value, advice in reversed(wrong) if value != answer}


def corpus_at(run: Run, step: int) -> Exhibit:
    items = (
        Item(tuple(map(run.piece, ids)), f"×{count}") for ids, count in run.step(step).word_ids
    )
    return Exhibit("The corpus, with some merges made" if step else "The corpus", tuple(items))

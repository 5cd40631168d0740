"""What a step of Learn has around its picture: the mark of progress, the task and the question."""

from collections.abc import Collection, Sequence
from string import ascii_uppercase

from bpe.course.exercises import Option, Question, Task
from bpe.messages import Message, Wording
from bpe.render.nodes import Child, Node, el


def mark(number: int, answered: Sequence[bool]) -> Node:
    """A dot for each step, which is filled once its question is answered. `number` is from 1."""
    dots = [
        el("i" + ".answered" * is_answered + ".here" * (place == number))
        for place, is_answered in enumerate(answered, 1)
    ]
    place = Message("{number} of {last}", "the step of a course", number=number, last=len(answered))
    return el("p.step-mark", el("span", dots, aria_hidden="true"), place)


def task(task: Task, *, with_answer: bool) -> Node:
    answer = el(
        "details", el("summary", Message("Show the answer")), el("p", with_code(task.answer))
    )
    text = el("p", el("b", Message("Try this."), " "), with_code(task.text))
    return el("div.step-task", text, answer if with_answer else None)


def question(address: str, question: Question, tried: Collection[Option]) -> Node:
    """An option is explained once it has been chosen. step.js reports the choice."""
    lettered = zip(ascii_uppercase, question.options, strict=False)
    return el(
        "div.step-question",
        el("p", el("b", Message("Question."), " "), with_code(question.text)),
        [_option(option, letter, is_tried=option in tried) for letter, option in lettered],
        data_question=address or "start",
        data_page=address,
        role="group",
        aria_label=Message("Question"),
    )


def _option(option: Option, letter: str, *, is_tried: bool) -> Node:
    marks = {"type": "button", "data-option": option.name, "data-letter": letter}
    if not is_tried:
        return el("div", el("button", option.text, **marks))
    id = f"why-{option.name}"
    verdict = Message("✓ Right.") if option.is_right else Message("✗ Not this one.")
    return el(
        "div.right" if option.is_right else "div.wrong",
        el("button", option.text, **marks, aria_describedby=id),
        el("p", el("b", verdict, " "), with_code(option.why), id=id),
    )


def with_code(text: Wording) -> list[Child]:
    """
    >>> from bpe.render.nodes import html
    >>> html(el("p", with_code("Type `a<b`.")))
    '<p>Type <code>a&lt;b</code>.</p>'
    """
    parts = str(text).split("`")
    return [el("code", part) if index % 2 else part for index, part in enumerate(parts)]

"""Questions as pictures.

The buttons in them are worked by `buttons.js` or `answer_pad.js`, which understand these marks:

- `data-send="VALUE"`: a click sends VALUE to the page
- `aria-pressed`: a click switches it on or off
- `data-submit`: a click sends a 1 or a 0 for each of those switches
"""

from string import ascii_uppercase

from bpe.core.readable import direction, label
from bpe.lessons.practice.exhibits import exhibit, tokens
from bpe.lessons.practice.quiz.question import Feedback, Question
from bpe.lessons.practice.quiz.score import Score
from bpe.messages import Message, sentences
from bpe.render.nodes import Child, Node, el

_HOW = {
    "choice": Message("Click a pair."),
    "cuts": Message("Click between two letters to cut there, and again to undo it."),
    "mask": Message("Click a position to switch it between 0 and 1."),
}


def statement(question: Question) -> Node:
    """The prompt, and all that is given with it."""
    prompt = el("p.prompt", sentences(question.prompt, question.tie_rule))
    return el("div.statement", prompt, map(exhibit, question.exhibits))


def answer_buttons(question: Question, answer: str, *, check: bool = True) -> Node:
    """What to click, showing the answer given so far. In homework there is nothing to `check`."""
    buttons: Child
    if question.form == "choice":
        buttons = [
            el(
                "button",
                tokens(pair),
                data_send=i,
                data_letter=ascii_uppercase[i],
                aria_current=_true(str(i) == answer),
            )
            for i, pair in enumerate(question.options)
        ]
    else:
        switches = _cuts(question, answer) if question.form == "cuts" else _mask(question, answer)
        buttons = [
            switches,
            el("button.main", Message("Check", "a verb, on a button"), data_submit="")
            if check
            else None,
        ]
        if question.form == "cuts" and not check:  # a word left whole is not a question left out
            whole = "0" * len(question.answer)
            no_cut = el(
                "button",
                Message("No cut", "on a button: leave the word whole"),
                data_send=whole,
                aria_current=_true(answer == whole),
            )
            buttons = [switches, no_cut]
    group = el("div.buttons", buttons, role="group", aria_label=Message("Your answer"))
    return el("div", el("p.title", _HOW[question.form]), group)


def _cuts(question: Question, answer: str) -> Node:
    letters = [label(piece) for (piece,) in question.options]
    parts = [el("span.letter", letters[0])]
    for gap, letter in enumerate(letters[1:]):
        name = Message(
            "Cut {number}, between {left} and {right}",
            "a noun: a place to cut a word",
            number=gap + 1,
            left=letters[gap],
            right=letter,
        )
        pressed = _true(answer[gap : gap + 1] == "1")
        parts += [el("button", aria_label=name, aria_pressed=pressed), el("span.letter", letter)]
    return el("div.cuts", parts, dir=direction("".join(letters)) or None)


def _mask(question: Question, answer: str) -> Node:
    cells = (
        el(
            "div",
            el(
                "button",
                aria_label=Message("Position {number}", number=i + 1),
                aria_pressed=_true(answer[i : i + 1] == "1"),
            ),
            tokens(pieces) if pieces else el("small", str(i + 1)),
        )
        for i, pieces in enumerate(question.options)
    )
    return el("div.mask", cells)


def _true(condition: bool) -> str:
    return str(condition).lower()


def feedback(question: Question, marked: Feedback | None, *, solved: bool) -> Node | None:
    """What is said of an answer, and then the working."""
    lines = [el("p", line) for line in marked.lines] if marked else []
    if solved:
        lines += solution(question)
    tone = "" if not marked else ".right" if marked.right else ".wrong"
    return el(f"div.feedback{tone}", lines) if lines else None


def solution(question: Question) -> list[Node]:
    answer = el(
        "p", Message("Answer: {answer}", answer=el("b.typed", el("bdi", question.solution)))
    )
    return [answer, *(el("p", line) for line in question.working)]


def progress(score: Score, number: int, topic: Message) -> Node:
    """Where the student is, and their score so far."""
    place = Message(
        "Question {number} of {last} · {topic}", number=number, last=score.numbers[-1], topic=topic
    )
    tally = Message(
        "{right} of {tried} right at the first try", right=score.right, tried=score.tried
    )
    return el(
        "p.standing",
        el("b", place),
        _marks(score, number),
        el("span", tally) if score.tried else None,
    )


def result(score: Score) -> Node:
    said = Message(
        "You got {right} of {questions} right at the first try.",
        right=score.right,
        questions=len(score.numbers),
    )
    return el("p.standing.large", el("b", said), _marks(score))


def _marks(score: Score, now: int | None = None) -> Node:
    marks = [el("span.now" if n == now else "span", score.mark_of(n)) for n in score.numbers]
    return el("span.marks", marks, aria_hidden="true")

"""Worksheets as Moodle XML: a category for each question, which holds its variants.

What is clicked on our page is typed in Moodle, and always in digits. So no keyboard is needed for
the corpus's script, and no word of it meets Moodle's rules for wildcards, case and spaces.
"""

import re
from collections.abc import Iterator, Sequence

from bpe.core.readable import direction, label
from bpe.lessons.practice.exhibits import Exhibit, Pieces
from bpe.lessons.practice.quiz.pictures import solution
from bpe.lessons.practice.quiz.question import WRONG, Question, judge
from bpe.lessons.practice.quiz.questions import TOPICS
from bpe.lessons.practice.quiz.worksheets import Worksheet
from bpe.messages import Message, language, sentences
from bpe.render.chips import row
from bpe.render.nodes import Child, Node, el, html, joined

_ANY_OTHER = "*"  # Moodle takes the first answer that matches, so this comes last
_SEPARATORS = (" ", ", ", ",")
_BARRED_BY_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BOX = "display:inline-block;margin:2px;padding:0 5px;border:1px solid;font-family:monospace"


def moodle_xml(sheets: Sequence[Worksheet]) -> bytes:
    """A quiz that draws one question from each category gives each student a mix of variants."""
    first = sheets[0]
    entries = []
    for number in range(1, len(first.questions) + 1):
        topic = TOPICS[first.quiz.topic_of(number)].label
        category = str(topic).replace("/", "//")  # a lone one would begin another category
        path = f"BPE Lab {first.code}/{number:02}. {category}"  # Moodle sorts by name
        entries.append(el("question", el("category", el("text", path)), type="category"))
        for sheet in sheets:
            name = f"{sheet.letter}{number}. {topic}"
            entries.append(_question(sheet.questions[number - 1], name))
    quiz = html(el("quiz", "\n", [[entry, "\n"] for entry in entries]))
    legal = _BARRED_BY_XML.sub(lambda barred: f"‹U+{ord(barred[0]):04X}›", quiz)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{legal}\n'.encode()


def _question(question: Question, name: str) -> Node:
    if question.form == "number":
        kind, answers = "numerical", _numbers(question)
    elif question.form == "choice":
        kind, answers = "multichoice", _choices(question)
    else:
        kind, answers = "shortanswer", _typed_answers(question)
    prompt = el("p", sentences(question.prompt, question.tie_rule))
    asked = prompt, map(_exhibit, question.exhibits), _how_to_answer(question)
    return el(
        "question",
        el("name", el("text", name)),
        el("questiontext", _markup(asked), format="html"),
        el("generalfeedback", _markup(solution(question)), format="html"),
        el("defaultgrade", "1"),
        answers,
        type=kind,
    )


def _numbers(question: Question) -> Iterator[Node]:
    for answer in (question.answer, *question.mistakes):
        yield _marked(question, answer, el("text", answer), el("tolerance", "0"))
    right = int(question.answer)
    # Zero, give or take the right number, matches all that are smaller. The rest are larger.
    too_few, too_many = question.reason(str(right - 1)), question.reason(str(right + 1))
    yield _answer([el("text", "0"), el("tolerance", question.answer)], [WRONG, too_few])
    yield _answer([el("text", _ANY_OTHER), el("tolerance", "0")], [WRONG, too_many])


def _choices(question: Question) -> Iterator[Node]:
    yield el("single", "true")
    yield el("shuffleanswers", "true")
    yield el("answernumbering", "ABCD")
    for index, pair in enumerate(question.options):
        yield _marked(question, str(index), _markup(_tokens(pair)))


def _typed_answers(question: Question) -> Iterator[Node]:
    yield el("usecase", "0")
    for answer in (question.answer, *question.tied, *question.mistakes):
        for spelling in _spellings(question, answer):
            yield _marked(question, answer, el("text", spelling))
    yield _answer(el("text", _ANY_OTHER), [WRONG])


def _spellings(question: Question, answer: str) -> list[str]:
    """The ways to type a mask, or the numbers of the gaps that are cut."""
    if question.form == "mask":
        return [separator.join(answer) for separator in (*_SEPARATORS, "")]
    gaps = [str(gap) for gap, cut in enumerate(answer, 1) if cut == "1"] or ["0"]
    return list(dict.fromkeys(separator.join(gaps) for separator in _SEPARATORS))


def _marked(question: Question, answer: str, *written: Node) -> Node:
    """An answer with the mark and the reasons that our own page gives it."""
    feedback = judge(question, answer)
    return _answer(written, feedback.lines, is_right=feedback.right)


def _answer(written: Child, feedback: Sequence[Message], *, is_right: bool = False) -> Node:
    said = el("feedback", _markup(el("p", line) for line in feedback), format="html")
    return el("answer", written, said, fraction=100 if is_right else 0)


def _how_to_answer(question: Question) -> Child:
    if question.form == "cuts":
        letters = [label(piece) for (piece,) in question.options]
        parts = [_box(letters[0])]
        for gap, letter in enumerate(letters[1:], 1):
            parts += [el("small", str(gap)), _box(letter)]
        how = Message(
            "The gaps between the letters are numbered. Write the numbers of the gaps to cut, "
            "smallest first, with a space between them. Write 0 for no cut."
        )
        return el("p", how), el("p", el("span", parts, dir=direction("".join(letters)) or None))
    if question.form == "mask":
        how = Message(
            "Write a 1 or a 0 for each of the {count} positions, in order.",
            count=len(question.options),
        )
        padded = tuple(piece for pieces in question.options for piece in pieces)
        return el("p", how), el("p", _tokens(padded)) if padded else None
    return None


def _exhibit(given: Exhibit) -> Child:
    items = [
        el(
            "span",
            joined(" ", filter(None, (item.before, _tokens(item.pieces), item.after))),
            style="display:inline-block;margin-right:1.5em",
        )
        for item in given.items
    ]
    return el("p", el("b", given.title)), el("p", joined(" ", items))


def _tokens(pieces: Pieces) -> Node:
    return row([_box(label(piece)) for piece in pieces], "span")


def _box(text: str) -> Node:
    """A token. Moodle has none of our style sheets."""
    return el("span", text, style=_BOX, dir=direction(text) or None)


def _markup(children: Child) -> Node:
    """HTML, as the text of an XML element."""
    markup = html(el("div", children, lang=language.get()))
    return el("text", markup.replace("_", "&#95;"))  # five in a row would become the answer's box

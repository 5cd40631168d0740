"""Worksheets and their answer key, as HTML files that print a variant at a time."""

from collections.abc import Callable, Iterable, Sequence

from bpe.core.readable import direction, label
from bpe.lessons.practice.exhibits import tokens
from bpe.lessons.practice.material import LEVELS
from bpe.lessons.practice.quiz.pictures import solution, statement
from bpe.lessons.practice.quiz.question import Question
from bpe.lessons.practice.quiz.worksheets import Worksheet
from bpe.render.assets import asset
from bpe.render.nodes import Child, Node, document, el, html
from bpe.render.palette import Palette

_PAPER = """\
@page { margin: 14mm 16mm; }
body { max-width: 46rem; margin: 0 auto; font: 10.5pt/1.35 system-ui, sans-serif; }
"""
# A variant's pages have a name of their own, so that they are counted apart and carry its letter.
_PAGES = """\
[data-variant="{letter}"] {{ page: {letter}; }}
@page {letter} {{
  counter-increment: page-{letter};
  @bottom-center {{
    content: "Worksheet {letter} · code {code} · page " counter(page-{letter});
    font: 9pt system-ui, sans-serif;
  }}
}}
"""


def sheet(worksheet: Worksheet) -> Node:
    """What a student is handed. The seed is left off, as it would lead to the answers."""
    head = el(
        "header",
        el("h2", f"Tokenization: worksheet {worksheet.letter}"),
        el("p", f"Code {worksheet.code}"),
        el("p", "Name ", el("span.blank.long")),
    )
    questions = ([statement(question), _room(question)] for question in worksheet.questions)
    return el("section.sheet", head, _numbered(worksheet, questions), data_variant=worksheet.letter)


def key(worksheet: Worksheet) -> Node:
    quiz = worksheet.quiz
    head = el(
        "header",
        el("h2", f"Answer key: worksheet {worksheet.letter}"),
        el("p", f"Code {worksheet.code} · Seed {quiz.seed} · {LEVELS[quiz.level].label}"),
    )
    answers = _numbered(worksheet, map(solution, worksheet.questions))
    return el("section.sheet.key", head, answers, data_variant=worksheet.letter)


def printable(title: str, draw: Callable[[Worksheet], Node], sheets: Sequence[Worksheet]) -> bytes:
    """One file, with no script, that needs no network."""
    styles = map(asset, ("render/chips.css", "render/tables.css", "lessons/practice/style.css"))
    pages = (_PAGES.format(letter=each.letter, code=each.code) for each in sheets)
    body = Palette().painted(el("main.bpe", map(draw, sheets)))
    return document(title, "\n".join([_PAPER, *pages, *styles]), html(body)).encode()


def _numbered(worksheet: Worksheet, items: Iterable[Child]) -> Node:
    """As B1, B2 and so on, which names a loose page even where a browser prints no footer."""
    numbered = enumerate(items, 1)
    return el("ol", [el("li", item, data_number=f"{worksheet.letter}{n}") for n, item in numbered])


def _room(question: Question) -> Node:
    """Where the answer is written."""
    if question.form == "number":
        return el("div.room", "Answer:", el("span.blank"))
    if question.form == "choice":
        return el("div.room", "Circle one:", map(tokens, question.options))
    if question.form == "cuts":
        letters = [label(piece) for (piece,) in question.options]
        spaced = [el("span.letter", letter) for letter in letters]
        word = el("span.apart", spaced, dir=direction("".join(letters)) or None)
        return el("div.room", "Draw a line at each cut:", word)
    cells = (el("div", el("span.square"), tokens(p) if p else None) for p in question.options)
    return el("div.room", "Write 1 or 0:", el("div.mask", cells))

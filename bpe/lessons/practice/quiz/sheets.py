"""Worksheets and their answer key, as HTML files that print a variant at a time."""

import json
from collections.abc import Callable, Iterable, Sequence

from bpe.core.readable import direction, label
from bpe.lessons.practice.exhibits import tokens
from bpe.lessons.practice.material import LEVELS
from bpe.lessons.practice.quiz.pictures import solution, statement
from bpe.lessons.practice.quiz.question import Question
from bpe.lessons.practice.quiz.worksheets import Worksheet
from bpe.messages import Message, Wording, tr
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
    content: {before} counter(page-{letter}) {after};
    font: 9pt system-ui, sans-serif;
  }}
}}
"""


def sheet(worksheet: Worksheet) -> Node:
    """What a student is handed. The seed is left off, as it would lead to the answers."""
    head = el(
        "header",
        el("h2", Message("Tokenization: worksheet {letter}", letter=worksheet.letter)),
        el("p", Message("Code {code}", "what identifies a worksheet", code=worksheet.code)),
        el(
            "p",
            Message("Name", "a student's, before a blank to fill in"),
            " ",
            el("span.blank.long"),
        ),
    )
    questions = ([statement(question), _room(question)] for question in worksheet.questions)
    return el("section.sheet", head, _numbered(worksheet, questions), data_variant=worksheet.letter)


def key(worksheet: Worksheet) -> Node:
    quiz = worksheet.quiz
    about = Message(
        "Code {code} · Seed {seed} · {level}",
        code=worksheet.code,
        seed=str(quiz.seed),
        level=LEVELS[quiz.level].label,
    )
    head = el(
        "header",
        el("h2", Message("Answer key: worksheet {letter}", letter=worksheet.letter)),
        el("p", about),
    )
    answers = _numbered(worksheet, map(solution, worksheet.questions))
    return el("section.sheet.key", head, answers, data_variant=worksheet.letter)


def printable(
    title: Wording, draw: Callable[[Worksheet], Node], sheets: Sequence[Worksheet]
) -> bytes:
    """One file, with no script, that needs no network."""
    styles = map(asset, ("render/chips.css", "render/tables.css", "lessons/practice/style.css"))
    pages = map(_page_style, sheets)
    body = Palette().painted(el("main.bpe", map(draw, sheets)))
    return document(title, "\n".join([_PAPER, *pages, *styles]), html(body)).encode()


def _page_style(worksheet: Worksheet) -> str:
    """Only the browser knows a page's number, so the footer is written around its place."""
    letter, place = worksheet.letter, "\n"
    footer = tr(
        "Worksheet {letter} · code {code} · page {page}",
        letter=letter,
        code=worksheet.code,
        page=place,
    )
    before, after = (json.dumps(words, ensure_ascii=False) for words in footer.split(place))
    return _PAGES.format(letter=letter, before=before, after=after)


def _numbered(worksheet: Worksheet, items: Iterable[Child]) -> Node:
    """As B1, B2 and so on, which names a loose page even where a browser prints no footer."""
    numbered = enumerate(items, 1)
    return el("ol", [el("li", item, data_number=f"{worksheet.letter}{n}") for n, item in numbered])


def _room(question: Question) -> Node:
    """Where the answer is written."""
    if question.form == "number":
        return el(
            "div.room", Message("Answer:", "a noun, before a blank to fill in"), el("span.blank")
        )
    if question.form == "choice":
        return el(
            "div.room",
            Message("Circle one:", "one of several pairs"),
            map(tokens, question.options),
        )
    if question.form == "cuts":
        letters = [label(piece) for (piece,) in question.options]
        spaced = [el("span.letter", letter) for letter in letters]
        word = el("span.apart", spaced, dir=direction("".join(letters)) or None)
        return el("div.room", Message("Draw a line at each cut:"), word)
    cells = (el("div", el("span.square"), tokens(p) if p else None) for p in question.options)
    return el("div.room", Message("Write 1 or 0:"), el("div.mask", cells))
